"""A session's disputes in the store: a stream for each, tied to the session's chain by its anchor."""

from collections.abc import Iterable
from typing import Final

import sqlalchemy as sa

from tallador.db.log.deck_secrets import commitments
from tallador.db.log.integrity import Log, not_listed
from tallador.db.log.read_models import SessionRow, whole_session
from tallador.db.log.store import Store
from tallador.db.schema import commits, deck_secrets, streams
from tallador.events.chain import Chain
from tallador.events.commit import BrokenChain
from tallador.events.dispute import MAX_DISPUTES, Dispute, chips_moved, dispute_id, followed_dispute, session_of
from tallador.events.session import StacksCorrected
from tallador.projections.table import Table
from tallador.text.errors import Conflict
from tallador.text.words import Text

KIND: Final = "dispute"

_ADRIFT = Text(
    "the session no longer holds the hand that was disputed", "la sesión ya no contiene la mano que se disputó"
)
_UNRESOLVED = Text(
    "the stacks were corrected, and no dispute's resolution says so",
    "se corrigieron las fichas, y no lo dice la resolución de ninguna disputa",
)
_NOT_MOVED = Text(
    "it was settled at the table, and the session no longer shows that",
    "se saldó en la mesa, y la sesión ya no lo muestra",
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
    if ids:
        listed = set(connection.scalars(sa.select(streams.c.id).where(streams.c.id.in_(ids), streams.c.kind == KIND)))
        if lost := [each for each in ids if each not in listed]:
            raise not_listed(lost[0])
    return [followed_dispute(each, store.commits_after(each, 0, connection)) for each in ids]


def disputed_sessions(store: Store) -> list[str]:
    """In the order of their first disputes."""
    by_kind_or_by_id = sa.or_(streams.c.kind == KIND, streams.c.id.like("_" * 16 + "-%"))  # Either may be damaged.
    with store.database.reading() as connection:
        ids = connection.scalars(sa.select(streams.c.id).where(by_kind_or_by_id).order_by(streams.c.position))
        return list(dict.fromkeys(session_of(str(each)) for each in ids))


def with_disputes(store: Store, log: Log) -> Log:
    """`log` must hold all its events: one kept as a summary has been played again."""
    with store.database.reading() as connection:
        disputes = disputes_of(store, log.id, connection)
        # At a live table, a dispute may be newer than the log that was read a moment before it.
        newer = store.commits_after(log.id, len(log.events), connection) if disputes else []
    chain = Chain(log.id, len(log.events), log.head)
    events = [event for commit in newer for event in chain.follow(commit)]
    return anchored(log._replace(events=log.events + events, commits=log.commits + newer), disputes)


def anchored(log: Log, disputes: Iterable[Dispute]) -> Log:
    """Raises `BrokenChain` unless each dispute is about this very log, and each corrected stack has its dispute."""
    log = log._replace(disputes=tuple(disputes))
    hashes = {commit.last: commit.hash for commit in log.commits}
    for dispute in log.disputes:
        if hashes.get(dispute.opened.anchor_version) != dispute.opened.anchor:
            raise BrokenChain(dispute.id, 1, 1, _ADRIFT)
    resolved = {each.id: chips_moved(each.changes) for each in log.disputes if each.settlement == "table"}
    for version, event in enumerate(log.events, 1):
        if type(event) is StacksCorrected and resolved.pop(event.dispute, None) != (event.seats, event.amounts):
            raise BrokenChain(log.id, version, version, _UNRESOLVED)
    if resolved:
        raise BrokenChain(min(resolved), 2, 2, _NOT_MOVED)
    return log


def restore(store: Store, log: Log) -> tuple[SessionRow, bool]:
    """Stores what the database lacks of an exported session and its disputes. Says whether anything was added."""
    made = whole_session(log.id, Table(log.events), log.commits)
    secrets = dict(log.deck_secrets)
    with store.database.writing() as connection:
        store.database.lock(connection, log.id)
        stored, _ = store.end_of(log.id, connection)  # An export cannot excuse a secret that was deleted here.
        no_deck = [hand for hand, (version, _) in commitments(log).items() if version > stored and hand not in secrets]
        (added,) = store.add_within(connection, [made], {log.id: no_deck})
        return made.session, _add_the_rest(store, connection, log) or added


def _add_the_rest(store: Store, connection: sa.Connection, log: Log) -> bool:
    known = store.deck_secrets(log.id, connection=connection)
    secrets = [(log.id, hand, secret) for hand, secret in log.deck_secrets if hand not in known]
    store.database.insert(connection, deck_secrets, secrets)
    added = bool(secrets)
    stored = {dispute.id: dispute for dispute in disputes_of(store, log.id, connection)}
    for dispute in log.disputes:
        chain = Chain(dispute.id)
        if (ours := stored.get(dispute.id)) is not None:
            _refuse_if_they_part(ours, dispute)
            chain = Chain(dispute.id, len(ours.commits), ours.head)
        for commit in dispute.commits[chain.version :]:
            store.append(connection, chain, commit, kind=KIND)
            chain.version, chain.head, added = commit.last, commit.hash, True
    return added


def _refuse_if_they_part(ours: Dispute, theirs: Dispute) -> None:
    if any(one.hash != other.hash for one, other in zip(ours.commits, theirs.commits, strict=False)):
        raise Conflict(_DIVERGES.of(dispute=ours.id))
