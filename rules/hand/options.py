"""What a seat may do, and for how much. `decide` accepts exactly what is offered here."""

from typing import Final

from mypy_extensions import mypyc_attr

from tallador.projections.seat_order import ONLY
from tallador.projections.table import Table
from tallador.rules.commands import Move
from tallador.rules.hand.stage import playable

_FOLD: Final[tuple[Move, ...]] = ("fold",)
_CHECK: Final[tuple[Move, ...]] = ("fold", "check")
_CALL: Final[tuple[Move, ...]] = ("fold", "call")
_CHECK_OR_BET: Final[tuple[Move, ...]] = ("fold", "check", "bet")
_CHECK_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "check", "raise")
_CALL_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "call", "raise")


@mypyc_attr(acyclic=True, free_list_len=1)
class Options:
    """For one seat, as if it were its turn. `least` and `most` are totals for the round, capped by its chips."""

    no_opponent = False  # These three bar a raise.
    not_reopened = False
    too_short = False

    def __init__(self, table: Table, seat: int) -> None:
        reopen, seats = table.reopen, table.seats
        price = bet = reopen.bet
        self.seat = seat
        self.in_front = in_front = table.pot.in_front[seat]
        self.most = most = in_front + (seats.stack[seat] if table.cap is None else playable(table, seat))
        least = bet + reopen.full_raise
        self.least = least if least < most else most
        may_raise = True  # Or bet.
        if table.turn.with_chips_count < 2:
            self.no_opponent, may_raise = True, False
            price = max(table.pot.in_front)  # No need to match a big blind that nobody really put in.
        if reopen.have_acted & ONLY[seat] and reopen.status(seat) == "closed":
            self.not_reopened, may_raise = True, False
        if most <= bet:
            self.too_short, may_raise = True, False
        self.to_call = to_call = 0 if price <= in_front else price - in_front if price < most else most - in_front
        if seats.leaving and seat in seats.leaving:
            self.moves, may_raise = _FOLD, False
        elif seats.on_break and seat in seats.on_break:
            self.moves, may_raise = _FOLD if to_call else _CHECK, False
        elif may_raise:
            self.moves = _CALL_OR_RAISE if to_call else _CHECK_OR_RAISE if bet else _CHECK_OR_BET
        else:
            self.moves = _CALL if to_call else _CHECK
        self.may_raise = may_raise
        table.memo = self


def options_of(table: Table, seat: int) -> Options:
    """Worked out once for each turn, though a move is offered, judged and recorded."""
    known = table.memo
    return known if type(known) is Options and known.seat == seat else Options(table, seat)
