"""Steps through a log, one frame for each event."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tallador.events.base import Event
from tallador.events.codec import with_version
from tallador.events.visibility import as_seen
from tallador.projections.hands import hands_in
from tallador.projections.table import Table
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text
from tallador.views.narration import tell
from tallador.views.snapshot import snapshot

_NO_SUCH_HAND = Text(
    "The session has {hands:# hand|# hands}, so no hand {hand}.",
    "La sesión tiene {hands:# mano|# manos}: no hay mano {hand}.",
)
_NO_SUCH_SEAT = Text(
    "The table has {seats} seats, so no seat {seat}.", "La mesa tiene {seats} asientos: no hay asiento {seat}."
)
_BAD_MOMENT = Text(
    "A moment is a version, such as 120, or a time since the table opened, such as 1:05:00. {moment!r} is neither.",
    "Un momento es una versión, como 120, o un tiempo desde que abrió la mesa, como 1:05:00. {moment!r} no es ninguno.",
)
_OUT_OF_RANGE = Text(
    "Version {version} is out of range: choose one from {first} to {last}.",
    "La versión {version} está fuera de rango: elegí una de la {first} a la {last}.",
)
_CLOCK_TIME = re.compile(r"(\d{1,4}):([0-5]\d):([0-5]\d)(?:[.,](\d{1,3}))?", re.ASCII)


@dataclass(frozen=True)
class Frame:
    """One event, how a dealer would call it, and the projections after it."""

    version: int
    event: dict[str, Any]
    text: str
    state: dict[str, Any]

    def as_json(self) -> dict[str, Any]:
        return {"version": self.version, "event": self.event, **self.state, "text": self.text}


def version_at(log: Sequence[Event], moment: int | str) -> int:
    """For a time, the last event at or before it."""
    text = str(moment).strip()
    if text.isascii() and text.isdigit() and len(text) < 16:
        return int(text)
    time = _CLOCK_TIME.fullmatch(text)
    if time is None:
        raise BadInput(_BAD_MOMENT.of(moment=text[:40]))
    milliseconds = (int(time[1]) * 3600 + int(time[2]) * 60 + int(time[3])) * 1000 + int((time[4] or "").ljust(3, "0"))
    return max(1, bisect_right(log, milliseconds, key=lambda event: event.at))


def span(log: Sequence[Event], hand: int | None, moment: int | str | None) -> range:
    """The versions of the session or of one hand, up to the moment."""
    first, last = 1, len(log)
    if hand is not None:
        hands = hands_in(log)
        entry = next((each for each in hands if each.number == hand), None)
        if entry is None:
            raise BadInput(_NO_SUCH_HAND.of(hand=hand, hands=len(hands)))
        first, last = entry.first_version, entry.last_version or last
    if moment is None:
        return range(first, last + 1)
    version = version_at(log, moment)
    if not first <= version <= last:
        raise BadInput(_OUT_OF_RANGE.of(version=version, first=first, last=last))
    return range(first, version + 1)


def seen_from(log: Sequence[Event], seat: int | None) -> Sequence[Event]:
    """With no seat, everything."""
    if seat is None:
        return log
    seats = Table(log[:1]).terms.seats
    if not 1 <= seat <= seats:
        raise BadInput(_NO_SUCH_SEAT.of(seat=seat, seats=seats))
    return [as_seen(event, seat) for event in log]


def frames(log: Sequence[Event], versions: range, lang: Lang) -> Iterator[Frame]:
    table = Table(log[: versions.start - 1])
    for version in versions:
        event = log[version - 1]
        text = tell(event, table, lang)
        table.apply(event)
        fields = msgspec.json.decode(msgspec.json.encode(event))
        yield Frame(version, with_version(fields, version), text, snapshot(table))
