"""The move that a step stands for. Some formats leave it to the table to tell a check from a call."""

from tallador.histories.record import Step
from tallador.projections.table import Table
from tallador.rules.commands import Act, Move
from tallador.rules.hand.options import owed_to_call
from tallador.rules.hand.stage import playable


def act_for(table: Table, seat: int, step: Step) -> Act:
    if step.kind == "fold":
        return Act(seat, "fold")
    to = _total(table, seat, step)
    return Act(seat, _move(table, seat, step, to), to)


def _move(table: Table, seat: int, step: Step, to: int | None) -> Move:
    bet = table.reopen.bet
    match step.kind:
        case "check_or_call":
            return "call" if table.pot.in_front(seat) < bet and owed_to_call(table, seat) else "check"
        case "all_in" if (to or 0) <= bet:
            return "call"
        case "all_in" | "bet_or_raise":
            return "raise" if bet else "bet"
        case "call" if not step.seat and not owed_to_call(table, seat):
            return "check"  # "Everyone calls" takes in a big blind who owes nothing.
        case "check" | "call" | "bet" | "raise":
            return step.kind
    raise AssertionError(step.kind)


def _total(table: Table, seat: int, step: Step) -> int | None:
    """What the move takes the seat to in this round."""
    if step.over is not None:
        return table.reopen.bet + step.over
    if step.added is None and step.kind != "all_in":
        return step.amount
    in_front = table.pot.in_front(seat)
    if step.added is None:
        return in_front + playable(table, seat) if step.amount is None else step.amount
    if step.amount is None:
        return in_front + step.added
    fits = playable(table, seat) if step.kind == "all_in" else owed_to_call(table, seat)
    return in_front + fits if step.added == fits else step.amount
