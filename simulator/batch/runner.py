"""Plays a study's sessions, on one core or many, and stores them in order. What is stored already is not played."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Final, NamedTuple

import msgspec

from tallador.db.log.batches import stored_summaries
from tallador.db.log.read_models import Kept, Summary, WholeSession
from tallador.db.log.store import Store
from tallador.events.rulebooks import rulebook_of
from tallador.simulator.batch.pool import MAX_WORKERS, played_by_workers
from tallador.simulator.batch.tasks import Task, play_session, play_task
from tallador.simulator.session import tally
from tallador.simulator.session.settings import Recipe
from tallador.simulator.study.definition import Study, Variant
from tallador.simulator.study.plan import Plan
from tallador.simulator.study.results import Batch, Results, Totals
from tallador.text.errors import Conflict, TalladorError
from tallador.text.words import Text

__all__ = ["MAX_WORKERS", "Batch", "Cancelled", "run_batch", "run_study", "stored_sessions"]

SESSIONS_PER_TASK: Final = 25  # Of the usual length. They are stored in one transaction.

# What a row takes in SQLite beyond its text, with its indexes and the slack in its pages.
_SESSION_BYTES: Final = 1900
_HAND_BYTES: Final = 900

_CANCELLED = Text(
    "The batch was cancelled. What was stored is whole; start it again to go on.",
    "Se canceló el lote. Lo guardado está entero; volvé a iniciarlo para seguir.",
)
_PLAYED_DIFFERENTLY = Text(
    "{place} already holds session {session} of this batch, and its seed now leads to another head. The simulator or "
    "one of your players has changed since. Use another database or another seed.",
    "{place} ya tiene la sesión {session} de este lote, y su semilla ahora lleva a otro hash final. Cambió el "
    "simulador o alguno de tus jugadores. Usá otra base de datos u otra semilla.",
)
_SUMMARY: Final = msgspec.json.Decoder(Summary)


class Cancelled(TalladorError):
    """The caller asked for the batch to stop."""


class _Stretch(NamedTuple):
    """A few indexes under every variant."""

    recipes: dict[int, Recipe]  # Those still to play, by their place among `found`.
    found: list[Summary | None]


def run_batch(
    store: Store, plan: Plan, keep: Kept, workers: int, advance: Callable[[int], None] | None = None
) -> Batch:
    study = Study("", (Variant(rulebook_of(plan.terms).title, plan),))
    return run_study(store, study, keep, workers, advance).batches[0]


def run_study(
    store: Store,
    study: Study,
    keep: Kept = "summary",
    workers: int = 1,
    advance: Callable[[int], None] | None = None,
    *,
    cancelled: Callable[[], bool] | None = None,
    forecast: Callable[[int, int], None] | None = None,
    scheduler: str | None = None,
) -> Results:
    """`advance` hears how many more of `study.total` sessions are stored.

    `forecast` hears once, before the first write, how many sessions are left and about how many bytes they will take.
    """

    def check() -> None:
        if cancelled is not None and cancelled():
            raise Cancelled(_CANCELLED.of())

    ahead: deque[_Stretch] = deque()

    def tasks() -> Iterator[Task]:
        for stretch in _stretches(store, study, keep):
            ahead.append(stretch)
            yield Task(list(stretch.recipes.values()), keep)

    totals, left = Totals(study), study.total
    few = study.weight <= SESSIONS_PER_TASK  # Played before a worker could start.
    with closing(_played(tasks(), 1 if few else workers, scheduler, check)) as replies:
        for made in replies:
            check()
            recipes, found = ahead.popleft()
            if made and forecast is not None:
                forecast(left, left * sum(map(_bytes_of, made)) // len(made))
                forecast = None
            if made:
                store.add(made)
            fresh = (_SUMMARY.decode(each.summary or "") for each in made)
            totals.add([next(fresh) if each is None else each for each in found])
            totals.resumed += len(found) - len(recipes)
            left -= len(found)
            if advance is not None:
                advance(len(found))
    return totals.results()


def _played(
    tasks: Iterator[Task], workers: int, scheduler: str | None, check: Callable[[], None]
) -> Generator[list[WholeSession], None, None]:
    if scheduler is not None:
        from tallador.simulator.batch.cluster import played_by_cluster

        yield from played_by_cluster(tasks, scheduler, check)
    elif workers > 1:
        yield from played_by_workers(tasks, workers, check)
    else:
        yield from map(play_task, tasks)


def _in_turn(study: Study) -> Iterator[list[Recipe]]:
    step = max(1, int(SESSIONS_PER_TASK * study.sessions / study.weight))
    for first in range(1, study.sessions + 1, step):
        indexes = range(first, min(first + step, study.sessions + 1))
        yield [variant.plan.recipe(index) for index in indexes for variant in study.variants]


def _stretches(store: Store, study: Study, keep: Kept) -> Iterator[_Stretch]:
    unproven = set(range(len(study.variants)))
    for recipes in _in_turn(study):
        found = _found(store, recipes, keep)
        for place, summary in enumerate(found):
            if summary is not None and place % len(study.variants) in unproven:
                unproven.remove(place % len(study.variants))
                _prove(store, recipes[place], summary)
        yield _Stretch({place: recipe for place, recipe in enumerate(recipes) if found[place] is None}, found)


def _found(store: Store, recipes: list[Recipe], keep: Kept) -> list[Summary | None]:
    ids = [recipe.session_id for recipe in recipes]
    stored = stored_summaries(store, ids, keep)
    usable = {session: each for session, each in stored.items() if each.figures.get("version") == tally.VERSION}
    return [usable.get(session) for session in ids]


def _prove(store: Store, recipe: Recipe, stored: Summary) -> None:
    """One stored session of each variant is played again, lest two engines' sessions be added together."""
    if play_session(recipe, "summary").session.head != stored.session.head:
        raise Conflict(_PLAYED_DIFFERENTLY.of(place=store.database.place, session=stored.session.id))


def _bytes_of(made: WholeSession) -> int:
    text = len(made.summary or "") + sum(len(commit.payload) for commit in made.commits)
    return _SESSION_BYTES + _HAND_BYTES * len(made.hands) + text


def stored_sessions(store: Store, study: Study) -> Iterator[tuple[int, list[Summary]]]:
    """The sessions of a study that has been run, a stretch at a time, each with its first index."""
    for recipes in _in_turn(study):
        found = zip(recipes, _found(store, recipes, "summary"), strict=True)
        yield (
            recipes[0].index,
            [each or _SUMMARY.decode(play_session(recipe, "summary").summary or "") for recipe, each in found],
        )
