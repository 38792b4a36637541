"""Who may see an event's cards. Any field that can hold a card is hidden, unless the event says otherwise."""

from functools import cache
from typing import Any, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import asdict, replace

from tallador.events.base import Event
from tallador.events.cards import CARDS, UNKNOWN, Card
from tallador.events.session import Origin, SessionOpened


@cache
def hidden_fields(kind: type[Event]) -> tuple[str, ...]:
    """Those that hold cards which not everyone sees."""
    if kind.cards_seen_by == "everyone":
        return ()
    return tuple(name for name, hint in get_type_hints(kind).items() if _can_hold_cards(hint))


def _can_hold_cards(hint: Any) -> bool:
    if isinstance(hint, type) and issubclass(hint, Struct):
        return any(map(_can_hold_cards, get_type_hints(hint).values()))
    return hint is Card or any(map(_can_hold_cards, get_args(hint)))


def holder_of(event: Event) -> int | None:
    """The one seat that sees this event's hidden cards, if any does."""
    return getattr(event, "seat", None) if event.cards_seen_by == "its_seat" else None


def as_seen(event: Event, seat: int | None) -> Event:
    """The event from that seat, or from the rail if `seat` is None."""
    if isinstance(event, SessionOpened):
        return replace(event, origin=Origin(event.origin.kind))  # A seed gives away every deck.
    hidden = hidden_fields(type(event))
    if not hidden or (seat is not None and seat == holder_of(event)):
        return event
    return replace(event, **{name: _face_down(getattr(event, name)) for name in hidden})


def _face_down(value: Any) -> Any:
    match value:
        case str() if value in CARDS:
            return UNKNOWN
        case tuple() | list():
            return type(value)(map(_face_down, value))
        case dict():
            return {key: _face_down(each) for key, each in value.items()}
        case Struct():
            return replace(value, **_face_down(asdict(value)))
    return value
