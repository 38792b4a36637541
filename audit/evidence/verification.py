"""Whether a stored session, an export or a seal is still as it was written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from tallador.audit.evidence.seals import BadSeal, Seal, hold_to, read_seal
from tallador.audit.room.catch_up import check_books
from tallador.db.log import integrity
from tallador.db.log.deck_secrets import with_deck_secrets
from tallador.db.log.disputes import disputed_sessions, with_disputes
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import whole_session
from tallador.db.log.store import Store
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
    "This is not a seal. `tallador seal` writes one.", "Esto no es un sello. `tallador seal` escribe uno."
)
_OTHER_SESSION = Text(
    "The seal is of session {sealed}, not of {session}.", "El sello es de la sesión {sealed}, no de {session}."
)
_NOT_SEALED = Text("the seal above it is of another session", "el sello que la precede es de otra sesión")


@dataclass(frozen=True)
class Check:
    id: str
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

    def as_json(self, lang: Lang = "en") -> dict[str, Any]:
        dispute = None if self.dispute is None else printable(self.dispute)
        where = {"dispute": dispute, "first_version": self.first, "last_version": self.last, "line": self.line}
        seal = self.seal
        return {
            "id": printable(self.id),
            "ok": self.ok,
            "events": self.events,
            "head": self.head,
            "disputes": self.disputes,
            "summary_only": self.summary_only,
            "seal": None if seal is None else seal_json(seal) | {"pinned": self.pinned},
            "breaks": None if self.cause is None else where | {"text": self.cause.say(lang)},
        }


def seal_json(seal: Seal) -> dict[str, Any]:
    return {name: getattr(seal, name) for name in ("events", "head", "ended", "sealed_at", "key")}


def _whole(log: Log) -> Check:
    if log.summary is not None and len(log.commits) == 1:
        return Check(log.id, True, log.summary.session.version, log.summary.session.head, 0, summary_only=True)
    return Check(log.id, True, len(log.events), log.head, len(log.disputes))


def _broken(error: BrokenChain | DamagedExport | BadSeal) -> Check:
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
    disputed = set(disputed_sessions(store))
    reported = set()
    for session in map(str, store.stream_ids()):
        check = _check_session(store, session, in_depth=session in disputed)
        disputed.discard(session)
        if not check.ok:
            reported.add(session)
        yield check
    for stream in sorted({*integrity.unlisted(store), *disputed} - reported):
        yield _broken(integrity.not_listed(stream))


def _check_session(store: Store, session: str, *, in_depth: bool) -> Check:
    try:
        return _whole(_stored_log(store, session, in_depth=in_depth))
    except BrokenChain as broken:
        return _broken(broken)


def _stored_log(store: Store, session: str, *, in_depth: bool) -> Log:
    if printable(session) != session:  # Its bytes are no longer text, and cannot even be looked up.
        raise integrity.not_listed(session)
    log = integrity.checked_in_full(store, session)
    if in_depth and (summary := log.summary) is not None:
        log = load(store, session)
        if not integrity.sums_up(summary, whole_session(session, Table(log.events), log.commits)):
            raise BrokenChain(session, 1, len(log.events), integrity.SUMMARY_DIFFERS)
    log = with_deck_secrets(store, log)
    corrected = any(type(event) is StacksCorrected for event in log.events)
    log = with_disputes(store, log) if in_depth or corrected else log
    check_books(store, log)
    return log


def check_stored_against(store: Store, name: str | None, seal_file: str, key: str | None = None) -> Check:
    """Whether the database still holds all that was sealed."""
    try:
        seal = _seal_in(seal_file, key)
        if name is not None and not seal.session.startswith(name) and (named := store.resolve(name)) != seal.session:
            raise BadInput(_OTHER_SESSION.of(sealed=seal.session, session=named))
        there = bool(store.commits_after(seal.session, 0))
        return _sealed(seal, key, _stored_log(store, seal.session, in_depth=True) if there else None)
    except (BrokenChain, BadSeal) as error:
        return _broken(error)


# A file


def check_file(name: str, key: str | None = None) -> Iterator[Check]:
    """An export, or a seal with or without its events. Given a key, the file must be sealed with it."""
    source = printable(name)
    try:
        with _lines(name) as (first, rest):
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
    try:
        seal = _seal_in(seal_file, key)
        with _lines(name) as (first, rest):
            logs = [log for log in read_event_logs(printable(name), chain([first], rest)) if log.id == seal.session]
        checks = [_sealed(seal, key, log) for log in logs]
        return checks[-1] if checks else _sealed(seal, key, None)
    except (BrokenChain, DamagedExport, BadSeal) as error:
        return _broken(error)


def _sealed(seal: Seal, key: str | None, log: Log | None, *, exactly: bool = False) -> Check:
    hold_to(seal, log, exactly=exactly)
    assert log is not None
    return replace(_whole(log), seal=seal, pinned=key is not None)


def _seal_in(name: str, key: str | None) -> Seal:
    with _lines(name) as ((number, line), _):
        if not SEAL_LINE.search(line):
            raise Unreadable(_NOT_A_SEAL.of())
        return read_seal(printable(name), number, line, key)


@contextmanager
def _lines(name: str) -> Iterator[tuple[tuple[int, str], Lines]]:
    """A file's first line and the rest, without the blank ones."""
    try:
        with opened(name) as stream:
            lines = (line for line in sniffed(stream)[1] if line[1].strip())
            yield next(lines), lines
    except Unreadable as problem:
        raise BadInput(located(printable(name), problem.line, problem.cause)) from None
