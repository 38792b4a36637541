"""Text in both languages, and how chips, times and lists are written in it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from string import Formatter
from typing import Any, Literal, NamedTuple

Lang = Literal["en", "es"]

# Control codes, lone surrogates and direction overrides: what could rewrite a terminal or break a database.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Text(NamedTuple):
    """A template. Its fields may use the formats `chips`, `clock`, `percent`, `and`, `or` and `cards`."""

    en: str
    es: str

    def say(self, lang: Lang, scale: int = 0, /, **values: Any) -> str:
        return _Writer(lang, scale).vformat(self.es if lang == "es" else self.en, (), values)

    def of(self, /, **values: Any) -> "Phrase":
        return Phrase(self, values)

    def chip_fields(self) -> set[str]:
        return {name for _, name, spec, _ in Formatter().parse(self.en) if name and spec == "chips"}


class Phrase(NamedTuple):
    """A template with its values, to be said once the language is known."""

    text: Text
    values: Mapping[str, Any]

    def say(self, lang: Lang, scale: int = 0) -> str:
        return self.text.say(lang, scale, **self.values)


_JOINS = {"and": Text(" and ", " y "), "or": Text(" or ", " o ")}


class _Writer(Formatter):
    def __init__(self, lang: Lang, scale: int) -> None:
        self.lang: Lang = lang
        self.scale = scale

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Text | Phrase):
            return value.say(self.lang, self.scale)
        if format_spec == "chips":
            return chips_text(value, self.scale, self.lang)
        if format_spec == "percent":
            return chips_text(value, 2, self.lang).removesuffix("00").rstrip(".,") + "%"
        if format_spec == "clock":
            return clock_text(value)
        if format_spec == "cards":
            return printable(" ".join(value))
        if format_spec in _JOINS:
            *first, last = [self.format_field(item, "") for item in value] or ["-"]
            return ", ".join(first) + _JOINS[format_spec].say(self.lang) + last if first else last
        return printable(format(value, format_spec))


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
