"""Plays many sessions, on one core or several, and stores them in order."""

import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from hashlib import sha256
from multiprocessing import get_context
from typing import Final

from tallador.db.read_models import Kept, WholeSession, summed_up
from tallador.db.store import Store
from tallador.events.errors import TalladorError
from tallador.events.words import Text
from tallador.simulator.night import Night
from tallador.simulator.plan import Plan

SESSIONS_PER_TASK: Final = 25
MAX_WORKERS: Final = 61  # What Windows allows.

_WORKER_DIED = Text(
    "A worker process was killed. What was stored is whole; run the same command again.",
    "Un proceso de trabajo fue interrumpido. Lo guardado está entero; volvé a ejecutar el mismo comando.",
)


@dataclass(frozen=True)
class Batch:
    sessions: int
    hands: int
    events: int
    digest: str  # Of every session's head, in order, and so of every event.
    rulebook: str
    seed: int
    rake: int
    fees: int
    end_reasons: dict[str, int]
    first: str
    last: str


def play_sessions(plan: Plan, indexes: range, keep: Kept) -> list[WholeSession]:
    made = []
    for index in indexes:
        recipe = plan.recipe(index)
        night = Night(recipe)
        night.play()
        made.append(summed_up(recipe.session_id, night.table, night.commits, keep, {}))
    return made


def run_batch(
    store: Store, plan: Plan, keep: Kept, workers: int, advance: Callable[[int], None] | None = None
) -> Batch:
    digest = sha256()
    totals: Counter[str] = Counter()
    endings: Counter[str] = Counter()
    for made in _played(plan, keep, workers):
        store.add(made)
        for each in made:
            row = each.session
            digest.update(f"{row.head}\n".encode())
            totals.update(hands=row.hands, events=row.version, rake=row.rake, fees=row.fees)
            endings[str(row.end_reason)] += 1
        if advance is not None:
            advance(len(made))
    return Batch(
        sessions=plan.sessions,
        digest=digest.hexdigest(),
        rulebook=plan.terms.rulebook,
        seed=plan.seed,
        end_reasons=dict(sorted(endings.items())),
        first=plan.recipe(1).session_id,
        last=plan.recipe(plan.sessions).session_id,
        **totals,
    )


def _played(plan: Plan, keep: Kept, workers: int) -> Iterator[list[WholeSession]]:
    end = plan.sessions + 1
    tasks = (range(first, min(first + SESSIONS_PER_TASK, end)) for first in range(1, end, SESSIONS_PER_TASK))
    if workers == 1 or plan.sessions <= SESSIONS_PER_TASK:
        yield from (play_sessions(plan, task, keep) for task in tasks)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN))
    waiting: deque[Future[list[WholeSession]]] = deque()  # Kept short, so that memory does not grow with the batch.
    try:
        for task in tasks:
            waiting.append(pool.submit(play_sessions, plan, task, keep))
            if len(waiting) > 2 * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise TalladorError(_WORKER_DIED.of()) from None
    finally:
        pool.shutdown(cancel_futures=True)
