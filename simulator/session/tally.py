"""Counts what happens in one session, as the dealer calls it."""

from typing import Final

from tallador.events.hand import HandStarted
from tallador.events.opening.terms import Terms
from tallador.events.session import FeePaid
from tallador.projections.seat_order import SLOTS, clockwise
from tallador.projections.table import Table
from tallador.rules.commands import Act, Command, DealBoard, DealHoleCards, Muck, PayPot, Show
from tallador.rules.hand.options import Options
from tallador.simulator.session.other_rulebook import OtherRulebook

POSITIONS: Final = ("early", "middle", "cutoff", "button", "small_blind", "big_blind")
_EARLY, _MIDDLE, _CUTOFF, _BUTTON, _SMALL_BLIND, _BIG_BLIND = range(len(POSITIONS))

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
        self._other = OtherRulebook(table, terms)
        self._habits: list[Habits] = [Habits()] * SLOTS  # By seat.
        self._full_fees = self._half_fees = self._players = self._pots = 0
        self._flops = self._showdowns = self._all_ins = self._short_all_ins = 0
        self._dead_buttons = self._dead_small_blinds = self._decisions = 0
        self._button = 0  # Of the latest hand.
        self._played = [False] * SLOTS  # In this hand, by seat.
        self._raised = [False] * SLOTS

    def seated(self, seat: int, style: str) -> None:
        self._habits[seat] = self.styles.setdefault(style, Habits())
        self._players += 1
        for event in self._table.log[-2:]:
            if isinstance(event, FeePaid):
                self._half_fees += event.half
                self._full_fees += not event.half
        self._other.someone_came_or_went()

    def left(self) -> None:
        self._other.someone_came_or_went()

    def before_a_hand(self) -> None:
        self._played, self._raised = [False] * SLOTS, [False] * SLOTS
        self._other.before_a_hand()

    def before_a_move(self, options: Options, move: Act) -> None:
        self._decisions += 1
        self._other.compare(options, _raised_to(move))

    def after_a_move(self, options: Options, move: Act) -> None:
        if move.move in ("fold", "check"):
            return
        seat, raised_to = move.seat, _raised_to(move)
        if seat in self._table.pot.all_in:
            self._all_ins += 1
            self._short_all_ins += raised_to is not None and self._table.reopen.short
            self._other.all_in_or_large_raise()
        elif raised_to is not None and raised_to > options.least:
            self._other.all_in_or_large_raise()
        if self._table.turn.street == "preflop":
            self._played[seat] = True
            self._raised[seat] |= raised_to is not None

    def dealer_did(self, command: Command, pot: int) -> None:
        """`pot` is as it was before the command."""
        match command:
            case DealHoleCards():
                self._hole_cards_dealt()
            case DealBoard():
                self._board_dealt()
            case Show() | Muck():
                self._habits[command.seat].showdowns += 1
            case PayPot():
                self._pots += pot
                self._hand_ended()

    def _hole_cards_dealt(self) -> None:
        button = self._table.button
        self._dead_buttons += button.seat == self._button
        self._dead_small_blinds += button.small is None
        self._button = button.seat or 0
        self._other.hole_cards_dealt()

    def _board_dealt(self) -> None:
        self._other.new_round(len(self._table.log))
        if self._table.turn.street == "flop":
            self._flops += 1
            for seat in self._table.turn.live:
                self._habits[seat].flops += 1

    def _hand_ended(self) -> None:
        table = self._table
        self._showdowns += bool(table.cards.shown)
        started = table.log[table.hand_began - 1]
        assert isinstance(started, HandStarted)
        order = clockwise(started.seats, self._button - 1)  # The button first, if anyone holds it.
        for seat, stack in zip(started.seats, started.stacks, strict=False):
            habits = self._habits[seat]
            position = self._position(seat, len(order) - order.index(seat))
            habits.played += self._played[seat]
            habits.raised += self._raised[seat]
            habits.hands[position] += 1
            habits.won[position] += table.seats.stack(seat) - stack

    def _position(self, seat: int, from_the_button: int) -> int:
        """`from_the_button` counts to its right."""
        if seat == self._table.button.big:
            return _BIG_BLIND
        if seat == self._table.button.small:
            return _SMALL_BLIND
        if seat == self._button:
            return _BUTTON
        if from_the_button == 1:
            return _CUTOFF
        return _MIDDLE if from_the_button <= 3 else _EARLY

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
            self._decisions,
            self._other.other_minimum,
            self._other.other_right_to_raise,
            self._other.raises_refused,
            self._other.other_lineup,
            self._other.hands_that_differ,
        ]


def _raised_to(move: Act) -> int | None:
    return move.to if move.move in ("bet", "raise") else None
