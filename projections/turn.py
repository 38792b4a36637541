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
from tallador.projections.seat_order import ALL_BUT, FIRST_LEFT_OF, NO_CHIPS, ONLY, SLOTS, bits_of, seats_in


class Turn:
    def __init__(self) -> None:
        self.in_hand = False
        self.street: Street = "preflop"
        self.dealt_in: list[int] = []  # Lowest seat first, as are `live` and `with_chips`.
        self.next_seat = 0  # To act, or 0 if nobody is.
        self.live_count = 0
        self.with_chips_count = 0
        self.undealt = 0  # Hole cards to come.
        self.moves = 0  # Made in this round.
        self.aggressor: int | None = None  # The last to bet or raise in this round.
        self._dealt_in = self._live = self._with_chips = self._to_act = 0  # Seats, as bits.
        self._queue_after = 0
        self._first_of = FIRST_LEFT_OF[0]  # Any set of seats, in the queue's order.
        self._button = 0
        self._last_blind = 0
        self._bets: list[int] = [0] * SLOTS
        self._highest = 0

    @property
    def to_act(self) -> int | None:
        return self.next_seat or None

    @property
    def queue(self) -> list[int]:
        """Still to act in this round, in order."""
        return seats_in(self._to_act, self._queue_after)

    @property
    def live(self) -> list[int]:
        return seats_in(self._live)

    @property
    def with_chips(self) -> list[int]:
        return seats_in(self._with_chips)

    def has_chips(self, seat: int) -> bool:
        """Whether it is in the hand and not all-in."""
        return self._with_chips & ONLY[seat] != 0

    def dealt_in_from(self, after: int) -> list[int]:
        """Starting left of that seat."""
        return seats_in(self._dealt_in, after)

    def live_from(self, after: int) -> list[int]:
        return seats_in(self._live, after)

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
            self.new_hand(bits_of(event.seats))
        elif type(event) is ButtonMoved:
            self.place_button(event.seat, event.big)
        elif type(event) is HandEnded:
            self.end_hand()
        elif isinstance(event, Posted):
            self.put(event.seat, event.amount if event.counts_as == "bet" else 0, event.all_in)
            if type(event) is StraddlePosted:
                self._last_blind = event.seat

    def new_hand(self, seats: int) -> None:
        self.in_hand = True
        self._deal_in(seats)
        self._clear_round("preflop")

    def end_hand(self) -> None:
        self.in_hand = False
        self._deal_in(0)

    def _deal_in(self, seats: int) -> None:
        self._dealt_in = self._live = self._with_chips = seats
        self.dealt_in = seats_in(seats)
        self.live_count = self.with_chips_count = len(self.dealt_in)
        self.undealt = 2 * self.live_count
        self._to_act = self.next_seat = 0

    def place_button(self, button: int, big_blind: int) -> None:
        self._button = button
        self._last_blind = big_blind

    def card_dealt(self) -> None:
        self.undealt -= 1
        if not self.undealt:
            self._open_round(self._last_blind)

    def new_street(self, street: Street) -> None:
        self._clear_round(street)
        self._open_round(self._button)

    def _clear_round(self, street: Street) -> None:
        self.street = street
        self.moves = 0
        self.aggressor = None
        if self._highest:
            self._highest = 0
            self._bets = NO_CHIPS.copy()

    def _open_round(self, after: int) -> None:
        self._to_act = 0 if self.with_chips_count < 2 and self._settled() else self._with_chips
        self._queue_after = after
        self._first_of = FIRST_LEFT_OF[after]
        self.next_seat = self._first_of[self._to_act]

    def fold(self, seat: int) -> None:
        bit = ONLY[seat]
        if self._live & bit:
            self._live -= bit
            self.live_count -= 1
            if self._with_chips & bit:
                self._with_chips -= bit
                self.with_chips_count -= 1
        self.acted(seat)

    def wager(self, seat: int, chips: int, all_in: bool, aggressive: bool) -> None:
        if self.put(seat, chips, all_in) and aggressive:
            self.aggressor = seat
            self._open_round(seat)
        self.acted(seat)

    def put(self, seat: int, chips: int, all_in: bool) -> bool:
        """True if this is now the highest bet."""
        if all_in and self.has_chips(seat):
            self._with_chips -= ONLY[seat]
            self.with_chips_count -= 1
        total = self._bets[seat] + chips
        self._bets[seat] = total
        if total <= self._highest:
            return False
        self._highest = total
        return True

    def acted(self, seat: int) -> None:
        self.moves += 1
        self._to_act = 0 if self.with_chips_count < 2 and self._settled() else self._to_act & ALL_BUT[seat]
        self.next_seat = self._first_of[self._to_act]

    def _settled(self) -> bool:
        """The only player with chips has nobody to bet against, and is asked only to match what is really there."""
        return self.live_count < 2 or not self._with_chips or self._bets[self.with_chips[0]] >= self._highest
