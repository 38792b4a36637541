"""The one writer of numbers for people: 1,500.25 in English and 1.500,25 in Spanish.

Babel is imported at the first number written, so a command that prints none does not wait for it.
"""

from decimal import Context, Decimal, localcontext
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from babel import Locale

Lang = Literal["en", "es"]


@cache
def _locale(lang: Lang) -> "Locale":
    from babel import Locale

    return Locale("es", "AR") if lang == "es" else Locale("en")


def in_units(chips: int, scale: int) -> int | Decimal:
    """Chips as the source wrote them: 150 at scale 2 is 1.50."""
    return Decimal(chips).scaleb(-scale) if scale else chips


def chips_text(chips: int | Decimal, scale: int, lang: Lang) -> str:
    """With the decimal places of the scale, and any that `chips` itself has."""
    units = Decimal(chips).scaleb(-scale)
    return number_text(units, lang, max(0, -int(units.as_tuple().exponent)))


@lru_cache(maxsize=4096)
def number_text(number: float | Decimal, lang: Lang, places: int = 0) -> str:
    """Rounded to `places` decimal places."""
    from babel.numbers import format_decimal

    rounded = Decimal(f"{Decimal(number):z.{places}f}")
    with_room = Context(prec=len(rounded.as_tuple().digits) + places + 1)  # Babel rounds to the context's digits.
    with localcontext(with_room):
        return format_decimal(rounded, "#,##0." + "0" * places if places else "#,##0", _locale(lang))


def percent_text(basis_points: int, lang: Lang) -> str:
    """250 is 2.5%."""
    return chips_text(Decimal(basis_points) / 100, 0, lang) + "%"


def is_singular(count: int | Decimal, lang: Lang) -> bool:
    return _locale(lang).plural_form(count) == "one"
