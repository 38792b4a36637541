"""The people of one simulated night: their style, their budget, and when they come and go."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from tallador.events.limits import MAX_NAME
from tallador.projections.table import Table
from tallador.rules.session.seating import free_seats
from tallador.simulator.chance import PersonalDraws, one_of, weighted
from tallador.simulator.players.accomplices import Accomplice
from tallador.simulator.players.styles import Style
from tallador.simulator.session.regulars import companion_of, next_to_come
from tallador.simulator.session.settings import Settings
from tallador.simulator.spot import Spot

HOUR: Final = 3_600_000


class Guest:
    """The `number`th to arrive. Under other terms, the same seed brings the same person."""

    def __init__(
        self, table: Table, settings: Settings, styles: Mapping[str, Style], number: int, keys: tuple[int, int]
    ) -> None:
        self._mood, self._draws = PersonalDraws(keys[0]), PersonalDraws(keys[1])
        regular = next_to_come(table, settings, self.mood(), self.mood()) if settings.regulars else None
        self.style = weighted(settings.mix, self.mood()) if regular is None else regular.style
        self.strategy: Callable[[Spot], Any] = styles[self.style].strategy  # A user's player may answer anything.
        self.name = f"P{number}-{self.style}"[:MAX_NAME] if regular is None else regular.name
        self.purchase = max(1, settings.stack * styles[self.style].stack_percent // 100)
        self.buy_ins_left = 1 + int(self.mood() * settings.most_buy_ins)
        self._accomplice: Accomplice | None = None
        if regular is not None and regular.part is not None:
            partner, dumps = companion_of(table, settings, regular).name, settings.hands_dumped
            self._accomplice = Accomplice(table, regular.part, partner, self.strategy, regular.couple, dumps)
            self.strategy = self._accomplice.choose
            if regular.part != "spares":  # They come to move money.
                self.purchase, self.buy_ins_left = settings.stack, settings.most_buy_ins
        self.buy_ins = self.buy_ins_left  # The budget for the night.
        self.seat = one_of(free_seats(table), self.mood())
        self.spot = Spot(table, self.seat, self._draws, styles[self.style].hears_moves)
        self.hand = 0  # The last in which this guest had to decide.
        self.hands_away = 0

    def pick_up(self, hand: int, cards: tuple[str, str], luck: int) -> None:
        self.hand = hand
        self.spot.cards = cards
        self._draws.start_hand(luck)
        if self._accomplice is not None:
            self._accomplice.start_hand(luck)

    def mood(self) -> float:
        return self._mood.draw()

    def restlessness(self, stack: int, players: int) -> int:
        """How many times more readily than usual this guest gets up."""
        times = 3 if players <= 5 else 1  # Few like a short table.
        if stack >= 3 * self.purchase or (4 * stack <= self.purchase and self.buy_ins_left == 0):
            times *= 3  # Quits ahead, or with the last of the night's money.
        return times
