"""The work that a worker does, here or on another machine. It needs no database, and imports none."""

from typing import NamedTuple

from tallador.db.read_models import Kept, WholeSession, summed_up
from tallador.simulator import tally
from tallador.simulator.night import Night
from tallador.simulator.players import styles_for, talking_aside
from tallador.simulator.settings import Recipe


class Task(NamedTuple):
    recipes: list[Recipe]
    keep: Kept


def play_session(recipe: Recipe, keep: Kept) -> WholeSession:
    mix = recipe.settings.mix
    night = Night(recipe, styles_for(mix), forgets=keep == "summary")
    with talking_aside(mix):
        night.play()
    figures = {
        "version": tally.VERSION,
        "counts": night.tally.counts(),
        "styles": {name: habits.counts() for name, habits in night.tally.styles.items()},
    }
    return summed_up(night.session_id, night.table, night.commits, keep, figures)


def play_task(task: Task) -> list[WholeSession]:
    return [play_session(recipe, task.keep) for recipe in task.recipes]
