"""A session as JSON Lines: its events, and the commit bounds, salts and hashes that restore it exactly."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Final

import msgspec

from tallador.audit.formats.source import Lines
from tallador.audit.record import Unreadable
from tallador.db.integrity import Log
from tallador.events.base import Event
from tallador.events.chain import BrokenChain, Chain, Commit
from tallador.events.codec import to_json, with_version
from tallador.events.errors import Tampered, located
from tallador.events.limits import Count
from tallador.events.words import Phrase, Text

EXPORT_FORMAT: Final = 1
LOOKS_LIKE: Final = re.compile(r'\s*\{.{0,400}"type"\s*:\s*"tallador_export"')

_NO_HEADER = Text(
    "This is not the first line of a Tallador event export.",
    "Esta no es la primera línea de una exportación de eventos de Tallador.",
)
_NEWER = Text(
    "This export is in format {found}, and this Tallador reads up to format {known}. Install a newer Tallador.",
    "Esta exportación está en el formato {found} y este Tallador lee hasta el {known}. Instalá un Tallador más nuevo.",
)
_BAD_LINE = Text(
    "this line is not the event or the commit that should come next",
    "esta línea no es el evento ni el commit que debería seguir",
)


class _Header(msgspec.Struct, tag="tallador_export", tag_field="type"):
    format: int
    session: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]
    events: Count
    head: str


class _CommitLine(msgspec.Struct, tag="commit", tag_field="type", forbid_unknown_fields=True):
    first: Count
    last: Count
    format: Count
    salt: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    hash: str


class DamagedExport(Tampered):
    def __init__(self, source: str, line: int, broken: BrokenChain) -> None:
        super().__init__(located(source, line, broken.cause))
        self.session = str(broken.args[0])
        self.line = line
        self.first = broken.first
        self.last = broken.last


def write_event_log(log: Log) -> Iterator[str]:
    """Events are written as they were stored, not upgraded, since the hashes cover those bytes."""
    yield to_json(_Header(EXPORT_FORMAT, log.id, len(log.events), log.head)).decode() + "\n"
    for commit in log.commits:
        for version, fields in enumerate(msgspec.json.decode(commit.payload), commit.first):
            yield to_json(with_version(fields, version)).decode() + "\n"
        yield to_json(_CommitLine(commit.first, commit.last, commit.format, commit.salt, commit.hash)).decode() + "\n"


def read_event_logs(source: str, lines: Lines) -> Iterator[Log]:
    """Each session, once its whole chain holds. Exports may be joined end to end."""
    content = ((number, line) for number, line in lines if line.strip())
    for number, line in content:
        yield _session(source, _header(line, number), number, content)


def _header(line: str, number: int) -> _Header:
    try:
        header = msgspec.json.decode(line, type=_Header)
    except (msgspec.DecodeError, RecursionError):
        raise Unreadable(_NO_HEADER.of(), number) from None
    if header.format > EXPORT_FORMAT:
        newer: Phrase = _NEWER.of(found=header.format, known=EXPORT_FORMAT)
        raise Unreadable(newer, number)
    return header


def _session(source: str, header: _Header, number: int, lines: Lines) -> Log:
    chain = Chain(header.session)
    events: list[Event] = []
    commits: list[Commit] = []
    pending: list[dict[str, Any]] = []
    try:
        for number, line in lines:  # noqa: B007 - the error below names the line
            version = chain.version + len(pending) + 1
            bounds = _take(line, version, pending)
            if bounds is False:
                raise BrokenChain(header.session, version, version, _BAD_LINE)
            if isinstance(bounds, _CommitLine):
                commits.append(
                    Commit(bounds.first, bounds.last, bounds.format, bounds.salt, to_json(pending), bounds.hash)
                )
                events += chain.follow(commits[-1])
                pending = []
                if chain.version >= header.events:
                    break
        chain.expect_end(max(1, header.events), header.head)
    except BrokenChain as broken:
        raise DamagedExport(source, number, broken) from None
    return Log(header.session, events, commits)


def _take(line: str, version: int, pending: list[dict[str, Any]]) -> _CommitLine | bool:
    """Adds an event's line to `pending`, or returns a commit's. False if the line is neither."""
    try:
        fields = msgspec.json.decode(line, type=dict[str, Any])
        if fields.get("type") == "commit":
            return msgspec.convert(fields, _CommitLine)
    except (msgspec.DecodeError, RecursionError):
        return False
    pending.append(fields)
    return bool(fields.pop("version", None) == version)
