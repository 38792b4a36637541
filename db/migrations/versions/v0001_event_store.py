"""The log, its guards, the `events` view and the read models."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from tallador.db.migrations.guards import make_append_only

revision = "0001"
down_revision = None

_EVENTS_VIEW = {
    "sqlite": """
        CREATE VIEW events AS
        SELECT c.stream AS stream, c.first_version + e.key AS version, json_extract(e.value, '$.type') AS type,
               json_extract(e.value, '$.at') AS at, e.value AS body
        FROM commits AS c, json_each(c.payload) AS e
    """,
    "postgresql": """
        CREATE VIEW events AS
        SELECT c.stream AS stream, CAST(c.first_version + e.place - 1 AS integer) AS version,
               e.value ->> 'type' AS type, CAST(e.value ->> 'at' AS bigint) AS at, CAST(e.value AS text) AS body
        FROM commits AS c, json_array_elements(CAST(c.payload AS json)) WITH ORDINALITY AS e(value, place)
    """,
}


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    _the_log()
    _read_models()
    op.execute(_EVENTS_VIEW[op.get_bind().dialect.name])


def _the_log() -> None:
    op.create_table(
        "streams",
        sa.Column("position", sa.Integer, primary_key=True),
        sa.Column("id", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "kind"),
    )
    op.create_table(
        "commits",
        sa.Column("stream", sa.Text, sa.ForeignKey("streams.id"), primary_key=True),
        sa.Column("first_version", sa.Integer, primary_key=True),
        *_required(sa.Integer, "last_version", "format"),
        *_required(sa.Text, "salt", "payload", "hash"),
    )
    op.create_table(
        "commands",
        sa.Column("caller", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        *_required(sa.Text, "body_hash"),
        sa.Column("stream", sa.Text, sa.ForeignKey("streams.id"), nullable=False),
        *_required(sa.Integer, "first_version", "last_version"),
    )
    op.create_table(
        "summaries",
        sa.Column("stream", sa.Text, sa.ForeignKey("streams.id"), primary_key=True),
        *_required(sa.Text, "body"),
    )
    make_append_only("streams", ["id"])
    make_append_only("commits", ["stream", "first_version"])
    make_append_only("commands", ["caller", "id"])
    make_append_only("summaries", ["stream"])


def _read_models() -> None:
    op.create_table(
        "sessions",
        sa.Column("id", sa.Text, primary_key=True),
        *_required(sa.Text, "rulebook", "origin"),
        *_required(sa.Integer, "scale", "version"),
        *_required(sa.Text, "head"),
        *_required(sa.Integer, "hands"),
        *_required(sa.BigInteger, "clock"),
        sa.Column("end_reason", sa.Text),
        *_required(sa.BigInteger, "rake", "fees"),
        *_required(sa.Text, "kept"),
    )
    op.create_table(
        "hands",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Integer, "first_version"),
        sa.Column("last_version", sa.Integer),
        *_required(sa.BigInteger, "started_at"),
        *_required(sa.Integer, "players"),
        *_required(sa.BigInteger, "pot", "rake"),
    )
    op.create_table(
        "results",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("player", sa.Text, primary_key=True),
        *_required(sa.Integer, "hands"),
        *_required(sa.BigInteger, "bought", "fees", "won", "taken_away"),
    )
