"""Ranks cards given by their numbers: with phevaluator where it is installed, and else in Python, to the same ranks.

A set of card values is a number with a bit for each, from the two up to the ace. So of two sets of one size, the
greater number holds the better cards.
"""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from typing import Final

_VALUES: Final = 13
_ACE: Final = 1 << (_VALUES - 1)

_HIGH_CARD: Final = 0
_PAIR: Final = 1
_TWO_PAIR: Final = 2
_THREE: Final = 3
_STRAIGHT: Final = 4
_FLUSH: Final = 5
_FULL_HOUSE: Final = 6
_FOUR: Final = 7
_STRAIGHT_FLUSH: Final = 8


def evaluators() -> dict[int, Callable[..., int]]:
    """By the number of cards. phevaluator is faster, but has no wheel for the newest Python."""
    try:
        from phevaluator._pheval import evaluate_5cards, evaluate_6cards, evaluate_7cards
    except ImportError:
        return {5: evaluate, 6: evaluate, 7: evaluate}
    return {5: evaluate_5cards, 6: evaluate_6cards, 7: evaluate_7cards}


def evaluate(*numbers: int) -> int:
    suits = [0, 0, 0, 0]
    for number in numbers:
        suits[number % 4] |= 1 << number // 4
    return _ranks()[_best(*suits)]


def _best(a: int, b: int, c: int, d: int) -> int:
    """The score of the best five cards, from the values held in each suit."""
    for suit in (a, b, c, d):  # Beside a flush, seven cards leave no room for a full house or four of a kind.
        if suit.bit_count() >= 5:
            top = _straight_to(suit)
            return _score(_STRAIGHT_FLUSH, top, 0) if top else _score(_FLUSH, _highest(suit, 5), 0)
    once = a | b | c | d
    twice = a & b | c & d | (a | b) & (c | d)
    thrice = a & b & (c | d) | c & d & (a | b)
    four = a & b & c & d
    if four:
        return _score(_FOUR, four, _highest(once ^ four, 1))
    if thrice and twice.bit_count() > 1:
        three = _highest(thrice, 1)
        return _score(_FULL_HOUSE, three, _highest(twice ^ three, 1))
    top = _straight_to(once)
    if top:
        return _score(_STRAIGHT, top, 0)
    if thrice:
        return _score(_THREE, thrice, _highest(once ^ thrice, 2))
    if twice.bit_count() > 1:
        pairs = _highest(twice, 2)
        return _score(_TWO_PAIR, pairs, _highest(once ^ pairs, 1))
    if twice:
        return _score(_PAIR, twice, _highest(once ^ twice, 3))
    return _score(_HIGH_CARD, _highest(once, 5), 0)


def _score(kind: int, values: int, kickers: int) -> int:
    return (kind << _VALUES | values) << _VALUES | kickers


def _highest(values: int, count: int) -> int:
    while values.bit_count() > count:
        values &= values - 1  # Drops the lowest.
    return values


def _straight_to(values: int) -> int:
    """From 1 for a straight to the five, up to 10 for one to the ace. 0 if there is none."""
    run = values << 1 | values // _ACE  # The ace also lies below the two.
    return (run & run >> 1 & run >> 2 & run >> 3 & run >> 4).bit_length()


@cache
def _ranks() -> dict[int, int]:
    """Every score that five cards can make, with its place."""
    sets = [[sum(each) for each in combinations([1 << value for value in range(_VALUES)], size)] for size in range(6)]
    scores = [_score(kind, top, 0) for kind in (_STRAIGHT, _STRAIGHT_FLUSH) for top in range(1, 11)]
    scores += [_score(kind, five, 0) for five in sets[5] if not _straight_to(five) for kind in (_HIGH_CARD, _FLUSH)]
    for kind, size, rest in ((_PAIR, 1, 3), (_TWO_PAIR, 2, 1), (_THREE, 1, 2), (_FULL_HOUSE, 1, 1), (_FOUR, 1, 1)):
        scores += [
            _score(kind, values, kickers) for values in sets[size] for kickers in sets[rest] if not values & kickers
        ]
    return {score: place for place, score in enumerate(sorted(scores, reverse=True), 1)}
