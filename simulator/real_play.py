"""How people played in public hand histories, to set beside the styles. `benchmarks/real_play.py` measures them."""

from typing import Final, NamedTuple

from tallador.events.words import Text


class RealPlay(NamedTuple):
    """Percentages, defined as a style's are."""

    name: Text
    vpip: float
    preflop_raise: float
    showdown: float


REAL_PLAY: Final[dict[str, RealPlay]] = {}
