"""The report's charts, as inline SVG. The numbers behind each one stand in a table beside it."""

from collections.abc import Sequence
from decimal import Decimal
from html import escape
from math import ceil, floor
from typing import Final

from tallador.events.words import Lang
from tallador.simulator.sheets import Json, number, places_for, said

_WIDTH: Final = 720
_ROW: Final = 26
_LETTER: Final = 7  # About the width of one, in pixels.
_MOST_LETTERS: Final = 40
SERIES: Final = 6  # The colours and dashes that the style sheet has.


class _Scale:
    """Round ticks that cover some values, laid between two pixels."""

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


def _svg(title: str, height: int, parts: list[str]) -> str:
    opening = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(title)}">'
    return f'<div class="wide" tabindex="0">{opening}{"".join(parts)}</svg></div>'


def _text(x: float, y: float, words: str, anchor: str = "middle", kind: str = "tick") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" class="{kind}">{escape(words)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, kind: str) -> str:
    return f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" class="{kind}"/>'


def bars(title: str, rows: Sequence[tuple[str, Json]], lang: Lang) -> str:
    """A bar from zero for each figure, with a whisker over its interval."""
    rows = [(name, figure) for name, figure in rows if figure["value"] is not None]
    if not rows:
        return ""
    ends = [0.0, *(each[end] for _, each in rows for end in ("value", "low", "high") if each[end] is not None)]
    left = 16 + _LETTER * min(_MOST_LETTERS, max(len(name) for name, _ in rows))
    scale, bottom = _Scale(min(ends), max(ends), left, _WIDTH - 84), _ROW * len(rows) + 4
    places, parts = places_for(each for _, each in rows), []
    for tick in scale.ticks:
        parts.append(_line(scale.at(tick), 0, scale.at(tick), bottom, "grid" if tick else "axis"))
        parts.append(_text(scale.at(tick), bottom + 16, scale.label(tick, lang)))
    for place, (name, figure) in enumerate(rows):
        y = _ROW * place + _ROW // 2 + 2
        start, end = sorted((scale.at(0), scale.at(figure["value"])))
        short = name if len(name) <= _MOST_LETTERS else "…" + name[1 - _MOST_LETTERS :]
        parts.append(_text(left - 10, y + 4, short, "end", "name"))
        parts.append(f'<rect x="{start}" y="{y - 8}" width="{end - start:.1f}" height="16" class="bar"/>')
        if figure["low"] is not None:
            low, high = scale.at(figure["low"]), scale.at(figure["high"])
            parts.append(f'<path d="M{low} {y - 5}v10m0 -5H{high}m0 -5v10" class="whisker"/>')
        parts.append(_text(_WIDTH - 4, y + 4, said(figure, places, lang)[0], "end", "name"))
    return _svg(title, bottom + 24, parts)


def curves(title: str, across: str, series: Sequence[tuple[str, list[Json]]], lang: Lang) -> str:
    """Percentages by minute, each in the band of its interval."""
    minutes = max(points[-1]["minute"] for _, points in series)
    xs = _Scale(0, minutes, 48, _WIDTH - 20, 15 * ceil(minutes / 120))
    ys = _Scale(min(90, *(point["low"] or point["value"] for _, points in series for point in points)), 100, 220, 10)
    parts = [_text(xs.at(tick), 238, xs.label(tick, lang)) for tick in xs.ticks]
    parts.append(_text((_WIDTH + 28) / 2, 256, across))
    for tick in ys.ticks:
        parts.append(_line(48, ys.at(tick), _WIDTH - 20, ys.at(tick), "grid"))
        parts.append(_text(42, ys.at(tick) + 4, ys.label(tick, lang) + "%", "end"))
    for place, (name, points) in enumerate(series):
        line, low, high = (
            [f"{xs.at(each['minute'])},{ys.at(each[end])}" for each in points if each[end] is not None]
            for end in ("value", "low", "high")
        )
        y = 274 + 20 * place
        parts.insert(0, f'<polygon points="{" ".join(low + high[::-1])}" class="band s{place}"/>')
        parts.append(f'<polyline points="{" ".join(line)}" class="curve s{place}"/>')
        parts += [_line(48, y, 84, y, f"curve s{place}"), _text(92, y + 4, name[:80], "start", "name")]
    return _svg(title, 270 + 20 * len(series), parts)
