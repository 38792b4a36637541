"""Which pot each payment came from. A record says only what each player took in all, so it has to be worked out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice, product
from typing import Final

_MOST_WAYS: Final = 4096

BySeat = Mapping[int, int]


def paid_from_each_pot(due: Sequence[BySeat], paid: BySeat) -> list[Counter[int]]:
    """`due` is what each pot owes each seat, and `paid` what each seat took from them all."""
    return _whole_pots(due, paid) or _what_is_due_first(due, paid)


def _whole_pots(due: Sequence[BySeat], paid: BySeat) -> list[Counter[int]] | None:
    """The usual slip is a whole pot pushed to the wrong player. The telling with the fewest of those is taken."""
    ways = [[Counter(pot), *(Counter({seat: sum(pot.values())}) for seat in paid)] for pot in due]
    fitting = [way for way in islice(product(*ways), _MOST_WAYS) if sum(way, Counter()) == Counter(paid)]
    if not fitting:
        return None
    return list(min(fitting, key=lambda way: sum(got != Counter(pot) for got, pot in zip(way, due, strict=True))))


def _what_is_due_first(due: Sequence[BySeat], paid: BySeat) -> list[Counter[int]]:
    """What a seat took beyond its due came from the pots that were left short."""
    left = Counter(paid)
    pots: list[Counter[int]] = []
    for pot in due:
        pots.append(left & Counter(pot))
        left -= pots[-1]
    for pot, got in zip(due, pots, strict=True):
        for seat in left:
            chips = min(left[seat], sum(pot.values()) - got.total())
            got[seat] += chips
            left[seat] -= chips
    pots[0].update(left)  # More was paid than the pots held.
    return [+got for got in pots]
