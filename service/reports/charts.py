"""Where each mark of a study's charts goes. `charts.html` draws them, and a table beside each has its numbers."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, floor
from typing import Final, NamedTuple

from tallador.simulator.study.wording.sheets import Json, places_for, said
from tallador.text.words import Lang, number_text

_MOST_LETTERS: Final = 44  # What fits across a phone.
SERIES: Final = 6  # The colours and dashes that the style sheet has.


class Tick(NamedTuple):
    value: float
    at: float
    label: str


class Bar(NamedTuple):
    name: str
    value: str
    start: float
    width: float
    whisker: list[float]  # Its two ends, or none for a figure with no interval.


class Bars(NamedTuple):
    ticks: list[Tick]
    bars: list[Bar]


class Curve(NamedTuple):
    name: str
    line: list[tuple[float, float]]
    band: list[tuple[float, float]]


class Curves(NamedTuple):
    across: list[Tick]
    up: list[Tick]
    curves: list[Curve]


class _Scale:
    """Round ticks that cover some values, laid between two places."""

    def __init__(self, least: float, most: float, start: float, end: float, step: float | None = None) -> None:
        span = most - least or 1.0
        power = Decimal(span / 6).adjusted()
        self.step = step or next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= span / 6)
        first, last = floor(least / self.step), ceil((least + span) / self.step)
        self.ticks = [each * self.step for each in range(first, last + 1)]
        self._start, self._end = start, end

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self._start + share * (self._end - self._start), 1)

    def labelled(self, lang: Lang) -> list[Tick]:
        places = max(0, -Decimal(f"{self.step:.1g}").adjusted())
        return [Tick(tick, self.at(tick), number_text(tick, lang, places)) for tick in self.ticks]


def _short(name: str) -> str:
    return name if len(name) <= _MOST_LETTERS else "…" + name[1 - _MOST_LETTERS :]


def bars(rows: Sequence[tuple[str, Json]], lang: Lang) -> Bars | None:
    """A bar from zero for each figure, with a whisker over its interval."""
    rows = [(name, figure) for name, figure in rows if figure["value"] is not None]
    if not rows:
        return None
    ends = [0.0, *(each[end] for _, each in rows for end in ("value", "low", "high") if each[end] is not None)]
    scale = _Scale(min(ends), max(ends), 0, 100)
    places, placed = places_for(each for _, each in rows), []
    for name, figure in rows:
        start, end = sorted((scale.at(0), scale.at(figure["value"])))
        whisker = [] if figure["low"] is None else [scale.at(figure["low"]), scale.at(figure["high"])]
        placed.append(Bar(_short(name), said(figure, places, lang)[0], start, round(end - start, 1), whisker))
    return Bars(scale.labelled(lang), placed)


def curves(series: Sequence[tuple[str, list[Json]]], lang: Lang) -> Curves:
    """Percentages by minute, each in the band of its interval."""
    minutes = max(points[-1]["minute"] for _, points in series)
    xs = _Scale(0, minutes, 0, 100, 15 * ceil(minutes / 120))
    ys = _Scale(min(90, *(point["low"] or point["value"] for _, points in series for point in points)), 100, 220, 10)
    placed = []
    for name, points in series:
        line, low, high = (
            [(xs.at(each["minute"]), ys.at(each[end])) for each in points if each[end] is not None]
            for end in ("value", "low", "high")
        )
        placed.append(Curve(_short(name), line, low + high[::-1]))
    return Curves(xs.labelled(lang), ys.labelled(lang), placed)
