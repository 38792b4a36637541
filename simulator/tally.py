"""Counts what happens in one session, as the dealer calls it."""

from typing import Final

from msgspec.structs import replace

from tallador.events import hand
from tallador.events.session import FeePaid, Origin, SessionOpened
from tallador.events.terms import Terms
from tallador.projections.reopen import Reopen
from tallador.projections.ring import SLOTS, clockwise
from tallador.projections.table import Table
from tallador.rules.button import next_lineup
from tallador.rules.commands import Lineup
from tallador.rules.options import Options
from tallador.rules.rulebooks import CABA, PBA

# As constants, compiled code finds these with no lookup.
Bet: Final = hand.Bet
BoardDealt: Final = hand.BoardDealt
ButtonMoved: Final = hand.ButtonMoved
Called: Final = hand.Called
CardsMucked: Final = hand.CardsMucked
CardsShown: Final = hand.CardsShown
Checked: Final = hand.Checked
Folded: Final = hand.Folded
HandEnded: Final = hand.HandEnded
HandStarted: Final = hand.HandStarted
HoleCardDealt: Final = hand.HoleCardDealt
PotAwarded: Final = hand.PotAwarded
Raised: Final = hand.Raised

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
        self._table = table
        self._read = 0  # Events so far.
        self._habits: list[Habits] = [Habits()] * SLOTS  # By seat.

        # The same seats, chips and turn, as the other rulebook would rule on them.
        rival = rival_terms(terms)
        self._rival = Table([SessionOpened(0, rival, Origin("simulated"))])
        self._rival.seats, self._rival.button = table.seats, table.button
        self._rival.pot, self._rival.turn = table.pot, table.turn
        self._rival_lineup: Lineup | None = None
        self._rival_least = 0  # At the decision just put to a player: 0 if no other, -1 if it allows no raise.
        self._lineups_may_differ = False

        self._full_fees = self._half_fees = self._players = self._awarded = 0
        self._flops = self._showdowns = self._all_ins = self._short_all_ins = 0
        self._dead_buttons = self._dead_small_blinds = self._decisions = 0
        self._other_minimum = self._other_right_to_raise = self._raises_refused = 0
        self._other_lineup = self._hands_that_differ = 0

        # This hand. Sets of seats are bits.
        self._began = 0
        self._seats: list[int] = []
        self._stacks: tuple[int, ...] = ()
        self._position: list[int] = [0] * SLOTS
        self._button = 0
        self._played = self._raised = self._folded_early = self._showed = 0
        self._preflop = True
        self._differs = False

    def seated(self, seat: int, style: str) -> None:
        if style not in self.styles:
            self.styles[style] = Habits()
        self._habits[seat] = self.styles[style]
        self._players += 1
        self._lineups_may_differ = True

    def left(self) -> None:
        self._lineups_may_differ = True

    def before_a_hand(self) -> None:
        # Once both rulebooks have placed everyone alike, they go on doing so until someone comes or goes.
        self._rival_lineup = next_lineup(self._rival) if self._lineups_may_differ else None

    def decision(self, seat: int, least: int | None) -> None:
        """A player is asked to move, and may raise to `least` or not at all."""
        self.catch_up()
        self._decisions += 1
        self._rival_least = 0
        ours, theirs = self._table.reopen, self._rival.reopen
        if ours.full_raise == theirs.full_raise and ours.status(seat) == theirs.status(seat):
            return
        rival = Options(self._rival, seat)
        if rival.may_raise != (least is not None):
            self._other_right_to_raise += 1
        elif least is not None and least != rival.least:
            self._other_minimum += 1
        else:
            return
        self._differs = True
        self._rival_least = rival.least if rival.may_raise else -1

    def catch_up(self) -> None:
        log, rival = self._table.log, self._rival.reopen
        for index in range(self._read, len(log)):
            event = log[index]
            if type(event) is HoleCardDealt:
                continue
            if type(event) is Folded:
                if self._preflop:
                    self._folded_early |= 1 << event.seat
            elif type(event) is Called:
                seat = event.seat
                rival.acted(seat, False)
                self._put_in(seat, event.all_in)
            elif type(event) is Checked:
                rival.acted(event.seat, True)
            elif type(event) is Raised or type(event) is Bet:
                self._raise(event.seat, event.to, event.all_in, index)
            elif type(event) is BoardDealt:
                rival.new_round(False)
                self._preflop = False
            elif type(event) is PotAwarded:
                self._awarded += event.amount
            elif type(event) is HandStarted:
                rival.new_round(True)
                self._start(event.seats, event.stacks, index)
            elif type(event) is ButtonMoved:
                self._place(event.seat, event.small or 0, event.big)
            elif type(event) is HandEnded:
                self._end(event.stacks)
            elif type(event) is CardsShown or type(event) is CardsMucked:
                self._showed |= 1 << event.seat
            elif type(event) is FeePaid:
                if event.half:
                    self._half_fees += 1
                else:
                    self._full_fees += 1
        self._read = len(log)

    def _put_in(self, seat: int, all_in: bool) -> None:
        if self._preflop:
            self._played |= 1 << seat
        if all_in:
            self._all_ins += 1

    def _raise(self, seat: int, to: int, all_in: bool, index: int) -> None:
        self._rival.reopen.lift(seat, to, all_in)
        self._put_in(seat, all_in)
        if self._preflop:
            self._raised |= 1 << seat
        if self._rival_least < 0 or to < self._rival_least:
            self._raises_refused += 1
        if all_in and self._was_short(index):
            self._short_all_ins += 1

    def _was_short(self, index: int) -> bool:
        """The table has moved on by now, and all-ins are rare enough to go over the hand again."""
        log, reopen = self._table.log, Reopen()
        reopen.apply(log[0])
        for event in log[self._began : index + 1]:
            reopen.apply(event)
        return reopen.short

    def _start(self, seats: tuple[int, ...], stacks: tuple[int, ...], index: int) -> None:
        self._began = index
        self._seats = list(seats)
        self._stacks = stacks
        self._played = self._raised = self._folded_early = self._showed = 0
        self._preflop = True
        self._differs = False

    def _place(self, button: int, small: int, big: int) -> None:
        if button == self._button:
            self._dead_buttons += 1
        if not small:
            self._dead_small_blinds += 1
        self._button = button
        order = clockwise(self._seats, button - 1)  # The button first, if anyone holds it.
        for place in range(len(order)):
            seat, behind = order[place], len(order) - place
            if seat == big:
                self._position[seat] = _BIG
            elif seat == small:
                self._position[seat] = _SMALL
            elif seat == button:
                self._position[seat] = _BUTTON
            else:
                self._position[seat] = _CUTOFF if behind == 1 else _MIDDLE if behind <= 3 else _EARLY
        rival = self._rival_lineup
        if rival is not None:
            same = rival.button == button and (rival.small or 0) == small and rival.big == big
            self._lineups_may_differ = self._differs = not (same and list(rival.seats) == self._seats)
            if self._differs:
                self._other_lineup += 1

    def _end(self, stacks: tuple[int, ...]) -> None:
        for place in range(len(self._seats)):
            seat = self._seats[place]
            habits, position = self._habits[seat], self._position[seat]
            habits.hands[position] += 1
            habits.won[position] += stacks[place] - self._stacks[place]
            habits.played += self._played >> seat & 1
            habits.raised += self._raised >> seat & 1
            if not self._preflop:
                habits.flops += 1 - (self._folded_early >> seat & 1)
                habits.showdowns += self._showed >> seat & 1
        if not self._preflop:
            self._flops += 1
        if self._showed:
            self._showdowns += 1
        if self._differs:
            self._hands_that_differ += 1

    def counts(self) -> list[int]:
        self.catch_up()
        clock, ledger = self._table.clock, self._table.ledger
        return [
            clock.hand,
            clock.now,
            ledger.rake,
            ledger.fees,
            self._full_fees,
            self._half_fees,
            self._players,
            self._awarded + ledger.rake,
            self._flops,
            self._showdowns,
            self._all_ins,
            self._short_all_ins,
            self._dead_buttons,
            self._dead_small_blinds,
            self._decisions,
            self._other_minimum,
            self._other_right_to_raise,
            self._raises_refused,
            self._other_lineup,
            self._hands_that_differ,
        ]
