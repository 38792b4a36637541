"""What a batch asks of the store: which of its sessions are there already."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from tallador.db.log.read_models import Kept, Summary
from tallador.db.log.store import Store
from tallador.db.schema import sessions, summaries

_STORED = (
    sa.select(sessions.c.id, sessions.c.kept, sessions.c.head, summaries.c.body)
    .join(summaries, summaries.c.stream == sessions.c.id)
    .where(sessions.c.id.in_(sa.bindparam("ids", expanding=True)))
)
_DECODER = msgspec.json.Decoder(Summary)


def stored_summaries(store: Store, ids: Sequence[str], keep: Kept) -> dict[str, Summary]:
    """Of the sessions that are stored at least as fully as `keep` asks. One that looks damaged is left out."""
    with store.database.reading() as connection:
        rows = connection.execute(_STORED, {"ids": list(ids)}).all()
    found = {}
    for session, kept, head, body in rows:
        try:
            summary = _DECODER.decode(body)
        except (msgspec.DecodeError, UnicodeError, TypeError):
            continue
        if summary.session.head == head and kept in (keep, "events"):
            found[session] = summary
    return found
