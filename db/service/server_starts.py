"""Each start of `tallador serve`: where it listened, and the token with which it opened the browser."""

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.schema import server_starts


def note_start(database: Database, url: str, token: str | None) -> None:
    with database.writing() as connection:
        database.insert(connection, server_starts, [(url, token)])


def last_url(database: Database) -> str | None:
    return _last(database, server_starts.c.url)


def last_browser_token(database: Database) -> str | None:
    return _last(database, server_starts.c.token)


def _last(database: Database, column: sa.Column[str]) -> str | None:
    query = sa.select(column).where(column.is_not(None)).order_by(server_starts.c.number.desc()).limit(1)
    with database.reading() as connection:
        return connection.scalar(query)
