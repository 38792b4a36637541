"""How often honest play gives a count so high: for one pair, and then for any of the pairs that were tested."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from math import exp, lgamma, log, log1p, sqrt
from typing import Final, NamedTuple

# Honest pairs differ in ways that no count shows: seats, styles that clash, a grudge. This is the standard deviation
# allowed for that in the logarithm of a pair's odds. One pair in twenty may be 1.4 times as likely as expected.
_AFFINITY: Final = 0.2

_NORMAL: Final = [(step / 4, exp(-((step / 4) ** 2) / 2)) for step in range(-16, 33)]
_NORMAL_TOTAL: Final = sum(weight for _, weight in _NORMAL)
_NEARLY_SURE: Final = 0.999


class Count(NamedTuple):
    """Something that happened `hits` times in `trials`, where honest play would do it `expected` times."""

    trials: int
    hits: int
    expected: float
    doubt: float  # The variance of the logarithm of the expected odds, which are only estimated.

    @property
    def share(self) -> float:
        return min(_NEARLY_SURE, self.expected / self.trials)

    def chance(self) -> float:
        """Of this many hits or more. Trials of unequal chances are taken at their mean, which can only raise it."""
        odds, spread = self.share / (1 - self.share), sqrt(self.doubt + _AFFINITY**2)
        tails = (weight * _tail(self.trials, self.hits, odds * exp(min(z * spread, 20))) for z, weight in _NORMAL)
        return sum(tails) / _NORMAL_TOTAL


class Tested(NamedTuple):
    pair: tuple[str, str]
    found: Count


def _tail(trials: int, hits: int, odds: float) -> float:
    """The binomial chance of `hits` or more, summed outward from `hits` on the side where the terms shrink."""
    if hits <= 0:
        return 1.0
    if hits < trials * odds / (1 + odds):
        return 1 - _tail(trials, trials - hits + 1, 1 / odds)
    ways = lgamma(trials + 1) - lgamma(hits + 1) - lgamma(trials - hits + 1)
    total = term = exp(ways + hits * log(odds) - trials * log1p(odds))
    for more in range(hits, trials):
        term *= odds * (trials - more) / (more + 1)
        total += term
        if term <= total * 1e-9:
            break
    return total


def among_many(counts: Iterable[Tested], times_expected: float, most: float) -> Iterator[tuple[Tested, float]]:
    """The counts that stand out, each with at most how often honest play would show one as odd in any pair at all.

    It is Bonferroni's bound with Tarone's refinement: a pair who hardly met could never have looked so odd, and is
    not counted. Those whose figure is above `most` are left out.
    """
    least_possible, high = [], []
    for tested in counts:
        count = tested.found
        if (least := count.share**count.trials) <= most:
            least_possible.append(least)
            if count.hits >= max(2, times_expected * count.expected):
                high.append(tested)
    least_possible.sort()

    def for_any(chance: float) -> float:
        return chance * max(1, bisect_right(least_possible, chance * (1 + 1e-9)))

    for tested in high:
        count = tested.found
        without_doubt = _tail(count.trials, count.hits, count.share / (1 - count.share))  # Smaller, and quicker.
        if for_any(without_doubt) <= most and (chance := for_any(count.chance())) <= most:
            yield tested, chance
