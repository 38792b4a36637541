"""A paper is a heading and some tables. The terminal, the pages and the files all draw the same one."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from importlib.metadata import version
from typing import Any, Literal, NamedTuple

from tallador.text.dates import date_text, now
from tallador.text.words import Lang, Phrase, Text, chips_text, clock_text, printable

PER_100_HANDS = Text("Per 100 hands", "Cada 100 manos")

_IN_BRACKETS = Text("In brackets, per 100 hands.", "Entre paréntesis, cada 100 manos.")
_MADE = Text("Made by Tallador {version} on {when}.", "Emitido por Tallador {version} el {when}.")


class Moment(NamedTuple):
    stored: str


Words = str | Text | Phrase
Value = Words | int | Decimal | timedelta | Moment | None
Tags = Mapping[str, str]


class Link(NamedTuple):
    """What a figure counts: the hands, findings or sessions that have all these tags. Or one hand, to replay."""

    to: Literal["hands", "findings", "sessions", "replay"]
    tags: Tags


class Figure(NamedTuple):
    value: Value
    link: Link


Cell = Value | Figure


class Sheet(NamedTuple):
    title: Text
    headings: Sequence[Text]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[Words] = ()
    total: bool = False  # Whether the last row is one.
    upright: bool = False  # It has few rows, so a terminal shows them as columns.

    @property
    def numbers(self) -> list[int]:
        """The columns that hold them."""
        columns = enumerate(zip(*self.rows, strict=True))
        return [n for n, cells in columns if any(isinstance(value_of(c), int | Decimal | timedelta) for c in cells)]


class Listing(NamedTuple):
    """What the links lead to in a file, which must stand without the service."""

    serves: tuple[str, ...]  # Values of `Link.to`.
    sheet: Sheet
    tags: Sequence[set[tuple[str, str]]]  # Of each row.


class Paper(NamedTuple):
    title: Words
    facts: Sequence[tuple[Text, Words]]
    warnings: Sequence[Words]
    sheets: Sequence[Sheet]
    notes: Sequence[Words] = ()

    def as_json(self, lang: Lang) -> dict[str, Any]:
        return {
            "title": written(self.title, lang),
            "facts": [[written(each, lang) for each in fact] for fact in self.facts],
            "warnings": [written(each, lang) for each in self.warnings],
            "sheets": [sheet_json(sheet, lang) for sheet in self.sheets],
            "notes": [written(each, lang) for each in self.notes],
        }


def sheet_json(sheet: Sheet, lang: Lang) -> dict[str, Any]:
    def cell_json(cell: Cell) -> dict[str, Any]:
        return {"text": written(cell, lang), "link": cell.link._asdict() if isinstance(cell, Figure) else None}

    return {
        "title": sheet.title.say(lang),
        "headings": [each.say(lang) for each in sheet.headings],
        "rows": [[cell_json(cell) for cell in row] for row in sheet.rows],
        "numbers": sheet.numbers,
        "notes": [written(each, lang) for each in sheet.notes],
        "total": sheet.total,
    }


def narrowed(sheet: Sheet, lang: Lang) -> tuple[list[list[str]], list[int], list[str]]:
    """To fit a terminal: its rows under the headings, which of the columns hold numbers, and its notes."""
    rows = [[written(cell, lang) for cell in row] for row in (sheet.headings, *sheet.rows)]
    notes = [written(each, lang) for each in sheet.notes]
    if sheet.upright:
        return [list(row) for row in zip(*rows, strict=True)], list(range(1, len(rows))), notes
    rates = [place for place, heading in enumerate(sheet.headings) if heading == PER_100_HANDS]
    for place in reversed(rates):
        rows[0].pop(place)
        for row in rows[1:]:
            row[place - 1] += f" ({row.pop(place)})"
    numbers = [place - sum(rate < place for rate in rates) for place in sheet.numbers if place not in rates]
    return rows, numbers, [_IN_BRACKETS.say(lang), *notes] if rates else notes


def value_of(cell: Cell) -> Value:
    return cell.value if isinstance(cell, Figure) else cell


def written(cell: Cell, lang: Lang) -> str:
    match value := value_of(cell):
        case None:
            return "-"
        case Text() | Phrase():
            return value.say(lang)
        case Moment():
            return printable(date_text(value.stored, lang))
        case timedelta():
            return clock_text(value // timedelta(milliseconds=1))
        case str():
            return printable(value)
    return chips_text(value, 0, lang)


def made(lang: Lang) -> str:
    return _MADE.say(lang, version=version("tallador"), when=date_text(now(), lang, zone=True))
