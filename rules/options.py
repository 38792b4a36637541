"""What a seat may do, and for how much. `decide` accepts exactly what is offered here."""

from typing import Final

from tallador.projections.table import Table
from tallador.rules.commands import Move
from tallador.rules.stage import playable

_FOLD: Final[tuple[Move, ...]] = ("fold",)
_CHECK: Final[tuple[Move, ...]] = ("fold", "check")
_CALL: Final[tuple[Move, ...]] = ("fold", "call")
_CHECK_OR_BET: Final[tuple[Move, ...]] = ("fold", "check", "bet")
_CHECK_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "check", "raise")
_CALL_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "call", "raise")


class Options:
    """For one seat, as if it were its turn. `least` and `most` are totals for the round, capped by its chips."""

    def __init__(self, table: Table, seat: int) -> None:
        reopen = table.reopen
        in_front = table.pot.in_front[seat]
        self.seat = seat
        self.most = in_front + playable(table, seat)
        self.least = min(self.most, reopen.bet + reopen.full_raise)
        self.no_opponent = len(table.turn.with_chips) < 2
        self.not_reopened = reopen.status(seat) == "closed"
        self.too_short = self.most <= reopen.bet
        # Against all-ins alone there is no need to match a big blind that nobody really put in.
        price = max(table.pot.in_front) if self.no_opponent else reopen.bet
        self.to_call = max(0, min(price, self.most) - in_front)
        self.moves = self._moves(table)

    def _moves(self, table: Table) -> tuple[Move, ...]:
        if self.seat in table.seats.leaving:
            return _FOLD
        if self.seat in table.seats.on_break:
            return _FOLD if self.to_call else _CHECK
        if self.no_opponent or self.not_reopened or self.too_short:
            return _CALL if self.to_call else _CHECK
        if self.to_call:
            return _CALL_OR_RAISE
        return _CHECK_OR_RAISE if table.reopen.bet else _CHECK_OR_BET

    @property
    def may_raise(self) -> bool:
        """Or bet."""
        return len(self.moves) == 3
