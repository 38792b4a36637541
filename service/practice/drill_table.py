"""A practice table. Every move goes through `decide`, so no drill can show a hand that could not happen."""

from random import Random

from tallador.events.cards import DECK, UNKNOWN
from tallador.events.rulebooks import RULEBOOKS
from tallador.events.session import Origin
from tallador.events.terms import Terms
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.decide import decide
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.dealing import cards_on, deal_order, next_street
from tallador.rules.hand.options import Options
from tallador.rules.ruling import Ruling
from tallador.rules.session.terms import defaults_of


class DrillTable:
    def __init__(self, rulebook: str, luck: Random, short: dict[int, int] | None = None, players: int = 0) -> None:
        """`short` gives stacks by place, counted from the button's left: 1 is the small blind."""
        self.luck = luck
        self.table = Table()
        self.players = players or luck.randint(5, 9)
        self._button = luck.randint(1, self.players)
        terms = Terms(**defaults_of(RULEBOOKS[rulebook]), seats=self.players)
        self.give(c.OpenSession(terms, Origin("recorded")))
        for place in range(1, self.players + 1):
            stack = (short or {}).get(place) or luck.randrange(120, 301, 10)
            self.give(c.SeatPlayer(self.seat_at(place), str(self.seat_at(place)), stack))
        self.give(c.DrawButton(self._button))
        self.deal()

    def seat_at(self, place: int) -> int:
        return (self._button + place - 1) % self.players + 1

    @property
    def options(self) -> Options:
        return Options(self.table, self.table.turn.next_seat)

    def give(self, command: c.Command) -> None:
        outcome = decide(self.table, command, 0)
        assert not isinstance(outcome, Ruling), outcome
        self.table.extend(outcome)

    def deal(self) -> None:
        self.give(c.StartHand())
        while (post := post_owed(self.table)) is not None:
            self.give(post)
        self.give(c.DealHoleCards((UNKNOWN,) * len(deal_order(self.table))))

    def fold(self) -> None:
        self.give(c.Act(self.options.seat, "fold"))

    def stay(self) -> None:
        """Checks or calls."""
        self.give(c.Act(self.options.seat, "call" if self.options.to_call else "check"))

    def add(self, chips: int) -> None:
        """Bets, or raises by this much."""
        bet = self.table.reopen.bet
        self.give(c.Act(self.options.seat, "raise" if bet else "bet", bet + chips))

    def all_in(self) -> None:
        self.add(self.options.most - self.table.reopen.bet)

    def fold_to(self, place: int) -> None:
        while self.options.seat != self.seat_at(place):
            self.fold()

    def see_the_flop(self, places: list[int]) -> None:
        """These places limp in, and the rest fold."""
        seats = [self.seat_at(place) for place in places]
        while self.table.turn.queue:
            (self.stay if self.options.seat in seats else self.fold)()
        self.next_card()

    def next_card(self) -> None:
        """Everyone still to act checks or calls first."""
        while self.table.turn.queue:
            self.stay()
        deck = [card for card in DECK if not self.table.cards.seen(card)]
        self.give(c.DealBoard(tuple(self.luck.sample(deck, cards_on(next_street(self.table))))))

    def fold_the_hand(self) -> None:
        while self.table.turn.queue:
            self.fold()
        seat, uncalled = self.table.pot.unmatched()
        if uncalled:
            self.give(c.ReturnBet(seat, uncalled))
        self.give(c.PayPot())
