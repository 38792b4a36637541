"""Whose turn it is, and who comes next."""

from tallador.events.base import Event
from tallador.events.cards import Street
from tallador.events.hand import (
    BoardDealt,
    ButtonMoved,
    Called,
    CardsMucked,
    Checked,
    Folded,
    HandEnded,
    HandStarted,
    HoleCardDealt,
    Posted,
    StraddlePosted,
    Wager,
)
from tallador.projections.ring import SLOTS, clockwise, drop


class Turn:
    def __init__(self) -> None:
        self.in_hand = False
        self.street: Street = "preflop"
        self.dealt_in: list[int] = []  # These three lists are lowest seat first.
        self.live: list[int] = []
        self.with_chips: list[int] = []
        self.queue: list[int] = []  # Still to act in this round, in order.
        self.undealt = 0  # Hole cards to come.
        self.moves = 0  # Made in this round.
        self.aggressor: int | None = None  # The last to bet or raise in this round.
        self._button = 0
        self._last_blind = 0
        self._bets: list[int] = [0] * SLOTS
        self._highest = 0

    @property
    def to_act(self) -> int | None:
        return self.queue[0] if self.queue else None

    def apply(self, event: Event) -> None:
        if type(event) is HoleCardDealt:
            self.card_dealt()
        elif type(event) is Folded or type(event) is CardsMucked:
            self.fold(event.seat)
        elif type(event) is Checked:
            self.acted(event.seat)
        elif isinstance(event, Wager):
            self.wager(event.seat, event.added, event.all_in, type(event) is not Called)
        elif type(event) is BoardDealt:
            self.new_street(event.street)
        elif type(event) is HandStarted:
            self.new_hand(event.seats)
        elif type(event) is ButtonMoved:
            self.place_button(event.seat, event.big)
        elif type(event) is HandEnded:
            self.end_hand()
        elif isinstance(event, Posted):
            self.put(event.seat, event.amount if event.counts_as == "bet" else 0, event.all_in)
            if type(event) is StraddlePosted:
                self._last_blind = event.seat

    def new_hand(self, seats: tuple[int, ...]) -> None:
        self.in_hand = True
        self.dealt_in = sorted(seats)
        self.live = self.dealt_in.copy()
        self.with_chips = self.dealt_in.copy()
        self.queue = []
        self.undealt = 2 * len(seats)
        self._clear_round("preflop")

    def end_hand(self) -> None:
        self.in_hand = False
        self.dealt_in = []
        self.live = []
        self.with_chips = []
        self.queue = []
        self.undealt = 0

    def place_button(self, button: int, big_blind: int) -> None:
        self._button = button
        self._last_blind = big_blind

    def card_dealt(self) -> None:
        self.undealt -= 1
        if self.undealt == 0:
            self._open_round(self._last_blind)

    def new_street(self, street: Street) -> None:
        self._clear_round(street)
        self._open_round(self._button)

    def _clear_round(self, street: Street) -> None:
        self.street = street
        self.moves = self._highest = 0
        self.aggressor = None
        self._bets = [0] * SLOTS

    def _open_round(self, after: int) -> None:
        self.queue = clockwise(self.with_chips, after)
        if len(self.with_chips) < 2:
            self._close_if_settled()

    def fold(self, seat: int) -> None:
        drop(self.live, seat)
        drop(self.with_chips, seat)
        self.acted(seat)

    def wager(self, seat: int, chips: int, all_in: bool, aggressive: bool) -> None:
        if self.put(seat, chips, all_in) and aggressive:
            self.aggressor = seat
            self.queue = clockwise(self.with_chips, seat - 1)
        self.acted(seat)

    def put(self, seat: int, chips: int, all_in: bool) -> bool:
        """True if this is now the highest bet."""
        if all_in and seat in self.with_chips:
            self.with_chips.remove(seat)
        total = self._bets[seat] + chips
        self._bets[seat] = total
        if total <= self._highest:
            return False
        self._highest = total
        return True

    def acted(self, seat: int) -> None:
        self.moves += 1
        if self.queue and self.queue[0] == seat:
            self.queue.pop(0)
        else:
            drop(self.queue, seat)
        if len(self.with_chips) < 2:
            self._close_if_settled()

    def _close_if_settled(self) -> None:
        # The only player with chips has nobody to bet against, and is asked only to match what is really there.
        if len(self.live) < 2 or not self.with_chips or self._bets[self.with_chips[0]] >= self._highest:
            self.queue = []
