"""A cap on the rake by the number of players dealt in: "3:1000/5:2000" is 1000 for up to three, 2000 for up to five.

It is text because every term is one plain value, which any export and any sweep can carry.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Final

from msgspec import Meta

from tallador.events.limits import MAX_CHIPS, MAX_SEATS
from tallador.text.amounts import read_amount
from tallador.text.errors import BadInput
from tallador.text.words import Text

_ONE: Final = "([2-9]|10):[0-9]{1,15}"
RakeCaps = Annotated[str, Meta(pattern=f"^{_ONE}(/{_ONE}){{0,8}}$")]

_NOT_CAPS = Text(
    'Write each number of players once, from 2 to {most:count}, with its cap: "3:1,000/5:2,000" is 1,000 for up to '
    "three players and 2,000 for up to five. {text!r} is not like that.",
    'Escribí cada cantidad de jugadores una vez, de 2 a {most:count}, con su tope: "3:1.000/5:2.000" es 1.000 hasta '
    "tres jugadores y 2.000 hasta cinco. {text!r} no tiene esa forma.",
)


@lru_cache(maxsize=64)
def caps_in(stored: str) -> tuple[tuple[int, int], ...]:
    """The most players for each cap, and the cap. The fewest players come first."""
    pairs = (each.partition(":") for each in stored.split("/"))
    return tuple(sorted((int(players), int(cap)) for players, _, cap in pairs))


def caps_text(caps: Mapping[int, int]) -> str:
    return "/".join(f"{players}:{min(cap, MAX_CHIPS)}" for players, cap in sorted(caps.items()))


def read_caps(typed: object) -> str:
    """From amounts as people type them, to the form that is stored."""
    fault = BadInput(_NOT_CAPS.of(most=MAX_SEATS, text=str(typed)[:60]))
    caps: dict[int, int] = {}
    for part in str(typed).split("/"):
        found = re.fullmatch(r"([2-9]|10)\s*:(.+)", part.strip())
        if found is None or int(found[1]) in caps or (cap := read_amount(found[2])) > MAX_CHIPS:
            raise fault
        caps[int(found[1])] = cap
    return caps_text(caps)
