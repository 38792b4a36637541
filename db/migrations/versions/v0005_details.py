"""When, where and by whom each session was played, filled in with what is known of the earlier ones."""

from datetime import datetime, timedelta, timezone

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_KNOWN = """
SELECT s.id, t.opened_at, t.name,
       s.origin = 'dealt' AND EXISTS (SELECT 1 FROM event_notes WHERE session = t.session)
FROM sessions AS s LEFT JOIN live_tables AS t ON t.session = s.id WHERE s.origin <> 'simulated'
"""
_RAN_FAST = """
SELECT id FROM sessions JOIN commits ON stream = id AND first_version = 1 WHERE origin = 'dealt' AND payload LIKE :mark
"""


def upgrade() -> None:
    details = op.create_table(
        "session_details",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("opened", sa.Text),
        sa.Column("table_name", sa.Text),
        sa.Column("simulated", sa.Integer, nullable=False),
    )
    op.create_table(
        "dealers",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("dealer", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    fast = set(connection.scalars(sa.text(_RAN_FAST), {"mark": '%"details":{"clock_speed":%'}))
    rows = [
        {"session": session, "opened": _date(at), "table_name": name, "simulated": int(simulated or session in fast)}
        for session, at, name, simulated in connection.execute(sa.text(_KNOWN))
    ]
    op.bulk_insert(details, rows)


def _date(at: int | None) -> str | None:
    return None if at is None else datetime.fromtimestamp(at // 1000, timezone(timedelta(hours=-3))).isoformat()
