"""How many sessions to play, for a study that asks for an interval of some width.

The intervals are looked at after counts of sessions that depend on the results alone, so any machine stops alike.
"""

from collections.abc import Sequence
from math import ceil
from typing import Any, Final

from tallador.simulator.study.definition import Study
from tallador.simulator.study.intervals import Estimate

FIRST_LOOK: Final = 100  # Fewer could show a narrow interval by luck.
_STEP: Final = 50
_MOST_GROWTH: Final = 10  # A rough first interval must not commit to a long run.


def sessions_at_first(study: Study) -> int:
    return study.sessions if study.precision is None else min(study.sessions, FIRST_LOOK)


def sessions_needed(study: Study, played: int, leading: Sequence[Estimate]) -> int:
    """Under each set, and never more than `study.sessions`. An interval narrows as the root of their number."""
    widest = _widest(leading)
    if study.precision is None or widest is None or widest <= study.precision:
        return played
    growth = min((widest / study.precision) ** 2, _MOST_GROWTH)
    return min(study.sessions, _STEP * ceil(played * growth / _STEP))


def precision_json(study: Study, leading: Sequence[Estimate]) -> dict[str, Any]:
    widest = _widest(leading)
    met = widest is not None and study.precision is not None and widest <= study.precision
    reached = None if widest is None else float(f"{widest:.3g}")
    return {"measure": study.show[0], "asked": study.precision, "reached": reached, "met": met}


def _widest(leading: Sequence[Estimate]) -> float | None:
    """Half an interval, as a percentage of its value. A value of zero has none, and may never have one."""
    widths = [
        100 * (high - low) / 2 / abs(value)
        for value, low, high in leading
        if value and low is not None and high is not None
    ]
    return max(widths, default=None)
