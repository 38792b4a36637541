"""The people of one simulated night: their style, their budget, and when they come and go."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tallador.events.limits import MAX_NAME
from tallador.simulator.chance import Draw, Whims, weighted
from tallador.simulator.settings import Recipe
from tallador.simulator.spot import Spot
from tallador.simulator.styles import Style

HOUR: Final = 3_600_000


class Guest:
    """The `number`th to arrive. Under other terms, the same seed brings the same person."""

    def __init__(self, recipe: Recipe, number: int, styles: Mapping[str, Style]) -> None:
        settings = recipe.settings
        self._mood = Whims(recipe.seed, recipe.index, f"guest/{number}")
        self.whims = Whims(recipe.seed, recipe.index, f"player/{number}")
        self.random: Draw = self.whims.draw
        self.style = weighted(settings.mix, self.mood())
        self.strategy: Callable[[Spot], Any] = styles[self.style].strategy  # A user's player may answer anything.
        self.name = f"P{number}-{self.style}"[:MAX_NAME]
        self.purchase = max(1, settings.stack * styles[self.style].stack_percent // 100)
        self.buy_ins_left = 1 + int(self.mood() * settings.most_buy_ins)
        self.seat_draw = self.mood()
        self.hands_away = 0

    def mood(self) -> float:
        return self._mood.draw()

    def restlessness(self, stack: int, players: int) -> int:
        """How many times more readily than usual this guest gets up."""
        times = 3 if players <= 5 else 1  # Few like a short table.
        if stack >= 3 * self.purchase or (4 * stack <= self.purchase and self.buy_ins_left == 0):
            times *= 3  # Quits ahead, or with the last of the night's money.
        return times
