"""What each pot must have been raked, where a record gives only what each seat was paid."""

from collections.abc import Iterator, Mapping
from itertools import groupby, islice, product
from typing import Final

from tallador.rules.pot.rake import spread

_MOST_TRIES: Final = 1024  # Enough for a tie of two in nine pots, of three in six, or of four in five.


class ImpliedRake:
    """`winners` are each pot's, in the order in which they get odd chips. `room` is the most that each may give."""

    def __init__(self, amounts: list[int], winners: list[list[int]], room: list[int], all_to_first: bool) -> None:
        self._amounts = amounts
        self._winners = winners
        self._room = room
        self._all_to_first = all_to_first

    def ways(self, rake: int, paid: Mapping[int, int]) -> Iterator[list[int]]:
        """Once it is said how many odd chips each pot left, the pay fixes the rest. So each such count is tried."""
        for odd in islice(product(*[range(len(seats)) for seats in self._winners]), _MOST_TRIES):
            rakes = self._leaving(odd, self._without(odd, paid))
            if rakes is not None and sum(rakes) == rake:
                yield rakes

    def _without(self, odd: tuple[int, ...], paid: Mapping[int, int]) -> dict[int, int]:
        left = {seat: paid.get(seat, 0) for seats in self._winners for seat in seats}
        for seats, chips in zip(self._winners, odd, strict=True):
            for place in range(chips):
                left[seats[0 if self._all_to_first else place]] -= 1
        return left

    def _leaving(self, odd: tuple[int, ...], left: dict[int, int]) -> list[int] | None:
        """From the main pot up: a winner who wins no later pot shows by its pay what these ones were worth."""
        rakes: list[int] = []
        for seats, same_winners in groupby(self._winners):
            heads, end = len(seats), len(rakes) + len(list(same_winners))
            pots = range(len(rakes), end)
            evenly = [self._amounts[pot] - odd[pot] for pot in pots]
            least = [chips % heads for chips in evenly]
            # In a chip from each winner, which leaves the odd chips as they are.
            more = [(self._room[pot] - rake) // heads for pot, rake in zip(pots, least, strict=True)]
            unraked = sum(chips // heads for chips in evenly)
            last = [seat for seat in seats if not any(seat in later for later in self._winners[end:])]
            each = left[last[0]] // seats.count(last[0]) if last else unraked
            if min(more) < 0 or each > unraked:
                return None
            rakes += [rake + heads * cut for rake, cut in zip(least, spread(unraked - each, more), strict=True)]
            for seat in seats:
                left[seat] -= each
        return rakes
