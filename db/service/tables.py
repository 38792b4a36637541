"""The service's tables: how each was opened, and what was refused at it."""

from collections.abc import Collection
from typing import NamedTuple

from tallador.db.database import Database
from tallador.db.schema import refusals


class Opening(NamedTuple):
    """A row of `live_tables`."""

    session: str
    name: str | None
    opened_at: int  # Milliseconds since 1970.
    clock_speed: int
    auto_deal: int | None  # Seconds between hands, on the session's clock.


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


def keep_refusal(database: Database, session: str, version: int, body: str) -> None:
    with database.writing() as connection:
        database.lock(connection, session)
        if database.run(connection, "SELECT 1 FROM sessions WHERE id = ? AND end_reason IS NOT NULL", (session,)):
            return  # It ended a moment ago, and the room's chain has its last word.
        ((last,),) = database.run(connection, "SELECT MAX(number) FROM refusals WHERE session = ?", (session,))
        database.insert(connection, refusals, [(session, (last or 0) + 1, version, body)])


def refusals_at(database: Database, session: str, after: int, limit: int) -> list[tuple[int, int, str]]:
    """Each one's number, the table's version then, and its body."""
    query = "SELECT number, version, body FROM refusals WHERE session = ? AND number > ? ORDER BY number LIMIT ?"
    return database.query(query, (session, after, limit))
