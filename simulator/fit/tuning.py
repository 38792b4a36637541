"""Plays a draft of the study, sets it beside the room's hands, and turns each dial toward them."""

from collections import Counter
from collections.abc import Mapping
from itertools import count
from math import exp, log
from operator import mul
from statistics import median
from typing import Any, Final

from tallador.simulator.fit.groups import Group
from tallador.simulator.fit.observed import Observed, Play, Traffic
from tallador.simulator.fit.room_terms import MOST_PER_HOUR, Stakes, charges_of, game_of, has_times, settings_of
from tallador.simulator.players.traits import BUILT_IN
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.session.settings import Settings
from tallador.simulator.study.plan import Plan, plan_batch

# The hands of each round, and how much of the gap it closes. The last rounds average out the luck of the cards.
ROUNDS = ((600, 0.8), (800, 0.8), (1000, 0.7), (1500, 0.6), (2000, 0.5), (3000, 0.4), (4000, 0.3))
# Stickier players reach more showdowns in larger pots, and bolder ones fewer in larger pots, so the two dials
# turn together. Each pair is the turn for a gap of 1 in the share of showdowns, and in the logarithm of the pot.
_STICKY_TURN: Final = (58, 9.6)
_BOLDNESS_TURN: Final = (-1.9, 0.35)
_PLAYS_PER_STICKY: Final = 0.4  # A sticky player also calls more raises before the flop.
_USUAL: Final = Settings()
_TIGHT: Final = BUILT_IN["tight"]


class Draft:
    def __init__(self, room: Observed, groups: Mapping[str, Group], stakes: Stakes | None = None) -> None:
        self._room, self._groups = room, groups
        self.game, self.charges = game_of(room, stakes), charges_of(room, stakes)
        self._settings = settings_of(room, self.game)
        self._plays = {name: 90 * group.played for name, group in groups.items()}
        self._raises = {name: 110 * group.raised for name, group in groups.items()}
        self._sticky = 0.0
        self._boldness = 1.0  # How often and how much they bet, which makes the pots.
        self._slowness = 1.0

    @property
    def settings(self) -> dict[str, Any]:
        pace = {
            key: _within(getattr(_USUAL, key) * self._slowness, 0.1, 600) for key in ("move_seconds", "deal_seconds")
        }
        chosen = self._settings | (pace if has_times(self._room.traffic) else {})
        return {key: round(value, 2) if isinstance(value, float) else value for key, value in chosen.items()}

    @property
    def mix(self) -> dict[str, int]:
        dealt = sum(group.dealt for group in self._groups.values())
        return {name: max(1, round(100 * group.dealt / dealt)) for name, group in self._groups.items()}

    @property
    def styles(self) -> dict[str, dict[str, int]]:
        stacks = self._room.traffic.first_stacks
        usual = median(stacks.values()) or 1
        return {
            name: {
                "plays": round(self._plays[name]),
                "raises": round(self._raises[name]),
                "bets": round(min(100, _TIGHT.bets * self._boldness)),
                "bluffs": round(min(100, _TIGHT.bluffs * self._boldness)),
                "sticky": round(self._sticky),
                "bet_size": round(100 * self._boldness),
                "purchase": round(_within(100 * median(stacks[each] for each in group.players) / usual, 5, 1000)),
            }
            for name, group in self._groups.items()
        }

    def plan(self, seed: int) -> Plan:
        terms = self.game | self.charges
        settings = self.settings | {"mix": self.mix, "styles": self.styles}
        return plan_batch(terms.pop("rulebook"), 1, seed, terms, settings)

    def play(self, hands: int, seed: int) -> Observed:
        plan, played = self.plan(seed), Observed()
        for index in count(1):
            session = SimulatedSession(plan.recipe(index))
            session.play()
            played.add(session.table.log)
            if played.hands >= hands or index >= hands:
                break
        return played

    def tune(self) -> None:
        """To the first part of the room's hands alone."""
        for seed, (hands, gain) in enumerate(ROUNDS, 1):
            played = self.play(hands, seed)
            self._tune_the_styles(played.parts[0], self._room.parts[0], gain)
            if has_times(self._room.traffic):
                self._tune_the_traffic(played.traffic, self._room.traffic, gain)

    def _tune_the_styles(self, ours: Play, theirs: Play, gain: float) -> None:
        for name, group in self._groups.items():
            own = sum(
                (counts for player, counts in ours.players.items() if player.partition("-")[2] == name), Counter[str]()
            )
            for dials, habit, share in ((self._plays, "played", group.played), (self._raises, "raised", group.raised)):
                dials[name] = min(100.0, dials[name] * _toward(share * own["dealt"], own[habit], gain))
        pots = _toward(theirs.pots * ours.hands, ours.pots * theirs.hands, 1)
        gaps = _to_showdown(theirs) - _to_showdown(ours), log(pots)
        sticky, bolder = (gain * sum(map(mul, turn, gaps)) for turn in (_STICKY_TURN, _BOLDNESS_TURN))
        before, self._sticky = self._sticky, _within(self._sticky + sticky, -50, 50)
        self._boldness = _within(self._boldness * exp(bolder), 0.2, 4)
        for name, plays in self._plays.items():
            self._plays[name] = _within(plays - _PLAYS_PER_STICKY * (self._sticky - before), 1, 100)

    def _tune_the_traffic(self, ours: Traffic, theirs: Traffic, gain: float) -> None:
        self._slowness *= _toward(theirs.time / theirs.timed_hands, ours.time / max(1, ours.timed_hands), gain)
        # Simulated players leave more readily at some times than the stated rate, so the rate is found by trying.
        due = theirs.departures * ours.player_time / theirs.player_time
        rate = self._settings["departures_per_hour"] * _toward(due + 1, ours.departures + 1, gain / 2)
        self._settings["departures_per_hour"] = min(MOST_PER_HOUR, rate)


def _to_showdown(play: Play) -> float:
    habits = play.habits
    return habits["showdowns"] / max(1, habits["flops"])


def _toward(wanted: float, got: float, gain: float) -> float:
    """What to multiply a dial by."""
    return float(_within(wanted / got, 0.5, 2) ** gain) if got > 0 else 1.0 + (wanted > 0)


def _within(value: float, least: float, most: float) -> float:
    return min(most, max(least, value))
