"""Checking a stored session against its chain, and rebuilding its read models."""

from collections import Counter
from typing import Final, NamedTuple

import sqlalchemy as sa
from msgspec.structs import astuple, replace

from tallador.db.log.details import stored_details, with_what_lies_beside
from tallador.db.log.read_models import LIVE_ORIGINS, Summary, WholeSession, whole_session
from tallador.db.log.store import Store, Stored, summary_of
from tallador.db.schema import hands, results, streams
from tallador.events.base import Event
from tallador.events.chain import Chain
from tallador.events.commit import COMMIT_MISSING, BrokenChain, Commit
from tallador.events.dispute import Dispute
from tallador.events.session import SessionOpened
from tallador.projections.table import Table
from tallador.text.words import Text

SUMMARY_DIFFERS = Text("its summary does not agree with its events", "su resumen no coincide con sus eventos")
_NOT_SIMULATED = Text(
    "it is stored as a summary, which only a simulated session can be",
    "está guardada como resumen, y eso solo es posible en una sesión simulada",
)
_NOT_LISTED = Text(
    "it is missing from the database's list of streams", "falta en la lista de registros de la base de datos"
)
_READ_MODELS_DIFFER = Text(
    "its listed totals, hands or results do not agree with the record (`tallador rebuild` writes them again)",
    "sus totales, manos o resultados listados no coinciden con el registro (`tallador rebuild` los vuelve a escribir)",
)

_KIND: Final = sa.select(streams.c.kind).where(streams.c.id == sa.bindparam("session"))
_ROWS: Final = [sa.select(model).where(model.c.session == sa.bindparam("session")) for model in (hands, results)]


class Log(NamedTuple):
    """A session whose chain has been checked."""

    id: str
    events: list[Event]
    commits: list[Commit]
    summary: Summary | None = None  # Set when the events after the first commit were not kept.
    disputes: tuple[Dispute, ...] = ()  # Filled in by `with_disputes`, and by an export that has them.
    deck_secrets: tuple[tuple[int, str], ...] = ()  # By hand, for the finished hands of a dealt table.

    @property
    def opening(self) -> SessionOpened:
        opening = self.events[0]
        assert isinstance(opening, SessionOpened)
        return opening

    @property
    def is_live(self) -> bool:
        return self.opening.origin.kind in LIVE_ORIGINS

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
    if stored.summary is not None and log.opening.origin.kind != "simulated":
        raise BrokenChain(log.id, 1, len(log.events), _NOT_SIMULATED)
    if summary is not None and len(log.commits) == 1 and (row is None or row.kept == "summary"):
        if row is not None:
            Chain(log.id, summary.session.version, summary.session.head).expect_end(row.version, row.head)
        return log._replace(summary=summary)
    end = Chain(log.id, len(log.events), log.head)
    for claim in (row, None if summary is None else summary.session):
        if claim is not None:
            end.expect_end(claim.version, claim.head)
    return log


def checked_in_full(store: Store, connection: sa.Connection, session: str) -> Log:
    """As `checked`, and the read models and any summary must also say just what the events say."""
    stored = store.read(session, connection)
    kind = connection.scalar(_KIND, {"session": session})
    rows = [Counter(tuple(row)[1:] for row in connection.execute(query, {"session": session})) for query in _ROWS]
    log = checked(stored)
    made, summary = _as_it_should_be(log), summary_of(stored)
    details = with_what_lies_beside(store.database, connection, made.session, made.details)
    details_differ = details != stored_details(store.database, connection, session)
    if kind != "session":
        raise not_listed(session)
    if stored.summary is not None and (summary is None or not sums_up(summary, made)):
        raise BrokenChain(session, 1, made.session.version, SUMMARY_DIFFERS)
    due = [Counter(map(astuple, each)) for each in (made.hands, made.results)]
    if stored.row != made.session or rows != due or details_differ:
        raise BrokenChain(session, 1, made.session.version, _READ_MODELS_DIFFER)
    return log


def _as_it_should_be(log: Log) -> WholeSession:
    if log.summary is not None:
        return WholeSession(replace(log.summary.session, id=log.id), log.summary.results, [], log.commits)
    return whole_session(log.id, Table(log.events), log.commits)


def sums_up(summary: Summary, made: WholeSession) -> bool:
    return (summary.session, summary.results) == (replace(made.session, kept="summary"), made.results)


def not_listed(stream: str) -> BrokenChain:
    return BrokenChain(stream, 1, 1, _NOT_LISTED)


def rebuild(store: Store, session: str) -> None:
    """Raises `BrokenChain` and changes nothing if the log is broken: a new head would hide a cut tail."""
    with store.database.writing() as connection:
        store.database.lock(connection, session)
        stored = store.read(session, connection)
        log = checked(stored._replace(row=None))
        made = _as_it_should_be(log)
        if stored.row is not None and _was_ahead(stored.row.version, stored.row.head, made):
            Chain(session, made.session.version, made.session.head).expect_end(stored.row.version, stored.row.head)
        store.clear_read_models(connection, session)
        store.write_read_models(connection, [made])


def _was_ahead(version: object, head: str, made: WholeSession) -> bool:
    """Whether the read model remembers events that the log no longer has."""
    if not isinstance(version, int):
        return False
    return version > made.session.version or (version == made.session.version and head != made.session.head)
