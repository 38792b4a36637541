"""The hash chain. A commit holds the events of one command or of one simulated hand."""

from collections.abc import Iterator, Sequence
from hashlib import sha256, shake_128
from itertools import count
from typing import Final

import msgspec

from tallador.events import codec
from tallador.events.base import Event
from tallador.events.errors import Tampered
from tallador.events.session import SessionOpened
from tallador.events.words import Text

GENESIS: Final = "0" * 64

HASH_DIFFERS = Text("the stored bytes do not match their hash", "los bytes guardados no coinciden con su hash")
COMMIT_MISSING = Text("a commit is missing or out of place", "falta un commit o está fuera de lugar")
NOT_EVENTS = Text("the commit does not hold the events it should", "el commit no contiene los eventos que debería")
HEAD_DIFFERS = Text("the log does not end at its recorded head", "el registro no termina en el hash final anotado")
_BROKEN = Text(
    "Session {session} is broken at versions {first} to {last}: {why}.",
    "La sesión {session} está rota en las versiones {first} a {last}: {why}.",
)
_DISPUTE_BROKEN = Text(
    "Dispute {session} is broken at versions {first} to {last}: {why}.",
    "La disputa {session} está rota en las versiones {first} a {last}: {why}.",
)


class Commit(msgspec.Struct, frozen=True, gc=False):
    first: int  # The version of its first event. A session starts at 1.
    last: int
    format: int
    salt: str
    payload: bytes
    hash: str


class BrokenChain(Tampered):
    def __init__(self, stream: str, first: int, last: int, why: Text) -> None:
        self.session, dash, _ = stream.partition("-")  # A dispute's id is its session's, a dash and a number.
        self.dispute = stream if dash else None
        super().__init__((_DISPUTE_BROKEN if dash else _BROKEN).of(session=stream, first=first, last=last, why=why))
        self.args = (stream, first, last, why)
        self.first = first
        self.last = last


def commit_hash(previous: str, session: str, first: int, stored_format: int, salt: str, payload: bytes) -> str:
    return sha256(
        f"{previous}\n{session}\n{first}\n{stored_format}\n{salt}\n".encode(errors="replace") + payload
    ).hexdigest()


def derived_salts(secret: str) -> Iterator[str]:
    """For logs that must come out the same every time. A live table draws its salts at random."""
    for block in count():
        digits = shake_128(f"salts\n{secret}\n{block}".encode()).hexdigest(336)
        for start in range(0, len(digits), 32):
            yield digits[start : start + 32]


class Chain:
    """The end of one stream's chain, moved on by writing or by reading."""

    def __init__(self, session: str, version: int = 0, head: str = GENESIS) -> None:
        self.session = session
        self.version = version
        self.head = head

    def commit(self, events: Sequence[Event], salt: str) -> Commit:
        return self.link(codec.encode(events), len(events), salt)

    def link(self, payload: bytes, events: int, salt: str) -> Commit:
        first = self.version + 1
        self.head = commit_hash(self.head, self.session, first, codec.FORMAT, salt, payload)
        self.version += events
        return Commit(first, self.version, codec.FORMAT, salt, payload, self.head)

    def check(self, commit: Commit) -> None:
        """Raises `BrokenChain` unless this is the next commit, with its right hash."""
        first = self.version + 1
        if commit.first != first:
            raise BrokenChain(self.session, first, max(first, commit.first - 1), COMMIT_MISSING)
        if commit.hash != commit_hash(self.head, self.session, first, commit.format, commit.salt, commit.payload):
            raise BrokenChain(self.session, first, commit.last, HASH_DIFFERS)

    def follow(self, commit: Commit) -> list[Event]:
        """The events of the next commit, decoded only once its hash is right."""
        self.check(commit)
        first = commit.first
        try:
            events = codec.decode(commit.payload, commit.format)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            events = []
        if (
            not events
            or commit.last != self.version + len(events)
            or (first == 1) != (type(events[0]) is SessionOpened)
        ):
            raise BrokenChain(self.session, first, commit.last, NOT_EVENTS)
        self.version = commit.last
        self.head = commit.hash
        return events

    def expect_end(self, version: int, head: str) -> None:
        """A chain alone cannot show a cut tail, so its end is also kept apart from it."""
        if (version, head) != (self.version, self.head):
            first = min(version, self.version + 1)
            raise BrokenChain(self.session, first, max(version, self.version), HEAD_DIFFERS)
