"""Every session's events in the order in which they were stored, from a position that a program saved."""

import re
import time
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from tallador.db import errors
from tallador.db.database import BUSY_SECONDS, Database
from tallador.db.log.store import Store
from tallador.events.base import Event
from tallador.events.chain import GENESIS, Chain
from tallador.events.commit import COMMIT_MISSING, BrokenChain
from tallador.text.errors import BadInput
from tallador.text.words import Text

# The arrival, the event's version, and the start of its commit's hash, which no other database has at that place.
_POSITION: Final = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})\.[0-9a-f]{8}")
_ARRIVALS: Final = (
    "SELECT number, session, first_version, last_version FROM arrivals WHERE number > ? AND number <= ? "
    "ORDER BY number LIMIT 500"
)
_WRITERS: Final = (
    "SELECT virtualtransaction FROM pg_locks WHERE relation = 'arrivals'::regclass AND mode = 'RowExclusiveLock' "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)
_PAUSE_SECONDS: Final = 0.005

_NOT_HERE = Text(
    "{position!r} is no position in this database. It may be another's, or this one was restored from an older backup. "
    "Follow it again from the start.",
    "{position!r} no es una posición de esta base de datos. Puede ser de otra, o esta se restauró de una copia "
    "anterior. Volvé a seguirla desde el principio.",
)


class Followed(NamedTuple):
    position: str
    session: str
    version: int
    event: Event


def events_after(store: Store, position: str | None) -> Iterator[Followed]:
    """Up to the last that was stored when it starts. Raises `BrokenChain` at a commit that does not hold."""
    number, last = 0, _last_settled(store.database)
    if position is not None:
        number, rest = _rest_of_its_arrival(store, position)
        yield from rest
    while arrivals := store.database.query(_ARRIVALS, (number, last)):
        for arrival in arrivals:
            yield from _events_of(store, *arrival)
        number = arrivals[-1][0]


def _last_settled(database: Database) -> int:
    """No arrival up to this number is still to come.

    PostgreSQL's writers may commit in another order than they drew their numbers. But each has its lock on the table
    before it draws, so it is enough to outlast those who have one now. They never wait for a reader.
    """
    ((last,),) = database.query("SELECT COALESCE(MAX(number), 0) FROM arrivals")
    writers = set() if database.is_sqlite else set(database.query(_WRITERS))
    deadline = time.monotonic() + BUSY_SECONDS
    while writers:
        if time.monotonic() > deadline:
            raise errors.Unavailable(errors.LOCKED.of(place=database.place))
        time.sleep(_PAUSE_SECONDS)
        writers &= set(database.query(_WRITERS))
    return int(last)


def _rest_of_its_arrival(store: Store, position: str) -> tuple[int, Iterator[Followed]]:
    position = str(position).strip()  # As read back from a file, with its line end.
    parts = _POSITION.fullmatch(position)
    number, version = (int(parts[1]), int(parts[2])) if parts else (0, 0)
    for _, session, first, last in store.database.query(_ARRIVALS, (number - 1, number)):
        rest = islice(_events_of(store, number, session, first, last), max(0, version - first), None)
        if (its := next(rest, None)) is not None and its.position == position:
            return number, rest
    raise BadInput(_NOT_HERE.of(position=position[:40]))


def _events_of(store: Store, number: int, session: str, first: int, last: int) -> Iterator[Followed]:
    commits = store.commits_holding(session, first - 1, last)
    chain = Chain(session, first - 1, commits.pop(0).hash if commits and first > 1 else GENESIS)
    for commit in commits:
        for version, event in enumerate(chain.follow(commit), commit.first):
            yield Followed(f"{number}.{version}.{commit.hash[:8]}", session, version, event)
    if chain.version != last:
        raise BrokenChain(session, chain.version + 1, last, COMMIT_MISSING)
