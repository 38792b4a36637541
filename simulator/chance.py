"""Seeded draws. Of `Random`, only `random()` is used: it alone is promised to stay the same in every Python."""

from collections.abc import Callable, Sequence
from math import perm
from random import Random
from typing import Final, TypeVar

from tallador.events.cards import DECK, Street
from tallador.events.limits import MAX_SEATS
from tallador.rules.hand.dealing import cards_on

Draw = Callable[[], float]
_T = TypeVar("_T")

_BOARD_FROM: Final = 2 * MAX_SEATS
_BURN_AT: Final = {"flop": _BOARD_FROM, "turn": _BOARD_FROM + 4, "river": _BOARD_FROM + 6}
CARDS_USED: Final = _BOARD_FROM + 8
_MODULUS: Final = 1_073_741_789  # Small enough for products to fit a machine word.
_MULTIPLIER: Final = 771_645_345
_WAYS_TO_PICK_FOUR: Final = [float(perm(52 - place, 4)) for place in range(CARDS_USED)]


def stream(seed: int, index: int, purpose: str) -> Draw:
    """Each purpose has its own stream, so that other terms leave the cards and the people as they were."""
    return Random(f"{seed}/{index}/{purpose}").random


class PersonalDraws:
    """One person's draws, from a Lehmer generator: seeding `Random` for each would cost more than their play."""

    def __init__(self, key: int) -> None:
        self._key = self._state = key

    def start_hand(self, luck: int) -> None:
        """The draws start afresh, so that one more decision under other terms shifts no later hand."""
        self._state = self._key * luck % _MODULUS

    def draw(self) -> float:
        self._state = state = self._state * _MULTIPLIER % _MODULUS
        return float(state) / _MODULUS


def key_from(draw: float) -> int:
    """For a person's `PersonalDraws`, or the luck of one hand."""
    return 1 + int(draw * (_MODULUS - 1))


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
    deck = list(DECK)
    for first in range(0, CARDS_USED, 4):
        picks = int(draw() * _WAYS_TO_PICK_FOUR[first])
        for place in range(first, first + 4):
            other = place + picks % (52 - place)
            picks //= 52 - place
            deck[place], deck[other] = deck[other], deck[place]
    return deck


class SeatedDeck:
    """Its first cards belong to seats 1 to 10, whoever sits there, so that other terms leave each seat its cards."""

    def __init__(self, draw: Draw) -> None:
        self._cards = shuffled(draw)

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        players = len(seats) // 2
        return tuple(self._cards[2 * (seat - 1) + place // players] for place, seat in enumerate(seats))

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        burn = _BURN_AT[street]
        return tuple(self._cards[burn : burn + 1 + cards_on(street)])
