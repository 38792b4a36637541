"""The tables as they are at the newest migration. A test holds the two together."""

from typing import Final

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, MetaData, Table, Text

REVISION: Final = "0007"

metadata: Final = MetaData()

# The log: rows are only ever added.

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

deck_secrets: Final = Table(
    "deck_secrets",
    metadata,
    Column("session", Text, ForeignKey("streams.id"), primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("secret", Text, nullable=False),
)

# On a hidden card, the token that entered it. On the first release's `player_seated`, a simulated player's style.
event_tags: Final = Table(
    "event_notes",
    metadata,
    Column("session", Text, ForeignKey("streams.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("note", Text, nullable=False),
)

live_tables: Final = Table(
    "live_tables",
    metadata,
    Column("session", Text, ForeignKey("streams.id"), primary_key=True),
    Column("name", Text),
    Column("opened_at", BigInteger, nullable=False),
    Column("clock_speed", Integer, nullable=False),
    Column("auto_deal", Integer),
)

refusals: Final = Table(
    "refusals",
    metadata,
    Column("session", Text, ForeignKey("streams.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

# Ties the sessions and disputes to one another, and to the rows above that no session's own chain covers.
room_chain: Final = Table(
    "room_chain",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("session", Text, nullable=False, index=True),
    Column("dispute", Text),
    Column("position", Integer, nullable=False),
    Column("version", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("refusals", Integer, nullable=False),
    Column("summary_digest", Text),
    Column("table_digest", Text),
    Column("tags_digest", Text),
    Column("refusals_digest", Text),
    Column("no_deck", Text),
    Column("hash", Text, nullable=False),
)

# The order in which all sessions' events were stored, for those who follow them.
arrivals: Final = Table(
    "arrivals",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("session", Text, nullable=False),
    Column("first_version", Integer, nullable=False),
    Column("last_version", Integer, nullable=False),
)

# Neither log nor read model: a token is swapped at sign-in and can be revoked, and a batch moves on.

tokens: Final = Table(
    "tokens",
    metadata,
    Column("id", Text, primary_key=True),
    Column("hash", Text, nullable=False, unique=True),
    Column("role", Text, nullable=False),
    Column("issued_at", BigInteger, nullable=False),
    Column("issued_by", Text),
    Column("label", Text),
    Column("session", Text, ForeignKey("streams.id"), index=True),
    Column("seat", Integer),
    Column("player", Text),
    Column("stay", Integer),
    Column("since", Integer),
    Column("revoked_at", BigInteger),
    Column("link_opened", Boolean),
)

server_starts: Final = Table(
    "server_starts",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("url", Text, nullable=False),
    Column("token", Text),
)

batches: Final = Table(
    "batches",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("study", Text, nullable=False),
    Column("asked_by", Text, nullable=False),
    Column("status", Text, nullable=False),
    Column("asked_at", BigInteger, nullable=False),
    Column("total", BigInteger, nullable=False),
    Column("done", BigInteger, nullable=False),
    Column("claim", Text),
    Column("alive_at", BigInteger),
    Column("outcome", Text),
)

# Read models: written with each append, and rebuilt from the log.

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

# A session of a batch has no row in these two.
session_details: Final = Table(
    "session_details",
    metadata,
    Column("session", Text, primary_key=True),
    Column("opened", Text),
    Column("table_name", Text),
    Column("simulated", Integer, nullable=False),
)

dealers: Final = Table(
    "dealers",
    metadata,
    Column("session", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("dealer", Text, nullable=False),
)

# The books: read models that follow the log at a distance, since it takes an audit to fill them. A batch has none.

session_books: Final = Table(
    "session_books",
    metadata,
    Column("session", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("head", Text, nullable=False),
    Column("judged_by", Text, nullable=False),
    Column("play", Text),
    Column("room", Text),
    Column("site", Integer, nullable=False),
    Column("players", Integer, nullable=False),
    Column("violations", Integer, nullable=False),
)

hand_details: Final = Table(
    "hand_details",
    metadata,
    Column("session", Text, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("dealer", Text),
    Column("verdict", Text, nullable=False),
    Column("rake_limit", BigInteger),
    Column("rake_excess", BigInteger, nullable=False),
)

hand_players: Final = Table(
    "hand_players",
    metadata,
    Column("session", Text, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", Text, nullable=False),
    Column("stack", BigInteger, nullable=False),
    Column("won", BigInteger),
)

findings: Final = Table(
    "findings",
    metadata,
    Column("session", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("hand", Integer),
    Column("version", Integer, nullable=False),
    Column("rule", Text, nullable=False),
    Column("authority", Text, nullable=False),
    Column("violation", Integer, nullable=False),
    Column("floor_call", Integer, nullable=False),
    Column("fault", Text, nullable=False),
    Column("player", Text),
    Column("at_stake", BigInteger, nullable=False),
)

BOOKS: Final = (session_books, hand_details, hand_players, findings)
READ_MODELS: Final = (sessions, hands, results, session_details, dealers, *BOOKS)
