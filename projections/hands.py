"""Where each hand lies in the log, and what it paid."""

from collections.abc import Sequence

from msgspec import Struct

from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted, PotAwarded, RakeTaken


class HandEntry(Struct, gc=False):
    number: int
    first_version: int
    last_version: int | None  # None while it is in play.
    started_at: int
    players: int
    pot: int = 0  # Before rake.
    rake: int = 0


def hands_in(log: Sequence[Event], first_version: int = 1) -> list[HandEntry]:
    """The hands that start at or after `first_version`."""
    hands: list[HandEntry] = []
    for index in range(first_version - 1, len(log)):
        event = log[index]
        if type(event) is HandStarted:
            hands.append(HandEntry(event.number, index + 1, None, event.at, len(event.seats)))
        elif not hands:
            continue
        elif type(event) is PotAwarded:
            hands[-1].pot += event.amount
        elif type(event) is RakeTaken:
            hands[-1].pot += event.amount
            hands[-1].rake += event.amount
        elif type(event) is HandEnded:
            hands[-1].last_version = index + 1
    return hands
