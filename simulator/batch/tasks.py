"""The work that a worker does, here or on another machine. It needs no database."""

from dataclasses import dataclass, field
from typing import Final, NamedTuple

import msgspec

from tallador.db.log.read_models import Kept, Summary, WholeSession, summed_up
from tallador.simulator.players.custom import own_in, styles_for, talking_aside
from tallador.simulator.session import tally
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.session.settings import Recipe
from tallador.simulator.study.definition import Study
from tallador.simulator.study.totals import Totals, added_up

_SUMMARY: Final = msgspec.json.Decoder(Summary)

# What a row takes in SQLite beyond its text, with its indexes and the slack in its pages.
_SESSION_BYTES: Final = 1900
_HAND_BYTES: Final = 900


class Task(NamedTuple):
    """A few indexes, each under every set of terms in turn."""

    study: Study
    sessions: list[Summary | Recipe]  # A recipe for each one that is not stored yet.
    keep: Kept

    @property
    def recipes(self) -> list[Recipe]:
        return [each for each in self.sessions if isinstance(each, Recipe)]


@dataclass
class Reply:
    totals: Totals
    heads: list[str]  # Of each set, a line for each session.
    made: list[WholeSession] = field(default_factory=list)  # What is still to be stored.
    size: int = 0  # About how many bytes the sessions that were played take.
    keeping_state: set[str] = field(default_factory=set)  # Users' own players, where one of them does.

    @property
    def played(self) -> int:
        return self.totals.sessions * len(self.heads) - self.totals.resumed

    def merge(self, later: "Reply") -> None:
        """All but its sessions."""
        self.totals.merge(later.totals)
        self.heads = [ours + theirs for ours, theirs in zip(self.heads, later.heads, strict=True)]
        self.size += later.size
        self.keeping_state |= later.keeping_state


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


def summary_of(made: WholeSession) -> Summary:
    return _SUMMARY.decode(made.summary or "")


def play_task(task: Task) -> Reply:
    recipes, sets = task.recipes, len(task.study.variants)
    made = [play_session(recipe, task.keep) for recipe in recipes]
    fresh = map(summary_of, made)
    summaries = [next(fresh) if isinstance(each, Recipe) else each for each in task.sessions]
    by_set = [summaries[place::sets] for place in range(sets)]
    totals = added_up(task.study, by_set)
    totals.resumed = len(summaries) - len(made)
    heads = ["".join(f"{each.session.head}\n" for each in sessions) for sessions in by_set]
    return Reply(totals, heads, made, sum(map(_bytes_of, made)), _keeping_state(recipes, made))


def _bytes_of(made: WholeSession) -> int:
    text = len(made.summary or "") + sum(len(commit.payload) for commit in made.commits)
    return _SESSION_BYTES + _HAND_BYTES * len(made.hands) + text


def _keeping_state(recipes: list[Recipe], made: list[WholeSession]) -> set[str]:
    """Each set of own players plays its first session again, now that it has had the others to remember."""
    firsts: dict[tuple[str, ...], tuple[Recipe, str]] = {}
    for recipe, session in zip(recipes, made, strict=True):
        if players := tuple(own_in(recipe.settings.mix)):
            firsts.setdefault(players, (recipe, session.session.head))
    return {
        name
        for players, (recipe, head) in firsts.items()
        if play_session(recipe, "summary").session.head != head
        for name in players
    }
