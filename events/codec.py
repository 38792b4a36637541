"""Events to and from their stored form: a compact JSON array of objects that each start with `type`."""

from collections.abc import Callable, Sequence
from typing import Any, Final, Union

import msgspec

from tallador.events import floor, hand, session
from tallador.events.base import Event
from tallador.events.opening.rulebooks import check_rules_version
from tallador.text.errors import TalladorError
from tallador.text.words import Text

FORMAT: Final = 1

# For each older format, the function that turns one of its events into the next format's.
UPGRADES: Final[dict[int, Callable[[dict[str, Any]], dict[str, Any]]]] = {}

EVENT_TYPES: Final[tuple[type[Event], ...]] = tuple(
    kind
    for module in (session, hand, floor)
    for kind in vars(module).values()
    if isinstance(kind, type)
    and issubclass(kind, Event)
    and kind.__module__ == module.__name__
    and not kind.__subclasses__()
)

_NEWER_FORMAT = Text(
    "These events are in format {found}, and this Tallador reads up to format {known}. Install a newer Tallador.",
    "Estos eventos están en el formato {found} y este Tallador lee hasta el {known}. Instalá un Tallador más nuevo.",
)


class _AnyTerms(msgspec.Struct, frozen=True):
    rules_version: int = 0


class _AnyEvent(msgspec.Struct):
    terms: _AnyTerms = _AnyTerms()


_EVENTS: Final[Any] = list[Union[EVENT_TYPES]]  # type: ignore[valid-type]  # noqa: UP007
_ENCODER: Final = msgspec.json.Encoder(decimal_format="number")
_DECODER: Final[msgspec.json.Decoder[list[Event]]] = msgspec.json.Decoder(_EVENTS)

encode: Final[Callable[[Sequence[Event]], bytes]] = _ENCODER.encode


def decode(payload: bytes, stored_format: int = FORMAT) -> list[Event]:
    """Raises `msgspec.DecodeError` if the payload holds anything but events."""
    if stored_format == FORMAT:
        try:
            return _DECODER.decode(payload)
        except msgspec.ValidationError:
            for event in msgspec.json.decode(payload, type=list[_AnyEvent]):  # Newer rules may bring newer terms.
                check_rules_version(event.terms.rules_version)
            raise
    if stored_format > FORMAT:
        raise newer_format(stored_format)
    if stored_format not in UPGRADES:
        raise msgspec.DecodeError(f"no format {stored_format}")
    upgrade = UPGRADES[stored_format]
    old_events = msgspec.json.decode(payload, type=list[dict[str, Any]])
    return decode(_ENCODER.encode([upgrade(event) for event in old_events]), stored_format + 1)


def newer_format(found: int) -> TalladorError:
    return TalladorError(_NEWER_FORMAT.of(found=found, known=FORMAT))


def with_version(fields: dict[str, Any], version: int) -> dict[str, Any]:
    """An event as it is shown outside its commit."""
    return {"type": fields["type"], "version": version, **fields}


def to_json(value: Any) -> bytes:
    """Compact JSON in which decimals are exact numbers."""
    return _ENCODER.encode(value)
