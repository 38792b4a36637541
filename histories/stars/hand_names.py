"""A shown hand as PokerStars names it. Other programs take a show without its name for no show at all."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from typing import Final

from tallador.events.cards import UNKNOWN
from tallador.rules.hand.ranking import kind_of, rank

_NAMES: Final = dict(
    zip(
        "23456789TJQKA",
        ["Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace"],
        strict=True,
    )
)
_ORDER: Final = list(_NAMES)
_WORDING: Final = {
    "a straight flush": "a straight flush, {low} to {high}",
    "four of a kind": "four of a kind, {first}",
    "a full house": "a full house, {first} full of {second}",
    "a flush": "a flush, {high} high",
    "a straight": "a straight, {low} to {high}",
    "three of a kind": "three of a kind, {first}",
    "two pair": "two pair, {first} and {second}",
    "a pair": "a pair of {first}",
    "high card": "high card {high}",
}


def name_of_hand(hole: Iterable[str], board: Iterable[str]) -> str:
    """By the best five of the cards that are known. With fewer, by the hole cards alone."""
    held = [card for card in hole if card != UNKNOWN]
    known = sorted({*held, *board} - {UNKNOWN})
    strength, best = min(((rank(five) or 0, five) for five in combinations(known, 5)), default=(0, tuple(held)))
    counts = Counter(card[0] for card in best)
    faces = sorted(counts, key=lambda face: (counts[face], _ORDER.index(face)), reverse=True)
    kind = kind_of(strength).en if strength else "a pair" if len(counts) < len(best) else "high card"
    if kind == "a straight flush" and strength == 1:
        return "a Royal Flush"
    if "straight" in kind and faces[:2] == ["A", "5"]:
        faces = [*faces[1:], "A"]
    names = [_NAMES[face] for face in faces]
    plurals = [f"{name}es" if name == "Six" else f"{name}s" for name in names]
    return _WORDING[kind].format(high=names[0], low=names[-1], first=plurals[0], second=plurals[:2][-1])
