"""The tables as they are at the newest migration. A test holds the two together."""

from typing import Final

from sqlalchemy import BigInteger, Column, ForeignKey, Integer, MetaData, Table, Text

REVISION: Final = "0001"

metadata: Final = MetaData()

# The record: rows are only ever added.

streams: Final = Table(
    "streams",
    metadata,
    Column("position", Integer, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    Column("kind", Text, nullable=False),
)

commits: Final = Table(
    "commits",
    metadata,
    Column("stream", Text, ForeignKey("streams.id"), primary_key=True),
    Column("first_version", Integer, primary_key=True),
    Column("last_version", Integer, nullable=False),
    Column("format", Integer, nullable=False),
    Column("salt", Text, nullable=False),
    Column("payload", Text, nullable=False),
    Column("hash", Text, nullable=False),
)

commands: Final = Table(
    "commands",
    metadata,
    Column("caller", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("body_hash", Text, nullable=False),
    Column("stream", Text, ForeignKey("streams.id"), nullable=False),
    Column("first_version", Integer, nullable=False),
    Column("last_version", Integer, nullable=False),
)

summaries: Final = Table(
    "summaries",
    metadata,
    Column("stream", Text, ForeignKey("streams.id"), primary_key=True),
    Column("body", Text, nullable=False),
)

# Read models: written with each append, and rebuilt from the record.

sessions: Final = Table(
    "sessions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("rulebook", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("scale", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("clock", BigInteger, nullable=False),
    Column("end_reason", Text),
    Column("rake", BigInteger, nullable=False),
    Column("fees", BigInteger, nullable=False),
    Column("kept", Text, nullable=False),
)

hands: Final = Table(
    "hands",
    metadata,
    Column("session", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("first_version", Integer, nullable=False),
    Column("last_version", Integer),
    Column("started_at", BigInteger, nullable=False),
    Column("players", Integer, nullable=False),
    Column("pot", BigInteger, nullable=False),
    Column("rake", BigInteger, nullable=False),
)

results: Final = Table(
    "results",
    metadata,
    Column("session", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("hands", Integer, nullable=False),
    Column("bought", BigInteger, nullable=False),
    Column("fees", BigInteger, nullable=False),
    Column("won", BigInteger, nullable=False),
    Column("taken_away", BigInteger, nullable=False),
)

READ_MODELS: Final = (sessions, hands, results)
