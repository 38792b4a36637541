"""The rows of the read models, worked out from a session's projections."""

from typing import Any, Final, Literal, NamedTuple

import msgspec
from msgspec import Struct

from tallador.events.commit import Commit
from tallador.events.session import PlayerSeated, SessionOpened
from tallador.projections.hand_entry import HandEntry
from tallador.projections.hands import hands_in
from tallador.projections.table import Table

Kept = Literal["events", "summary"]
LIVE_ORIGINS: Final = ("dealt", "recorded")  # The sessions that take commands.


class SessionRow(Struct, gc=False):
    id: str
    rulebook: str
    origin: str
    scale: int
    version: int
    head: str
    hands: int
    clock: int
    end_reason: str | None
    rake: int
    fees: int
    kept: Kept = "events"


class ResultRow(Struct, gc=False, array_like=True):
    player: str
    hands: int
    bought: int
    fees: int
    won: int
    taken_away: int


class Details(NamedTuple):
    """When, where and by whom a session was played."""

    opened: str | None
    table_name: str | None
    simulated: int  # 1 where any seat was simulated, or the clock ran fast.
    dealers: tuple[str, ...]


class Summary(Struct):
    """What stands for a simulated session whose events can be made again from its seed."""

    session: SessionRow
    results: list[ResultRow]
    figures: dict[str, Any] = {}


class WholeSession(Struct):
    """A session made elsewhere, ready to be stored at once. Kept as a summary, it has only its first commit."""

    session: SessionRow
    results: list[ResultRow]
    hands: list[HandEntry]
    commits: list[Commit]
    summary: str | None = None
    details: Details | None = None


def session_row(session: str, table: Table, head: str) -> SessionRow:
    opening, terms, clock = table.log[0], table.terms, table.clock
    origin = opening.origin.kind if isinstance(opening, SessionOpened) else "recorded"
    return SessionRow(
        id=session,
        rulebook=terms.rulebook,
        origin=origin,
        scale=terms.scale,
        version=table.version,
        head=head,
        hands=clock.hand,
        clock=clock.now,
        end_reason=clock.end_reason,
        rake=table.ledger.rake,
        fees=table.ledger.fees,
    )


def result_rows(table: Table) -> list[ResultRow]:
    accounts = table.ledger.accounts.values()
    return [ResultRow(each.player, each.hands, each.bought, each.fees, each.won, each.taken_away) for each in accounts]


def details_of(table: Table) -> Details | None:
    """None for a session of a batch, which has no date, table or dealer."""
    opening = table.log[0]
    if not isinstance(opening, SessionOpened) or opening.origin.kind == "simulated":
        return None
    fast = "clock_speed" in (opening.origin.details or {})
    simulated = fast or any(type(event) is PlayerSeated and event.style for event in table.log)
    return Details(opening.opened, opening.table, int(simulated), table.dealers.names)


def whole_session(session: str, table: Table, commits: list[Commit]) -> WholeSession:
    row = session_row(session, table, commits[-1].hash)
    return WholeSession(row, result_rows(table), hands_in(table.log), commits, details=details_of(table))


def summed_up(session: str, table: Table, commits: list[Commit], kept: Kept, figures: dict[str, Any]) -> WholeSession:
    row, results = session_row(session, table, commits[-1].hash), result_rows(table)
    summary = msgspec.json.encode(Summary(msgspec.structs.replace(row, kept="summary"), results, figures)).decode()
    if kept == "events":
        return WholeSession(row, results, hands_in(table.log), commits, summary)
    row.kept = "summary"
    return WholeSession(row, results, [], commits[:1], summary)
