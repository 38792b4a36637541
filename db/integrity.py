"""Checking a stored session against its chain, and rebuilding its read models."""

from typing import NamedTuple

import sqlalchemy as sa

from tallador.db.read_models import Summary, WholeSession, whole_session
from tallador.db.schema import READ_MODELS, streams
from tallador.db.store import Store, Stored, summary_of
from tallador.events.base import Event
from tallador.events.chain import COMMIT_MISSING, BrokenChain, Chain, Commit
from tallador.events.dispute import Dispute
from tallador.projections.table import Table


class Log(NamedTuple):
    """A session whose chain has been checked."""

    id: str
    events: list[Event]
    commits: list[Commit]
    summary: Summary | None = None  # Set when the events after the first commit were not kept.
    disputes: tuple[Dispute, ...] = ()  # Filled in by `with_disputes`, and by an export that has them.

    @property
    def head(self) -> str:
        return self.commits[-1].hash


def followed(session: str, commits: list[Commit]) -> Log:
    """Raises `BrokenChain` at the first commit that does not hold."""
    if not commits:
        raise BrokenChain(session, 1, 1, COMMIT_MISSING)
    chain = Chain(session)
    events: list[Event] = []
    for commit in commits:
        events += chain.follow(commit)
    return Log(session, events, commits)


def checked(stored: Stored) -> Log:
    """The chain must hold, and must end where the read model and any summary say it does."""
    log = followed(stored.id, stored.commits)
    summary, row = summary_of(stored), stored.row
    if summary is not None and len(log.commits) == 1 and (row is None or row.kept == "summary"):
        if row is not None:
            Chain(log.id, summary.session.version, summary.session.head).expect_end(row.version, row.head)
        return log._replace(summary=summary)
    end = Chain(log.id, len(log.events), log.head)
    for claim in (row, None if summary is None else summary.session):
        if claim is not None:
            end.expect_end(claim.version, claim.head)
    return log


def rebuild(store: Store, session: str) -> None:
    """Raises `BrokenChain` and changes nothing if the log is broken: a new head would hide a cut tail."""
    with store.database.writing() as connection:
        store.database.lock(connection, session)
        stored = store.read(session, connection)
        log = checked(stored._replace(row=None))
        if log.summary is not None and (stored.row is None or stored.row.kept == "summary"):
            made = WholeSession(log.summary.session, log.summary.results, [], log.commits)
        else:
            made = whole_session(session, Table(log.events), log.commits)
        if stored.row is not None and _was_ahead(stored.row.version, stored.row.head, made):
            checked(stored)
        store.clear_read_models(connection, session)
        store.write_read_models(connection, [made])


def _was_ahead(version: object, head: str, made: WholeSession) -> bool:
    """Whether the read model remembers events that the log no longer has."""
    if not isinstance(version, int):
        return False
    return version > made.session.version or (version == made.session.version and head != made.session.head)


def drop_strays(store: Store) -> None:
    """Removes read-model rows of sessions that the record does not have."""
    with store.database.writing() as connection:
        for model in READ_MODELS:
            connection.execute(sa.delete(model).where(model.c[0].not_in(sa.select(streams.c.id))))
