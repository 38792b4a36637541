"""Stores files as sessions: event exports exactly as they were, and hand histories as they were recorded."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike

from tallador.audit.hands.record_audit import RecordedSessions, books_for
from tallador.audit.hands.set_aside import with_set_aside
from tallador.audit.records.recorded_session import RecordedSession
from tallador.db.log.disputes import restore
from tallador.db.log.read_models import SessionRow, WholeSession, whole_session
from tallador.db.log.store import Store
from tallador.events import codec
from tallador.events.chain import Chain, derived_salts
from tallador.events.rulebooks import Book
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
        yield Imported(source, *restore(store, log))


def _store_histories(store: Store, source: str, records: Records, rulebook: Book | None) -> Iterator[Imported | Unread]:
    ready: list[WholeSession] = []
    sessions = RecordedSessions(lambda recorded: ready.append(as_session(recorded)))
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
    sessions.close_all()
    yield from _store(store, source, ready)


def _store(store: Store, source: str, made: list[WholeSession]) -> Iterator[Imported]:
    for each, added in zip(made, store.add(made), strict=True):
        yield Imported(source, each.session, added)


def as_session(recorded: RecordedSession) -> WholeSession:
    """Its id and salts come from its events alone, so the same hands in any file are the same session."""
    log = with_set_aside(recorded.table.log, recorded.set_aside)
    secret = sha256(codec.encode(log)).hexdigest()
    chain, salts = Chain(secret[:16]), derived_salts(secret)
    commits = []
    for end in recorded.hand_ends:
        if end > chain.version:
            commits.append(chain.commit(log[chain.version : end], next(salts)))
    return whole_session(chain.session, recorded.table, commits)
