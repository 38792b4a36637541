"""Where each hand lies in the log, and what it paid."""

from collections.abc import Sequence
from typing import Final

from tallador.events import hand
from tallador.events.base import Event
from tallador.projections.hand_entry import HandEntry

# As constants, compiled code finds these with no lookup.
HandEnded: Final = hand.HandEnded
HandStarted: Final = hand.HandStarted
PotAwarded: Final = hand.PotAwarded
RakeTaken: Final = hand.RakeTaken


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
