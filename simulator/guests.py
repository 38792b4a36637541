"""The people of one simulated night: their style, their budget, and when they come and go."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tallador.events.limits import MAX_NAME
from tallador.simulator.chance import Draw, stream, weighted
from tallador.simulator.settings import Recipe
from tallador.simulator.spot import Spot
from tallador.simulator.styles import Style
from tallador.simulator.tally import Tally

HOUR: Final = 3_600_000

# A Lehmer generator whose products fit a machine word.
_MODULUS: Final = 1_073_741_789
_MULTIPLIER: Final = 771_645_345


class Whims:
    """A player's draws. They start afresh each hand, so an extra decision under other terms shifts no later hand."""

    def __init__(self, starts: Draw) -> None:
        self._starts = starts
        self._state = 1

    def new_hand(self) -> None:
        self._state = 1 + int(self._starts() * (_MODULUS - 1))

    def draw(self) -> float:
        self._state = self._state * _MULTIPLIER % _MODULUS
        return float(self._state) / _MODULUS


class Guest:
    """The `number`th to arrive. Under other terms, the same seed brings the same person."""

    def __init__(self, recipe: Recipe, number: int, styles: Mapping[str, Style], tally: Tally) -> None:
        settings = recipe.settings
        self.mood = stream(recipe.seed, recipe.index, f"guest/{number}")
        self.whims = Whims(stream(recipe.seed, recipe.index, f"player/{number}"))
        self.random: Draw = self.whims.draw
        self.style = weighted(settings.mix, self.mood())
        self._strategy: Callable[[Spot], Any] = styles[self.style].strategy
        self._tally = tally
        self.name = f"P{number}-{self.style}"[:MAX_NAME]
        self.purchase = max(1, settings.stack * styles[self.style].stack_percent // 100)
        self.buy_ins_left = 1 + int(self.mood() * settings.most_buy_ins)
        self.seat_draw = self.mood()
        self.hands_away = 0

    def strategy(self, spot: Spot) -> Any:
        """A user's player may answer anything. The dealer judges it."""
        self._tally.decision(spot.seat, spot.min_raise_to)
        return self._strategy(spot)

    def restlessness(self, stack: int, players: int) -> int:
        """How many times more readily than usual this guest gets up."""
        times = 3 if players <= 5 else 1  # Few like a short table.
        if stack >= 3 * self.purchase or (4 * stack <= self.purchase and self.buy_ins_left == 0):
            times *= 3  # Quits ahead, or with the last of the night's money.
        return times
