"""What every event has."""

import re
from typing import ClassVar, Literal

from msgspec import Struct

from tallador.events.limits import Count


def type_name(class_name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", class_name).lower()


class _Fact(
    Struct,
    frozen=True,
    kw_only=True,
    gc=False,
    omit_defaults=True,
    forbid_unknown_fields=True,
    tag_field="type",
    tag=type_name,
):
    inferred: bool = False  # The record only implies it, so no audit has checked it.


class Event(_Fact, frozen=True):
    """Something that happened, `at` milliseconds after the session opened. Its version is its place in the log."""

    cards_seen_by: ClassVar[Literal["nobody", "its_seat", "everyone"]] = "nobody"  # Until the session is over.
    at: Count


def type_of(event: Event) -> str:
    return str(event.__struct_config__.tag)
