"""The deck that a secret orders, and the commitment to that secret."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import Final

from tallador.events.base import Event
from tallador.events.cards import DECK
from tallador.events.hand import BoardDealt, CardBurned, HoleCardDealt

SECRET_BITS: Final = 256


def commitment_to(secret: str) -> str:
    """A secret is 64 hexadecimal digits, and is hashed as that text, so that `sha256sum` can check it."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def deck_of(secret: str) -> list[str]:
    """Top card first. Stored hands are checked by this, so it can never change."""
    return shuffled(byte for block in count() for byte in sha256(f"deck/{block}/{secret}".encode()).digest())


def shuffled(noise: Iterator[int]) -> list[str]:
    """Fisher-Yates on a stream of bytes."""
    deck = list(DECK)
    for place in range(len(deck) - 1):
        other = place + below(len(deck) - place, noise)
        deck[place], deck[other] = deck[other], deck[place]
    return deck


def below(bound: int, noise: Iterator[int]) -> int:
    """The bytes past the last whole multiple of `bound` are passed over: they would favour the low numbers."""
    fair = 256 - 256 % bound
    return next(byte for byte in noise if byte < fair) % bound


def cards_off_the_deck(log: Sequence[Event], first: int, last: int) -> Iterator[tuple[int, str]]:
    """Each card of these versions, with its version, as it came off the deck."""
    for version in range(first, last + 1):
        event = log[version - 1]
        if isinstance(event, HoleCardDealt | CardBurned):
            yield version, event.card
        elif isinstance(event, BoardDealt):
            yield from ((version, card) for card in event.cards)
