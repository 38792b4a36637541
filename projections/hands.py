"""Where each hand lies in the log, and what it paid."""

from collections.abc import Sequence

from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted, PotAwarded, RakeTaken
from tallador.events.session import Retracted
from tallador.projections.hand_entry import HandEntry


def hands_in(log: Sequence[Event], first_version: int = 1) -> list[HandEntry]:
    """The hands that start at or after `first_version`."""
    hands: list[HandEntry] = []
    for version in range(first_version, len(log) + 1):
        event = log[version - 1]
        match event:
            case HandStarted():
                hands.append(HandEntry(event.number, version, None, event.at, len(event.seats)))
            case PotAwarded() if hands:
                hands[-1].pot += event.amount
            case RakeTaken() if hands:
                hands[-1].pot += event.amount
                hands[-1].rake += event.amount
            case HandEnded() if hands:
                hands[-1].last_version = version
            case Retracted() if hands and hands[-1].first_version > event.to_version:
                hands.pop()
    return hands
