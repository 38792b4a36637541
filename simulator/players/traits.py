"""A style written down as numbers, as a study file defines one and a session stores it."""

from collections.abc import Mapping
from typing import Annotated, Final

from msgspec import Meta, Struct

Percent = Annotated[int, Meta(ge=0, le=100)]
DefinedStyles = Mapping[str, Mapping[str, int]]  # Every trait of each, by the style's name.


class Traits(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    plays: Percent  # Of starting hands, as is the next.
    raises: Percent
    bets: Percent  # Of the chances to bet a fair hand after the flop.
    bluffs: Percent
    sticky: Annotated[int, Meta(ge=-50, le=50)]  # How much weaker a hand may be and still call.
    timid: Percent  # Of its raises, those that are the least allowed.
    shoves_under: Annotated[int, Meta(ge=0, le=1000)] = 8  # With this many big blinds or fewer, a raise is all-in.
    bet_size: Annotated[int, Meta(ge=10, le=400)] = 100  # A percentage of the usual bet or raise.
    purchase: Annotated[int, Meta(ge=1, le=1000)] = 100  # A percentage of the table's usual purchase.


# Tuned against real hands: see `benchmarks/real_play.py`.
BUILT_IN: Final = {
    "tight": Traits(plays=20, raises=15, bets=70, bluffs=23, sticky=0, timid=3),
    "loose": Traits(plays=39, raises=15, bets=55, bluffs=21, sticky=6, timid=15),
    "aggressive": Traits(plays=30, raises=27, bets=82, bluffs=34, sticky=2, timid=3),
    "calling": Traits(plays=50, raises=6, bets=35, bluffs=8, sticky=17, timid=30),
    "short-stack": Traits(plays=18, raises=15, bets=75, bluffs=16, sticky=2, timid=5, shoves_under=12, purchase=20),
}
