"""The batches that the service was asked to play."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "batches",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("title", "study", "asked_by", "status")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("asked_at", "total", "done")),
        sa.Column("claim", sa.Text),
        sa.Column("alive_at", sa.BigInteger),
        sa.Column("outcome", sa.Text),
    )
