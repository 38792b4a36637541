"""Seats go round clockwise, so "left of" means the next higher number, and then the lowest."""

from typing import Final

from tallador.events.limits import MAX_SEATS

SLOTS: Final = MAX_SEATS + 1  # Lists are indexed by seat number; slot 0 is unused.


def clockwise(seats: list[int], after: int) -> list[int]:
    """`seats`, given lowest first, starting left of `after`. That seat itself comes last."""
    passed = 0
    for seat in seats:
        if seat > after:
            break
        passed += 1
    return seats[passed:] + seats[:passed] if passed else seats.copy()


def drop(seats: list[int], seat: int) -> None:
    try:  # noqa: SIM105 - `suppress` costs more than the removal
        seats.remove(seat)
    except ValueError:
        pass


def left_of(seats: list[int], after: int) -> int:
    for seat in seats:
        if seat > after:
            return seat
    return seats[0]


def right_of(seats: list[int], before: int) -> int:
    return clockwise(seats, before - 1)[-1]


def steps(start: int, end: int) -> int:
    """How far clockwise `end` is from `start`."""
    return (end - start) % MAX_SEATS
