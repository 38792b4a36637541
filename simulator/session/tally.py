"""Counts what happens in one session, as the dealer calls it."""

from typing import Final

from msgspec.structs import replace

from tallador.events.rulebooks import CABA, PBA
from tallador.events.session import FeePaid, Origin, SessionOpened
from tallador.events.terms import Terms
from tallador.projections.seat_order import ONLY, SLOTS
from tallador.projections.table import Table
from tallador.rules.commands import Lineup
from tallador.rules.hand.options import Options
from tallador.rules.session.button import next_lineup

POSITIONS: Final = ("early", "middle", "cutoff", "button", "small_blind", "big_blind")
_EARLY: Final = 0
_MIDDLE: Final = 1
_CUTOFF: Final = 2
_BUTTON: Final = 3
_SMALL: Final = 4
_BIG: Final = 5

# The order of `Tally.counts` and of `Habits.counts`. Stored summaries follow it: change `VERSION` with it.
VERSION: Final = 1
COUNTS: Final = (
    "hands",
    "milliseconds",
    "rake",
    "fees",
    "full_fees",
    "half_fees",
    "players",
    "pots",
    "flops",
    "showdowns",
    "all_ins",
    "short_all_ins",
    "dead_buttons",
    "dead_small_blinds",
    "decisions",
    "other_minimum",
    "other_right_to_raise",
    "raises_refused",
    "other_lineup",
    "hands_that_differ",
)
HABITS: Final = ("played", "raised", "flops", "showdowns")  # Then hands at each position, then chips won at each.


def rival_terms(terms: Terms) -> Terms:
    """The same table with the other rulebook's raises and button."""
    book = PBA if terms.rulebook == CABA.name else CABA
    return replace(terms, rulebook=book.name, full_raise=book.full_raise, button=book.button)


class Habits:
    """The hands of everyone who plays one style."""

    def __init__(self) -> None:
        self.played = 0  # Put chips in by choice before the flop.
        self.raised = 0  # Before the flop.
        self.flops = 0
        self.showdowns = 0
        self.hands: list[int] = [0] * len(POSITIONS)
        self.won: list[int] = [0] * len(POSITIONS)

    def counts(self) -> list[int]:
        return [self.played, self.raised, self.flops, self.showdowns, *self.hands, *self.won]


class Tally:
    def __init__(self, table: Table, terms: Terms) -> None:
        self.styles: dict[str, Habits] = {}
        self.decisions = 0
        self.books_may_differ = False  # On what the seat to act may do.
        self._table = table
        self._habits: list[Habits] = [Habits()] * SLOTS  # By seat.

        # The same seats, chips and turn, as the other rulebook would rule on them.
        rival = rival_terms(terms)
        self._rival = Table([SessionOpened(0, rival, Origin("simulated"))])
        self._rival.seats, self._rival.button = table.seats, table.button
        self._rival.pot, self._rival.turn = table.pot, table.turn
        # It catches up only when it is asked: with what opened the round, and then with the moves.
        self._unseen_opening = 0  # A place in the log, counted from 1.
        self._followed = 0  # How much of the log it has seen, or can do without.
        self._rival_lineup: Lineup | None = None
        self._lineups_may_differ = False

        self._full_fees = self._half_fees = self._players = self._pots = 0
        self._flops = self._showdowns = self._all_ins = self._short_all_ins = 0
        self._dead_buttons = self._dead_small_blinds = 0
        self._other_minimum = self._other_right_to_raise = self._raises_refused = 0
        self._other_lineup = self._hands_that_differ = 0

        # This hand.
        self._seats: list[int] = []
        self._stacks: list[int] = []  # By seat, at the start.
        self._button = 0
        self._played = self._raised = 0  # Seats, as bits.
        self._preflop = True
        self._differs = False

    def seated(self, seat: int, style: str) -> None:
        if style not in self.styles:
            self.styles[style] = Habits()
        self._habits[seat] = self.styles[style]
        self._players += 1
        for event in self._table.log[-2:]:
            if type(event) is FeePaid:
                self._half_fees += event.half
                self._full_fees += not event.half
        self._lineups_may_differ = True

    def left(self) -> None:
        self._lineups_may_differ = True

    def before_a_hand(self) -> None:
        self._stacks = self._table.seats.stack.copy()
        # Once both rulebooks have placed everyone alike, they go on doing so until someone comes or goes.
        self._rival_lineup = next_lineup(self._rival) if self._lineups_may_differ else None

    def hole_cards_dealt(self) -> None:
        table = self._table
        button, seats = table.button, table.turn.dealt_in
        self._seats = table.turn.dealt_in_from((button.seat or 1) - 1)  # The button first, if anyone holds it.
        self._played = self._raised = 0
        self._preflop = True
        self._differs = False
        self._new_round(table.hand_began)
        if button.seat == self._button:
            self._dead_buttons += 1
        if button.small is None:
            self._dead_small_blinds += 1
        self._button = button.seat or 0
        rival = self._rival_lineup
        if rival is not None:
            same = rival.button == button.seat and rival.small == button.small and rival.big == button.big
            self._lineups_may_differ = self._differs = not (same and list(rival.seats) == seats)
            self._other_lineup += self._differs

    def _new_round(self, began: int) -> None:
        self._unseen_opening, self._followed = began, len(self._table.log)
        self.books_may_differ = bool(self._table.pot.all_in)

    def compare(self, ours: Options, to: int) -> None:
        """Before a move, where `books_may_differ`. `to` is 0 unless it is a bet or a raise."""
        log = self._table.log
        if self._unseen_opening:
            self._rival.reopen.apply(log[self._unseen_opening - 1])
            self._unseen_opening = 0
        while self._followed < len(log):
            self._rival.reopen.apply(log[self._followed])
            self._followed += 1
        theirs = Options(self._rival, ours.seat)
        if theirs.may_raise != ours.may_raise:
            self._other_right_to_raise += 1
        elif ours.may_raise and ours.least != theirs.least:
            self._other_minimum += 1
        else:
            return
        self._differs = True
        if to and (to < theirs.least or not theirs.may_raise):
            self._raises_refused += 1

    def wagered(self, options: Options, to: int) -> None:
        """After a call, a bet or a raise. The books can part only on an all-in, or a raise past the least."""
        seat = options.seat
        if seat in self._table.pot.all_in:
            self._all_ins += 1
            self._short_all_ins += to > 0 and self._table.reopen.short
            self.books_may_differ = True
        elif to > options.least:
            self.books_may_differ = True
        if self._preflop:
            bit = ONLY[seat]
            if not self._played & bit:
                self._played += bit
                self._habits[seat].played += 1
            if to and not self._raised & bit:
                self._raised += bit
                self._habits[seat].raised += 1

    def board_dealt(self) -> None:
        self._new_round(len(self._table.log))
        if self._preflop:
            self._preflop = False
            self._flops += 1
            for seat in self._table.turn.live:
                self._habits[seat].flops += 1

    def showed_down(self, seat: int) -> None:
        self._habits[seat].showdowns += 1

    def before_paying(self) -> None:
        table = self._table
        self._pots += table.pot.total
        if table.cards.shown or table.pot.mucked:
            self._showdowns += 1
        if self._differs:
            self._hands_that_differ += 1

    def hand_ended(self) -> None:
        button, stack = self._table.button, self._table.seats.stack
        small, big = button.small or 0, button.big or 0
        behind = len(self._seats)
        for seat in self._seats:
            if seat == big:
                position = _BIG
            elif seat == small:
                position = _SMALL
            elif seat == self._button:
                position = _BUTTON
            else:
                position = _CUTOFF if behind == 1 else _MIDDLE if behind <= 3 else _EARLY
            behind -= 1
            habits = self._habits[seat]
            habits.hands[position] = habits.hands[position] + 1  # Compiled, `+=` takes the slow way.
            if won := stack[seat] - self._stacks[seat]:
                habits.won[position] += won

    def counts(self) -> list[int]:
        clock, ledger = self._table.clock, self._table.ledger
        return [
            clock.hand,
            clock.now,
            ledger.rake,
            ledger.fees,
            self._full_fees,
            self._half_fees,
            self._players,
            self._pots,
            self._flops,
            self._showdowns,
            self._all_ins,
            self._short_all_ins,
            self._dead_buttons,
            self._dead_small_blinds,
            self.decisions,
            self._other_minimum,
            self._other_right_to_raise,
            self._raises_refused,
            self._other_lineup,
            self._hands_that_differ,
        ]
