"""Whether a stored session or an exported one is still as it was written."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tallador.audit.formats.detect import opened, sniffed
from tallador.audit.formats.event_log import DamagedExport, read_event_logs
from tallador.audit.record import Unreadable
from tallador.db.integrity import Log, checked
from tallador.db.store import Store
from tallador.events.chain import BrokenChain
from tallador.events.errors import BadInput, located
from tallador.events.words import Lang, Phrase, printable
from tallador.simulator.again import load


@dataclass(frozen=True)
class Check:
    id: str
    ok: bool
    events: int | None = None
    head: str | None = None
    first: int | None = None  # The versions between which it breaks.
    last: int | None = None
    line: int | None = None
    cause: Phrase | None = None

    def as_json(self, lang: Lang = "en") -> dict[str, Any]:
        where = {"first_version": self.first, "last_version": self.last, "line": self.line}
        breaks = None if self.cause is None else where | {"text": self.cause.say(lang)}
        return {"id": printable(self.id), "ok": self.ok, "events": self.events, "head": self.head, "breaks": breaks}


def _whole(log: Log) -> Check:
    if log.summary is not None:
        return Check(log.id, True, log.summary.session.version, log.summary.session.head)
    return Check(log.id, True, len(log.events), log.head)


def check_stored(store: Store, name: str | None = None) -> Iterator[Check]:
    """Every session, or the one named. One that is named and kept as a summary is also played again."""
    for session in store.stream_ids() if name is None else [store.resolve(name)]:
        try:
            yield _whole(checked(store.read(session)) if name is None else load(store, session))
        except BrokenChain as broken:
            yield Check(session, False, first=broken.first, last=broken.last, cause=broken.cause)


def check_file(name: str) -> Iterator[Check]:
    source = printable(name)
    try:
        with opened(name) as stream:
            yield from map(_whole, read_event_logs(source, sniffed(stream)[1]))
    except DamagedExport as damage:
        broken = damage.broken
        yield Check(broken.session, False, first=broken.first, last=broken.last, line=damage.line, cause=damage.cause)
    except Unreadable as problem:
        raise BadInput(located(source, problem.line, problem.cause)) from None
