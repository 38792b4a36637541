"""Cards are written `As` or `Td`, and `??` when nobody recorded them."""

from typing import TYPE_CHECKING, Final, Literal

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
DECK: Final = tuple(rank + suit for rank in RANKS for suit in SUITS)
UNKNOWN: Final = "??"
CARDS: Final = frozenset((*DECK, UNKNOWN))
CARD_NUMBER: Final = {card: number for number, card in enumerate(DECK)}

if TYPE_CHECKING:
    Card = str
else:
    Card = Literal[(*DECK, UNKNOWN)]  # The decoder refuses anything else.

Street = Literal["preflop", "flop", "turn", "river"]
