"""The one reader of amounts as people type them, in a flag, a field or a note.

`50.000`, `50,000`, `$ 50.000`, `50k`, `50 lucas` and `cincuenta mil` are the same amount in either language: three
digits after a point or a comma are thousands, and any other count is a fraction, as in `2,5`.
"""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Final

from tallador.text.errors import BadInput
from tallador.text.words import Text

_NOT_AN_AMOUNT = Text(
    "{text!r} is not an amount. Write it as 50000, 50,000 or 50k.",
    "{text!r} no es un monto. Escribilo como 50000, 50.000 o 50k.",
)
_NEGATIVE = Text("{text!r} is less than 0.", "{text!r} es menor que 0.")
_UNCLEAR = Text(
    "{text!r} is unclear: its last three digits could be thousands or decimals. Mark all the thousands alike, as in "
    "1,000,000, or none.",
    "{text!r} no es claro: sus últimas tres cifras pueden ser miles o decimales. Separá todos los miles igual, como "
    "en 1.000.000, o ninguno.",
)
_NOT_WHOLE = Text(
    "{text!r} reads as {read:count}, and must be a whole number.",
    "{text!r} se lee como {read:count}, y debe ser un número entero.",
)
_TOO_FINE = Text(
    "{text!r} has more than {places:# decimal place|# decimal places}.",
    "{text!r} tiene más de {places:# decimal|# decimales}.",
)
_NOT_A_RATE = Text(
    "{text!r} is not a percentage from 0 to 100 with at most two decimals, such as 5 or 2.5.",
    "{text!r} no es un porcentaje de 0 a 100 con hasta dos decimales, como 5 o 2,5.",
)

_LONGEST: Final = 40
_TIMES: Final = {  # Powers of ten.
    **dict.fromkeys(("k", "mil", "luca", "lucas", "thousand", "grand"), 3),
    **dict.fromkeys(("millon", "millones", "million", "palo", "palos"), 6),
}
_COUNTED: Final = (  # The first number of each row, the step to the next, and their names.
    (1, 1, "un/una/uno/one dos/two tres/three cuatro/four cinco/five seis/six siete/seven ocho/eight nueve/nine"),
    (10, 1, "diez/ten once/eleven doce/twelve trece/thirteen catorce/fourteen quince/fifteen dieciseis/sixteen"),
    (17, 1, "diecisiete/seventeen dieciocho/eighteen diecinueve/nineteen veinte/twenty veintiun/veintiuna/veintiuno"),
    (22, 1, "veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve"),
    (30, 10, "treinta/thirty cuarenta/forty cincuenta/fifty sesenta/sixty setenta/seventy ochenta/eighty"),
    (90, 10, "noventa/ninety cien/ciento"),
    (200, 100, "doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos novecientos"),
)
_NUMBERS: Final = {
    name: first + step * place
    for first, step, row in _COUNTED
    for place, names in enumerate(row.split())
    for each in names.split("/")
    for name in (each, each.replace("ientos", "ientas"))
}

# Finds an amount in text without capitals or accents. Its two groups are the digits and the word that multiplies them.
AMOUNT: Final = (
    rf"(?:(?:(?:ar|us|u)?\$|€|£) ?)?((?:[0-9]+[.,'])*[0-9]+|[.,][0-9]+)(?: ?({'|'.join(_TIMES)})\b)?"
    r"(?: ?(?:[$€]|(?:fichas?|chips?|pesos)\b))?"
)
_AMOUNT: Final = re.compile(rf"{AMOUNT}(?:[.,]-)?")
_ACCENTS: Final = str.maketrans("áéíóú-", "aeiou ")
_SPACED: Final = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
_GROUPED: Final = re.compile(r"([1-9][0-9]{0,2}([.,' ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN: Final = re.compile(r"(?=.*[0-9])([0-9]*)()(?:[.,]([0-9]+))?")


class BadAmount(BadInput):
    """What was typed cannot be understood as an amount."""


def read_number(digits: str, places: int) -> int:
    """Digits and their marks alone, as a site prints them, in units of `places` decimal places: 1.5 at 2 is 150."""
    return _scaled(*_parts(digits, digits), places, digits)


def read_amount(typed: str, places: int = 0) -> int:
    """An amount in units of `places` decimal places, which at a table is its scale. Nothing is ever rounded."""
    plain = _plain(typed) if len(typed) < 2 * _LONGEST else ""
    words = [] if plain.startswith("-") else plain.translate(_ACCENTS).split()
    number, length = amount_in_words(words)
    if words and length == len(words):
        return _scaled(str(number), "", places, typed)
    found = _AMOUNT.fullmatch(plain.removeprefix("-"))
    if found is None:
        raise BadAmount(_NOT_AN_AMOUNT.of(text=typed[:_LONGEST]))
    if plain.startswith("-"):
        raise BadAmount(_NEGATIVE.of(text=typed))
    whole, fraction = _parts(found[1], typed)
    if len(fraction) == 3 and whole.strip("0"):  # 1000.000 is how some write a million.
        raise BadAmount(_UNCLEAR.of(text=typed))
    shift = _TIMES.get(found[2], 0)
    return _scaled(whole + fraction[:shift].ljust(shift, "0"), fraction[shift:], places, typed)


def amount_in_words(words: Sequence[str]) -> tuple[int, int]:
    """The amount that these words start with, and how many of them spell it. They have no capitals or accents."""
    total = group = length = 0
    room, scale = 1000, 10**9  # Each part is smaller than the one before it.
    for place, word in enumerate(words):
        following = words[place + 1] if place + 1 < len(words) else ""
        times = 10 ** _TIMES.get(word, 0)
        if _NUMBERS.get(word, room) < room and not (total and following in ("de", "fichas", "ficha")):
            number = _NUMBERS[word]
            group, room = group + number, 100 if number >= 100 else 10 if number >= 20 and number % 10 == 0 else 0
        elif word == "hundred" and 0 < group < 100:
            group, room = group * 100, 100
        elif 1 < times < scale and (group or word in ("mil", "luca", "thousand", "grand")):
            total, group, room, scale = total + (group or 1) * times, 0, 1000, times
        elif word in ("medio", "media") and not place and following in _TIMES:
            return 10 ** _TIMES[following] // 2, 2
        elif word == "y" and total and not group and following in ("medio", "media"):
            return total + scale // 2, place + 2
        elif word == "y" and room == 10 and _NUMBERS.get(following, 10) < 10:
            continue
        else:
            break
        length = place + 1
    return total + group, length


def read_percent(typed: str) -> int:
    """A rate in basis points: `2,5` and `2.5%` are 250. A rate has no thousands, so any mark starts its fraction."""
    try:
        rate = Decimal(_plain(typed).replace(",", ".").removesuffix("%"))
        if 0 <= rate <= 100 and rate == round(rate, 2):
            return int(rate * 100)
    except InvalidOperation:
        pass
    raise BadAmount(_NOT_A_RATE.of(text=typed[:_LONGEST]))


def _plain(typed: str) -> str:
    words = unicodedata.normalize("NFKC", typed).lower().replace("ó", "o").replace("\u2019", "'").split()
    return _SPACED.sub("'", " ".join(words))


def _parts(digits: str, typed: str) -> tuple[str, str]:
    """The digits before the decimal mark, and those after it."""
    found = (_GROUPED.fullmatch(digits) or _PLAIN.fullmatch(digits)) if len(digits) < _LONGEST else None
    if found is None:
        raise BadAmount(_NOT_AN_AMOUNT.of(text=typed[:_LONGEST]))
    return found[1].replace(found[2], ""), found[3] or ""


def _scaled(whole: str, fraction: str, places: int, typed: str) -> int:
    if len(fraction.rstrip("0")) <= places:
        return int("0" + whole + fraction[:places].ljust(places, "0"))
    if places:
        raise BadAmount(_TOO_FINE.of(text=typed, places=places))
    raise BadAmount(_NOT_WHOLE.of(text=typed, read=Decimal(f"0{whole}.{fraction}")))
