"""Seats go round clockwise, so "left of" means the next higher number, and then the lowest."""

from collections.abc import Iterable
from typing import Final

from tallador.events.limits import MAX_SEATS

SLOTS: Final = MAX_SEATS + 1  # Lists are indexed by seat number; slot 0 is unused.


def in_order(seats: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(seats)))


def clockwise(seats: tuple[int, ...], after: int) -> tuple[int, ...]:
    """`seats`, given lowest first, starting left of `after`. That seat itself comes last."""
    for place, seat in enumerate(seats):
        if seat > after:
            return seats[place:] + seats[:place]
    return seats


def without(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    if seat not in seats:
        return seats
    place = seats.index(seat)
    return seats[:place] + seats[place + 1 :]


def including(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    """With this seat at the end, unless it is there already."""
    return seats if seat in seats else (*seats, seat)


def left_of(seats: tuple[int, ...], after: int) -> int:
    return clockwise(seats, after)[0]


def right_of(seats: tuple[int, ...], before: int) -> int:
    return clockwise(seats, before - 1)[-1]


def distance(start: int, end: int) -> int:
    """How far clockwise `end` is from `start`."""
    return (end - start) % MAX_SEATS
