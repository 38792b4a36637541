"""What a player knows when it is their turn, and what they answer."""

from collections.abc import Callable

from mypy_extensions import mypyc_attr

from tallador.projections.table import Table
from tallador.rules.options import Options
from tallador.simulator.chance import Draw


@mypyc_attr(acyclic=True, free_list_len=1)
class Spot:
    """One seat's view. It holds no way back to the table."""

    def __init__(self, table: Table, options: Options, random: Draw) -> None:
        seat, turn = options.seat, table.turn
        self.seat = seat
        self.cards = table.cards.hole(seat)
        self.board = table.cards.board
        self.street: str = turn.street
        self.pot = table.pot.total
        self.stack = table.seats.stack[seat]
        self.big_blind = table.reopen.big_blind
        self.bet = table.reopen.bet
        self.to_call = options.to_call
        self.moves: tuple[str, ...] = options.moves
        self.min_raise_to = options.least if options.may_raise else None
        self.max_raise_to = options.most if options.may_raise else None
        self.opponents = turn.live_count - 1
        self.random = random  # This player's own seeded stream.
        self._turn = turn  # It holds nothing that the seat cannot see.
        self._button = table.button.seat or 0

    @property
    def players_behind(self) -> int:
        """How many of those still in the hand act after this seat once the flop is out."""
        order = self._turn.live_from(self._button)
        return len(order) - 1 - order.index(self.seat)


# A move, with its total for the round if it is a bet or a raise: "fold", or ("raise", 12).
Choice = str | tuple[str, int]
Strategy = Callable[[Spot], Choice]
