"""The room's chain and the order of arrival, both begun with all that the database holds, as it is found."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from tallador.db.log.room_chain import linked
from tallador.db.log.side_rows import side_rows
from tallador.db.migrations.guards import make_append_only
from tallador.events.chain import GENESIS
from tallador.text.words import printable

revision = "0007"
down_revision = "0006"

_AT_ONCE = 500
# An export has the secrets of its finished hands, so only a hand in play at a restored table may lack its own.
_RESTORED_WITH_NO_DECK = """
SELECT h.session, h.number FROM hands AS h JOIN sessions AS s ON s.id = h.session
WHERE s.origin = 'dealt' AND h.last_version IS NULL AND NOT EXISTS (SELECT 1 FROM live_tables WHERE session = s.id)
  AND NOT EXISTS (SELECT 1 FROM deck_secrets WHERE session = s.id AND hand = h.number)
"""
_ARRIVED = """
INSERT INTO arrivals (session, first_version, last_version)
SELECT s.id, 1, MAX(c.last_version) FROM streams AS s JOIN commits AS c ON c.stream = s.id
WHERE s.kind = 'session' GROUP BY s.position, s.id ORDER BY s.position
"""


def upgrade() -> None:
    chain = op.create_table(
        "room_chain",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("session", sa.Text, nullable=False, index=True),
        sa.Column("dispute", sa.Text),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("head", sa.Text, nullable=False),
        sa.Column("refusals", sa.Integer, nullable=False),
        *(sa.Column(f"{name}_digest", sa.Text) for name in ("summary", "table", "tags", "refusals")),
        sa.Column("no_deck", sa.Text),
        sa.Column("hash", sa.Text, nullable=False),
    )
    make_append_only("room_chain", ["number"])
    _enter_all(chain)
    op.create_table(
        "arrivals",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("session", sa.Text, nullable=False),
        sa.Column("first_version", sa.Integer, nullable=False),
        sa.Column("last_version", sa.Integer, nullable=False),
    )
    make_append_only("arrivals", ["number"])
    op.execute(_ARRIVED)


def _enter_all(chain: sa.Table) -> None:
    """A stream that is too damaged to be entered is left for `verify` to name."""
    connection = op.get_bind()
    no_deck = defaultdict(list)
    for session, hand in connection.execute(sa.text(_RESTORED_WITH_NO_DECK)):
        no_deck[session].append(hand)
    ids = list(filter(_is_text, connection.scalars(sa.text("SELECT id FROM streams ORDER BY position"))))
    number, previous = 0, GENESIS
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        rows = side_rows(connection, some)
        sound = {each: rows[each] for each in some if each in rows and _is_text(rows[each].head)}
        if entries := linked(sound, number, previous, no_deck):
            op.bulk_insert(chain, [entry._asdict() for entry in entries])
            number, previous = entries[-1].number, entries[-1].hash


def _is_text(value: object) -> bool:
    return isinstance(value, str) and printable(value) == value
