"""Text in both languages, and how chips, counts, seats, times and lists are written in it."""

import re
from collections.abc import Mapping, Sized
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

from tallador.text.numbers import Lang, chips_text, in_units, is_singular, number_text, percent_text

__all__ = ["Lang", "Phrase", "Text", "chips_text", "clock_text", "in_units", "number_text", "printable"]

# Control codes, lone surrogates and direction overrides: what could rewrite a terminal or break a database.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    """A template. A field may use `!r`, or one of these forms:

    {pot:chips}            1,500 or 1.500, at the table's scale
    {hands:count}          12,000 or 12.000. A bare {hand} is not grouped, as suits an id, a line or a seed
    {n:# hand|# hands}     the singular or the plural, with the count for #. Of a list, its length: {seats:is|are}
    {seat:seat}            who sits there: "seat 3" and "el asiento 3", or "Lucía" where the value is a name
    {seat:place}           the seat itself: "seat 3" and "el asiento 3", or "Lucía's seat" and "el asiento de Lucía"
    {seat:Seat}, Place     the same, to start a sentence
    {seats:seat}           of a list: "seats 3 and 4" and "los asientos 3 y 4", or "Lucía and Omar"
    {ways:or}, and         a list
    {rate:percent}         basis points: 2.5%
    {at:clock}, cards      milliseconds as 1:05:00, and a list of cards

    Write "a {seat:seat}" and "de {seat:seat}": they become "al asiento 3" and "del asiento 3" by themselves.
    """

    en: str
    es: str

    def say(self, lang: Lang, scale: int = 0, /, **values: Any) -> str:
        said = ""
        for words, name, form, quoted in _pieces(self.es if lang == "es" else self.en):
            said += words
            if name is None:
                continue
            value = repr(values[name]) if quoted else values[name]
            if form in _SEAT_FORMS:
                said = _with_seat(said, value, form or "", lang)
            else:
                said += _written(value, form or "", lang, scale)
        return said

    def of(self, /, **values: Any) -> "Phrase":
        return Phrase(self, values)

    def chip_fields(self) -> set[str]:
        return {name for _, name, spec, _ in _pieces(self.en) if name and spec == "chips"}


class Phrase(NamedTuple):
    """A template with its values, to be said once the language is known."""

    text: Text
    values: Mapping[str, Any]

    def say(self, lang: Lang, scale: int = 0) -> str:
        return self.text.say(lang, scale, **self.values)


_JOINS = {"and": Text(" and ", " y "), "or": Text(" or ", " o ")}
_SEAT_FORMS = ("seat", "Seat", "place", "Place")
_SEATS = Text("{seats:seat|seats} {seats:and}", "{seats:el asiento|los asientos} {seats:and}")
_SEAT_OF = Text("{name}'s seat", "el asiento de {name}")
_BEFORE_EL = re.compile(r"\b([Aa]|[Dd]e) $")


@lru_cache(maxsize=2048)
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _written(value: Any, form: str, lang: Lang, scale: int) -> str:
    if isinstance(value, Text | Phrase):
        return value.say(lang, scale)
    if form == "chips":
        return chips_text(value, scale, lang)
    if form == "count":
        return chips_text(value, 0, lang)
    if "|" in form:
        count = len(value) if isinstance(value, Sized) else value
        singular, plural = form.split("|")
        return (singular if is_singular(count, lang) else plural).replace("#", chips_text(count, 0, lang))
    if form == "percent":
        return percent_text(value, lang)
    if form == "clock":
        return clock_text(value)
    if form == "cards":
        return printable(" ".join(value))
    if form in _JOINS:
        *first, last = [_written(item, "", lang, scale) for item in value] or ["-"]
        return ", ".join(first) + _JOINS[form].say(lang) + last if first else last
    return printable(format(value, form))


def _with_seat(before: str, value: Any, form: str, lang: Lang) -> str:
    """`before`, followed by one seat or several. A name is left exactly as it was written."""
    seats = list(value) if isinstance(value, list | tuple) else [value]
    parts: list[Any]
    if all(map(_is_label, seats)):
        parts = [_SEATS.of(seats=seats)]
    elif form.lower() == "place":
        parts = [_SEATS.of(seats=[seat]) if _is_label(seat) else _SEAT_OF.of(name=seat) for seat in seats]
    else:
        parts = [_SEATS.of(seats=[seat]) if _is_label(seat) else seat for seat in seats]
    words = _written(parts, "and", lang, 0)
    if not isinstance(parts[0], Phrase) or (lang == "en" and parts[0].text is _SEAT_OF):
        return before + words
    if form.istitle():
        return before + words[0].upper() + words[1:]
    if lang == "es" and words.startswith("el ") and _BEFORE_EL.search(before):
        return before[:-1] + words[1:]
    return before + words


def _is_label(seat: int | str) -> bool:
    """A number or a lone letter names a seat, and anything else a person."""
    return isinstance(seat, int) or len(seat) == 1 or (len(seat) == 2 and seat.isdecimal())


def clock_text(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def printable(text: str) -> str:
    """Users' text with anything that a terminal would obey written as an escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
