"""The hash chain. Each commit's hash covers the one before."""

from collections.abc import Iterator, Sequence
from hashlib import sha256, shake_128
from itertools import count
from typing import Final

import msgspec

from tallador.events import codec
from tallador.events.base import Event
from tallador.events.commit import COMMIT_MISSING, HASH_DIFFERS, HEAD_DIFFERS, NOT_EVENTS, BrokenChain, Commit
from tallador.events.session import SessionOpened

GENESIS: Final = "0" * 64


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
