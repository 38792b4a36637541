"""How people played in public hand histories, to set beside the styles. `benchmarks/real_play.py` measures them."""

from typing import Final, NamedTuple

from tallador.text.words import Text


class RealPlay(NamedTuple):
    """Percentages, defined as a style's are."""

    name: Text
    vpip: float
    preflop_raise: float
    showdown: float


REAL_PLAY: Final = {
    "pluribus": RealPlay(Text("Real: Pluribus, 7,238 hands", "Real: Pluribus, 7.238 manos"), 26.2, 17.6, 29.8),
    "pokernow": RealPlay(Text("Real: PokerNow, 220 hands", "Real: PokerNow, 220 manos"), 28.3, 13.6, 34.7),
}
