"""Batches waiting, playing and finished. Any server may claim one, and takes over one whose server fell silent."""

import secrets
from typing import Any, Final, Literal, NamedTuple

import sqlalchemy as sa

from tallador.db.database import Database
from tallador.db.schema import batches
from tallador.db.service.tokens import wall_clock

Status = Literal["queued", "running", "done", "cancelled", "failed"]

SILENCE: Final = 30_000  # Milliseconds.

_UNFINISHED: Final = batches.c.status.in_(("queued", "running"))


class Job(NamedTuple):
    id: str
    title: str
    study: str  # JSON.
    asked_by: str
    status: Status
    asked_at: int
    total: int
    done: int = 0
    claim: str | None = None  # New each time that a server takes it, so that an earlier one can no longer write.
    alive_at: int | None = None
    outcome: str | None = None  # JSON: the results, or why it failed in each language.

    @property
    def true_status(self) -> Status:
        """One whose server fell silent is waiting for another."""
        silent = self.status == "running" and (self.alive_at or 0) < wall_clock() - SILENCE
        return "queued" if silent else self.status


class BatchQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, job: Job, most_waiting: int) -> Job | None:
        """Returns what is stored under its id, or None if there is no room."""
        with self._database.writing() as connection:
            self._database.lock(connection, "batches")
            earlier = connection.execute(sa.select(batches).where(batches.c.id == job.id)).first()
            if earlier is not None:
                return Job(*earlier)
            if _waiting(connection) >= most_waiting:
                return None
            self._database.insert(connection, batches, [job])
            return job

    def named(self, name: str) -> Job | None:
        with self._database.reading() as connection:
            row = connection.execute(sa.select(batches).where(batches.c.id == name)).first()
        return None if row is None else Job(*row)

    def listed(self, skip: int, limit: int) -> list[Job]:
        """Newest first, and without results, which are long."""
        failure = sa.case((batches.c.status == "failed", batches.c.outcome))
        query = sa.select(*list(batches.c)[:-1], failure).order_by(batches.c.asked_at.desc(), batches.c.id)
        with self._database.reading() as connection:
            return [Job(*row) for row in connection.execute(query.offset(skip).limit(limit))]

    def cancel(self, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute(sa.update(batches).where(batches.c.id == name, _UNFINISHED).values(status="cancelled"))

    def resume(self, name: str, most_waiting: int) -> bool:
        """False if there is no room. A batch that has not stopped short is left as it is."""
        stopped = (batches.c.id == name, batches.c.status.in_(("cancelled", "failed")))
        with self._database.writing() as connection:
            self._database.lock(connection, "batches")
            if _waiting(connection) >= most_waiting and connection.scalar(sa.select(batches.c.id).where(*stopped)):
                return False
            connection.execute(sa.update(batches).where(*stopped).values(status="queued", outcome=None))
            return True

    def count(self, job: Job, done: int, total: int) -> None:
        """By whoever claimed it, even just after it was cancelled: those sessions are stored all the same."""
        mine = (batches.c.id == job.id, batches.c.claim == job.claim, batches.c.done <= done)
        with self._database.writing() as connection:
            connection.execute(sa.update(batches).where(*mine).values(done=done, total=total))

    def claim(self) -> Job | None:
        """The oldest that nobody is playing."""
        free = sa.and_(_UNFINISHED, sa.or_(batches.c.status == "queued", batches.c.alive_at < wall_clock() - SILENCE))
        with self._database.reading() as connection:
            row = connection.execute(sa.select(batches).where(free).order_by(batches.c.asked_at).limit(1)).first()
        if row is None:
            return None
        taken: dict[str, Any] = {"status": "running", "claim": secrets.token_hex(8), "alive_at": wall_clock()}
        with self._database.writing() as connection:
            won = connection.execute(sa.update(batches).where(batches.c.id == row.id, free).values(taken)).rowcount
        return Job(*row)._replace(**taken) if won else None

    def report(self, job: Job, **news: Any) -> bool:
        """By whoever claimed it. False once it is finished, cancelled or another server's."""
        mine = (batches.c.id == job.id, batches.c.claim == job.claim, batches.c.status == "running")
        with self._database.writing() as connection:
            return bool(
                connection.execute(sa.update(batches).where(*mine).values(alive_at=wall_clock(), **news)).rowcount
            )


def _waiting(connection: sa.Connection) -> int:
    return connection.scalar(sa.select(sa.func.count()).where(_UNFINISHED)) or 0
