"""Deck secrets lie outside the chain. What ties each to it is the commitment that its hand recorded."""

from tallador.db.log.integrity import Log
from tallador.db.log.store import Store
from tallador.events.commit import BrokenChain
from tallador.events.deck import commitment_to
from tallador.events.hand import DeckCommitted, HandEnded, HandStarted
from tallador.text.words import Text

_WRONG_SECRET = Text(
    "a deck's secret is not the one that its hand committed to",
    "el secreto de un mazo no es el que se comprometió en su mano",
)


class Decks:
    """The commitments of a session's finished hands."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self.closed: dict[int, tuple[int, str]] = {}  # By hand: the commitment's version, and itself.
        latest = None
        for version, event in enumerate(log.events, 1):
            if type(event) is HandStarted:
                latest = None
            elif type(event) is DeckCommitted:
                latest = latest or (version, event.commitment)
            elif type(event) is HandEnded and latest is not None:
                self.closed[event.number] = latest

    def open(self, hand: int, secret: str) -> None:
        """Raises `BrokenChain` unless this is that hand's secret. Each deck opens once."""
        version, commitment = self.closed.pop(hand, (len(self._log.events), None))
        if commitment != commitment_to(secret):
            raise BrokenChain(self._log.id, version, version, _WRONG_SECRET)


def with_deck_secrets(store: Store, log: Log) -> Log:
    """Never that of a hand in play, which would give away the cards to come."""
    decks = Decks(log)
    stored = store.deck_secrets(log.id) if decks.closed else {}
    secrets = tuple((hand, stored[hand]) for hand in decks.closed if hand in stored)
    for hand, secret in secrets:
        decks.open(hand, secret)
    return log._replace(deck_secrets=secrets)
