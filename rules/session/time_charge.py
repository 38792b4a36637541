"""A charge by the half hour. Like the seat fee, it is paid apart from the stack."""

from typing import Final

from tallador.events.base import Event
from tallador.events.opening.terms import Terms
from tallador.events.session import FeePaid
from tallador.projections.table import Table

HALF_HOUR: Final = 1_800_000


def half_hour_at(terms: Terms, at: int) -> int:
    """Counted from 1. The extra hand after time is up belongs to the last."""
    limit = terms.time_limit
    return (at if limit is None else min(at, limit - 1)) // HALF_HOUR + 1


def time_charges(table: Table, at: int) -> list[Event]:
    """Those dealt in pay, once, for the half hour in which the hand began.

    It is entered as the hand is paid, so that no misdeal or slip has to give it back.
    """
    half_hour = half_hour_at(table.terms, table.log[table.hand_began - 1].at)
    owing = [seat for seat in table.turn.dealt_in if table.ledger.half_hour_paid(table.seats.player(seat)) < half_hour]
    return [FeePaid(at, seat, table.terms.time_charge, half_hour=half_hour) for seat in owing]
