"""The deck that a secret orders, and the check of a hand's cards against it."""

from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from itertools import count
from typing import Final

from tallador.audit.examiner import Examiner
from tallador.audit.findings import Finding
from tallador.events.base import Event
from tallador.events.cards import DECK
from tallador.events.hand import BoardDealt, CardBurned, DeckCommitted, HoleCardDealt
from tallador.rules.citation import Citation
from tallador.rules.messages import dealing as say
from tallador.rules.ruling import Ruling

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


def check_deck(examiner: Examiner, secrets: Mapping[int, str]) -> None:
    """Adds to a finished audit. No finding names a card, since whoever reads it may not be allowed to see one."""
    audit = examiner.audit
    if not isinstance(audit.hand, int):
        return
    secret = secrets.get(audit.hand)
    if secret is None:
        examiner.unchecked("deck")
        return
    fault = _fault(audit.log, audit.first, audit.last, secret)
    if fault is not None:
        version, ruling = fault
        citation = Citation(ruling, audit.terms, audit.seat_names)
        audit.findings.append(Finding(citation, "violation", None, version, version=version - 1))
        audit.findings.sort(key=lambda finding: finding.version)


def _fault(log: Sequence[Event], first: int, last: int, secret: str) -> tuple[int, Ruling] | None:
    made = [
        (n, event.commitment) for n, event in enumerate(log[first - 1 : last], first) if type(event) is DeckCommitted
    ]
    version, commitment = made[0] if made else (first, None)
    if commitment != commitment_to(secret):
        return version, say.WRONG_DECK_SECRET.of()
    dealt = cards_off_the_deck(log, first, last)
    for position, ((version, card), due) in enumerate(zip(dealt, deck_of(secret), strict=False), 1):
        if card != due:
            return version, say.NOT_THE_COMMITTED_DECK.of(position=position)
    return None
