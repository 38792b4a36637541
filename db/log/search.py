"""Finding sessions by date, table, dealer, player and state."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from operator import eq
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from msgspec.structs import asdict

from tallador.db.log.read_models import SessionRow
from tallador.db.log.store import Store
from tallador.db.schema import commits, dealers, live_tables, results, session_details, sessions, streams
from tallador.text.dates import read_days
from tallador.text.errors import BadInput
from tallador.text.names import answers_to, words_of, words_of_a_table
from tallador.text.words import Text

_PAGE: Final = 500
_ID_LENGTH: Final = 16
NOT_STATED: Final = "-"  # As a table or a dealer.

_BACKWARDS = Text(
    "The period starts on {first} and ends before that, on {last}.",
    "El período empieza el {first} y termina antes, el {last}.",
)


@dataclass(frozen=True, kw_only=True)
class Filters:
    """A day is the one on which a session opened, by its own clock. A session with no date is in no period."""

    first_day: date | None = None
    last_day: date | None = None
    table: str | None = None
    dealer: str | None = None
    player: str | None = None  # Or several, with commas between, who must all be there.
    rulebook: str | None = None
    origin: str | None = None
    prefix: str | None = None  # Of the id.
    unfinished: bool | None = None
    disputed: bool = False  # Only those with a dispute that is still open.
    simulated: bool | None = None

    @property
    def players(self) -> list[str]:
        return [name.strip() for name in (self.player or "").split(",") if name.strip()]


def typed_filters(since: str | None = None, until: str | None = None, **others: Any) -> Filters:
    """From what a person typed. An empty field is no filter."""
    first, last = read_days(since)[0] if since else None, read_days(until)[1] if until else None
    if first and last and last < first:
        raise BadInput(_BACKWARDS.of(first=since, last=until))
    given = {key: value for key, value in others.items() if not isinstance(value, str) or value.strip()}
    return Filters(first_day=first, last_day=last, **given)


class Found(NamedTuple):
    position: int
    row: SessionRow
    opened: str | None
    table: str | None
    simulated: bool  # In whole or in part.
    live: bool  # The service opened it.
    dealers: list[str]
    players: list[str]

    def as_json(self) -> dict[str, Any]:
        known = {"opened": self.opened, "table": self.table, "dealers": self.dealers, "players": self.players}
        return asdict(self.row) | known | {"simulated": self.simulated}


def find_sessions(
    store: Store, filters: Filters, *, newest_first: bool = False, after: int | None = None
) -> Iterator[Found]:
    """In the order in which they were stored. `after` is the position of the last one that was seen."""
    position, details = streams.c.position, session_details.c
    query = (
        sa.select(position, details.opened, details.table_name, details.simulated, live_tables.c.session, sessions)
        .select_from(
            streams.join(sessions, sessions.c.id == streams.c.id)
            .outerjoin(session_details, details.session == streams.c.id)
            .outerjoin(live_tables, live_tables.c.session == streams.c.id)
        )
        .where(*conditions(store, filters))
        .order_by(position.desc() if newest_first else position)
        .limit(_PAGE)
    )
    while True:
        page = query if after is None else query.where(position < after if newest_first else position > after)
        with store.database.reading() as connection:
            rows = connection.execute(page).all()
            ids = [row.id for row in rows]
            dealt_by = _names(connection, dealers.c.dealer, dealers.c.number, ids)
            played_by = _names(connection, results.c.player, results.c.player, ids)
        for after, opened, table, simulated, live, *fields in rows:
            row = SessionRow(*fields)
            yield Found(
                after, row, opened, table, simulated != 0, live is not None, dealt_by[row.id], played_by[row.id]
            )
        if len(rows) < _PAGE:
            return


def conditions(store: Store, filters: Filters) -> list[sa.ColumnElement[bool]]:
    """For a query of `sessions` with an outer join to `session_details`."""
    details, found = session_details.c, []
    if filters.first_day is not None:
        found.append(sa.func.substr(details.opened, 1, 10) >= filters.first_day.isoformat())
    if filters.last_day is not None:
        found.append(sa.func.substr(details.opened, 1, 10) <= filters.last_day.isoformat())
    if filters.table is not None:
        found.append(is_named(store, details.table_name, filters.table, words_of_a_table))
    if filters.dealer == NOT_STATED:
        found.append(sessions.c.id.not_in(sa.select(dealers.c.session)))
    elif filters.dealer is not None:
        found.append(_has(dealers, is_named(store, dealers.c.dealer, filters.dealer)))
    found += [_has(results, is_named(store, results.c.player, name)) for name in filters.players]
    for column, wanted in ((sessions.c.rulebook, filters.rulebook), (sessions.c.origin, filters.origin)):
        if wanted is not None:
            found.append(column == wanted)
    if filters.prefix is not None:
        found.append(sessions.c.id.startswith(filters.prefix, autoescape=True))
    if filters.unfinished is not None:
        found.append(sessions.c.end_reason.is_(None) == filters.unfinished)
    if filters.simulated is not None:
        found.append(sa.func.coalesce(details.simulated, 1) == int(filters.simulated))
    if filters.disputed:
        found.append(sessions.c.id.in_(_with_an_open_dispute()))
    return found


def _has(model: sa.Table, row: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    return sessions.c.id.in_(sa.select(model.c.session).where(row))


def is_named(
    store: Store, column: sa.Column[Any], asked: str, words: Callable[[str], tuple[str, ...]] = words_of
) -> sa.ColumnElement[bool]:
    return column.is_(None) if asked == NOT_STATED else column.in_(names_like(store, column, asked, words))


def names_like(
    store: Store, column: sa.Column[Any], asked: str, words: Callable[[str], tuple[str, ...]] = words_of
) -> list[str]:
    """Names are compared here, since the two databases disagree on case and know nothing of accents."""
    with store.database.reading() as connection:
        names = connection.scalars(sa.select(column).where(column.is_not(None)).distinct()).all()
    return [name for name in names if fits_name(str(name), asked, words)]


def fits_name(name: str, asked: str, words: Callable[[str], tuple[str, ...]] = words_of) -> bool:
    """One that is asked for in double quotes must be the whole name."""
    fits = eq if asked.startswith('"') and asked.endswith('"') else answers_to
    return bool(fits(words(name), words(asked)))


def _with_an_open_dispute() -> sa.Select[Any]:
    """A dispute's stream has one commit until it is resolved."""
    dispute = streams.alias()
    resolved = sa.exists().where(commits.c.stream == dispute.c.id, commits.c.first_version > 1)
    return sa.select(sa.func.substr(dispute.c.id, 1, _ID_LENGTH)).where(dispute.c.kind == "dispute", ~resolved)


def _names(
    connection: sa.Connection, name: sa.Column[Any], order: sa.Column[Any], ids: list[str]
) -> defaultdict[str, list[str]]:
    session, names = name.table.c.session, defaultdict(list)
    for each, found in connection.execute(sa.select(session, name).where(session.in_(ids)).order_by(session, order)):
        names[each].append(found)
    return names
