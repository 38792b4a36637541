"""A session's disputes in the store: a stream for each, tied to the session's chain by its anchor."""

from collections.abc import Iterable
from typing import Final

import sqlalchemy as sa

from tallador.db.integrity import Log
from tallador.db.read_models import SessionRow, whole_session
from tallador.db.schema import commits, streams
from tallador.db.store import Store
from tallador.events.chain import BrokenChain, Chain
from tallador.events.dispute import MAX_DISPUTES, Dispute, dispute_id, followed_dispute, session_of
from tallador.events.errors import Conflict
from tallador.events.words import Text
from tallador.projections.table import Table

KIND: Final = "dispute"

_ADRIFT = Text(
    "the session no longer holds the hand that was disputed", "la sesión ya no contiene la mano que se disputó"
)
_DIVERGES = Text(
    "The database already holds a different dispute {dispute}. Nothing was changed.",
    "La base de datos ya tiene otra disputa {dispute} distinta. No se cambió nada.",
)


def count_disputes(connection: sa.Connection, session: str) -> int:
    """The highest number that either table knows, so that a dispute taken out of one of them leaves a gap."""
    # Asking for each id uses the index on both databases, which a prefix does not.
    numbers = {dispute_id(session, number): number for number in range(1, MAX_DISPUTES + 1)}
    known = sa.union(
        sa.select(streams.c.id).where(streams.c.id.in_(numbers)),
        sa.select(commits.c.stream).where(commits.c.stream.in_(numbers)),
    )
    return max((numbers[stream] for stream in connection.scalars(known)), default=0)


def disputes_of(store: Store, session: str, connection: sa.Connection | None = None) -> list[Dispute]:
    """Oldest first, for a session's full id. Raises `BrokenChain`; anchors are checked by `with_disputes`."""
    if connection is None:
        with store.database.reading() as own:
            return disputes_of(store, session, own)
    ids = [dispute_id(session, number + 1) for number in range(count_disputes(connection, session))]
    return [followed_dispute(each, store.read(each, connection).commits) for each in ids]


def disputed_sessions(store: Store) -> list[str]:
    """In the order of their first disputes."""
    return list(dict.fromkeys(map(session_of, store.stream_ids(KIND))))


def with_disputes(store: Store, log: Log) -> Log:
    """`log` must hold all its events: one kept as a summary has been played again."""
    disputes = disputes_of(store, log.id)
    if any(dispute.opened.anchor_version > len(log.events) or dispute.settlement == "table" for dispute in disputes):
        log = _caught_up(store, log)
    return anchored(log, disputes)


def _caught_up(store: Store, log: Log) -> Log:
    """At a live table, a dispute may be newer than the log that was read a moment before it."""
    chain, newer = Chain(log.id, len(log.events), log.head), store.commits_after(log.id, len(log.events))
    events = [event for commit in newer for event in chain.follow(commit)]
    return log._replace(events=log.events + events, commits=log.commits + newer)


def anchored(log: Log, disputes: Iterable[Dispute]) -> Log:
    """Raises `BrokenChain` unless each dispute is about this very log."""
    log = log._replace(disputes=tuple(disputes))
    hashes = {commit.last: commit.hash for commit in log.commits}
    for dispute in log.disputes:
        if hashes.get(dispute.opened.anchor_version) != dispute.opened.anchor:
            raise BrokenChain(dispute.id, 1, 1, _ADRIFT)
    return log


def restore(store: Store, log: Log) -> tuple[SessionRow, bool]:
    """Stores what the database lacks of an exported session and its disputes. Says whether anything was added."""
    for ours, theirs in zip(disputes_of(store, log.id), log.disputes, strict=False):
        _refuse_if_they_part(ours, theirs)
    made = whole_session(log.id, Table(log.events), log.commits)
    (added,) = store.add([made])
    return made.session, (bool(log.disputes) and _add_steps(store, log)) or added


def _add_steps(store: Store, log: Log) -> bool:
    added = False
    with store.database.writing() as connection:
        store.database.lock(connection, log.id)
        stored = {dispute.id: dispute for dispute in disputes_of(store, log.id, connection)}
        for dispute in log.disputes:
            chain = Chain(dispute.id)
            if (ours := stored.get(dispute.id)) is not None:
                _refuse_if_they_part(ours, dispute)
                chain = Chain(dispute.id, len(ours.commits), ours.head)
            for commit in dispute.commits[chain.version :]:
                store.append_in(connection, chain, commit, KIND)
                chain.version, chain.head, added = commit.last, commit.hash, True
    return added


def _refuse_if_they_part(ours: Dispute, theirs: Dispute) -> None:
    if any(one.hash != other.hash for one, other in zip(ours.commits, theirs.commits, strict=False)):
        raise Conflict(_DIVERGES.of(dispute=ours.id))
