"""The rows that lie beside a stream's commits, and so outside its own chain. The room's chain holds their digests."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Any, Final, NamedTuple

import sqlalchemy as sa

from tallador.db.schema import commits, event_tags, live_tables, refusals, streams, summaries

Row = tuple[Any, ...]

_EARLIER: Final = commits.alias()
_LAST_COMMIT: Final = sa.select(sa.func.max(_EARLIER.c.first_version)).where(_EARLIER.c.stream == streams.c.id)
_STREAMS: Final = (
    sa.select(
        streams.c.id,
        streams.c.position,
        commits.c.last_version,
        commits.c.hash,
        summaries.c.body,
        sa.exists().where(event_tags.c.session == streams.c.id),
        sa.exists().where(refusals.c.session == streams.c.id),
        *(live_tables.c[name] for name in ("session", "name", "opened_at", "clock_speed", "auto_deal")),
    )
    .select_from(streams)
    .join(commits, (commits.c.stream == streams.c.id) & (commits.c.first_version == _LAST_COMMIT.scalar_subquery()))
    .outerjoin(summaries, summaries.c.stream == streams.c.id)
    .outerjoin(live_tables, live_tables.c.session == streams.c.id)
    .where(streams.c.id.in_(sa.bindparam("ids", expanding=True)))
)
_TAGS: Final = (
    sa.select(event_tags.c.version, event_tags.c.note)
    .where(event_tags.c.session == sa.bindparam("session"))
    .order_by(event_tags.c.version)
)
_REFUSALS: Final = (
    sa.select(refusals.c.number, refusals.c.version, refusals.c.body)
    .where(refusals.c.session == sa.bindparam("session"))
    .order_by(refusals.c.number)
)


class Digests(NamedTuple):
    """Each is None where there is no such row."""

    summary_digest: str | None
    table_digest: str | None
    tags_digest: str | None
    refusals_digest: str | None


class SideRows(NamedTuple):
    """Of one stream, with its place in the list of streams and the end of its stored commits."""

    position: int
    version: int
    head: str
    summary: str | None
    live_table: Row | None  # Its name, opened_at, clock_speed and auto_deal.
    tags: list[Row]
    refusals: list[Row]

    def digests(self, version: int, refusals: int) -> Digests:
        """As they were at that version, and after that many refusals."""
        parts = self.summary, self.live_table, _up_to(self.tags, version), _up_to(self.refusals, refusals)
        return Digests(*[None if part is None else digest_of(part) for part in parts])


def side_rows(connection: sa.Connection, ids: Sequence[str]) -> dict[str, SideRows]:
    """Of those streams that are listed and have a commit."""
    found = {}
    for row in connection.execute(_STREAMS, {"ids": ids}).all():
        stream, position, version, head, summary, tagged, refused, served = row[:8]
        tags = _rows(connection, _TAGS, stream) if tagged else []
        attempts = _rows(connection, _REFUSALS, stream) if refused else []
        found[stream] = SideRows(position, version, head, summary, row[8:] if served else None, tags, attempts)
    return found


def digest_of(value: object) -> str:
    # SQLite lets a meddler put any type in any column, and bytes that are no text.
    return sha256(_ENCODER.encode(value).encode()).hexdigest()


_ENCODER: Final = json.JSONEncoder(separators=(",", ":"), default=repr)


def _rows(connection: sa.Connection, query: sa.Select[Any], session: str) -> list[Row]:
    return [tuple(row) for row in connection.execute(query, {"session": session})]


def _up_to(rows: list[Row], last: object) -> list[Row] | None:
    return [row for row in rows if not (isinstance(row[0], int) and isinstance(last, int) and row[0] > last)] or None
