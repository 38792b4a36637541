"""The books: the read models that take an audit to fill, so they follow the log instead of being written with it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tallador.db.log.store import Store
from tallador.db.schema import BOOKS, session_books, session_details, sessions


class Cover(NamedTuple):
    """A row of `session_books`. It says up to where in the log the session's other rows go."""

    version: int
    head: str
    judged_by: str  # Tallador's version, since a later one may find otherwise.
    play: str | None  # The same for each telling of one session.
    room: str | None
    site: int
    players: int
    violations: int


class HandRow(NamedTuple):
    hand: int
    dealer: str | None
    verdict: str
    rake_limit: int | None  # None where neither the rulebook nor the room sets one.
    rake_excess: int


class SeatRow(NamedTuple):
    hand: int
    seat: int
    player: str
    stack: int
    won: int | None  # None unless the hand ended.


class FindingRow(NamedTuple):
    number: int
    hand: int | None
    version: int
    rule: str
    authority: str
    violation: int
    floor_call: int
    fault: str
    player: str | None
    at_stake: int


class Books(NamedTuple):
    """One session's rows, in the order of `BOOKS`."""

    covers: list[Cover]
    hands: list[HandRow]
    seats: list[SeatRow]
    findings: list[FindingRow]


def is_up_to_date(judged_by: str) -> sa.ColumnElement[bool]:
    """For a query that joins `sessions` and `session_books`."""
    return sa.and_(session_books.c.head == sessions.c.head, session_books.c.judged_by == judged_by)


def behind(store: Store, judged_by: str, where: Iterable[sa.ColumnElement[bool]]) -> list[str]:
    """A batch's sessions have no details, and get no books."""
    query = (
        sa.select(sessions.c.id)
        .select_from(
            session_details.join(sessions, sessions.c.id == session_details.c.session).outerjoin(
                session_books, sa.and_(session_books.c.session == sessions.c.id, is_up_to_date(judged_by))
            )
        )
        .where(session_books.c.session.is_(None), *where)
    )
    with store.database.reading() as connection:
        return list(connection.scalars(query))


def write_books(store: Store, made: dict[str, Books]) -> None:
    if not made:
        return
    database = store.database
    with database.writing() as connection:
        database.lock(connection, *sorted(made))
        for place, model in enumerate(BOOKS):
            connection.execute(sa.delete(model).where(model.c.session.in_(made)))
            database.insert(connection, model, [(each, *row) for each, books in made.items() for row in books[place]])


def stored_books(store: Store, session: str) -> Books:
    with store.database.reading() as connection:

        def rows(model: sa.Table, kind: Any) -> list[Any]:
            query = sa.select(*list(model.c)[1:]).where(model.c.session == session).order_by(*model.primary_key)
            return [kind(*row) for row in connection.execute(query)]

        kinds: Sequence[Any] = (Cover, HandRow, SeatRow, FindingRow)
        return Books(*map(rows, BOOKS, kinds))
