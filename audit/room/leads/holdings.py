"""How good a hand is, as its holder could tell.

The simulated players have a scale of their own. Judging them by it would flatter every measurement.
"""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations
from typing import Final

from tallador.audit.room.leads.played_hands import Hole
from tallador.events.cards import DECK, RANKS, UNKNOWN
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.rules.hand.ranking import rank_of

_VALUE: Final = {card: RANKS.index(card[0]) + 2 for card in DECK}
_TEN: Final = 10
_QUEEN: Final = 12
_ACE: Final = 14
_STRAIGHT_OR_BETTER: Final = 1609


class Holding(IntEnum):
    NOTHING = 0  # No pair and no good draw.
    SOMETHING = 1
    STRONG = 2  # Top pair or better.


@lru_cache(maxsize=64)  # Each test asks about the same few cards of a hand.
def holding(hole: Hole | None, board: tuple[str, ...]) -> Holding | None:
    """None if a card is unknown, or was recorded twice."""
    if hole is None:
        return None
    if not board:
        return _before_the_flop(hole)
    strength = rank_of(hole, board)
    if strength is None:
        return None
    if strength <= _STRAIGHT_OR_BETTER:
        return Holding.SOMETHING if strength == rank_of((board[0], board[1]), board[2:]) else Holding.STRONG
    low, high = sorted((_VALUE[hole[0]], _VALUE[hole[1]]))
    values = [_VALUE[card] for card in board]
    hits = values.count(low) + values.count(high)
    if hits >= 2 or max(values) in (low, high) or low == high > max(values):
        return Holding.STRONG
    if hits or low == high or (len(board) < FULL_BOARD and _is_drawing(hole, board)):
        return Holding.SOMETHING
    return Holding.NOTHING


@cache
def _before_the_flop(hole: Hole) -> Holding:
    low, high = sorted(_VALUE[card] for card in hole)
    if low == high >= _TEN or (high == _ACE and low >= _QUEEN):
        return Holding.STRONG
    suited_and_close = hole[0][1] == hole[1][1] and high - low <= 2
    return Holding.SOMETHING if low == high or high == _ACE or low >= _TEN or suited_and_close else Holding.NOTHING


def _is_drawing(hole: Hole, board: tuple[str, ...]) -> bool:
    """Four to a flush, or four in a row, with a hole card among them."""
    cards = hole + board
    suits, values = "".join(cards), {_VALUE[card] for card in cards}
    for card in hole:
        low = high = _VALUE[card]
        while low - 1 in values:
            low -= 1
        while high + 1 in values:
            high += 1
        if high - low >= 3 or suits.count(card[1]) == 4:
            return True
    return False


def share_beaten(hole: Hole, board: tuple[str, ...]) -> float:
    """Of all the hands that an opponent could hold on this board, as it stands. A tie counts as half."""
    assert UNKNOWN not in board
    own = rank_of(hole, board) or 0
    unseen = [card for card in DECK if card not in hole and card not in board]
    ranks = [rank_of(other, board) or 0 for other in combinations(unseen, 2)]
    return (sum(other > own for other in ranks) + ranks.count(own) / 2) / len(ranks)


def is_behind(hole: Hole, other: Hole | None, board: tuple[str, ...]) -> bool:
    """Whether the other hand is known to be better on this board."""
    if other is None or not board:
        return False
    own, theirs = rank_of(hole, board), rank_of(other, board)
    return own is not None and theirs is not None and own > theirs
