"""Where the button and the blinds go, and who is dealt in."""

from tallador.projections.seat_order import distance, left_of, right_of, without
from tallador.projections.table import Table
from tallador.rules.commands import Lineup
from tallador.rules.messages import button as say
from tallador.rules.ruling import Message, Ruling


def next_lineup(table: Table) -> Lineup:
    """For a table with at least two players and a button."""
    last, present = table.button, table.seats.occupied
    if last.seat is None or last.big is None:
        return following(table, present, last.drawn or present[0])
    if table.terms.button == "moving":
        return following(table, present, left_of(present, last.seat))
    return _from_the_big_blind(table, last.seat, last.big)


def _lineup(table: Table, seats: tuple[int, ...], button: int, small: int | None, big: int) -> Lineup:
    return Lineup(seats, tuple(table.seats.stack(seat) for seat in seats), button, small, big)


def following(table: Table, seats: tuple[int, ...], button: int) -> Lineup:
    """The blinds follow the button. Heads-up, the button posts the small one."""
    small = button if len(seats) == 2 and button in seats else left_of(seats, button)
    return _lineup(table, seats, button, small, left_of(seats, small))


def _from_the_big_blind(table: Table, last_button: int, last_big: int) -> Lineup:
    seats = table.seats
    present = seats.occupied
    big = left_of(present, last_big)
    if len(present) == 2:
        return following(table, present, left_of(present, big))
    small = last_big if seats.stayed(last_big) else None
    button = _heir_to_the_button(table) or last_button
    dealt_in = present
    for seat in seats.newcomers:
        if distance(button, seat) < distance(button, big):
            dealt_in = without(dealt_in, seat)
    too_few = len(dealt_in) < max(3, table.rulebook.min_players)
    if too_few or distance(last_big, button) <= distance(last_big, big):
        return _lineup(table, present, right_of(present, small or big), small, big)
    return _lineup(table, dealt_in, button, small, big)


def _heir_to_the_button(table: Table) -> int | None:
    """The last small blind, if still there."""
    last_small = table.button.small
    return last_small if last_small is not None and table.seats.stayed(last_small) else None


def lineup_faults(table: Table, lineup: Lineup) -> list[Ruling]:
    """How a recorded hand differs from the one that should have followed the last."""
    if table.terms.from_a_site and _big_blind_again(table, lineup):
        return [say.BIG_BLIND_AGAIN.of(seat=lineup.big)]
    if table.terms.button == "as_recorded" and not _nothing_changed(table, lineup):
        return []
    due = next_lineup(table)
    newcomers = table.seats.newcomers
    faults = [say.NEWCOMER_WAITS.of(seat=seat) for seat in lineup.seats if seat not in due.seats]
    for seat in due.seats:
        if seat not in lineup.seats:
            faults.append((say.NEWCOMER_PLAYS if seat in newcomers else say.LEFT_OUT).of(seat=seat))
    if faults:
        return faults  # The button and the blinds then differ too, as an echo.
    if lineup.button != due.button:
        return [_button_rule(table, due).of(seat=lineup.button, due_seat=due.button)]
    return _blind_faults(table, lineup, due)


def _big_blind_again(table: Table, lineup: Lineup) -> bool:
    """With every stack carried over, so that no missing hand explains it."""
    if lineup.big != table.button.big or not _same_players(table, lineup):
        return False
    return lineup.stacks == tuple(table.seats.stack(seat) for seat in lineup.seats)


def _same_players(table: Table, lineup: Lineup) -> bool:
    seats = table.seats
    return not seats.newcomers and lineup.seats == seats.occupied == seats.last_dealt_in


def _nothing_changed(table: Table, lineup: Lineup) -> bool:
    """The same players as in a regular last hand. Every site then moves the button in the same way."""
    last = table.button
    if last.seat is None or last.seat not in lineup.seats or not _same_players(table, lineup):
        return False
    regular = following(table, lineup.seats, last.seat)
    return (regular.small, regular.big) == (last.small, last.big)


def lone_lineup_faults(table: Table, lineup: Lineup) -> list[Ruling]:
    """What can be said of a hand without knowing the one before."""
    if table.terms.button == "as_recorded":
        return []
    seats = lineup.seats
    if table.terms.button == "moving" and lineup.button not in seats:
        return [say.BUTTON_ON_EMPTY_SEAT.of(seat=lineup.button)]
    if table.terms.button == "dead" and lineup.small is None:
        return _blind_faults(table, lineup, _lineup(table, seats, lineup.button, None, left_of(seats, lineup.button)))
    return _blind_faults(table, lineup, following(table, seats, lineup.button))


def _button_rule(table: Table, due: Lineup) -> Message:
    last = table.button
    heir = _heir_to_the_button(table)
    if last.seat is None or due.button == heir:
        return say.BUTTON_MOVES_LEFT
    if table.terms.button == "moving":
        return say.BUTTON_TO_PLAYER_PRESENT
    if due.button != last.seat:
        return say.BUTTON_BEFORE_THE_BLINDS
    return say.BUTTON_DID_NOT_STAY[_why_it_stays(table)]


def _why_it_stays(table: Table) -> str:
    small = table.button.small
    if small is None:
        return "after-dead-small"
    return "eliminated" if table.seats.eliminated(small) else "walked-away"


def why_dead(table: Table, seat: int, small: int | None) -> list[Ruling]:
    """Before a hand that has its button and small blind there: why either is dead, if the last hand explains it."""
    if table.button.seat is None or table.terms.button == "moving" or len(table.seats.occupied) < 3:
        return []
    due, reasons = next_lineup(table), []
    if seat == due.button == table.button.seat and _heir_to_the_button(table) is None:
        reasons.append(say.BUTTON_STAYS[_why_it_stays(table)].of(due_seat=seat))
    if small is None and due.small is None:
        reasons.append(dead_small_blind(table, table.button.big, due.big, due.big))
    return reasons


def _blind_faults(table: Table, lineup: Lineup, due: Lineup) -> list[Ruling]:
    if (lineup.small, lineup.big) == (due.small, due.big):
        return []
    if due.small is None and lineup.small is not None:
        return [dead_small_blind(table, table.button.big, lineup.small, due.big)]
    posting = [seat for seat in (lineup.small, lineup.big) if seat is not None]
    due_seats = [seat for seat in (due.small, due.big) if seat is not None]
    return [say.WRONG_BLIND_SEATS.of(seat=posting[0], seats=posting, due_seats=due_seats)]


def dead_small_blind(table: Table, gone: int | None, seat: int, big: int) -> Ruling:
    eliminated = gone is not None and table.seats.eliminated(gone)
    return (say.DEAD_SMALL_ELIMINATED if eliminated else say.DEAD_SMALL_WALKED_AWAY).of(seat=seat, big_seat=big)
