"""Seats go round clockwise, so "left of" means the next higher number, and then the lowest."""

from typing import Final

from tallador.events.limits import MAX_SEATS

SLOTS: Final = MAX_SEATS + 1  # Lists are indexed by seat number; slot 0 is unused.
NO_CHIPS: Final = [0] * SLOTS  # To copy, which is quicker than making one.

# A set of seats is one number, with bit n for seat n.
ONLY: Final = [1 << seat for seat in range(SLOTS)]
ALL_BUT: Final = [(1 << SLOTS) - 1 - bit for bit in ONLY]

_LOWEST: Final = bytes([max(0, (bits & -bits).bit_length() - 1) for bits in range(1 << SLOTS)])
_ORDERS: Final[list[list[int] | None]] = [None] * (SLOTS << SLOTS)


def _firsts(after: int) -> bytes:
    """The sets come in runs that share their seats past `after`. Only the first run has none, and goes round."""
    run = 2 << after
    return _LOWEST[:run] + b"".join([_LOWEST[bits : bits + 1] * run for bits in range(run, 1 << SLOTS, run)])


# `FIRST_LEFT_OF[seat][bits]` is the first of that set left of that seat, or 0 if the set is empty.
FIRST_LEFT_OF: Final = [_firsts(after) for after in range(SLOTS)]


def clockwise(seats: list[int], after: int) -> list[int]:
    """`seats`, given lowest first, starting left of `after`. That seat itself comes last."""
    passed = 0
    for seat in seats:
        if seat > after:
            break
        passed += 1
    return seats[passed:] + seats[:passed] if passed else seats.copy()


def bits_of(seats: tuple[int, ...]) -> int:
    bits = 0
    for seat in seats:
        bits |= ONLY[seat]
    return bits


def seats_in(bits: int, after: int = 0) -> list[int]:
    """A set as a list, starting left of `after`. Each list is made once and shared, so never change one."""
    key = after << SLOTS | bits
    order = _ORDERS[key]
    if order is None:
        order = _ORDERS[key] = clockwise([seat for seat in range(SLOTS) if bits >> seat & 1], after)
    return order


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
