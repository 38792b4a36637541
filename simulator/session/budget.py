"""A guest's money for the night: what they buy in chips, and what the house's charges leave for it."""

from typing import Final

from tallador.events.opening.terms import Terms
from tallador.projections.table import Table
from tallador.rules.session.seating import seat_fee
from tallador.rules.session.time_charge import half_hour_at
from tallador.simulator.session.guests import Guest

_HALF_HOURS_AHEAD: Final = 8  # The most that a guest keeps money aside for.
_WORTH_BUYING: Final = 4  # Nobody buys less than their usual amount over this.


def usual_purchase(table: Table, guest: Guest, least: int) -> int:
    """In whole chips and within the table's limits. Zero if those leave no room."""
    amount, most = _wanted(table.terms, guest, least), table.terms.max_buy_in
    if most is not None:
        amount = min(amount, most - table.ledger.bought_by(guest.name))
    amount -= amount % table.terms.chip
    return amount if amount >= least else 0


def purchase_after_charges(table: Table, guest: Guest, least: int, at: int) -> int:
    """As much of the usual purchase as is left once the seat is paid for. Zero if that is too little to play with."""
    terms, usual = table.terms, usual_purchase(table, guest, least)
    fee = seat_fee(table, at) if table.seats.seat_of(guest.name) is None else 0
    left = (
        _in_pocket(table, guest) - fee - terms.time_charge * min(_HALF_HOURS_AHEAD, _half_hours_owed(table, guest, at))
    )
    left -= left % terms.chip
    if left >= usual:
        return usual
    return left if left >= least and _WORTH_BUYING * left >= usual else 0


def can_pay_for_more_time(table: Table, guest: Guest, at: int) -> bool:
    paid_up = table.ledger.half_hour_paid(guest.name) >= half_hour_at(table.terms, at)
    return paid_up or _in_pocket(table, guest) >= table.terms.time_charge


def budget_of(terms: Terms, guest: Guest) -> int:
    return guest.buy_ins * _wanted(terms, guest, max(terms.min_buy_in, terms.min_rebuy))


def _wanted(terms: Terms, guest: Guest, least: int) -> int:
    return max(guest.purchase, least + -least % terms.chip, terms.chip)


def _in_pocket(table: Table, guest: Guest) -> int:
    return budget_of(table.terms, guest) - table.ledger.spent_by(guest.name)


def _half_hours_owed(table: Table, guest: Guest, at: int) -> int:
    """From now to the end of the session."""
    terms = table.terms
    settled = max(table.ledger.half_hour_paid(guest.name), half_hour_at(terms, at) - 1)
    return half_hour_at(terms, terms.time_limit or at) - settled
