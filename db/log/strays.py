"""What no check of one session meets: rows that belong to none, and streams that the list has lost."""

from collections.abc import Iterator
from typing import Final

import sqlalchemy as sa

from tallador.db.log.integrity import not_listed
from tallador.db.log.room_check import GONE, NOT_ENTERED
from tallador.db.log.store import Store
from tallador.db.schema import (
    READ_MODELS,
    commits,
    deck_secrets,
    event_tags,
    live_tables,
    refusals,
    room_chain,
    sessions,
    streams,
    summaries,
)
from tallador.events.commit import BrokenChain
from tallador.text.errors import Tampered
from tallador.text.words import Text

_STRAY = Text(
    "The table {table} has rows of a session {session}, and there is no such session.",
    "La tabla {table} tiene filas de una sesión {session}, y esa sesión no existe.",
)

_OF_THE_RECORD: Final = (summaries, deck_secrets, event_tags, live_tables, refusals)
_DERIVED: Final = [model for model in READ_MODELS if model is not sessions]


class StrayRows(Tampered):
    def __init__(self, table: str, session: str) -> None:
        super().__init__(_STRAY.of(table=table, session=session))
        self.session = session


def _no_session(column: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
    return ~sa.exists().where(streams.c.id == column, streams.c.kind == "session")


def unlisted(store: Store) -> list[str]:
    """Streams that have commits or a read model, and that the list of streams has lost or no longer knows."""
    lost = sa.union(
        sa.select(commits.c.stream).where(~sa.exists().where(streams.c.id == commits.c.stream)),
        sa.select(sessions.c.id).where(_no_session(sessions.c.id)),
        sa.select(streams.c.id).where(streams.c.kind.not_in(("session", "dispute"))),
    )
    with store.database.reading() as connection:
        return sorted(map(str, connection.scalars(lost)))


def strays(store: Store) -> Iterator[BrokenChain | StrayRows]:
    """The gravest first. One session may be named several times."""
    yield from map(not_listed, unlisted(store))
    entry = room_chain.c
    of_a_dispute = streams.c.kind == "dispute"
    entered = sa.exists().where(entry.session == sa.func.substr(streams.c.id, 1, 16), entry.dispute == streams.c.id)
    with store.database.reading() as connection:
        gone = connection.scalars(sa.select(entry.session).where(_no_session(entry.session)).distinct()).all()
        added = connection.scalars(sa.select(streams.c.id).where(of_a_dispute, ~entered)).all()
        rows = [
            StrayRows(table.name, str(session))
            for table in (*_OF_THE_RECORD, *_DERIVED)
            for session in connection.scalars(sa.select(table.c[0]).where(_no_session(table.c[0])).distinct())
        ]
    yield from (BrokenChain(session, 1, 1, GONE) for session in sorted(map(str, gone)))
    yield from (BrokenChain(str(dispute), 1, 1, NOT_ENTERED) for dispute in added)
    yield from rows


def drop_strays(store: Store) -> None:
    """Removes the read models' rows that belong to no session. A session's own row stays, as evidence."""
    with store.database.writing() as connection:
        for model in _DERIVED:
            connection.execute(sa.delete(model).where(_no_session(model.c[0])))
