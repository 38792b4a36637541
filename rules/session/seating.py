"""Sitting down, buying chips, taking a break and leaving."""

from typing import Final

from tallador.events.base import Event
from tallador.events.limits import MAX_CHIPS
from tallador.events.session import (
    BreakEnded,
    BreakStarted,
    ChipsBought,
    DepartureAnnounced,
    FeePaid,
    PlayerLeft,
    PlayerSeated,
    SeatDrawn,
)
from tallador.projections.table import Table
from tallador.rules.commands import BuyChips, EndBreak, Leave, SeatPlayer, TakeBreak
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.clock import past_the_end
from tallador.rules.session.naming import name_faults

FIRST_HOUR: Final = 3_600_000


def free_seats(table: Table) -> list[int]:
    return [seat for seat in range(1, table.terms.seats + 1) if seat not in table.seats.occupied]


def seat_fee(table: Table, at: int) -> int:
    return table.terms.seat_fee // 2 if at > FIRST_HOUR else table.terms.seat_fee


def judge_seating(table: Table, command: SeatPlayer, at: int) -> list[Ruling]:
    seat, player, seats = command.seat, command.player, table.seats
    if faults := name_faults(player):
        return faults
    if seats.seat_of(player) is not None:
        return [say.ALREADY_SEATED.of(player=player, seat=seats.seat_of(player))]
    if len(seats.occupied) >= table.terms.seats:
        return [say.TABLE_FULL.of(size=table.terms.seats)]
    if seat > table.terms.seats:
        return [say.NO_SUCH_SEAT.of(seat=seat, size=table.terms.seats)]
    if seat in seats.occupied:
        return [say.SEAT_TAKEN.of(seat=seat)]
    faults = _purchase_faults(table, seat, player, command.chips, True) if command.chips else []
    if command.inferred:  # The record shows the player there, but neither how nor just when they came.
        return faults
    if not command.by_lot and table.rulebook.seats_by_lot:
        faults.append((say.LATECOMER_NOT_BY_LOT if table.clock.hand else say.NOT_BY_LOT).of(seat=seat))
    return past_the_end(table) + faults


def record_seating(table: Table, command: SeatPlayer, at: int) -> list[Event]:
    seat = command.seat
    events: list[Event] = [SeatDrawn(at, seat, command.player)] if command.by_lot else []
    events.append(PlayerSeated(at, seat, command.player, command.style))
    if table.terms.seat_fee:
        events.append(FeePaid(at, seat, seat_fee(table, at), at > FIRST_HOUR))
    if command.chips:
        events.append(ChipsBought(at, seat, command.chips))
    return events


def judge_purchase(table: Table, command: BuyChips, at: int) -> list[Ruling]:
    seat, seats = command.seat, table.seats
    if seat not in seats.occupied:
        return [say.SEAT_EMPTY.of(seat=seat)]
    if seat in seats.leaving:
        return [say.LEAVING_ALREADY.of(seat=seat)]
    first = seat in seats.newcomers and seats.stack(seat) == 0
    faults = _purchase_faults(table, seat, seats.player(seat), command.amount, first)
    return faults if command.inferred else past_the_end(table) + faults


def _purchase_faults(table: Table, seat: int, player: str, amount: int, first: bool) -> list[Ruling]:
    terms = table.terms
    bought = table.ledger.bought_by(player)
    if bought + amount > MAX_CHIPS:
        return [say.TOO_MANY_CHIPS.of(most=MAX_CHIPS)]
    faults = [say.BUYING_IN_A_HAND.of(seat=seat)] if table.turn.in_hand else []
    least = max(1, terms.min_buy_in if first else terms.min_rebuy)
    if amount < least:
        faults.append((say.FIRST_PURCHASE_LOW if first else say.REBUY_LOW).of(seat=seat, amount=amount, least=least))
    if terms.max_buy_in is not None and bought + amount > terms.max_buy_in:
        faults.append(say.BOUGHT_TOO_MUCH.of(seat=seat, amount=amount, bought=bought, most=terms.max_buy_in))
    return faults


def record_purchase(table: Table, command: BuyChips, at: int) -> list[Event]:
    return [ChipsBought(at, command.seat, command.amount)]


def judge_break(table: Table, command: TakeBreak, at: int) -> list[Ruling]:
    if command.seat not in table.seats.occupied:
        return [say.SEAT_EMPTY.of(seat=command.seat)]
    return [say.ON_BREAK_ALREADY.of(seat=command.seat)] if command.seat in table.seats.on_break else []


def record_break(table: Table, command: TakeBreak, at: int) -> list[Event]:
    return [BreakStarted(at, command.seat)]


def judge_end_of_break(table: Table, command: EndBreak, at: int) -> list[Ruling]:
    return [] if command.seat in table.seats.on_break else [say.NOT_ON_BREAK.of(seat=command.seat)]


def record_end_of_break(table: Table, command: EndBreak, at: int) -> list[Event]:
    return [BreakEnded(at, command.seat)]


def judge_leaving(table: Table, command: Leave, at: int) -> list[Ruling]:
    seat = command.seat
    if seat not in table.seats.occupied:
        return [say.SEAT_EMPTY.of(seat=seat)]
    return [say.LEAVING_ALREADY.of(seat=seat)] if table.turn.in_hand and seat in table.seats.leaving else []


def record_leaving(table: Table, command: Leave, at: int) -> list[Event]:
    seat = command.seat
    if seat in table.turn.dealt_in:
        return [DepartureAnnounced(at, seat)]
    chips = table.seats.stack(seat)
    eliminated = chips <= 0 and seat not in table.seats.newcomers
    return [PlayerLeft(at, seat, chips, "eliminated" if eliminated else "walked_away")]
