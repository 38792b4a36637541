"""Real chips: an amount is shared or raked in whole ones."""

from math import gcd
from typing import Final

from tallador.events.limits import MAX_CHIPS
from tallador.events.opening.terms import Terms

_DENOMINATIONS: Final = sorted(
    {face * 10**zeros for face in (1, 2, 5, 25) for zeros in range(len(str(MAX_CHIPS)))} - {1}, reverse=True
)


def rounded_down(amount: int, chip: int) -> int:
    return amount - amount % chip


def split(amount: int, ways: int, chip: int, all_to_first: bool) -> list[int]:
    """Even shares in whole chips. The odd ones go one each from the first share on, or else all to the first."""
    each = rounded_down(amount // ways, chip)
    odd = amount - each * ways
    shares = []
    for _ in range(ways):
        extra = odd if all_to_first else min(chip, odd)
        shares.append(each + extra)
        odd -= extra
    return shares


def ordinary_chips(terms: Terms) -> list[int]:
    """Where the terms name no chip, those that the table could have played with: they divide both blinds."""
    if terms.chip > 1 or terms.from_a_site:
        return []
    blinds = gcd(terms.small_blind, terms.big_blind)
    return [chip for chip in _DENOMINATIONS if chip <= blinds and blinds % chip == 0]
