"""The sessions that a search or a report is about: up to date, and each counted once."""

from dataclasses import replace
from typing import Final, NamedTuple

import sqlalchemy as sa

from tallador.audit.room.catch_up import catch_up, sessions_behind, this_tallador
from tallador.audit.room.tellings import Telling, told_once
from tallador.db.log.search import Filters, conditions
from tallador.db.log.store import Store
from tallador.db.schema import session_books, session_details, sessions, streams
from tallador.text.errors import TalladorError

_COLUMNS: Final = {column.name: column for model in (session_books, sessions) for column in model.c} | {
    "position": streams.c.position,
    "opened": session_details.c.opened,
    "table": session_details.c.table_name,
    "simulated": session_details.c.simulated,
}
_TELLINGS: Final = sa.select(*(_COLUMNS[name] for name in Telling._fields)).select_from(
    session_details.join(sessions, sessions.c.id == session_details.c.session)
    .join(streams, streams.c.id == sessions.c.id)
    .join(session_books, session_books.c.session == sessions.c.id)
)


class Selection(NamedTuple):
    counted: list[Telling]  # By date, oldest first.
    set_aside: list[tuple[Telling, Telling]]  # Each with the one that counts in its place.
    unreadable: dict[str, TalladorError]

    @property
    def exit_code(self) -> int:
        """Tampering has the lowest, and is the one to tell."""
        return min((error.exit_code for error in self.unreadable.values()), default=0)


class LeftOut(NamedTuple):
    """What would fit the filters, were it not for one thing."""

    undated: list[Telling]
    other_kind: int  # Simulated tables, where real play was asked for. Or the other way about.
    of_batches: int


def select_sessions(store: Store, filters: Filters) -> Selection:
    """Never a batch's, which has no books."""
    return _selected(store, conditions(store, filters))


def _selected(store: Store, where: list[sa.ColumnElement[bool]]) -> Selection:
    unreadable = catch_up(store, sessions_behind(store, *where))
    with store.database.reading() as connection:
        rows = connection.execute(_TELLINGS.where(session_books.c.judged_by == this_tallador(), *where))
        counted, set_aside = told_once(Telling(*row) for row in rows if row[0] not in unreadable)
    return Selection(sorted(counted, key=_by_date), sorted(set_aside, key=lambda pair: _by_date(pair[0])), unreadable)


def _by_date(telling: Telling) -> tuple[str, int]:
    return telling.opened or "", telling.position


def left_out(store: Store, filters: Filters, selection: Selection) -> LeftOut:
    undated = []
    if filters.first_day or filters.last_day:
        any_day = conditions(store, replace(filters, first_day=None, last_day=None))
        told = {each.play for each in selection.counted} - {None}
        found = _selected(store, [*any_day, session_details.c.opened.is_(None)]).counted
        undated = [each for each in found if each.play not in told]
    if filters.simulated is None:
        return LeftOut(undated, 0, 0)
    of_a_batch = sessions.c.origin == "simulated"
    query = (
        sa.select(
            sa.func.count().filter(session_details.c.simulated == int(not filters.simulated)),
            sa.func.count().filter(of_a_batch),
        )
        .select_from(sessions.outerjoin(session_details, session_details.c.session == sessions.c.id))
        .where(*conditions(store, replace(filters, simulated=None)))
    )
    with store.database.reading() as connection:
        return LeftOut(undated, *connection.execute(query).one())


def counted_once(store: Store, filters: Filters) -> list[str]:
    """The ids of the sessions that fit, oldest first: a batch's too, and of several tellings only the fullest."""
    query = (
        sa.select(sessions.c.id)
        .select_from(
            sessions.join(streams, streams.c.id == sessions.c.id).outerjoin(
                session_details, session_details.c.session == sessions.c.id
            )
        )
        .where(*conditions(store, filters))
        .order_by(streams.c.position)
    )
    aside = {each.id for each, _ in select_sessions(store, filters).set_aside}
    with store.database.reading() as connection:
        return [session for session in connection.scalars(query) if session not in aside]
