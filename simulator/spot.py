"""What a player knows when it is their turn, and what they answer."""

from collections.abc import Callable
from typing import Final, NamedTuple

from tallador.events.base import type_of
from tallador.events.hand import BoardDealt, Checked, Folded, Wager
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.hand.options import Options
from tallador.simulator.chance import PersonalDraws

_MOVES: Final = {"folded": "fold", "checked": "check", "called": "call", "bet": "bet", "raised": "raise"}


class PastMove(NamedTuple):
    street: str
    seat: int
    move: str
    to: int | None = None  # The seat's total for the round, after a call, bet or raise.
    all_in: bool = False


class Spot:
    """One seat's view, brought up to date at each of its turns. It holds nothing that the seat cannot see.

    A player is a function that takes a spot and returns "fold", "check", "call", ("bet", total) or ("raise", total),
    where the total is for the whole round. Seat it with `simulate(..., style="module:function")`.

    Besides the properties below, it has:
        seat, big_blind, chip: A bet is a whole number of `chip`, unless it is all-in.
        cards, board: Such as ("Th", "8h").
        moves: The names of those that are allowed.
        to_call: What a call would add.
        min_raise_to, max_raise_to: The totals allowed for a bet or a raise, or None.
        history: This hand's moves so far, each with `street`, `seat`, `move`, `to` and `all_in`. A blind is no move.
    """

    def __init__(self, table: Table, seat: int, draws: PersonalDraws, hears_moves: bool = False) -> None:
        """Only a user's own player `hears_moves`. The built-in ones have no use for them, and do not pay for them."""
        self.seat = seat
        self.big_blind = table.terms.big_blind
        self.chip = table.terms.chip
        self.cards = table.cards.hole(seat)
        self.board: tuple[str, ...] = ()
        self.to_call = 0
        self.moves: tuple[str, ...] = ()
        self.min_raise_to: int | None = None
        self.max_raise_to: int | None = None
        self.history: tuple[PastMove, ...] = ()
        self._hears_moves = hears_moves
        self._seats, self._button, self._pot = table.seats, table.button, table.pot
        self._turn, self._reopen, self._draws = table.turn, table.reopen, draws

    def random(self) -> float:
        """From this player's own seeded stream."""
        return self._draws.draw()

    @property
    def street(self) -> str:
        return self._turn.street

    @property
    def pot(self) -> int:
        return self._pot.total

    @property
    def stack(self) -> int:
        return self._seats.stack(self.seat)

    @property
    def stacks(self) -> dict[int, int]:
        """By seat, what each who was dealt in has left, folded or not."""
        return {seat: self._seats.stack(seat) for seat in self._turn.dealt_in}

    @property
    def button(self) -> int:
        """Under CABA it may be on an empty seat."""
        return self._button.seat or 0

    @property
    def bet(self) -> int:
        """The total that this round stands at."""
        return self._reopen.bet

    @property
    def opponents(self) -> int:
        return len(self._turn.live) - 1

    @property
    def players_behind(self) -> int:
        """How many of those still in the hand act after this seat once the flop is out."""
        order = clockwise(self._turn.live, self.button)
        return len(order) - 1 - order.index(self.seat)


def offer(spot: Spot, table: Table, options: Options) -> Spot:
    """Brings the spot up to this turn of the hand."""
    spot.board = table.cards.board
    spot.to_call = options.to_call
    spot.moves = options.moves
    if options.may_raise:
        spot.min_raise_to = options.least
        spot.max_raise_to = options.most
    else:
        spot.min_raise_to = spot.max_raise_to = None
    if spot._hears_moves:
        spot.history = _moves_so_far(table)
    return spot


def _moves_so_far(table: Table) -> tuple[PastMove, ...]:
    street, moves = "preflop", []
    for event in table.log[table.hand_began :]:
        if isinstance(event, BoardDealt):
            street = event.street
        elif isinstance(event, Wager):
            moves.append(PastMove(street, event.seat, _MOVES[type_of(event)], event.to, event.all_in))
        elif isinstance(event, Folded | Checked):
            moves.append(PastMove(street, event.seat, _MOVES[type_of(event)]))
    return tuple(moves)


# A move, with its total for the round if it is a bet or a raise: "fold", or ("raise", 12).
Choice = str | tuple[str, int]
Strategy = Callable[[Spot], Choice]
