"""A player's rough sense of how good a hand is. Whole numbers only, so that every machine agrees."""

from itertools import combinations
from typing import Final

from tallador.events.cards import DECK, RANKS, SUITS
from tallador.rules.hand.ranking import rank

# A card's value, from 2 to 14, and a 1 in its suit's hexadecimal digit.
_FACE: Final = {card: (RANKS.index(card[0]) + 2, 1 << 4 * SUITS.index(card[1])) for card in DECK}
_FOUR_OF_A_SUIT: Final = 0x4444
_STRAIGHT_OR_BETTER: Final = 1609


def _starting_score(first: str, second: str) -> int:
    low, high = sorted((_FACE[first][0], _FACE[second][0]))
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
    seen = [*cards, *board]
    values: list[int] = []
    held = suits = repeats = 0  # A bit for each value, a digit that counts each suit, and how many cards pair up.
    for card in seen:
        value, suit = _FACE[card]
        values.append(value)
        if held >> value & 1:
            repeats += 1
        held |= 1 << value
        suits += suit
    starts = held & held >> 1 & held >> 2 & held >> 3  # Of four in a row.
    if not starts and not suits & _FOUR_OF_A_SUIT and repeats < 3:  # Most hands, and they need no ranking.
        return _pairs(values)
    strength = rank(seen)
    if strength is not None and strength <= _STRAIGHT_OR_BETTER:
        return 45 if strength == rank(board) else 93
    drawing = len(board) < 5 and (_draws(cards[0], starts, suits) or _draws(cards[1], starts, suits))
    return max(_pairs(values), 46) if drawing else _pairs(values)


def _pairs(values: list[int]) -> int:
    first, second = values[0], values[1]
    top = hits = paired = 0
    for value in values[2:]:
        if value > top:
            top = value
        if value == first or value == second:  # noqa: SIM109 - quicker
            hits, paired = hits + 1, value
    if first == second:
        return 90 if hits else 74 if first > top else 38
    if hits >= 2:
        return 82
    if hits == 0:
        return 22 if max(first, second) == 14 else 8
    kicker = second if paired == first else first
    return 56 + kicker if paired == top else 32 + paired


def _draws(card: str, starts: int, suits: int) -> bool:
    """Whether this hole card is one of four to a flush, or of four in a row."""
    value, suit = _FACE[card]
    in_a_row = starts | starts << 1 | starts << 2 | starts << 3
    return suits // suit % 16 == 4 or in_a_row >> value & 1 == 1
