"""One of each pattern that a pass rewrites, with the cases that it must hand back to Python."""

import copy
import pickle
from collections.abc import Callable, Iterator
from typing import Any, Final

from msgspec.structs import replace
from sample_structs import Base, Checked, Listed, Move, Other, Raise

_SIZES: Final = {"small": 1, "big": 2}
_CHANGING: Final = {"count": 0}


class Counter:
    def __init__(self, first: int) -> None:
        self.chips = [first] * 11
        self.seen = 0

    def apply(self, event: Base) -> None:
        match event:
            case Raise():
                self.chips[event.seat] += event.to
            case Move() | Checked():
                self.chips[event.seat] -= event.seat

    def count(self, event: Base) -> None:
        match event:
            case Raise():
                self.seen += 100
            case _:
                self.seen += 1


def fold(events: list[Base]) -> object:
    counter = Counter(0)
    for event in events:
        counter.apply(event)
        counter.count(event)
    return counter.chips, counter.seen


def copies() -> object:
    counter = Counter(2**70)
    return copy.copy(counter).chips, pickle.loads(pickle.dumps(counter)).chips


def is_a_move(value: object) -> object:
    return isinstance(value, Move), isinstance(value, Raise | Other), isinstance(value, (Checked, int))


def seat_of(value: Any) -> object:
    return value.seat


def build(seat: int) -> object:
    return Move(seat), Raise(seat, 5), Raise(seat, 5, True), Raise(seat, 5, inferred=True), Listed(), Checked(seat)


def forget(first: int) -> object:
    log: list[Base] = [Raise(seat, 1000 + seat) for seat in range(50)]
    kept = log[7]
    del log[first:]
    return kept, log, [seat_of(Raise(seat, 5, True)) for seat in range(50)], [Raise(seat, 6) for seat in range(50)]


def build_wrongly(few: bool) -> object:
    return Raise(1) if few else Move(1, True)  # type: ignore[call-arg, misc]


def build_by_name(way: int) -> object:
    match way:
        case 0:
            return Raise(to=5, seat=1), Raise(1, to=5, all_in=True), Listed(inferred=True), Checked(seat=12)
        case 1:
            return Raise(1, 5, seat=2)  # type: ignore[misc]
        case 2:
            return Raise(1, all_in=True)  # type: ignore[call-arg]
    return Move(1, to=5)  # type: ignore[call-arg]


def moved(value: Any) -> object:
    return replace(value, seat=13), replace(value, inferred=True, seat=2), value


def built_late() -> Iterator[object]:
    """Its class is looked up before it pauses, and called after."""
    for _ in range(3):
        yield Move((yield None) or 0)


def compare(first: Any, second: Any, seat: int | None) -> object:
    return first == second, first != second, seat == 1


def same_text(first: str, second: str) -> object:
    return first == second


def distinct(items: Any) -> object:
    return len(set(items))


def reshaped(items: list[Any], more: Any, place: int) -> object:
    longer = items.copy()
    longer += more
    longer[place] = longer[-1]
    whole = tuple(items)
    return (
        longer,
        longer[place],
        items[place:],
        [*items, *more],
        items + items,
        list(more),
        whole[place:],
        whole + whole,
    )


def in_order(items: Any) -> object:
    return sorted(items)


def paired_strictly(first: Any, second: Any) -> object:
    return list(zip(first, second, strict=True))


def nested(depth: int) -> object:
    value: object = None
    for _ in range(depth):
        value = [(value, depth)]
    return depth


def in_a_circle(member: Any) -> object:
    """Only the collector can free it, and only if it knows the tuple."""
    members = [member, 1]
    member.circle = tuple(members)
    return len(member.circle)


def amounts(first: int) -> object:
    kept = [first + step for step in range(20)]
    for _ in range(3):
        later = [each * 3 for each in kept]
    return kept, later


def place_of(items: tuple[Any, ...], number: int) -> int:
    return items.index(number)


def search(items: Any, number: int, text: str) -> object:
    return number in items, text in items, items.index(number)


def add(first: Any, second: Any) -> object:
    first += second
    return first


def total(chips: tuple[int, ...]) -> object:
    return sum(each for each in chips)


def cut(seats: tuple[int, ...], place: int) -> object:
    return seats[:place] + seats[place + 1 :], seats[place:] + seats[:place]


def repeat(items: list[int], times: int) -> object:
    return items * times


def kept_lists() -> object:
    counter = Counter(1)
    earlier = counter.chips
    counter.chips = [2] * 11
    counter.chips = counter.chips
    return earlier, counter.chips, [3] * 11, [[each] for each in range(40)]


def pairs(first: tuple[int, ...], second: list[str]) -> object:
    return [(number, text) for number, text in zip(first, second, strict=False)]


def moves(facing: bool) -> tuple[str, ...]:
    return ("fold", "call") if facing else ("fold", "check")


def size(name: str) -> object:
    _CHANGING["count"] = _CHANGING["count"] + 1
    return name == "big", name in _SIZES, _SIZES[name], _CHANGING["count"]


def chips_at(counter: Counter, seat: int) -> object:
    return counter.chips[seat]


def ask(rule: Callable[[Counter, int], object] | None, seat: int) -> object:
    return (rule or chips_at)(Counter(7), seat)
