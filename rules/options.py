"""What a seat may do, and for how much. `decide` accepts exactly what is offered here."""

from typing import Final

from mypy_extensions import mypyc_attr

from tallador.projections.table import Table
from tallador.rules.commands import Move
from tallador.rules.stage import playable

_FOLD: Final[tuple[Move, ...]] = ("fold",)
_CHECK: Final[tuple[Move, ...]] = ("fold", "check")
_CALL: Final[tuple[Move, ...]] = ("fold", "call")
_CHECK_OR_BET: Final[tuple[Move, ...]] = ("fold", "check", "bet")
_CHECK_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "check", "raise")
_CALL_OR_RAISE: Final[tuple[Move, ...]] = ("fold", "call", "raise")


@mypyc_attr(acyclic=True, free_list_len=1)
class Options:
    """For one seat, as if it were its turn. `least` and `most` are totals for the round, capped by its chips."""

    def __init__(self, table: Table, seat: int) -> None:
        reopen, seats = table.reopen, table.seats
        bet, in_front = reopen.bet, table.pot.in_front[seat]
        most = in_front + playable(table, seat)
        least = bet + reopen.full_raise
        self.seat = seat
        self.most = most
        self.least = least if least < most else most
        self.no_opponent = no_opponent = table.turn.with_chips_count < 2
        self.not_reopened = not_reopened = reopen.status(seat) == "closed"
        self.too_short = too_short = most <= bet
        # Against all-ins alone there is no need to match a big blind that nobody really put in.
        price = max(table.pot.in_front) if no_opponent else bet
        self.to_call = to_call = 0 if price <= in_front else price - in_front if price < most else most - in_front
        self.may_raise = False  # Or bet.
        if seats.leaving and seat in seats.leaving:
            self.moves = _FOLD
        elif seats.on_break and seat in seats.on_break:
            self.moves = _FOLD if to_call else _CHECK
        elif no_opponent or not_reopened or too_short:
            self.moves = _CALL if to_call else _CHECK
        else:
            self.may_raise = True
            self.moves = _CALL_OR_RAISE if to_call else _CHECK_OR_RAISE if bet else _CHECK_OR_BET


def options_of(table: Table, seat: int) -> Options:
    """Worked out once for each turn, though a move is offered, judged and recorded."""
    known = table.memo
    if type(known) is Options and known.seat == seat:
        return known
    table.memo = options = Options(table, seat)
    return options
