"""The event store: append to a stream, and read it back."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from os import PathLike
from types import TracebackType
from typing import Any, Final, NamedTuple, Self

import msgspec
import sqlalchemy as sa
from msgspec.structs import astuple

from tallador.db import errors
from tallador.db.database import Database, insert_into
from tallador.db.errors import Stale
from tallador.db.log.details import changes_details, clear_details, write_details
from tallador.db.log.read_models import (
    ResultRow,
    SessionRow,
    Summary,
    WholeSession,
    details_of,
    result_rows,
    session_row,
)
from tallador.db.log.room_chain import enter
from tallador.db.schema import READ_MODELS, arrivals, commands, commits, hands, results, sessions, streams, summaries
from tallador.events.chain import GENESIS, Chain
from tallador.events.commit import Commit
from tallador.events.hand import HandEnded, HandStarted
from tallador.events.session import ChipsBought, PlayerLeft, PlayerSeated, Retracted, StacksCorrected
from tallador.projections.hand_entry import HandEntry
from tallador.projections.hands import hands_in
from tallador.projections.table import Table
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import printable

_PAGE: Final = 500
_CHANGES_RESULTS: Final = (HandEnded, PlayerSeated, ChipsBought, PlayerLeft, Retracted, StacksCorrected)

_LAST_COMMIT: Final = "SELECT last_version, hash FROM commits WHERE stream = ? ORDER BY first_version DESC LIMIT 1"
_LOOK: Final = (
    "SELECT last_version, hash, EXISTS (SELECT 1 FROM commands WHERE caller = ? AND id = ?) FROM commits "
    "WHERE stream = ? ORDER BY first_version DESC LIMIT 1"
)
_RECEIPT: Final = "SELECT body_hash, stream, first_version, last_version FROM commands WHERE caller = ? AND id = ?"
_WRITE_SESSION: Final = (
    f"INSERT INTO sessions ({', '.join(sessions.c.keys())}) VALUES ({', '.join('?' * len(sessions.c))}) "
    f"ON CONFLICT (id) DO UPDATE SET {', '.join(f'{name} = excluded.{name}' for name in sessions.c.keys()[1:])}"
)
_COMMITS_AFTER: Final = (
    sa.select(*list(commits.c)[1:])
    .where(commits.c.stream == sa.bindparam("stream"), commits.c.first_version > sa.bindparam("after"))
    .order_by(commits.c.first_version)
)
_COMMITS_HOLDING: Final = (
    "SELECT first_version, last_version, format, salt, payload, hash FROM commits WHERE stream = ? AND first_version "
    "BETWEEN (SELECT COALESCE(MAX(first_version), 1) FROM commits WHERE stream = ? AND first_version <= ?) AND ? "
    "ORDER BY first_version"
)
_SESSION: Final = sa.select(sessions).where(sessions.c.id == sa.bindparam("session"))


class CommandKey(NamedTuple):
    """Makes a command safe to send twice."""

    caller: str
    id: str
    body_hash: str


class Receipt(NamedTuple):
    stream: str
    first: int
    last: int
    repeated: bool = False  # The command had been carried out before, and nothing was appended now.


class Repeated(Exception):
    """The command was carried out before. Raised, so that all else in its transaction is rolled back."""

    def __init__(self, receipt: Receipt) -> None:
        super().__init__(receipt)
        self.receipt = receipt


class Stored(NamedTuple):
    """A session as it lies in the database, not yet checked."""

    id: str
    commits: list[Commit]
    row: SessionRow | None
    summary: str | None


class Store:
    def __init__(self, location: str | PathLike[str], *, create: bool = True) -> None:
        self.database = Database(location, create=create)

    def close(self) -> None:
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self.close()

    # Writing

    def append(
        self,
        connection: sa.Connection,
        expected: Chain,
        commit: Commit,
        key: CommandKey | None = None,
        *,
        kind: str = "session",
        table: Table | None = None,
    ) -> Receipt:
        """Adds one commit where `expected` ends, inside the caller's transaction. Raises `Stale` or `Repeated`.

        A session gives its `table`, with the commit's events applied, and its read models follow.
        """
        stream = expected.session
        # The key is locked too, because the same command may be racing this one on another stream.
        self.database.lock(connection, stream, *([] if key is None else [f"{key.caller} {key.id}"]))
        if not self.nothing_new(connection, expected, key):
            if key is not None and (earlier := self.receipt(key, connection)) is not None:
                raise Repeated(earlier)
            version, head = self.end_of(stream, connection)
            if (version, head) != (expected.version, expected.head):
                raise Stale(stream, expected.version, version)
        writes = _writes(stream, commit, kind, key)
        if table is None:
            self.database.run_together(connection, writes)
        else:
            self.database.run_together(connection, [*writes, _session_write(stream, table, commit)])
            self._follow(connection, stream, table, commit)
        if table is None or commit.first == 1 or table.clock.end_reason is not None:
            enter(self.database, connection, [stream])
        return Receipt(stream, commit.first, commit.last)

    def nothing_new(self, connection: sa.Connection, chain: Chain, key: CommandKey | None) -> bool:
        """The usual case, in one question: the stream ends where `chain` does, and the key is unused."""
        caller, name, _ = key or ("", "", "")
        rows = self.database.run(connection, _LOOK, (caller, name, chain.session))
        return bool(rows) and tuple(rows[0]) == (chain.version, chain.head, False)

    def _follow(self, connection: sa.Connection, session: str, table: Table, commit: Commit) -> None:
        events = table.log[commit.first - 1 :]
        if any(isinstance(event, HandStarted | HandEnded | Retracted) for event in events):
            first = _hand_in_play_at(table, commit.first)
            changed = hands_in(table.log, first)
            self.database.run(
                connection, "DELETE FROM hands WHERE session = ? AND first_version >= ?", (session, first)
            )
            self.database.insert(connection, hands, _rows(session, changed))
        if any(isinstance(event, _CHANGES_RESULTS) for event in events):
            self.database.run(connection, "DELETE FROM results WHERE session = ?", (session,))
            self.database.insert(connection, results, _rows(session, result_rows(table)))
        if changes_details(table.log, commit.first):
            clear_details(self.database, connection, session)
            write_details(self.database, connection, session_row(session, table, commit.hash), details_of(table))

    def add(self, made: Sequence[WholeSession]) -> list[bool]:
        """Stores whole sessions, all or none. One that is there already gains only the commits it lacks.

        Says for each whether anything was added.
        """
        with self.database.writing() as connection:
            return self.add_within(connection, made)

    def add_within(
        self, connection: sa.Connection, made: Sequence[WholeSession], no_deck: Mapping[str, Sequence[int]] = {}
    ) -> list[bool]:
        """As `add`, in the caller's transaction. `no_deck` has the dealt hands that come without their secret."""
        ids = [each.session.id for each in made]
        for session in sorted(ids):
            self.database.lock(connection, session)
        known = set(connection.scalars(sa.select(streams.c.id).where(streams.c.id.in_(ids))))
        fresh = {each.session.id: each for each in made if each.session.id not in known}
        self.database.insert(connection, streams, [(session, "session") for session in fresh])
        self._insert_commits(connection, {session: each.commits for session, each in fresh.items()})
        bodies = [(session, each.summary) for session, each in fresh.items() if each.summary]
        self.database.insert(connection, summaries, bodies)
        self.write_read_models(connection, list(fresh.values()))
        added = [fresh.get(each.session.id) is each or self._extend(connection, each) for each in made]
        enter(self.database, connection, list(compress(ids, added)), no_deck)
        return added

    def _insert_commits(self, connection: sa.Connection, new: Mapping[str, Sequence[Commit]]) -> None:
        rows = [_commit_row(session, commit) for session, some in new.items() for commit in some]
        self.database.insert(connection, commits, rows)
        spans = [(session, some[0].first, some[-1].last) for session, some in new.items()]
        self.database.insert(connection, arrivals, spans)

    def _extend(self, connection: sa.Connection, made: WholeSession) -> bool:
        session = made.session.id
        stored = _stored(connection, session)
        summary = summary_of(stored)
        same_so_far = all(old.hash == new.hash for old, new in zip(stored.commits, made.commits, strict=False))
        complete = made.session.end_reason is not None
        if not same_so_far or (summary is not None and complete and summary.session.head != made.session.head):
            raise Conflict(errors.DIVERGES.of(stream=session))
        missing = made.commits[len(stored.commits) :]
        if not missing or (summary is not None and not complete):
            return False
        self._insert_commits(connection, {session: missing})
        self.clear_read_models(connection, session)
        self.write_read_models(connection, [made])
        return True

    def clear_read_models(self, connection: sa.Connection, session: str) -> None:
        for model in READ_MODELS:
            connection.execute(sa.delete(model).where(model.c[0] == session))

    def write_read_models(self, connection: sa.Connection, made: Sequence[WholeSession]) -> None:
        self.database.insert(connection, sessions, [astuple(each.session) for each in made])
        self.database.insert(connection, hands, [row for each in made for row in _rows(each.session.id, each.hands)])
        self.database.insert(
            connection, results, [row for each in made for row in _rows(each.session.id, each.results)]
        )
        for each in made:
            write_details(self.database, connection, each.session, each.details)

    # Reading

    def receipt(self, key: CommandKey, connection: sa.Connection | None = None) -> Receipt | None:
        """What this command did the first time, if it has been sent before."""
        for body_hash, stream, first, last in self._select(connection, _RECEIPT, key.caller, key.id):
            if body_hash != key.body_hash:
                raise Conflict(errors.ID_REUSED.of(id=key.id))
            return Receipt(stream, first, last, repeated=True)
        return None

    def end_of(self, stream: str, connection: sa.Connection | None = None) -> tuple[int, str]:
        """The stream's version and head."""
        rows = self._select(connection, _LAST_COMMIT, stream)
        return (rows[0][0], rows[0][1]) if rows else (0, GENESIS)

    def deck_secrets(
        self, session: str, first_hand: int = 1, connection: sa.Connection | None = None
    ) -> dict[int, str]:
        """By hand number."""
        sql = "SELECT hand, secret FROM deck_secrets WHERE session = ? AND hand >= ?"
        return {hand: str(secret) for hand, secret in self._select(connection, sql, session, first_hand)}

    def tags_after(self, session: str, version: int, connection: sa.Connection | None = None) -> dict[int, str]:
        sql = "SELECT version, note FROM event_notes WHERE session = ? AND version > ?"
        return dict(self._select(connection, sql, session, version))

    def _select(self, connection: sa.Connection | None, sql: str, *values: Any) -> list[Any]:
        return self.database.query(sql, values) if connection is None else self.database.run(connection, sql, values)

    def read(self, session: str, connection: sa.Connection | None = None) -> Stored:
        if connection is not None:
            return _stored(connection, session)
        with self.database.reading() as own:
            return _stored(own, session)

    def commits_after(self, stream: str, version: int, connection: sa.Connection | None = None) -> list[Commit]:
        if connection is not None:
            return _commits(connection, stream, version)
        with self.database.reading() as own:
            return _commits(own, stream, version)

    def commits_holding(self, stream: str, first: int, last: int) -> list[Commit]:
        """Those that hold any of these versions."""
        return [_commit(*row) for row in self.database.query(_COMMITS_HOLDING, (stream, stream, first, last))]

    def resolve(self, name: str) -> str:
        """The id of the session that an id, a unique prefix or `last` names."""
        place = self.database.place
        ids = sa.select(streams.c.id).where(streams.c.kind == "session")
        if name == "last":
            query = ids.order_by(streams.c.position.desc()).limit(1)
        else:
            query = (
                ids.where(sa.func.substr(streams.c.id, 1, len(name)) == printable(name)).order_by(streams.c.id).limit(3)
            )
        with self.database.reading() as connection:
            exact = connection.scalar(ids.where(streams.c.id == printable(name)))
            found = [exact] if exact else list(connection.scalars(query)) if name else []
        if not found:
            raise BadInput((errors.NO_SESSIONS if name == "last" else errors.NO_SESSION).of(name=name, place=place))
        if len(found) > 1:
            raise BadInput(errors.AMBIGUOUS.of(name=name, found=found))
        return str(found[0])

    def stream_ids(self, kind: str = "session") -> Iterator[str]:
        """Oldest first."""
        for row in self._paged(sa.select(streams.c.position, streams.c.id).where(streams.c.kind == kind)):
            yield row[1]

    def places_after(self, position: int | None) -> Iterator[tuple[int, str]]:
        """The position and id of each session after that one, or of all."""
        query = sa.select(streams.c.position, streams.c.id).where(streams.c.kind == "session")
        return self._paged(query if position is None else query.where(streams.c.position > position))

    def sessions(self) -> Iterator[SessionRow]:
        """Oldest first."""
        for row in self._paged(sa.select(streams.c.position, sessions).join(sessions, sessions.c.id == streams.c.id)):
            yield SessionRow(*row[1:])

    def hands(self, session: str) -> list[HandEntry]:
        with self.database.reading() as connection:
            rows = connection.execute(sa.select(hands).where(hands.c.session == session).order_by(hands.c.number))
            return [HandEntry(*row[1:]) for row in rows]

    def results(self, session: str) -> list[ResultRow]:
        with self.database.reading() as connection:
            rows = connection.execute(sa.select(results).where(results.c.session == session))
            return sorted((ResultRow(*row[1:]) for row in rows), key=lambda result: result.player)

    def _paged(self, query: Any) -> Iterator[Any]:
        page = query = query.order_by(streams.c.position).limit(_PAGE)
        while True:
            with self.database.reading() as connection:
                rows = connection.execute(page).all()
            yield from rows
            if len(rows) < _PAGE:
                return
            page = query.where(streams.c.position > rows[-1][0])


def summary_of(stored: Stored) -> Summary | None:
    """None too if it is unreadable: the read model's head then shows that events are missing."""
    try:
        return None if stored.summary is None else msgspec.json.decode(stored.summary, type=Summary)
    except (msgspec.DecodeError, UnicodeError, TypeError):
        return None


def _hand_in_play_at(table: Table, version: int) -> int:
    """The version at which the hand began that was in play, or last played, at this version."""
    while version > 1 and type(table.log[version - 1]) is not HandStarted:
        version -= 1
    return version


def _rows(session: str, structs: Sequence[msgspec.Struct]) -> list[tuple[Any, ...]]:
    return [(session, *astuple(each)) for each in structs]


def _writes(stream: str, commit: Commit, kind: str, key: CommandKey | None) -> list[tuple[str, Sequence[Any]]]:
    return [
        *([(insert_into(streams), (stream, kind))] if commit.first == 1 else []),
        (insert_into(commits), _commit_row(stream, commit)),
        *([(insert_into(arrivals), (stream, commit.first, commit.last))] if kind == "session" else []),
        *([] if key is None else [(insert_into(commands), (*key, stream, commit.first, commit.last))]),
    ]


def _session_write(session: str, table: Table, commit: Commit) -> tuple[str, Sequence[Any]]:
    return _WRITE_SESSION, astuple(session_row(session, table, commit.hash))


def _commit_row(stream: str, commit: Commit) -> tuple[Any, ...]:
    return stream, commit.first, commit.last, commit.format, commit.salt, commit.payload.decode(), commit.hash


def _commits(connection: sa.Connection, stream: str, after: int) -> list[Commit]:
    return [_commit(*row) for row in connection.execute(_COMMITS_AFTER, {"stream": stream, "after": after})]


def _commit(first: Any, last: Any, stored_format: Any, salt: Any, payload: Any, digest: Any) -> Commit:
    # SQLite lets a meddler put any type in any column. The chain must get to report it.
    numbers = [value if type(value) is int else 0 for value in (first, last, stored_format)]
    stored = payload if isinstance(payload, bytes) else str(payload).encode(errors="surrogateescape")
    return Commit(numbers[0], numbers[1], numbers[2], str(salt), stored, str(digest))


def _stored(connection: sa.Connection, session: str) -> Stored:
    row = connection.execute(_SESSION, {"session": session}).first()
    summary = connection.scalar(sa.select(summaries.c.body).where(summaries.c.stream == session))
    return Stored(session, _commits(connection, session, 0), None if row is None else SessionRow(*row), summary)
