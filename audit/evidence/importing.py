"""Stores files as sessions: event exports exactly as they were, and hand histories as they were recorded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from os import PathLike

from tallador.audit.evidence.identity import Identified, Identifier
from tallador.audit.hands.record_audit import RecordedSessions, books_for
from tallador.audit.room.catch_up import catch_up
from tallador.db.log.disputes import restore
from tallador.db.log.read_models import SessionRow
from tallador.db.log.store import Store
from tallador.events.opening.rulebooks import Book
from tallador.histories.detect import files_named, is_event_export, opened, records_in, sniffed
from tallador.histories.event_log.json_lines import read_event_logs
from tallador.histories.record import Logged, Records, Unread, Unreadable
from tallador.histories.source import Lines
from tallador.text.words import printable

_SESSIONS_PER_WRITE = 200


@dataclass(frozen=True)
class Imported:
    source: str
    session: SessionRow
    added: bool  # False if it was all there already.
    lost_its_details: bool = False


def import_files(
    store: Store, names: Iterable[str | PathLike[str]], rulebook: Book | None = None
) -> Iterator[Imported | Unread]:
    """Raises `DamagedExport` for an event export whose chain does not hold, and stores none of that session."""
    for name in files_named(names):
        source = printable(name)
        try:
            with opened(name) as stream:
                start, lines = sniffed(stream)
                if is_event_export(start):
                    yield from _restore(store, source, lines)
                else:
                    yield from _store_histories(store, source, records_in(source, start, lines), rulebook)
        except Unreadable as problem:
            yield problem.at(source, None, None)


def _restore(store: Store, source: str, lines: Lines) -> Iterator[Imported]:
    for log in read_event_logs(source, lines):
        yield from _with_their_books(store, [Imported(source, *restore(store, log))])


def _store_histories(store: Store, source: str, records: Records, rulebook: Book | None) -> Iterator[Imported | Unread]:
    ready: list[Identified] = []
    identifier = Identifier(store)
    sessions = RecordedSessions(lambda recorded: ready.append(identifier.identify(recorded)))
    for hand in records:
        assert not isinstance(hand, Logged)
        if isinstance(hand, Unread):
            sessions.close_all()
            yield hand
        else:
            try:
                for book in books_for(hand, rulebook):  # Notes that name no rulebook make a session under each.
                    sessions.audit(hand, book)
            except Unreadable as problem:
                sessions.close_all()
                yield problem.at(source, hand.number, hand.line)
        if len(ready) >= _SESSIONS_PER_WRITE:
            yield from _store(store, source, ready)
            ready.clear()
            identifier.all_stored()
    sessions.close_all()
    yield from _store(store, source, ready)


def _store(store: Store, source: str, ready: list[Identified]) -> list[Imported]:
    added = zip(ready, store.add([each.made for each in ready]), strict=True)
    return _with_their_books(
        store, [Imported(source, each.made.session, new, each.lost_its_details) for each, new in added]
    )


def _with_their_books(store: Store, imported: list[Imported]) -> list[Imported]:
    catch_up(store, dict.fromkeys(each.session.id for each in imported if each.added))
    return imported
