"""The strength of a hand: the best five of its cards."""

from collections.abc import Sequence
from typing import Final

from phevaluator._pheval import evaluate_5cards, evaluate_6cards, evaluate_7cards

from tallador.events.cards import CARD_NUMBER
from tallador.text.words import Text

_IDS: Final = CARD_NUMBER  # As phevaluator numbers them.
_EVALUATORS: Final = {5: evaluate_5cards, 6: evaluate_6cards, 7: evaluate_7cards}

# Each kind of hand, with the weakest rank it holds.
_KINDS: Final = (
    (10, Text("a straight flush", "escalera de color")),
    (166, Text("four of a kind", "póker")),
    (322, Text("a full house", "full")),
    (1599, Text("a flush", "color")),
    (1609, Text("a straight", "escalera")),
    (2467, Text("three of a kind", "pierna")),
    (3325, Text("two pair", "doble par")),
    (6185, Text("a pair", "par")),
    (7462, Text("high card", "carta alta")),
)


def rank(cards: Sequence[str]) -> int | None:
    """From 1, a royal flush, to 7462. None unless these are five to seven different, known cards."""
    return _rank(list(cards))


def rank_of(hole: tuple[str, str], board: list[str]) -> int | None:
    return _rank([hole[0], hole[1]] + board)  # noqa: RUF005 - quicker when compiled


def _rank(cards: list[str]) -> int | None:
    ids: list[int] = []
    held = 0
    for card in cards:
        number = _IDS.get(card, -1)
        if number < 0 or held >> number & 1:
            return None
        held |= 1 << number
        ids.append(number)
    if not 5 <= len(ids) <= 7:
        return None
    strength: int = _EVALUATORS[len(ids)](*ids)
    return strength


def kind_of(strength: int) -> Text:
    return next(name for weakest, name in _KINDS if strength <= weakest)
