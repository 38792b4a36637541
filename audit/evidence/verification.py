"""Whether a stored session, an export or a seal is still as it was written."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, BinaryIO

from tallador.audit.evidence import room_seals
from tallador.audit.evidence.identity import check_it_came_from_its_file
from tallador.audit.evidence.room_seals import ROOM, ROOM_SEAL_LINE, RoomSeal, Since, read_room_seal
from tallador.audit.evidence.seals import BadSeal, Seal, hold_to, read_seal
from tallador.audit.room.catch_up import check_books
from tallador.db.log import integrity
from tallador.db.log.deck_secrets import with_deck_secrets
from tallador.db.log.disputes import disputed_sessions, with_disputes
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import whole_session
from tallador.db.log.room_chain import BrokenRoomChain, followed_entries
from tallador.db.log.room_check import hold_to_the_room, in_the_room
from tallador.db.log.store import Store
from tallador.db.log.strays import StrayRows, strays
from tallador.events.commit import BrokenChain
from tallador.events.session import StacksCorrected
from tallador.histories.detect import opened, sniffed
from tallador.histories.event_log.json_lines import SEAL_LINE, DamagedExport, read_event_logs
from tallador.histories.record import Unreadable
from tallador.histories.source import Lines
from tallador.projections.table import Table
from tallador.simulator.session.from_seed import load
from tallador.text.errors import BadInput, located
from tallador.text.words import Lang, Phrase, Text, printable

_NO_SEAL = Text(
    "This file has no seal, so no key vouches for it.", "Este archivo no tiene sello, así que ninguna clave lo avala."
)
_NOT_A_SEAL = Text(
    "This is not a seal. A seal's file ends in .seal.", "Esto no es un sello. El archivo de un sello termina en .seal."
)
_OTHER_SESSION = Text(
    "The seal is of session {sealed}, not of {session}.", "El sello es de la sesión {sealed}, no de {session}."
)
_OF_THE_WHOLE_ROOM = Text(
    "This seal is of the whole room, so it is checked against a database, with no session or file named.",
    "Este sello es de toda la sala, así que se comprueba contra una base de datos, sin indicar sesión ni archivo.",
)
_NOT_SEALED = Text("the seal above it is of another session", "el sello que la precede es de otra sesión")


@dataclass(frozen=True)
class Check:
    id: str  # A session's, or "room" for the room's chain or seal.
    ok: bool
    events: int | None = None
    head: str | None = None
    disputes: int | None = None
    summary_only: bool = False  # Its events were not kept, and were not played again for this check.
    seal: Seal | None = None  # Its signature holds.
    pinned: bool = False  # The seal's key is one that the caller gave.
    dispute: str | None = None  # The dispute whose chain breaks, where it is not the session's.
    first: int | None = None  # The versions between which it breaks.
    last: int | None = None
    line: int | None = None
    cause: Phrase | None = None
    room_seal: RoomSeal | None = None  # Its signature holds.
    since: Since | None = None  # Set where a database was held to that seal.

    def as_json(self, lang: Lang = "en") -> dict[str, Any]:
        dispute = None if self.dispute is None else printable(self.dispute)
        where = {"dispute": dispute, "first_version": self.first, "last_version": self.last, "line": self.line}
        return {
            "id": printable(self.id),
            "ok": self.ok,
            "events": self.events,
            "head": self.head,
            "disputes": self.disputes,
            "summary_only": self.summary_only,
            "seal": self._seal_json(),
            "breaks": None if self.cause is None else where | {"text": self.cause.say(lang)},
        }

    def _seal_json(self) -> dict[str, Any] | None:
        if self.room_seal is not None:
            since = None if self.since is None else self.since._asdict()
            return room_seals.room_seal_json(self.room_seal) | {"pinned": self.pinned, "since": since}
        return None if self.seal is None else seal_json(self.seal) | {"pinned": self.pinned}


def seal_json(seal: Seal) -> dict[str, Any]:
    return {name: getattr(seal, name) for name in ("events", "head", "ended", "sealed_at", "key")}


def _whole(log: Log) -> Check:
    check_it_came_from_its_file(log)
    if log.summary is not None and len(log.commits) == 1:
        return Check(log.id, True, log.summary.session.version, log.summary.session.head, 0, summary_only=True)
    return Check(log.id, True, len(log.events), log.head, len(log.disputes))


def _broken(error: BrokenChain | DamagedExport | BadSeal | StrayRows) -> Check:
    if isinstance(error, StrayRows):
        return Check(error.session, False, cause=error.cause)
    if isinstance(error, BadSeal):
        return Check(error.session, False, line=error.line, cause=error.cause)
    if isinstance(error, DamagedExport):
        return replace(_broken(error.broken), line=error.line, cause=error.cause)
    return Check(error.session, False, dispute=error.dispute, first=error.first, last=error.last, cause=error.cause)


# A database


def check_stored(store: Store, name: str | None = None) -> Iterator[Check]:
    """Every session, or the one named. One kept as a summary is played again only if it is named."""
    if name is not None:
        yield _check_session(store, store.resolve(name), in_depth=True)
        return
    yield from once_each(chain(check_sessions(store, store.stream_ids()), check_the_rest(store)))


def check_sessions(store: Store, ids: Iterable[str]) -> Iterator[Check]:
    disputed = set(disputed_sessions(store))
    for session in map(str, ids):
        yield _check_session(store, session, in_depth=session in disputed)


def check_the_rest(store: Store) -> Iterator[Check]:
    """Only the failures, of what no listed session's check meets: stray rows, lost sessions and the room's chain."""
    yield from map(_broken, strays(store))
    try:
        deque(followed_entries(store.database), maxlen=0)
    except BrokenRoomChain as broken:
        yield Check(ROOM, False, cause=broken.cause)


def once_each(checks: Iterable[Check]) -> Iterator[Check]:
    """Leaves out a session's further failures, which as a rule follow from its first."""
    reported = set()
    for check in checks:
        if check.id not in reported:
            yield check
        if not check.ok and check.id != ROOM:
            reported.add(check.id)


def _check_session(store: Store, session: str, *, in_depth: bool) -> Check:
    try:
        return _whole(_stored_log(store, session, in_depth=in_depth))
    except BrokenChain as broken:
        return _broken(broken)


def _stored_log(store: Store, session: str, *, in_depth: bool) -> Log:
    if printable(session) != session:  # Its bytes are no longer text, and cannot even be looked up.
        raise integrity.not_listed(session)
    with store.database.reading() as connection:
        log = as_stored = integrity.checked_in_full(store, connection, session)
        room = in_the_room(store, connection, session, find_disputes=in_depth)
    if in_depth and (summary := log.summary) is not None:
        log = load(store, session)
        if not integrity.sums_up(summary, whole_session(session, Table(log.events), log.commits)):
            raise BrokenChain(session, 1, len(log.events), integrity.SUMMARY_DIFFERS)
    log = with_deck_secrets(store, log)
    corrected = any(type(event) is StacksCorrected for event in log.events)
    log = with_disputes(store, log) if in_depth or corrected else log
    hold_to_the_room(as_stored, room)
    check_books(store, log)
    return log


def check_stored_against(store: Store, name: str | None, seal_file: str, key: str | None = None) -> Iterator[Check]:
    """Whether the database still holds all that was sealed. A seal of the room has every session checked."""
    seal = seal_in(seal_file, key)
    if isinstance(seal, Check):
        yield seal
    elif isinstance(seal, Seal):
        if name is not None and not seal.session.startswith(name) and (named := store.resolve(name)) != seal.session:
            raise BadInput(_OTHER_SESSION.of(sealed=seal.session, session=named))
        yield check_session_against(store, seal, key)
    elif name is None:
        *named_ones, room = check_room_against(store, seal, key)
        differing = {each.id: each for each in named_ones}
        for check in check_stored(store):
            by_the_seal = differing.pop(check.id, check)
            yield by_the_seal if check.ok else check
        yield from (*differing.values(), room)
    else:
        raise BadInput(_OF_THE_WHOLE_ROOM.of())


def check_session_against(store: Store, seal: Seal, key: str | None) -> Check:
    try:
        there = bool(store.commits_after(seal.session, 0))
        return _sealed(seal, key, _stored_log(store, seal.session, in_depth=True) if there else None)
    except BrokenChain as error:
        return _broken(error)


def check_room_against(store: Store, seal: RoomSeal, key: str | None) -> list[Check]:
    """Of the room's chain alone: the sessions that differ, and last the room itself."""
    room = Check(ROOM, True, room_seal=seal, pinned=key is not None)
    if room_seals.begins_as_sealed(store, seal):
        return [replace(room, since=room_seals.since(store, seal))]
    named = room_seals.differences(store, seal)
    failures = once_each(Check(each.session, False, dispute=each.dispute, cause=each.cause) for each in named)
    return [*failures, replace(room, ok=False, cause=room_seals.DIFFERS.of())]


# A file


def check_file(name: str, key: str | None = None) -> Iterator[Check]:
    """An export, or a seal with or without its events. Given a key, the file must be sealed with it."""
    source = printable(name)
    try:
        with _lines(name) as (first, rest):
            if ROOM_SEAL_LINE.search(first[1]):
                yield Check(ROOM, True, room_seal=read_room_seal(source, *first, key), pinned=key is not None)
                return
            if SEAL_LINE.search(first[1]):
                yield _check_evidence(source, read_seal(source, *first, key), key, rest)
                return
            for log in read_event_logs(source, chain([first], rest)):
                yield _whole(log) if key is None else _broken(BadSeal(source, first[0], log.id, _NO_SEAL.of()))
    except (BrokenChain, DamagedExport, BadSeal) as error:
        yield _broken(error)


def _check_evidence(source: str, seal: Seal, key: str | None, lines: Lines) -> Check:
    second = next(lines, None)
    if second is None and not seal.with_events:
        return Check(seal.session, True, seal=seal, pinned=key is not None)
    sealed = None
    for log in () if second is None else read_event_logs(source, chain([second], lines)):
        if sealed is not None or log.id != seal.session:
            raise BrokenChain(log.id, 1, len(log.events), _NOT_SEALED)
        sealed = log
    return _sealed(seal, key, sealed, exactly=True)


def check_file_against(name: str, seal_file: str, key: str | None = None) -> Check:
    """Whether an export, or the events in a later seal, still hold all that was sealed."""
    seal = seal_in(seal_file, key)
    if isinstance(seal, Check):
        return seal
    if isinstance(seal, RoomSeal):
        raise BadInput(_OF_THE_WHOLE_ROOM.of())
    try:
        with _lines(name) as (first, rest):
            logs = [log for log in read_event_logs(printable(name), chain([first], rest)) if log.id == seal.session]
        checks = [_sealed(seal, key, log) for log in logs]
        return checks[-1] if checks else _sealed(seal, key, None)
    except (BrokenChain, DamagedExport) as error:
        return _broken(error)


def _sealed(seal: Seal, key: str | None, log: Log | None, *, exactly: bool = False) -> Check:
    hold_to(seal, log, exactly=exactly)
    assert log is not None
    return replace(_whole(log), seal=seal, pinned=key is not None)


def seal_in(name: str, key: str | None, upload: BinaryIO | None = None) -> Seal | RoomSeal | Check:
    """The seal at the top of a file, or the failed check of its signature."""
    with _lines(name, upload) as ((number, line), _):
        if not SEAL_LINE.search(line) and not ROOM_SEAL_LINE.search(line):
            raise Unreadable(_NOT_A_SEAL.of())
        read = read_room_seal if ROOM_SEAL_LINE.search(line) else read_seal
        try:
            return read(printable(name), number, line, key)
        except BadSeal as error:
            return _broken(error)


@contextmanager
def _lines(name: str, upload: BinaryIO | None = None) -> Iterator[tuple[tuple[int, str], Lines]]:
    """A file's first line and the rest, without the blank ones."""
    try:
        with opened(name) if upload is None else nullcontext(upload) as stream:
            lines = (line for line in sniffed(stream)[1] if line[1].strip())
            yield next(lines), lines
    except Unreadable as problem:
        raise BadInput(located(printable(name), problem.line, problem.cause)) from None
