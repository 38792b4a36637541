"""The room's chain, which ties its sessions and disputes to one another.

An entry says where one stream stood. One is made when a session is stored, opened or ended, at each step of a dispute,
and for an open table when the room is sealed. A command in between makes none, so tables do not wait for each other.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Final, NamedTuple

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.log.read_models import LIVE_ORIGINS
from tallador.db.log.side_rows import Digests, SideRows, digest_of, side_rows
from tallador.db.schema import commits, refusals, room_chain, session_details, sessions, streams
from tallador.events.chain import GENESIS
from tallador.events.dispute import session_of
from tallador.text.errors import Tampered
from tallador.text.words import Text

_LOCK: Final = "the room's chain"
_PAGE: Final = 2000
_END: Final = "SELECT number, hash FROM room_chain ORDER BY number DESC LIMIT 1"
_IN_ORDER: Final = sa.select(room_chain).order_by(room_chain.c.number)
_OF_A_SESSION: Final = _IN_ORDER.where(room_chain.c.session == sa.bindparam("session"))

_MISSING = Text(
    "The room's chain is broken at entry {number}: it is missing, so a session or a dispute may have been taken out.",
    "La cadena de la sala está rota en la anotación {number}: falta, así que pudo haberse quitado una sesión o una "
    "disputa.",
)
_CHANGED = Text(
    "The room's chain is broken at entry {number}, of {stream}: it was changed, moved or put in afterwards.",
    "La cadena de la sala está rota en la anotación {number}, de {stream}: fue cambiada, movida o intercalada después.",
)


class Entry(NamedTuple):
    """A row of `room_chain`."""

    number: int  # From 1, with no gap, in the order in which the entries were committed.
    session: str
    dispute: str | None
    position: int
    version: int
    head: str
    refusals: int  # How many there were.
    summary_digest: str | None
    table_digest: str | None
    tags_digest: str | None
    refusals_digest: str | None
    no_deck: str | None  # The hands that were restored without the secret of their deck, as in "1 2 3".
    hash: str = ""

    @property
    def stream(self) -> str:
        return self.dispute or self.session

    @property
    def of_a_batch(self) -> bool:
        return self.summary_digest is not None

    @property
    def digests(self) -> Digests:
        return Digests(self.summary_digest, self.table_digest, self.tags_digest, self.refusals_digest)

    def hash_after(self, previous: str) -> str:
        return digest_of((previous, *self[:-1]))


class BrokenRoomChain(Tampered):
    """An entry is missing, or does not have its right hash."""


# Writing


def enter(
    database: Database, connection: sa.Connection, ids: Sequence[str], no_deck: Mapping[str, Sequence[int]] = {}
) -> None:
    """Enters these streams as they will stand when the transaction commits. The caller holds their locks."""
    if ids:
        database.do_last(connection, partial(_enter_now, database, connection, ids, no_deck))


def _enter_now(
    database: Database, connection: sa.Connection, ids: Sequence[str], no_deck: Mapping[str, Sequence[int]]
) -> None:
    """The room's lock is the last that a writer takes, so it cannot deadlock, and is held for as little as can be."""
    standing = side_rows(connection, ids)
    database.lock(connection, _LOCK)
    ((number, previous),) = database.run(connection, _END) or [(0, GENESIS)]
    database.insert(connection, room_chain, linked({each: standing[each] for each in ids}, number, previous, no_deck))


def enter_open_tables(database: Database) -> None:
    """Those with commits or refusals newer than their last entry."""
    for session in _moved_on(database):
        with database.writing() as connection:
            database.lock(connection, session)
            enter(database, connection, [session])


def linked(
    standing: Mapping[str, SideRows], number: int, previous: str, no_deck: Mapping[str, Sequence[int]]
) -> list[Entry]:
    """The entries that follow the one with this number and hash."""
    entries = []
    for stream, rows in standing.items():
        number, session, refused = number + 1, session_of(stream), len(rows.refusals)
        entry = Entry(
            number,
            session,
            None if stream == session else stream,
            rows.position,
            rows.version,
            rows.head,
            refused,
            *rows.digests(rows.version, refused),
            " ".join(map(str, no_deck.get(stream, ()))) or None,
        )
        previous = entry.hash_after(previous)
        entries.append(entry._replace(hash=previous))
    return entries


# Reading


def entries_of(connection: sa.Connection, session: str) -> list[Entry]:
    """Those of its disputes too. Their hashes are checked by `followed_entries`."""
    return [Entry(*row) for row in connection.execute(_OF_A_SESSION, {"session": session})]


def all_entries(database: Database) -> Iterator[Entry]:
    """In order, and unchecked."""
    page = _IN_ORDER
    while True:
        with database.reading() as connection:
            entries = [Entry(*row) for row in connection.execute(page.limit(_PAGE))]
        yield from entries
        if len(entries) < _PAGE:
            return
        page = _IN_ORDER.where(room_chain.c.number > entries[-1].number)


def followed_entries(database: Database) -> Iterator[Entry]:
    """Raises `BrokenRoomChain` at the first that does not hold."""
    previous = GENESIS
    for number, entry in enumerate(all_entries(database), 1):
        if entry.number > number:
            raise BrokenRoomChain(_MISSING.of(number=number))
        if entry.number != number or entry.hash != entry.hash_after(previous):
            raise BrokenRoomChain(_CHANGED.of(number=entry.number, stream=str(entry.stream)))
        previous = entry.hash
        yield entry


def streams_up_to(database: Database, number: int | None = None) -> tuple[int, int]:
    """How many sessions and how many disputes the chain has, up to that entry."""
    entry = room_chain.c
    query = sa.select(sa.func.count(entry.session.distinct()), sa.func.count(entry.dispute.distinct()))
    with database.reading() as connection:
        found, disputes = connection.execute(query if number is None else query.where(entry.number <= number)).one()
    return found, disputes


def dates_of_sessions_after(database: Database, number: int) -> list[tuple[str, str]]:
    """The sessions that were first entered after that entry, where they have a date."""
    details = session_details.c
    first = sa.select(sa.func.min(room_chain.c.number)).where(room_chain.c.session == details.session).scalar_subquery()
    query = sa.select(details.session, details.opened).where(details.opened.is_not(None), first > number)
    with database.reading() as connection:
        return [(session, opened) for session, opened in connection.execute(query.order_by(first))]


def _moved_on(database: Database) -> list[str]:
    entry = room_chain.c
    entered = (
        sa.select(
            entry.session, sa.func.max(entry.version).label("version"), sa.func.max(entry.refusals).label("refused")
        )
        .where(entry.dispute.is_(None))
        .group_by(entry.session)
        .subquery()
    )
    played = sa.exists().where(commits.c.stream == streams.c.id, commits.c.first_version > entered.c.version)
    refused = sa.exists().where(refusals.c.session == streams.c.id, refusals.c.number > entered.c.refused)
    # What was added to any other session is a forgery, which an entry would make good.
    is_open = sessions.c.origin.in_(LIVE_ORIGINS) & sessions.c.end_reason.is_(None)
    query = (
        sa.select(streams.c.id)
        .join(sessions, sessions.c.id == streams.c.id)
        .join(entered, entered.c.session == streams.c.id)
        .where(is_open, played | refused)
    )
    with database.reading() as connection:
        return list(connection.scalars(query.order_by(streams.c.position)))
