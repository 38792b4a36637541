"""The strength of a hand: the best five of its cards."""

from collections.abc import Sequence
from typing import Final

from tallador.events.cards import CARD_NUMBER, UNKNOWN
from tallador.rules.hand.evaluator import evaluators
from tallador.text.words import Text

_EVALUATORS: Final = evaluators()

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
    if not 5 <= len(cards) <= 7 or UNKNOWN in cards or len(set(cards)) < len(cards):
        return None
    return _EVALUATORS[len(cards)](*[CARD_NUMBER[card] for card in cards])


def rank_of(hole: tuple[str, str], board: tuple[str, ...]) -> int | None:
    return rank((*hole, *board))


def kind_of(strength: int) -> Text:
    return next(name for weakest, name in _KINDS if strength <= weakest)
