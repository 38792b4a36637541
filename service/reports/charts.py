"""The report's charts, as inline SVG. The numbers behind each one stand in a table beside it.

Places across are percentages, so that a chart fits any page while its words keep their size.
"""

from collections.abc import Sequence
from decimal import Decimal
from html import escape
from math import ceil, floor
from typing import Final

from tallador.simulator.study.sheets import Json, number, places_for, said
from tallador.text.words import Lang

_ROW: Final = 42
_PLOT: Final = 230  # The height of the curves.
_MOST_LETTERS: Final = 44  # What fits across a phone.
SERIES: Final = 6  # The colours and dashes that the style sheet has.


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

    def label(self, tick: float, lang: Lang) -> str:
        return number(tick, max(0, -Decimal(f"{self.step:.1g}").adjusted()), lang)


def _svg(kind: str, title: str, height: int, parts: list[str]) -> str:
    opening = f'<svg height="{height}" role="img" aria-label="{escape(title)}">'
    return f'<div class="chart {kind}">{opening}{"".join(parts)}</svg></div>'


def _text(x: float, y: float, words: str, anchor: str = "middle", kind: str = "tick", aside: int = 0) -> str:
    return f'<text x="{x}%" dx="{aside}" y="{y}" text-anchor="{anchor}" class="{kind}">{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, kind: str) -> str:
    return f'<line x1="{x1}%" y1="{y1}" x2="{x2}%" y2="{y2}" class="{kind}"/>'


def _short(name: str) -> str:
    return name if len(name) <= _MOST_LETTERS else "…" + name[1 - _MOST_LETTERS :]


def bars(title: str, rows: Sequence[tuple[str, Json]], lang: Lang) -> str:
    """A bar from zero for each figure, with a whisker over its interval."""
    rows = [(name, figure) for name, figure in rows if figure["value"] is not None]
    if not rows:
        return ""
    ends = [0.0, *(each[end] for _, each in rows for end in ("value", "low", "high") if each[end] is not None)]
    scale, bottom = _Scale(min(ends), max(ends), 0, 100), _ROW * len(rows) + 4
    places, parts = places_for(each for _, each in rows), []
    for tick in scale.ticks:
        parts.append(_line(scale.at(tick), 0, scale.at(tick), bottom, "grid" if tick else "axis"))
        parts.append(_text(scale.at(tick), bottom + 16, scale.label(tick, lang)))
    for place, (name, figure) in enumerate(rows):
        y = _ROW * place + 30
        start, end = sorted((scale.at(0), scale.at(figure["value"])))
        parts.append(_text(0, y - 13, _short(name), "start", "name", 4))
        parts.append(f'<rect x="{start}%" y="{y - 8}" width="{end - start:.1f}%" height="16" class="bar"/>')
        if figure["low"] is not None:
            low, high = scale.at(figure["low"]), scale.at(figure["high"])
            parts += [_line(low, y, high, y, "whisker"), *(_line(x, y - 5, x, y + 5, "whisker") for x in (low, high))]
        parts.append(_text(100, y + 4, said(figure, places, lang)[0], "start", "name", 10))
    return _svg("bars", title, bottom + 24, parts)


def curves(title: str, across: str, series: Sequence[tuple[str, list[Json]]], lang: Lang) -> str:
    """Percentages by minute, each in the band of its interval."""
    minutes = max(points[-1]["minute"] for _, points in series)
    xs = _Scale(0, minutes, 0, 100, 15 * ceil(minutes / 120))
    ys = _Scale(min(90, *(point["low"] or point["value"] for _, points in series for point in points)), 100, 220, 10)
    parts = [_text(xs.at(tick), 238, xs.label(tick, lang)) for tick in xs.ticks]
    parts.append(_text(50, 256, across))
    for tick in ys.ticks:
        parts.append(_line(0, ys.at(tick), 100, ys.at(tick), "grid"))
        parts.append(_text(0, ys.at(tick) + 4, ys.label(tick, lang) + "%", "end", aside=-6))
    drawn: list[str] = []
    for place, (name, points) in enumerate(series):
        line, low, high = (
            [f"{xs.at(each['minute'])},{ys.at(each[end])}" for each in points if each[end] is not None]
            for end in ("value", "low", "high")
        )
        y = 274 + 20 * place
        drawn.insert(0, f'<polygon points="{" ".join(low + high[::-1])}" class="band s{place}"/>')
        drawn.append(f'<polyline points="{" ".join(line)}" class="curve s{place}"/>')
        parts.append(f'<path d="M-40 {y}h32" class="curve s{place}"/>')
        parts.append(_text(0, y + 4, _short(name), "start", "name"))
    # Points cannot be percentages, so they go in a box of their own that stretches.
    parts.append(f'<svg viewBox="0 0 100 {_PLOT}" height="{_PLOT}" preserveAspectRatio="none">{"".join(drawn)}</svg>')
    return _svg("curves", title, 270 + 20 * len(series), parts)
