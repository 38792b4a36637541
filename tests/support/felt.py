"""A table for tests, played in a dealer's words."""

import re

from tallador.events.cards import DECK
from tallador.events.session import Origin
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.citation import Citation
from tallador.rules.decide import decide
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.dealing import cards_on, deal_order, next_street
from tallador.rules.hand.options import Options
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.procedure import waiting_for
from tallador.rules.ruling import Ruling
from tallador.rules.session.validation import terms_from

HOUR = 3_600_000
_MOVE = re.compile(r"(\w+) (folds|checks|calls|bets|raises to|all-in)(?: (\d+))?")


class Felt:
    """Players sit in the order given, from seat 1 or from the seats named. The last has the first button."""

    def __init__(self, rulebook, stacks=4, *, at_seats=None, button=None, **terms):
        if isinstance(stacks, int):
            stacks = {f"P{seat}": 200 for seat in at_seats or range(1, stacks + 1)}
        self.table = Table()
        self.at = 0
        self.holes, self.board = {}, []
        self.give(c.OpenSession(terms_from(rulebook, terms), Origin("recorded")))
        for seat, (name, chips) in zip(at_seats or range(1, 11), stacks.items(), strict=False):
            self.give(c.SeatPlayer(seat, name, chips))
        if stacks:
            self.give(c.DrawButton(button or self.table.seats.occupied[-1]))

    def seat_of(self, name):
        return self.table.seats.seat_of(name)

    def give(self, command):
        outcome = decide(self.table, command, self.at)
        assert not isinstance(outcome, Ruling), outcome
        for event in outcome:
            self.table.apply(event)
        return outcome

    def refusal(self, command):
        """The rule that refuses a command, or a move in words."""
        version = self.table.version
        outcome = decide(self.table, self.move(command) if isinstance(command, str) else command, self.at)
        assert isinstance(outcome, Ruling), f"accepted: {outcome}"
        assert self.table.version == version
        citation = Citation(outcome, self.table.terms)
        assert citation.text("en") != citation.text("es")
        return citation

    def cited(self, command):
        citation = self.refusal(command)
        return citation.rule, citation.authority

    def move(self, words):
        name, verb, amount = _MOVE.fullmatch(words.strip()).groups()
        seat = self.seat_of(name)
        if verb != "all-in":
            return c.Act(seat, verb.split()[0].removesuffix("s"), amount and int(amount))
        most, bet = Options(self.table, seat).most, self.table.reopen.bet
        return c.Act(seat, "call" if most <= bet else "raise" if bet else "bet", most)

    def deal(self, board="", **holes):
        """Starts a hand, and deals these cards where they are due."""
        self.holes = {self.seat_of(name): cards.split() for name, cards in holes.items()}
        self.board = board.split()
        self.give(c.StartHand())
        return self.run_dealer()

    def play(self, moves):
        for words in moves.split(","):
            self.give(self.move(words))
            self.run_dealer()
        return self

    def run_dealer(self, until=None):
        while self.table.turn.in_hand and (step := waiting_for(self.table)) not in ("move", "floor", until):
            self.give(self.dealers_command(step))
        return self

    def dealers_command(self, step):
        table = self.table
        if step == "post":
            return post_owed(table)
        if step == "deal":
            spare = iter(self._spare())
            order = deal_order(table)
            pairs = {seat: self.holes.get(seat) or [next(spare), next(spare)] for seat in table.turn.dealt_in}
            return c.DealHoleCards(tuple(pairs[seat][2 * place // len(order)] for place, seat in enumerate(order)))
        if step == "board":
            burn, *spare = self._spare()
            burn = burn if table.cards.burn_lying is None else "??"
            dealt, count = len(table.cards.board), cards_on(next_street(table))
            return c.DealBoard(tuple(self.board[dealt : dealt + count] or spare[:count]), burn)
        if step == "return":
            return c.ReturnBet(*table.pot.unmatched())
        return c.Show(next_to_show(table)) if step == "show" else c.PayPot()

    def _spare(self):
        promised = {*self.board, *(card for cards in self.holes.values() for card in cards)}
        return [card for card in DECK if card not in promised and not self.table.cards.seen(card)]

    def until(self, step, moves):
        """Plays the moves, and stops the dealer short of this step."""
        for words in moves.split(","):
            self.give(self.move(words))
            self.run_dealer(step)
        return self

    def everyone(self, *preferred):
        """Each player makes the first of these moves that is open, to the end of the street."""
        street = self.table.turn.street
        while self.table.turn.to_act and self.table.turn.street == street:
            options = self.options()
            self.give(c.Act(options.seat, next(move for move in preferred if move in options.moves)))
            self.run_dealer()
        return self

    def fold_a_hand(self):
        """Returns where the button and the blinds were."""
        self.deal()
        placed = self.table.button.seat, self.table.button.small, self.table.button.big
        self.dealt_in = self.table.turn.dealt_in
        self.everyone("fold")
        return placed

    def options(self):
        return Options(self.table, self.table.turn.to_act)

    def to_act(self):
        return self.table.seats.player(self.table.turn.to_act or 0) or None

    def stacks(self):
        seats = self.table.seats
        return {seats.player(seat): seats.stack(seat) for seat in seats.occupied}

    def events(self, kind):
        return [event for event in self.table.log if isinstance(event, kind)]


def on_the_flop(rulebook, stacks, **terms):
    """The stacks are as they stand on the flop, after everyone has called the big blind."""
    big_blind = terms.get("big_blind", 2)
    felt = Felt(rulebook, {name: chips + big_blind for name, chips in stacks.items()}, **terms)
    return felt.deal().everyone("check", "call")
