"""The service's tables: how each was opened, what was refused at it, and lists of sessions."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.log.read_models import SessionRow
from tallador.db.schema import live_tables, refusals, sessions, streams


class Opening(NamedTuple):
    """A row of `live_tables`."""

    session: str
    name: str | None
    opened_at: int  # Milliseconds since 1970.
    clock_speed: int
    auto_deal: int | None  # Seconds between hands, on the session's clock.


class Listed(NamedTuple):
    position: int
    name: str | None
    live: bool
    row: SessionRow


def opening_of(database: Database, session: str) -> Opening | None:
    rows = database.query(f"SELECT {', '.join(Opening._fields)} FROM live_tables WHERE session = ?", (session,))
    return Opening(*rows[0]) if rows else None


def dealing_by_themselves(database: Database) -> dict[str, int]:
    """The versions of the open tables that start their own hands."""
    query = (
        "SELECT s.id, s.version FROM live_tables AS t JOIN sessions AS s ON s.id = t.session "
        "WHERE t.auto_deal IS NOT NULL AND s.end_reason IS NULL"
    )
    return dict(database.query(query))


def versions_of(database: Database, ids: Collection[str]) -> dict[str, int]:
    marks = ", ".join("?" * len(ids))
    return dict(database.query(f"SELECT id, version FROM sessions WHERE id IN ({marks})", tuple(ids))) if ids else {}


def list_sessions(
    database: Database,
    limit: int,
    *,
    before: int | None = None,
    prefix: str | None = None,
    rulebook: str | None = None,
    origin: str | None = None,
    unfinished: bool | None = None,
) -> list[Listed]:
    """Newest first. `before` is a position."""
    query = (
        sa.select(streams.c.position, live_tables.c.name, live_tables.c.session, sessions)
        .select_from(streams.join(sessions, sessions.c.id == streams.c.id).outerjoin(live_tables))
        .order_by(streams.c.position.desc())
        .limit(limit)
    )
    if before is not None:
        query = query.where(streams.c.position < before)
    if prefix is not None:
        query = query.where(streams.c.id.startswith(prefix, autoescape=True))
    for column, wanted in ((sessions.c.rulebook, rulebook), (sessions.c.origin, origin)):
        if wanted is not None:
            query = query.where(column == wanted)
    if unfinished is not None:
        query = query.where(sessions.c.end_reason.is_(None) if unfinished else sessions.c.end_reason.is_not(None))
    with database.reading() as connection:
        rows = connection.execute(query)
        return [Listed(row[0], row[1], row[2] is not None, SessionRow(*row[3:])) for row in rows]


def keep_refusal(database: Database, session: str, version: int, body: str) -> None:
    with database.writing() as connection:
        database.lock(connection, session)
        ((last,),) = database.run(connection, "SELECT MAX(number) FROM refusals WHERE session = ?", (session,))
        database.insert(connection, refusals, [(session, (last or 0) + 1, version, body)])


def refusals_at(database: Database, session: str, after: int, limit: int) -> list[tuple[int, int, str]]:
    """Each one's number, the table's version then, and its body."""
    query = "SELECT number, version, body FROM refusals WHERE session = ? AND number > ? ORDER BY number LIMIT ?"
    return database.query(query, (session, after, limit))
