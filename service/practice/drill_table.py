"""A practice table. Every move goes through `decide`, so no drill can show a hand that could not happen."""

from random import Random

from tallador.events.cards import DECK, UNKNOWN, Street
from tallador.events.opening.rulebooks import RULEBOOKS, Book, rulebook_named
from tallador.events.opening.terms import Terms
from tallador.events.session import Origin
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.decide import decide
from tallador.rules.hand.dealing import cards_on
from tallador.rules.hand.options import Options
from tallador.rules.procedure import dealers_command
from tallador.rules.ruling import Ruling


class DrillTable:
    def __init__(self, rulebook: Book, luck: Random, short: dict[int, int] | None = None, players: int = 0) -> None:
        """`short` gives stacks by place, counted from the button's left: 1 is the small blind."""
        self.luck = luck
        self.table = Table()
        self.players = players or luck.randint(5, 9)
        self._button = luck.randint(1, self.players)
        book = rulebook_named(rulebook)
        add_up = book.room_terms().get("short_all_ins_add_up", True)  # A room's other terms are amounts, or its base's.
        usual = RULEBOOKS[book.name].default_terms()
        terms = Terms(**usual, seats=self.players, short_all_ins_add_up=add_up, room=book.room)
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
        return Options(self.table, self.table.turn.queue[0])

    def give(self, command: c.Command) -> None:
        outcome = decide(self.table, command, 0)
        assert not isinstance(outcome, Ruling), outcome
        self.table.extend(outcome)

    def deal(self) -> None:
        self.give(c.StartHand())
        self._let_the_dealer_work()

    def _let_the_dealer_work(self) -> None:
        """Until someone is to act, or the hand is over."""
        while self.table.turn.in_hand and (command := dealers_command(self.table, self)) is not None:
            self.give(command)

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        """No drill turns on them."""
        return (UNKNOWN,) * len(seats)

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        deck = [card for card in DECK if not self.table.cards.seen(card)]
        return (UNKNOWN, *self.luck.sample(deck, cards_on(street)))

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
        self._let_the_dealer_work()

    def fold_the_hand(self) -> None:
        while self.table.turn.queue:
            self.fold()
        self._let_the_dealer_work()
