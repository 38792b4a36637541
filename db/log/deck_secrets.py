"""Deck secrets lie outside the chain. What ties each to it is the commitment that its hand recorded."""

from collections.abc import Collection, Mapping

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
_NO_SECRET = Text("the secret of this hand's deck is missing", "falta el secreto del mazo de esta mano")


def commitments(log: Log) -> dict[int, tuple[int, str]]:
    """By hand: the version at which its deck was committed to, and the commitment."""
    found: dict[int, tuple[int, str]] = {}
    hand = 0
    for version, event in enumerate(log.events, 1):
        if type(event) is HandStarted:
            hand = event.number
            found.pop(hand, None)  # An earlier start of it was taken back.
        elif type(event) is DeckCommitted:
            found.setdefault(hand, (version, event.commitment))
    return found


class Decks:
    """The commitments of a session's finished hands."""

    def __init__(self, log: Log) -> None:
        self._log = log
        finished = {event.number for event in log.events if type(event) is HandEnded}
        self.closed = {hand: each for hand, each in commitments(log).items() if hand in finished}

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


def check_deck_secrets(log: Log, stored: Mapping[int, str], came_without: Collection[int]) -> None:
    """Each dealt hand has its secret, that in play too, and there is no other.

    `came_without` has the hands that were restored from an export that lacked their secrets.
    """
    committed = commitments(log)
    for hand, secret in stored.items():
        version, commitment = committed.get(hand, (len(log.events), None))
        if commitment != commitment_to(secret):
            raise BrokenChain(log.id, version, version, _WRONG_SECRET)
    for hand, (version, _) in committed.items():
        if hand not in stored and hand not in came_without:
            raise BrokenChain(log.id, version, version, _NO_SECRET)
