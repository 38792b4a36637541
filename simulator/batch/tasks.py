"""The work that a worker does, here or on another machine. It needs no database, and imports none."""

from typing import NamedTuple

from tallador.db.log.read_models import Kept, WholeSession, summed_up
from tallador.simulator.players.custom import styles_for, talking_aside
from tallador.simulator.session import tally
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.session.settings import Recipe


class Task(NamedTuple):
    recipes: list[Recipe]
    keep: Kept


def play_session(recipe: Recipe, keep: Kept) -> WholeSession:
    mix = recipe.settings.mix
    session = SimulatedSession(recipe, styles_for(mix), forgets=keep == "summary")
    with talking_aside(mix):
        session.play()
    figures = {
        "version": tally.VERSION,
        "counts": session.tally.counts(),
        "styles": {name: habits.counts() for name, habits in session.tally.styles.items()},
    }
    return summed_up(session.session_id, session.table, session.commits, keep, figures)


def play_task(task: Task) -> list[WholeSession]:
    return [play_session(recipe, task.keep) for recipe in task.recipes]
