"""A study's sessions in the store: which are there already, and what is left to play."""

from collections.abc import Iterator
from typing import Final

from tallador.db.log.batches import stored_summaries
from tallador.db.log.read_models import Kept, Summary
from tallador.db.log.store import Store
from tallador.simulator.batch.tasks import Task, play_session, summary_of
from tallador.simulator.session import tally
from tallador.simulator.session.settings import Recipe
from tallador.simulator.study.definition import Study
from tallador.text.errors import Conflict
from tallador.text.words import Text

SESSIONS_PER_TASK: Final = 25  # Of the usual length. They are stored in one transaction.

_PLAYED_DIFFERENTLY = Text(
    "{place} already holds session {session} of this batch, and its seed now leads to another head. The simulator or "
    "one of your players has changed since. Use another database or another seed.",
    "{place} ya tiene la sesión {session} de este lote, y su semilla ahora lleva a otro hash final. Cambió el "
    "simulador o alguno de tus jugadores. Usá otra base de datos u otra semilla.",
)


def indexes_for(study: Study, sessions: int) -> int:
    """How many indexes, each under every set, are as much work as this many sessions of the usual length."""
    return max(1, int(sessions * study.sessions / study.weight))


def tasks_for(store: Store, study: Study, indexes: range, keep: Kept) -> Iterator[Task]:
    unproven = set(range(len(study.variants)))
    for recipes in _in_turn(study, indexes):
        found = _found(store, recipes, keep)
        for place, summary in enumerate(found):
            if summary is not None and place % len(study.variants) in unproven:
                unproven.remove(place % len(study.variants))
                _prove(store, recipes[place], summary)
        yield Task(study, [each or recipe for each, recipe in zip(found, recipes, strict=True)], keep)


def stored_sessions(store: Store, study: Study) -> Iterator[tuple[int, list[Summary]]]:
    """The sessions of a study that has been run, a stretch at a time, each with its first index."""
    for recipes in _in_turn(study, range(1, study.sessions + 1)):
        found = zip(recipes, _found(store, recipes, "summary"), strict=True)
        yield recipes[0].index, [each or summary_of(play_session(recipe, "summary")) for recipe, each in found]


def _in_turn(study: Study, indexes: range) -> Iterator[list[Recipe]]:
    step = indexes_for(study, SESSIONS_PER_TASK)
    for first in range(0, len(indexes), step):
        yield [variant.plan.recipe(index) for index in indexes[first : first + step] for variant in study.variants]


def _found(store: Store, recipes: list[Recipe], keep: Kept) -> list[Summary | None]:
    ids = [recipe.session_id for recipe in recipes]
    stored = stored_summaries(store, ids, keep)
    usable = {session: each for session, each in stored.items() if each.figures.get("version") == tally.VERSION}
    return [usable.get(session) for session in ids]


def _prove(store: Store, recipe: Recipe, stored: Summary) -> None:
    """One stored session of each variant is played again, lest two engines' sessions be added together."""
    if play_session(recipe, "summary").session.head != stored.session.head:
        raise Conflict(_PLAYED_DIFFERENTLY.of(place=store.database.place, session=stored.session.id))
