"""The bet, the size of a full raise, and whether the betting is open to each seat."""

from typing import Final, Literal

from tallador.events import hand, session
from tallador.events.base import Event
from tallador.projections.seat_order import ONLY, SLOTS

# As constants, compiled code finds these with no lookup.
Bet: Final = hand.Bet
BoardDealt: Final = hand.BoardDealt
Called: Final = hand.Called
Checked: Final = hand.Checked
HandEnded: Final = hand.HandEnded
HandStarted: Final = hand.HandStarted
Raised: Final = hand.Raised
SessionOpened: Final = session.SessionOpened
StraddlePosted: Final = hand.StraddlePosted

# `added_up`: reopened by short all-ins that together make a full raise.
Status = Literal["not_acted", "reopened", "added_up", "closed"]


class Reopen:
    def __init__(self) -> None:
        self.bet = 0  # The total to match this round. A short big blind does not lower it.
        self.full_raise = 0
        self.short = False  # The bet was last lifted by an all-in under a full raise.
        self.have_acted = 0  # Seats, as bits.
        self._bet_when_acted: list[int] = [0] * SLOTS
        self._last_full_bet = 0  # The total reached by the latest full bet or raise.
        self._checked: list[bool] = [False] * SLOTS
        self.big_blind = 0
        self._raises_grow = True
        self._add_up = True
        self._straddle_sets_raise = True

    def apply(self, event: Event) -> None:
        if type(event) is Called or type(event) is Checked:
            self.acted(event.seat, type(event) is Checked)
        elif type(event) is Raised or type(event) is Bet:
            self.lift(event.seat, event.to, event.all_in)
        elif type(event) is BoardDealt or type(event) is HandEnded:
            self.new_round(False)
        elif type(event) is HandStarted:
            self.new_round(True)
        elif type(event) is StraddlePosted:
            self.bet = max(self.bet, event.to)
            if self._straddle_sets_raise and self._raises_grow and not event.all_in:
                self.full_raise = self.bet
        elif type(event) is SessionOpened:
            self.big_blind = event.terms.big_blind
            self._raises_grow = event.terms.full_raise == "last_raise"
            self._add_up = event.terms.short_all_ins_add_up
            self._straddle_sets_raise = event.terms.straddle_sets_raise
            self.new_round(False)

    def new_round(self, before_the_flop: bool) -> None:
        self.bet = self.big_blind if before_the_flop else 0
        self.full_raise = self.big_blind
        self.short = False
        self._last_full_bet = self.have_acted = 0

    def lift(self, seat: int, to: int, all_in: bool) -> None:
        growth = to - self.bet
        if growth > 0:
            self.bet = to
            # An undersized raise with chips behind is a fault of its own. It must not bar the others as well.
            self.short = all_in and growth < self.full_raise
            if not self.short:
                self._last_full_bet = to
                if self._raises_grow and growth > self.full_raise:
                    self.full_raise = growth
        self.acted(seat, False)

    def acted(self, seat: int, checked: bool) -> None:
        self.have_acted |= ONLY[seat]
        self._bet_when_acted[seat] = self.bet
        self._checked[seat] = checked

    def growth_since_acting(self, seat: int) -> int | None:
        return self.bet - self._bet_when_acted[seat] if self.have_acted & ONLY[seat] else None

    def only_checked(self, seat: int) -> bool:
        return self.have_acted & ONLY[seat] != 0 and self._checked[seat]

    def status(self, seat: int) -> Status:
        if not self.have_acted & ONLY[seat]:
            return "not_acted"
        then = self._bet_when_acted[seat]
        if self._last_full_bet > then:
            return "reopened"
        return "added_up" if self._add_up and self.bet - then >= self.full_raise else "closed"
