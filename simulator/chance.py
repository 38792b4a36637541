"""Seeded draws. Of `Random`, only `random()` is used: it alone is promised to stay the same in every Python."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from math import perm
from random import Random
from typing import Final, TypeVar

from tallador.events.cards import DECK
from tallador.events.limits import MAX_SEATS

Draw = Callable[[], float]
_T = TypeVar("_T")

BOARD_FROM: Final = 2 * MAX_SEATS  # The deck's first cards belong to seats 1 to 10, whoever sits there.
CARDS_USED: Final = BOARD_FROM + 8
_MODULUS: Final = 1_073_741_789  # Small enough for products to fit a machine word.
_MULTIPLIER: Final = 771_645_345
_NEW_DECK: Final = list(DECK)
_WAYS_TO_PICK_FOUR: Final = [float(perm(52 - place, 4)) for place in range(CARDS_USED)]


def stream(seed: int, index: int, purpose: str) -> Draw:
    """Each purpose has its own stream, so that other terms leave the cards and the people as they were."""
    return Random(f"{seed}/{index}/{purpose}").random


class Whims:
    """One person's draws, from a Lehmer generator: seeding `Random` for each would cost more than their play."""

    def __init__(self, seed: int, index: int, purpose: str) -> None:
        key = int.from_bytes(sha256(f"{seed}/{index}/{purpose}".encode()).digest()[:16])
        self.hand = 0
        self._state = 1 + key % (_MODULUS - 1)
        self._offset = key // 2**32 % _MODULUS
        self._stride = 1 + key // 2**64 % (_MODULUS - 1)

    def start_hand(self, hand: int) -> None:
        """The draws start afresh, so that one more decision under other terms shifts no later hand."""
        point = (self._offset + hand * self._stride) % _MODULUS
        mixed = point * point % _MODULUS * point % _MODULUS  # Cubed, or each hand would be a step from the last.
        self.hand = hand
        self._state = 1 + (mixed ^ mixed >> 15) * _MULTIPLIER % (_MODULUS - 1)

    def draw(self) -> float:
        self._state = self._state * _MULTIPLIER % _MODULUS
        return float(self._state) / _MODULUS


def one_of(choices: Sequence[_T], draw: float) -> _T:
    return choices[int(draw * len(choices))]


def weighted(weights: dict[str, float], draw: float) -> str:
    names = sorted(name for name, weight in weights.items() if weight > 0)
    total = 0.0
    for name in names:  # Not `sum`, whose rounding changed in Python 3.12.
        total += weights[name]
    left = draw * total
    for name in names:
        left -= weights[name]
        if left < 0:
            return name
    return names[-1]


def shuffled(draw: Draw) -> list[str]:
    """Fisher-Yates, as far down as a hand can reach. One draw of 53 bits picks four cards, to one part in a billion."""
    deck = _NEW_DECK.copy()
    for first in range(0, CARDS_USED, 4):
        picks = int(draw() * _WAYS_TO_PICK_FOUR[first])
        for place in range(first, first + 4):
            other = place + picks % (52 - place)
            picks //= 52 - place
            deck[place], deck[other] = deck[other], deck[place]
    return deck
