"""What the Python API hands out. These stay as they are while the classes behind them change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from tallador.db.log.search import Found
from tallador.events import base


@dataclass(frozen=True, slots=True)
class Event:
    """`fields` has every field of its type, as docs/events.md lists them. Chips are in the smallest unit.

    `version` counts a session's events from 1, and `at` the milliseconds since it opened.

    To follow a player's chips: `player_seated` names a seat's player, `chips_bought` adds to it, and `player_left`
    has what was taken away. Those who stay to the end get no `player_left`. `hand_ended` has the `stacks` of the
    `seats` that its `hand_started` lists.
    """

    session: str
    version: int
    type: str
    at: int
    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Session:
    id: str
    opened: str | None  # ISO 8601: a day, then its time and its zone where they are known.
    table: str | None
    dealers: list[str]
    players: list[str]
    rulebook: str
    origin: str
    simulated: bool  # In whole or in part.
    hands: int
    rake: int
    fees: int
    scale: int  # The decimal places of its chips.
    end_reason: str | None
    version: int
    head: str


@dataclass(frozen=True, slots=True)
class Imported:
    id: str
    source: str
    hands: int
    added: bool  # False if it was all there already.


def event_of(session: str, version: int, event: base.Event) -> Event:
    fields = msgspec.json.decode(msgspec.json.encode(msgspec.structs.asdict(event)))
    return Event(session, version, base.type_of(event), fields.pop("at"), fields)


def events_of(session: str, log: Sequence[base.Event], after: int) -> list[Event]:
    after = max(0, after)
    return [event_of(session, version, event) for version, event in enumerate(log[after:], after + 1)]


def session_of(found: Found) -> Session:
    listed = found.as_json()
    return Session(**{name: listed[name] for name in Session.__dataclass_fields__})
