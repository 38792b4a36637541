"""Plays a study's sessions, on one core or many, and adds them up in order. What is stored already is not played."""

import warnings
from collections.abc import Generator
from contextlib import closing
from hashlib import sha256

from tallador.db.log.read_models import Kept
from tallador.db.log.store import Store
from tallador.events.opening.rulebooks import rulebook_of
from tallador.simulator.batch.pool import MAX_WORKERS, played_by_workers
from tallador.simulator.batch.stored import SESSIONS_PER_TASK, indexes_for, tasks_for
from tallador.simulator.batch.tasks import Reply, play_task
from tallador.simulator.study.definition import Study, Variant
from tallador.simulator.study.plan import Plan
from tallador.simulator.study.precision import sessions_at_first, sessions_needed
from tallador.simulator.study.results import Batch, Results, results_of
from tallador.simulator.study.totals import Totals
from tallador.text.errors import TalladorError
from tallador.text.words import Phrase, Text

__all__ = ["MAX_WORKERS", "Batch", "Cancelled", "run_batch", "run_study"]

_CANCELLED = Text(
    "The batch was cancelled. What was stored is whole; start it again to go on.",
    "Se canceló el lote. Lo guardado está entero; volvé a iniciarlo para seguir.",
)
_KEEPS_STATE = Text(
    "The player {names:or} played one seed in two ways, so it remembers something between calls or has chance of its "
    "own. This batch will not repeat or resume, and its summaries cannot be replayed. Have it decide from its Spot "
    "and spot.random() alone, or keep every event.",
    "El jugador {names:or} jugó una misma semilla de dos maneras, así que recuerda algo entre llamadas o tiene azar "
    "propio. Este lote no se va a poder repetir ni retomar, y sus resúmenes no se pueden reproducir. Hacé que decida "
    "solo con su Spot y spot.random(), o guardá todos los eventos.",
)


class Cancelled(TalladorError):
    """The caller asked for the batch to stop."""


class Watcher:
    """Follows a batch as it runs. This one only warns."""

    def advance(self, done: int, total: int) -> None:
        """Sessions stored, of all the sets. With a precision to reach, the total grows."""

    def forecast(self, sessions: int, size: int) -> None:
        """How many sessions are left to play, and about how many bytes they will take."""

    def notice(self, said: Phrase) -> None:
        """Something is amiss, and the batch goes on."""
        warnings.warn(said.say("en"), RuntimeWarning, stacklevel=2)

    def cancelled(self) -> bool:
        return False


def run_batch(store: Store, plan: Plan, keep: Kept, workers: int) -> Batch:
    study = Study("", (Variant(rulebook_of(plan.terms).title, plan),))
    return run_study(store, study, keep, workers).batches[0]


def run_study(
    store: Store,
    study: Study,
    keep: Kept = "summary",
    workers: int = 1,
    watcher: Watcher | None = None,
    scheduler: str | None = None,
) -> Results:
    run = _Run(store, study, keep, workers, watcher or Watcher(), scheduler)
    wanted = sessions_at_first(study)
    while True:
        results = run.play_up_to(wanted)
        needed = sessions_needed(study, wanted, results.leading)
        if needed == wanted:
            return results
        wanted = needed


class _Run:
    """Its memory does not grow with the number of sessions."""

    def __init__(
        self, store: Store, study: Study, keep: Kept, workers: int, watcher: Watcher, scheduler: str | None
    ) -> None:
        self._store, self._study, self._keep = store, study, keep
        self._workers, self._watcher, self._scheduler = workers, watcher, scheduler
        self._workers_store = not store.database.is_sqlite
        self._totals = Totals.before(study)
        self._digests = [sha256() for _ in study.variants]
        self._keeping_state: set[str] = set()

    def play_up_to(self, last: int) -> Results:
        sets, foretold = len(self._study.variants), False
        with closing(self._replies(last)) as replies:
            for reply in replies:
                self._check()
                if reply.played and not foretold:
                    left, foretold = sets * (last - self._totals.sessions), True
                    self._watcher.forecast(left, left * reply.size // reply.played)
                self._take(reply)
                self._watcher.advance(sets * self._totals.sessions, sets * last)
        return results_of(self._study.of_size(last), self._totals, [each.hexdigest() for each in self._digests])

    def _take(self, reply: Reply) -> None:
        if unnamed := reply.keeping_state - self._keeping_state:
            self._keeping_state |= unnamed
            self._watcher.notice(_KEEPS_STATE.of(names=sorted(unnamed)))
        if reply.made:
            self._store.add(reply.made)
        self._totals.merge(reply.totals)
        for digest, heads in zip(self._digests, reply.heads, strict=True):
            digest.update(heads.encode())

    def _check(self) -> None:
        if self._watcher.cancelled():
            raise Cancelled(_CANCELLED.of())

    def _left(self, last: int) -> range:
        return range(self._totals.sessions + 1, last + 1)

    def _replies(self, last: int) -> Generator[Reply, None, None]:
        if self._scheduler is not None:
            yield from self._replies_of_a_cluster(self._scheduler, last)
            return
        tasks = tasks_for(self._store, self._study, self._left(last), self._keep)
        few = len(self._left(last)) <= indexes_for(self._study, SESSIONS_PER_TASK)  # Played before a worker starts.
        if few or self._workers == 1:
            yield from map(play_task, tasks)
        else:
            yield from played_by_workers(tasks, self._workers, self._check)

    def _replies_of_a_cluster(self, address: str, last: int) -> Generator[Reply, None, None]:
        from tallador.simulator.batch import cluster
        from tallador.simulator.batch.jobs import OutOfReach, playing_jobs, storing_jobs

        store, study, keep = self._store, self._study, self._keep
        with cluster.connected(address, self._check) as workers:
            if self._workers_store:
                try:
                    yield from workers.replies(storing_jobs(store, study, self._left(last), keep, workers.threads))
                except OutOfReach as failure:
                    self._workers_store = False
                    self._watcher.notice(failure.cause)
            yield from workers.replies(playing_jobs(tasks_for(store, study, self._left(last), keep)))
