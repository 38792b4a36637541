"""What a seat may do, and for how much. `decide` accepts exactly what is offered here."""

from tallador.projections.table import Table
from tallador.rules.commands import Move
from tallador.rules.hand.stage import playable


def all_in_total(table: Table, seat: int) -> int:
    """The most that this seat's total for the round can be."""
    return table.pot.in_front(seat) + playable(table, seat)


def owed_to_call(table: Table, seat: int) -> int:
    return _owed(table, table.pot.in_front(seat), all_in_total(table, seat))


def _owed(table: Table, in_front: int, most: int) -> int:
    # With everyone else all-in, nobody need match a big blind that was not really put in.
    price = table.pot.most_in_front if no_opponent(table) else table.reopen.bet
    return max(0, min(price, most) - in_front)


def least_raise(table: Table) -> int:
    """Or bet: a full raise over the bet, made up to whole chips."""
    total = table.reopen.bet + table.reopen.full_raise
    return total + -total % table.terms.chip


def no_opponent(table: Table) -> bool:
    """Everyone else in the hand is all-in."""
    return len(table.turn.with_chips) < 2


class Options:
    """For one seat, as if it were its turn. `least` and `most` are totals for the round, capped by its chips."""

    def __init__(self, table: Table, seat: int) -> None:
        self.seat = seat
        self.in_front = table.pot.in_front(seat)
        self.most = all_in_total(table, seat)
        self.to_call = _owed(table, self.in_front, self.most)
        self.least = min(least_raise(table), self.most)
        self.no_opponent = no_opponent(table)
        self.not_reopened = table.reopen.status(seat) == "closed"
        self.too_short = self.most <= table.reopen.bet
        self.barred = seat in table.floor.barred
        self.may_raise = not (
            self.no_opponent or self.not_reopened or self.too_short or self.barred or table.seats.away(seat)
        )
        self.moves = self._moves(table)

    def _moves(self, table: Table) -> tuple[Move, ...]:
        if self.seat in table.seats.leaving:
            return ("fold",)
        if self.to_call:
            if self.seat in table.seats.on_break:
                return ("fold",)
            return ("fold", "call", "raise") if self.may_raise else ("fold", "call")
        if not self.may_raise:
            return ("fold", "check")
        return ("fold", "check", "raise") if table.reopen.bet else ("fold", "check", "bet")
