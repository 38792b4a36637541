"""Whose turn it is, and who comes next."""

from tallador.events.base import Event
from tallador.events.cards import Street
from tallador.events.floor import HandKilled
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
from tallador.projections.seat_order import SLOTS, clockwise, without


class Turn:
    def __init__(self) -> None:
        self.in_hand = False
        self._button = 0
        self._last_blind = 0
        self._deal_in(())
        self._new_round("preflop")

    def _deal_in(self, seats: tuple[int, ...]) -> None:
        self.dealt_in = seats  # Lowest seat first, as are `live` and `with_chips`.
        self.live = seats
        self.with_chips = seats  # Live, and not all-in.
        self.queue: tuple[int, ...] = ()  # Still to act in this round, in order.
        self.undealt = 2 * len(seats)  # Hole cards to come.

    def _new_round(self, street: Street) -> None:
        self.street = street
        self.moves = 0  # Made in this round.
        self.aggressor: int | None = None  # The last to bet or raise in this round.
        self._bets = [0] * SLOTS
        self._highest = 0

    def apply(self, event: Event) -> None:
        match event:
            case HandStarted():
                self.in_hand = True
                self._deal_in(event.seats)
                self._new_round("preflop")
            case ButtonMoved():
                self._button, self._last_blind = event.seat, event.big
            case StraddlePosted():
                self._put(event.seat, event.amount, event.all_in)
                self._last_blind = event.seat
            case Posted():
                self._put(event.seat, event.amount if event.counts_as == "bet" else 0, event.all_in)
            case HoleCardDealt():
                self.undealt -= 1
                if self.undealt == 0:
                    self._line_up(self._last_blind)
            case Folded() | CardsMucked() | HandKilled():
                self.live = without(self.live, event.seat)
                self.with_chips = without(self.with_chips, event.seat)
                self._acted(event.seat)
            case Checked():
                self._acted(event.seat)
            case Called():
                self._put(event.seat, event.added, event.all_in)
                self._acted(event.seat)
            case Bet() | Raised():
                to_beat = self._highest
                self._put(event.seat, event.added, event.all_in)
                if self._highest > to_beat:
                    self.aggressor = event.seat
                    self._line_up(event.seat)
                self._acted(event.seat)
            case BoardDealt():
                self._new_round(event.street)
                self._line_up(self._button)
            case HandEnded():
                self.in_hand = False
                self._deal_in(())

    def _put(self, seat: int, chips: int, all_in: bool) -> None:
        self._bets[seat] += chips
        self._highest = max(self._highest, self._bets[seat])
        if all_in:
            self.with_chips = without(self.with_chips, seat)

    def _line_up(self, after: int) -> None:
        self.queue = () if self._settled() else clockwise(self.with_chips, after)

    def _acted(self, seat: int) -> None:
        self.moves += 1
        self.queue = () if self._settled() else without(self.queue, seat)

    def _settled(self) -> bool:
        """The only player with chips has nobody to bet against, and is asked only to match what is really there."""
        if len(self.with_chips) > 1:
            return False
        return len(self.live) < 2 or not self.with_chips or self._bets[self.with_chips[0]] >= self._highest

    @property
    def to_act(self) -> int | None:
        return self.queue[0] if self.queue else None
