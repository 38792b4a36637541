"""A player's rough sense of how good a hand is. Whole numbers only, so that every machine agrees."""

from itertools import combinations
from typing import Final

from tallador.events.cards import DECK, RANKS
from tallador.rules.hand.ranking import rank

_VALUE: Final = {card: RANKS.index(card[0]) + 2 for card in DECK}  # From 2 to 14.
_STRAIGHT_OR_BETTER: Final = 1609
_A_DRAW: Final = 46


def _starting_score(first: str, second: str) -> int:
    low, high = sorted((_VALUE[first], _VALUE[second]))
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


def holding(cards: tuple[str, str], board: tuple[str, ...]) -> int:
    """From 0 to 100, for what the hole cards add to the board."""
    seen = (*cards, *board)
    strength = rank(seen)
    if strength is not None and strength <= _STRAIGHT_OR_BETTER:
        return 45 if strength == rank(board) else 93
    pairs = _pairs(_VALUE[cards[0]], _VALUE[cards[1]], [_VALUE[card] for card in board])
    if pairs < _A_DRAW and len(board) < 5 and any(_draws(card, seen) for card in cards):
        return _A_DRAW
    return pairs


def _pairs(first: int, second: int, board: list[int]) -> int:
    hits = [value for value in board if value in (first, second)]
    if first == second:
        if hits:
            return 90
        return 74 if first > max(board) else 38
    if len(hits) >= 2:
        return 82
    if not hits:
        return 22 if max(first, second) == 14 else 8
    paired = hits[0]
    kicker = second if paired == first else first
    return 56 + kicker if paired == max(board) else 32 + paired


def _draws(card: str, seen: tuple[str, ...]) -> bool:
    """Whether this hole card is one of four to a flush, or of four in a row."""
    if sum(other[1] == card[1] for other in seen) == 4:
        return True
    values = [_VALUE[other] for other in seen]
    low = high = _VALUE[card]
    while low - 1 in values:
        low -= 1
    while high + 1 in values:
        high += 1
    return high - low >= 3
