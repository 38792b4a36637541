"""Keeps `session_details` and `dealers`: when, where and by whom a session was played."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import Final

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.log.read_models import Details, SessionRow
from tallador.db.schema import dealers, session_details
from tallador.events.base import Event
from tallador.events.session import DealerChanged, PlayerSeated, Retracted, SessionOpened
from tallador.text.dates import stored_moment

_BUENOS_AIRES: Final = timezone(timedelta(hours=-3))
_BESIDE_THE_LOG: Final = (
    "SELECT opened_at, name, EXISTS (SELECT 1 FROM event_notes WHERE session = ?) FROM live_tables WHERE session = ?"
)


def changes_details(log: Sequence[Event], first_version: int) -> bool:
    """Whether the events from that version on do."""
    for event in log[first_version - 1 :]:
        if isinstance(event, SessionOpened | DealerChanged) or (isinstance(event, PlayerSeated) and event.style):
            return True
        if isinstance(event, Retracted) and any(type(each) is DealerChanged for each in log[event.to_version :]):
            return True
    return False


def with_what_lies_beside(
    database: Database, connection: sa.Connection, row: SessionRow, details: Details | None
) -> Details | None:
    """The first release kept a served table's date, name and simulated players outside its log, and no zone."""
    if details is not None and details.opened is None and row.origin != "imported":
        for opened_at, name, tagged in database.run(connection, _BESIDE_THE_LOG, (row.id, row.id)):
            opened = _moment(opened_at)
            return Details(opened, name, int(details.simulated or (tagged and row.origin == "dealt")), details.dealers)
    return details


def _moment(milliseconds: int) -> str | None:
    """None for what a meddler put there, which the room's chain then reports."""
    try:
        return stored_moment(datetime.fromtimestamp(milliseconds // 1000, _BUENOS_AIRES))
    except (TypeError, ValueError, OverflowError, OSError):
        return None


def write_details(database: Database, connection: sa.Connection, row: SessionRow, details: Details | None) -> None:
    if (known := with_what_lies_beside(database, connection, row, details)) is not None:
        database.insert(connection, session_details, [(row.id, known.opened, known.table_name, known.simulated)])
        database.insert(connection, dealers, [(row.id, *each) for each in enumerate(known.dealers, 1)])


def clear_details(database: Database, connection: sa.Connection, session: str) -> None:
    for model in (session_details, dealers):
        database.run(connection, f"DELETE FROM {model.name} WHERE session = ?", (session,))


def stored_details(database: Database, connection: sa.Connection, session: str) -> Details | None:
    """Rows that `write_details` cannot have written give details that no session has."""
    query = "SELECT opened, table_name, simulated FROM session_details WHERE session = ?"
    by_number = dict(database.run(connection, "SELECT number, dealer FROM dealers WHERE session = ?", (session,)))
    names = tuple(by_number.get(number, "") for number in range(1, len(by_number) + 1))
    for opened, name, simulated in database.run(connection, query, (session,)):
        return Details(opened, name, simulated, names)
    return Details(None, None, -1, names) if names else None
