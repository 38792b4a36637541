"""A session as JSON Lines: its events, and the commit bounds, salts and hashes that restore it exactly.

Its disputes follow it, each a stream of its own written the same way. Last come the secrets of its
committed decks. The first line says how much of each there is.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain as joined
from itertools import islice
from typing import Annotated, Any, Final

import msgspec

from tallador.db.log.deck_secrets import Decks
from tallador.db.log.disputes import anchored
from tallador.db.log.integrity import Log
from tallador.events.base import Event
from tallador.events.chain import Chain
from tallador.events.codec import to_json, with_version
from tallador.events.commit import BrokenChain, Commit
from tallador.events.dispute import MAX_DISPUTES, Dispute, dispute_id, followed_dispute
from tallador.events.limits import Count
from tallador.histories.record import Unreadable
from tallador.histories.source import Lines
from tallador.text.errors import Tampered, located
from tallador.text.words import Text

EXPORT_FORMAT: Final = 1
# By its first line or by its second, so that an export whose first line is damaged is still known for one.
LOOKS_LIKE: Final = re.compile(
    r'\s*\{.{0,400}"type"\s*:\s*"tallador_(?:export|seal)"|(?:.*\n){1,2}\{\s*"type"\s*:\s*"session_opened"\s*,\s*"version"'
)

SEAL_LINE: Final = re.compile(r'"type"\s*:\s*"tallador_seal"|"signature"\s*:\s*"[0-9a-f]{128}"')
SessionId = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{16}\Z")]

_SESSION_ID: Final = re.compile(r"(?<![0-9a-f])[0-9a-f]{16}(?![0-9a-f])")
_FORMAT: Final = re.compile(r'"tallador_export"\s*,\s*"format"\s*:\s*([0-9]{1,9})\s*,')

_NO_HEADER = Text(
    "This is not the first line of a Tallador event export.",
    "Esta no es la primera línea de una exportación de eventos de Tallador.",
)
_NEWER = Text(
    "This export is in format {found}, and this Tallador reads up to format {known}. Install a newer Tallador.",
    "Esta exportación está en el formato {found} y este Tallador lee hasta el {known}. Instalá un Tallador más nuevo.",
)
_NO_EVENTS = Text(
    "This seal holds a signed head and no events.", "Este sello tiene un hash final firmado y ningún evento."
)
_BAD_HEADER = Text(
    "this line should open an export, and is damaged", "esta línea debería abrir una exportación y está dañada"
)
_NO_SECRET = Text(
    "the secret of a deck should come here, and is missing or damaged",
    "acá debería venir el secreto de un mazo, y falta o está dañado",
)
_BAD_LINE = Text(
    "this line is not the event or the commit that should come next",
    "esta línea no es el evento ni el commit que debería seguir",
)


class End(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a stream stops."""

    events: Annotated[int, msgspec.Meta(ge=1, le=2**53)]
    head: str


class _Header(msgspec.Struct, tag="tallador_export", tag_field="type", forbid_unknown_fields=True, omit_defaults=True):
    format: Annotated[int, msgspec.Meta(ge=1, le=EXPORT_FORMAT)]
    session: SessionId
    events: Annotated[int, msgspec.Meta(ge=1, le=2**53)]
    head: str
    disputes: Annotated[tuple[End, ...], msgspec.Meta(max_length=MAX_DISPUTES)] = ()
    deck_secrets: Count = 0


class _SecretLine(msgspec.Struct, tag="deck_secret", tag_field="type", forbid_unknown_fields=True):
    hand: Count
    secret: str


class _CommitLine(msgspec.Struct, tag="commit", tag_field="type", forbid_unknown_fields=True):
    first: Count
    last: Count
    format: Count
    salt: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    hash: str


class DamagedExport(Tampered):
    def __init__(self, source: str, line: int, broken: BrokenChain) -> None:
        super().__init__(located(source, line, broken.cause))
        self.broken = broken
        self.line = line


def ends_of(disputes: Iterable[Dispute]) -> tuple[End, ...]:
    return tuple(End(len(dispute.commits), dispute.head) for dispute in disputes)


def write_event_log(log: Log) -> Iterator[str]:
    """Events are written as they were stored, not upgraded, since the hashes cover those bytes."""
    ends = ends_of(log.disputes)
    yield json_line(_Header(EXPORT_FORMAT, log.id, len(log.events), log.head, ends, len(log.deck_secrets)))
    for commit in joined(log.commits, *(dispute.commits for dispute in log.disputes)):
        for version, fields in enumerate(msgspec.json.decode(commit.payload), commit.first):
            yield json_line(with_version(fields, version))
        yield json_line(_CommitLine(commit.first, commit.last, commit.format, commit.salt, commit.hash))
    for hand, secret in log.deck_secrets:
        yield json_line(_SecretLine(hand, secret))


def json_line(value: Any) -> str:
    # Readers drop this character as a byte-order mark, and a name may hold one.
    return to_json(value).decode().replace("\ufeff", "\\ufeff") + "\n"


def read_event_logs(source: str, lines: Lines) -> Iterator[Log]:
    """Each session, once its chain and those of its disputes hold. Exports may be joined end to end.

    A seal's line above an export is passed over: only `verify` checks signatures.
    """
    return _Reader(source, lines).logs()


class _Reader:
    def __init__(self, source: str, lines: Lines) -> None:
        self._source = source
        self._lines = lines
        self._number = 0
        self._content = self._not_blank()

    def _not_blank(self) -> Iterator[str]:
        for number, line in self._lines:
            if line.strip():
                self._number = number
                yield line

    def logs(self) -> Iterator[Log]:
        session = None
        try:
            for line in self._content:
                if SEAL_LINE.search(line):
                    continue
                header = self._header(line, session)
                session = header.session
                yield self._session(header)
        except BrokenChain as broken:
            raise DamagedExport(self._source, self._number, broken) from None
        if session is None:
            raise Unreadable(_NO_EVENTS.of(), self._number)

    def _header(self, line: str, previous: str | None) -> _Header:
        try:
            return msgspec.json.decode(line, type=_Header)
        except (msgspec.DecodeError, RecursionError):
            number, stated = self._number, _FORMAT.search(line)
        if stated is not None and int(stated[1]) > EXPORT_FORMAT:
            raise Unreadable(_NEWER.of(found=int(stated[1]), known=EXPORT_FORMAT), number)
        start = "\n".join([line[:2000], *islice(self._content, 2)])
        if previous is None and not LOOKS_LIKE.match(start):
            raise Unreadable(_NO_HEADER.of(), number)
        raise DamagedExport(self._source, number, BrokenChain(session_in(line, previous), 1, 1, _BAD_HEADER))

    def _session(self, header: _Header) -> Log:
        chain = Chain(header.session)
        events: list[Event] = []
        commits: list[Commit] = []
        for commit in self._commits(header.session, header.events):
            events += chain.follow(commit)
            commits.append(commit)
        chain.expect_end(header.events, header.head)
        disputes = [self._dispute(dispute_id(header.session, n), end) for n, end in enumerate(header.disputes, 1)]
        log = anchored(Log(header.session, events, commits), disputes)
        return log._replace(deck_secrets=tuple(self._secrets(log, header.deck_secrets)))

    def _secrets(self, log: Log, count: int) -> Iterator[tuple[int, str]]:
        decks = Decks(log)
        for _ in range(count):
            try:
                line = msgspec.json.decode(next(self._content, ""), type=_SecretLine)
            except (msgspec.DecodeError, RecursionError):
                raise BrokenChain(log.id, len(log.events), len(log.events), _NO_SECRET) from None
            decks.open(line.hand, line.secret)
            yield line.hand, line.secret

    def _dispute(self, stream: str, end: End) -> Dispute:
        commits: list[Commit] = []
        for commit in self._commits(stream, end.events):
            commits.append(commit)
            followed_dispute(stream, commits)  # Now, so that a break is reported at its own line.
        dispute = followed_dispute(stream, commits)
        Chain(stream, len(commits), dispute.head).expect_end(end.events, end.head)
        return dispute

    def _commits(self, stream: str, events: int) -> Iterator[Commit]:
        """Up to this many events, unchecked."""
        version = 0
        pending: list[dict[str, Any]] = []
        for line in self._content:
            bounds = _take(line, version + 1, pending)
            if bounds is False:
                raise BrokenChain(stream, version + 1, version + 1, _BAD_LINE)
            if not isinstance(bounds, _CommitLine):
                version += 1
                continue
            yield Commit(bounds.first, bounds.last, bounds.format, bounds.salt, to_json(pending), bounds.hash)
            pending = []
            if version >= events:
                return


def session_in(damaged: str, otherwise: str | None = None) -> str:
    """The session that a line seems to be about, when it can no longer be parsed."""
    named = _SESSION_ID.search(damaged)
    return named[0] if named else otherwise or "?"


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
