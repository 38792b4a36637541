"""A player's rough sense of how good a hand is. Whole numbers only, so that every machine agrees."""

from collections.abc import Sequence
from itertools import combinations
from typing import Final

from tallador.events.cards import DECK, RANKS
from tallador.rules.ranking import rank

_VALUE: Final = {card: RANKS.index(card[0]) + 2 for card in DECK}
_STRAIGHT_OR_BETTER: Final = 1609


def _starting_score(first: str, second: str) -> int:
    high, low = max(_VALUE[first], _VALUE[second]), min(_VALUE[first], _VALUE[second])
    if high == low:
        return 44 + 3 * high + max(0, high - 7) * 2
    connected = max(0, 4 - (high - low)) * 2
    return 2 * high + 2 * low + (9 if first[1] == second[1] else 0) + connected + {14: 9, 13: 3}.get(high, 0)


def _percentiles() -> dict[tuple[str, str], int]:
    scores = {pair: _starting_score(*pair) for pair in combinations(DECK, 2)}
    best_first = sorted(scores.values(), reverse=True)
    place = {score: index + 1 for index, score in enumerate(best_first)}
    table = {pair: 100 * place[score] // len(best_first) for pair, score in scores.items()}
    return table | {(second, first): top for (first, second), top in table.items()}


_TOP_PERCENT: Final = _percentiles()


def top_percent(cards: tuple[str, str]) -> int:
    """The share of starting hands that are at least this good: 0 for aces, 100 for the worst."""
    return _TOP_PERCENT[cards]


def holding(cards: tuple[str, str], board: Sequence[str]) -> int:
    """From 0 to 100, for what the hole cards add to the board."""
    strength = rank([*cards, *board])
    if strength is not None and strength <= _STRAIGHT_OR_BETTER:
        return 45 if strength == rank(board) else 93
    made = _pairs(_VALUE[cards[0]], _VALUE[cards[1]], [_VALUE[card] for card in board])
    return max(made, 46) if len(board) < 5 and _drawing(cards, board) else made


def _pairs(first: int, second: int, board: list[int]) -> int:
    top = max(board)
    if first == second:
        return 90 if first in board else 74 if first > top else 38
    hits = board.count(first) + board.count(second)
    if hits >= 2:
        return 82
    if hits == 0:
        return 22 if max(first, second) == 14 else 8
    paired, kicker = (first, second) if first in board else (second, first)
    return 56 + kicker if paired == top else 32 + paired


def _drawing(cards: tuple[str, str], board: Sequence[str]) -> bool:
    """Four to a flush, or four in a row, with a hole card among them."""
    seen = [*cards, *board]
    suits = [card[1] for card in seen]
    if suits.count(cards[0][1]) == 4 or suits.count(cards[1][1]) == 4:
        return True
    held = 0
    for card in seen:
        held |= 1 << _VALUE[card]
    starts = held & held >> 1 & held >> 2 & held >> 3
    in_a_row = starts | starts << 1 | starts << 2 | starts << 3
    return bool(in_a_row & (1 << _VALUE[cards[0]] | 1 << _VALUE[cards[1]]))
