"""Whether each token's link was opened, and where the service was started."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("link_opened", sa.Boolean))
    op.create_table(
        "server_starts",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("url", sa.Text, nullable=False),
        sa.Column("token", sa.Text),
    )
