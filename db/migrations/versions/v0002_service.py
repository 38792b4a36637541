"""What the service keeps beside the events: deck secrets, its tables, refused attempts and tokens."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from tallador.db.migrations.guards import make_append_only

revision = "0002"
down_revision = "0001"


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _session(**settings: Any) -> sa.Column[str]:
    return sa.Column("session", sa.Text, sa.ForeignKey("streams.id"), **settings)


def upgrade() -> None:
    _the_log()
    _tokens()


def _the_log() -> None:
    op.create_table(
        "deck_secrets",
        _session(primary_key=True),
        sa.Column("hand", sa.Integer, primary_key=True),
        *_required(sa.Text, "secret"),
    )
    op.create_table(
        "event_notes",
        _session(primary_key=True),
        sa.Column("version", sa.Integer, primary_key=True),
        *_required(sa.Text, "note"),
    )
    op.create_table(
        "live_tables",
        _session(primary_key=True),
        sa.Column("name", sa.Text),
        *_required(sa.BigInteger, "opened_at"),
        *_required(sa.Integer, "clock_speed"),
        sa.Column("auto_deal", sa.Integer),
    )
    op.create_table(
        "refusals",
        _session(primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        *_required(sa.Integer, "version"),
        *_required(sa.Text, "body"),
    )
    make_append_only("deck_secrets", ["session", "hand"])
    make_append_only("event_notes", ["session", "version"])
    make_append_only("live_tables", ["session"])
    make_append_only("refusals", ["session", "number"])


def _tokens() -> None:
    op.create_table(
        "tokens",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("hash", sa.Text, nullable=False, unique=True),
        *_required(sa.Text, "role"),
        *_required(sa.BigInteger, "issued_at"),
        sa.Column("issued_by", sa.Text),
        sa.Column("label", sa.Text),
        _session(index=True),
        sa.Column("seat", sa.Integer),
        sa.Column("player", sa.Text),
        sa.Column("stay", sa.Integer),
        sa.Column("since", sa.Integer),
        sa.Column("revoked_at", sa.BigInteger),
    )
