"""Dates as people type and read them, day first. A stored one is ISO 8601, with only the parts that are known."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Final

from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text

_DAY_FIRST: Final = re.compile(r"(?:([0-9]{1,2})[/.-])?([0-9]{1,2})[/.-]([0-9]{4})")
_SHORT_YEAR: Final = re.compile(r"([0-9]{1,2})[/.-]([0-9]{1,2})[/.-]([0-9]{2})")
_YEAR_FIRST: Final = re.compile(r"([0-9]{4})[/.-]([0-9]{1,2})(?:[/.-]([0-9]{1,2}))?")
_MONTH_BY_NAME: Final = re.compile(r"(?:([0-9]{1,2}) (?:de )?)?([a-z]+)(?: (?:del? )?([0-9]{4}))?")
_DAYS_AGO: Final = {"hoy": 0, "today": 0, "ayer": 1, "anoche": 1, "yesterday": 1}

_NO_DATE = Text(
    "{text!r} is not a date. Write the day first, as in 24/12/2026, or 2026-12-24, a whole month such as 12/2026, "
    "today or yesterday.",
    "{text!r} no es una fecha. Escribí primero el día, como en 24/12/2026, o 2026-12-24, un mes entero como 12/2026, "
    "hoy o ayer.",
)


def read_days(typed: str) -> tuple[date, date]:
    """The first and the last day that the text names. They differ only for a month."""
    text = typed.strip().lower()
    if text in _DAYS_AGO:
        named = date.today() - timedelta(_DAYS_AGO[text])
        return named, named
    day = month = year = ""
    if found := _DAY_FIRST.fullmatch(text):
        day, month, year = found.groups()
    elif found := _SHORT_YEAR.fullmatch(text):
        day, month, year = found[1], found[2], f"20{found[3]}"
    elif found := _YEAR_FIRST.fullmatch(text):
        year, month, day = found.groups()
    elif (found := _MONTH_BY_NAME.fullmatch(text)) and (number := _months().get(found[2])):
        day, month, year = found[1], str(number), found[3] or str(_latest_year(number, int(found[1] or 1)))
    with suppress(ValueError):
        first = date(int(year), int(month), int(day or 1))
        return first, first if day else first.replace(day=monthrange(first.year, first.month)[1])
    raise BadInput(_NO_DATE.of(text=typed[:40]))


@lru_cache(maxsize=1)
def _months() -> dict[str, int]:
    from babel.dates import get_month_names

    names = {name.lower(): n for lang in ("es", "en") for n, name in get_month_names("wide", locale=lang).items()}
    return names | {"setiembre": 9}


def _latest_year(month: int, day: int) -> int:
    """In January, "diciembre" is the month that has just ended."""
    today = date.today()
    return today.year - ((month, day) > (today.month, today.day))


def stored_moment(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def now() -> str:
    """On this machine's clock, with its zone."""
    return stored_moment(datetime.now().astimezone())


def date_text(stored: str, lang: Lang, *, zone: bool = False) -> str:
    """ "24/12/2026 21:30", on the clock that it was recorded by. English names the month, so that no one swaps them."""
    try:
        moment = datetime.fromisoformat(stored)
    except ValueError:  # A forged log must still be shown.
        return stored
    parts = [_day_text(moment.date(), lang)]
    if "T" in stored:
        parts.append(f"{moment:%H:%M}")
    if zone and moment.tzinfo is not None:
        parts.append(f"({moment:%Z})")
    return " ".join(parts)


@lru_cache(maxsize=1024)
def _day_text(day: date, lang: Lang) -> str:
    from babel.dates import format_date

    return format_date(day, "dd/MM/yyyy" if lang == "es" else "d MMM yyyy", lang)
