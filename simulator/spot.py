"""What a player knows when it is their turn, and what they answer."""

from collections.abc import Callable

from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.hand.options import Options
from tallador.simulator.chance import PersonalDraws


class Spot:
    """One seat's view, brought up to date at each of its turns. It holds nothing that the seat cannot see."""

    def __init__(self, table: Table, seat: int, draws: PersonalDraws) -> None:
        self.seat = seat
        self.big_blind = table.terms.big_blind
        self.chip = table.terms.chip  # A bet is a whole number of these, unless it is all-in.
        self.cards = table.cards.hole(seat)
        self.board: tuple[str, ...] = ()
        self.to_call = 0
        self.moves: tuple[str, ...] = ()
        self.min_raise_to: int | None = None
        self.max_raise_to: int | None = None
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
    def bet(self) -> int:
        return self._reopen.bet

    @property
    def opponents(self) -> int:
        return len(self._turn.live) - 1

    @property
    def players_behind(self) -> int:
        """How many of those still in the hand act after this seat once the flop is out."""
        order = clockwise(self._turn.live, self._button.seat or 0)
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
    return spot


# A move, with its total for the round if it is a bet or a raise: "fold", or ("raise", 12).
Choice = str | tuple[str, int]
Strategy = Callable[[Spot], Choice]
