"""The books: hands by player, each hand's dealer and verdict, and findings. They are filled in when first asked for."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "session_books",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("head", sa.Text, nullable=False),
        sa.Column("judged_by", sa.Text, nullable=False),
        sa.Column("play", sa.Text),
        sa.Column("room", sa.Text),
        sa.Column("site", sa.Integer, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("violations", sa.Integer, nullable=False),
    )
    op.create_table(
        "hand_details",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("hand", sa.Integer, primary_key=True),
        sa.Column("dealer", sa.Text),
        sa.Column("verdict", sa.Text, nullable=False),
        sa.Column("rake_limit", sa.BigInteger),
        sa.Column("rake_excess", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "hand_players",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("hand", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.Text, nullable=False),
        sa.Column("stack", sa.BigInteger, nullable=False),
        sa.Column("won", sa.BigInteger),
    )
    op.create_table(
        "findings",
        sa.Column("session", sa.Text, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("hand", sa.Integer),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("rule", sa.Text, nullable=False),
        sa.Column("authority", sa.Text, nullable=False),
        sa.Column("violation", sa.Integer, nullable=False),
        sa.Column("floor_call", sa.Integer, nullable=False),
        sa.Column("fault", sa.Text, nullable=False),
        sa.Column("player", sa.Text),
        sa.Column("at_stake", sa.BigInteger, nullable=False),
    )
