"""Whose turn it is, and who comes next."""

from tallador.events.base import Event
from tallador.events.cards import Street
from tallador.events.hand import (
    Bet,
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
    Raised,
    StraddlePosted,
)
from tallador.projections.ring import SLOTS, clockwise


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
            self.undealt -= 1
            if self.undealt == 0:
                self._open_round(self._last_blind)
        elif type(event) is Folded or type(event) is CardsMucked:
            _drop(self.live, event.seat)
            _drop(self.with_chips, event.seat)
            self._acted(event.seat)
        elif type(event) is Checked:
            self._acted(event.seat)
        elif type(event) is Called:
            self._put(event.seat, event.added, event.all_in)
            self._acted(event.seat)
        elif type(event) is Raised or type(event) is Bet:
            seat = event.seat
            if self._put(seat, event.added, event.all_in):
                self.aggressor = seat
                self.queue = clockwise(self.with_chips, seat)
            self._acted(seat)
        elif type(event) is BoardDealt:
            self._new_street(event.street)
            self._open_round(self._button)
        elif type(event) is HandStarted:
            self._new_street("preflop")
            self._seat(True, sorted(event.seats))
        elif type(event) is ButtonMoved:
            self._button = event.seat
            self._last_blind = event.big
        elif type(event) is HandEnded:
            self._seat(False, [])
        elif isinstance(event, Posted):
            self._put(event.seat, event.amount if event.counts_as == "bet" else 0, event.all_in)
            if type(event) is StraddlePosted:
                self._last_blind = event.seat

    def _seat(self, in_hand: bool, seats: list[int]) -> None:
        self.in_hand = in_hand
        self.dealt_in = seats
        self.live = seats.copy()
        self.with_chips = seats.copy()
        self.queue = []
        self.undealt = 2 * len(seats)

    def _new_street(self, street: Street) -> None:
        self.street = street
        self.moves = self._highest = 0
        self.aggressor = None
        self._bets = [0] * SLOTS

    def _open_round(self, after: int) -> None:
        self.queue = clockwise(self.with_chips, after)
        self._close_if_settled()

    def _put(self, seat: int, chips: int, all_in: bool) -> bool:
        """True if this is now the highest bet."""
        if all_in:
            _drop(self.with_chips, seat)
        total = self._bets[seat] + chips
        self._bets[seat] = total
        if total <= self._highest:
            return False
        self._highest = total
        return True

    def _acted(self, seat: int) -> None:
        self.moves += 1
        _drop(self.queue, seat)
        self._close_if_settled()

    def _close_if_settled(self) -> None:
        # The only player with chips has nobody to bet against, and is asked only to match what is really there.
        if len(self.live) < 2 or (len(self.with_chips) == 1 and self._bets[self.with_chips[0]] >= self._highest):
            self.queue = []


def _drop(seats: list[int], seat: int) -> None:
    if seat in seats:
        seats.remove(seat)
