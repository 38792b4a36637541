"""Text in both languages, and how chips, times and lists are written in it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from string import Formatter
from typing import Any, Literal, NamedTuple

Lang = Literal["en", "es"]

# Control codes, lone surrogates and direction overrides: what could rewrite a terminal or break a database.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    """A template. Its fields may use `!r` and the formats `chips`, `clock`, `percent`, `and`, `or` and `cards`."""

    en: str
    es: str

    def say(self, lang: Lang, scale: int = 0, /, **values: Any) -> str:
        said = []
        for words, name, form, quoted in _pieces(self.es if lang == "es" else self.en):
            said.append(words)
            if name is not None:
                said.append(_written(repr(values[name]) if quoted else values[name], form or "", lang, scale))
        return "".join(said)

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


@lru_cache(maxsize=2048)
def _pieces(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def _written(value: Any, form: str, lang: Lang, scale: int) -> str:
    if isinstance(value, Text | Phrase):
        return value.say(lang, scale)
    if form == "chips":
        return chips_text(value, scale, lang)
    if form == "percent":
        return chips_text(value, 2, lang).removesuffix("00").rstrip(".,") + "%"
    if form == "clock":
        return clock_text(value)
    if form == "cards":
        return printable(" ".join(value))
    if form in _JOINS:
        *first, last = [_written(item, "", lang, scale) for item in value] or ["-"]
        return ", ".join(first) + _JOINS[form].say(lang) + last if first else last
    return printable(format(value, form))


def in_units(chips: int, scale: int) -> int | Decimal:
    """Chips as the source wrote them: 150 at scale 2 is 1.50."""
    return Decimal(chips).scaleb(-scale) if scale else chips


def chips_text(chips: int | Decimal, scale: int, lang: Lang) -> str:
    written = f"{Decimal(chips).scaleb(-scale):f}"
    return written.replace(".", ",") if lang == "es" else written


def clock_text(milliseconds: int) -> str:
    seconds = milliseconds // 1000
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def printable(text: str) -> str:
    """Users' text with anything that a terminal would obey written as an escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)
