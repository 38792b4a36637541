"""The bet, the size of a full raise, and whether the betting is open to each seat."""

from typing import Literal

from tallador.events.base import Event
from tallador.events.hand import Bet, BoardDealt, Called, Checked, HandEnded, HandStarted, Raised, StraddlePosted
from tallador.events.session import SessionOpened
from tallador.projections.seat_order import SLOTS

# `added_up`: reopened by short all-ins that together make a full raise.
Status = Literal["not_acted", "reopened", "added_up", "closed"]


class Reopen:
    def __init__(self) -> None:
        self._big_blind = 0
        self._least_bet = 0
        self._raises_grow = True
        self._add_up = True
        self._straddle_sets_raise = True
        self._new_round(0)

    def _new_round(self, bet: int) -> None:
        self.bet = bet  # The total to match this round. A short big blind does not lower it.
        self.full_raise = self._least_bet
        self.short = False  # The bet was last lifted by an all-in under a full raise.
        self._last_full_bet = 0  # The total reached by the latest full bet or raise.
        self._bet_when_acted: list[int | None] = [None] * SLOTS
        self._checked = [False] * SLOTS

    def apply(self, event: Event) -> None:
        match event:
            case SessionOpened():
                self._big_blind = event.terms.big_blind
                self._least_bet = max(event.terms.big_blind, event.terms.min_bet)
                self._raises_grow = event.terms.full_raise == "last_raise"
                self._add_up = event.terms.short_all_ins_add_up
                self._straddle_sets_raise = event.terms.straddle_sets_raise
                self._new_round(0)
            case HandStarted():
                self._new_round(self._big_blind)
            case StraddlePosted():
                self.bet = max(self.bet, event.to)
                if self._straddle_sets_raise and self._raises_grow and not event.all_in:
                    self.full_raise = max(self.bet, self._least_bet)
            case Checked():
                self._acted(event.seat, checked=True)
            case Called():
                self._acted(event.seat, checked=False)
            case Bet() | Raised():
                self._lift(event.to, event.all_in)
                self._acted(event.seat, checked=False)
            case BoardDealt() | HandEnded():
                self._new_round(0)

    def _lift(self, to: int, all_in: bool) -> None:
        growth = to - self.bet
        if growth <= 0:
            return
        self.bet = to
        # An undersized raise with chips behind is a fault of its own. It must not bar the others as well.
        self.short = all_in and growth < self.full_raise
        if not self.short:
            self._last_full_bet = to
            if self._raises_grow:
                self.full_raise = max(self.full_raise, growth)

    def _acted(self, seat: int, checked: bool) -> None:
        self._bet_when_acted[seat] = self.bet
        self._checked[seat] = checked

    def growth_since_acting(self, seat: int) -> int | None:
        then = self._bet_when_acted[seat]
        return None if then is None else self.bet - then

    def only_checked(self, seat: int) -> bool:
        return self._checked[seat]

    def status(self, seat: int) -> Status:
        then = self._bet_when_acted[seat]
        if then is None:
            return "not_acted"
        if self._last_full_bet > then:
            return "reopened"
        if self._add_up and self.bet - then >= self.full_raise:
            return "added_up"
        return "closed"
