"""Estimates with 95% intervals, taking each session as one observation. Sums stay whole numbers until the end."""

from collections.abc import Sequence
from fractions import Fraction
from math import sqrt
from operator import add, mul
from typing import Final, NamedTuple

_Z: Final = 1.959964
_T: Final = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)  # From 1 degree of freedom.
_UNSEEN: Final = 3.689  # The upper end of a Poisson count's interval, when none was counted.


class Estimate(NamedTuple):
    """A value is None where nothing was there to measure, and an interval where one session is all there is."""

    value: float | None
    low: float | None = None
    high: float | None = None

    def times(self, factor: float) -> "Estimate":
        return Estimate(*(None if each is None else float(f"{each * factor:.9g}") for each in self))

    def within(self, least: float, most: float) -> "Estimate":
        return Estimate(*(None if each is None else min(most, max(least, each)) for each in self))


def student_t(freedom: int) -> float:
    if freedom <= len(_T):
        return _T[freedom - 1]
    return _Z + (2.372272 + (2.822499 + 2.555850 / freedom) / freedom) / freedom  # Fisher's expansion.


class Sums:
    """Of some columns and of their products, a row for each session."""

    def __init__(self, width: int) -> None:
        self.rows = 0
        self.totals = [0] * width
        self.products = {(left, right): 0 for left in range(width) for right in range(left, width)}

    def add(self, columns: Sequence[Sequence[int]]) -> None:
        self.rows += len(columns[0])
        for place, column in enumerate(columns):
            self.totals[place] += sum(column)
        for left, right in self.products:
            self.products[left, right] += sum(map(mul, columns[left], columns[right]))

    @classmethod
    def of(cls, columns: Sequence[Sequence[int]]) -> "Sums":
        sums = cls(len(columns))
        sums.add(columns)
        return sums

    def merge(self, other: "Sums") -> None:
        self.rows += other.rows
        self.totals = list(map(add, self.totals, other.totals))
        for pair, product in other.products.items():
            self.products[pair] += product

    def ratio(self) -> Estimate:
        """The first column's total over the second's."""
        if not self.totals[1]:
            return Estimate(None)
        return self._around(Fraction(self.totals[0], self.totals[1]), self._slopes(0, Fraction(1)))

    def rate(self) -> Estimate:
        """A ratio of counts. What was never seen may still happen."""
        if self.rows > 1 and self.totals[1] and not self.totals[0]:
            return Estimate(0.0, 0.0, _UNSEEN / self.totals[1])
        return self.ratio()

    def share_of_sessions(self) -> Estimate:
        """Wilson's interval, which holds near 0 and 1 as well."""
        share, pull = self.totals[0] / self.rows, _Z * _Z / self.rows
        if self.rows < 2:
            return Estimate(share)
        reach = sqrt(pull * share * (1 - share) + pull * pull / 4)
        low, high = (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
        return Estimate(share, low if share > 0 else 0.0, high if share < 1 else 1.0)

    def difference(self, first_factor: Fraction, second_factor: Fraction) -> Estimate:
        """The ratio of the first two columns less that of the last two, paired row by row."""
        top, bottom, other_top, other_bottom = self.totals
        if not bottom or not other_bottom:
            return Estimate(None)
        value = first_factor * top / bottom - second_factor * other_top / other_bottom
        return self._around(value, self._slopes(0, first_factor) + self._slopes(2, -second_factor))

    def difference_of_shares(self) -> Estimate:
        """Of sessions, in the first column less the third. Bonett and Price's interval holds where few pairs differ."""
        both, pairs = self.products[0, 2], self.rows + 2
        value = (self.totals[0] - self.totals[2]) / self.rows
        if self.rows < 2:
            return Estimate(value)
        first, second = (self.totals[0] - both + 1) / pairs, (self.totals[2] - both + 1) / pairs
        gap = first - second
        reach = _Z * sqrt((first + second - gap * gap) / pairs)
        return Estimate(value, gap - reach, gap + reach).within(-1, 1)

    def _slopes(self, place: int, factor: Fraction) -> list[Fraction]:
        top, bottom = self.totals[place : place + 2]
        return [factor / bottom, -factor * top / (bottom * bottom)]

    def _around(self, value: Fraction, slopes: list[Fraction]) -> Estimate:
        """The delta method. A ratio's slopes weigh the rows to a sum of zero, so no mean is left to take off."""
        if self.rows < 2:
            return Estimate(float(value))
        squares = sum(
            slopes[left] * slopes[right] * product * (1 if left == right else 2)
            for (left, right), product in self.products.items()
        )
        reach = student_t(self.rows - 1) * sqrt(squares * self.rows / (self.rows - 1))
        return Estimate(float(value), float(value) - reach, float(value) + reach)
