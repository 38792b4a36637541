"""What notes say about the table. It holds for every later hand, until the notes say otherwise."""

import re
from typing import Any, Final

import msgspec

from tallador.events.limits import MAX_MINUTES
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.histories.extra_fields import checked_terms
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import Unreadable
from tallador.text.amounts import BadAmount, read_percent
from tallador.text.words import Text

KINDS: Final = frozenset(
    [
        "rulebook",
        "blinds",
        "small_blind",
        "big_blind",
        "ante",
        "min_buy_in",
        "min_rebuy",
        "max_buy_in",
        "seat_fee",
        "minutes",
        "start",
        "terms",
        "table",
        "chip",
    ]
)

_BAD = {
    "rulebook": Text(
        "{text!r} is no rulebook. Write CABA, PBA or standard, or leave the line out for both Argentine rulings.",
        "{text!r} no es un reglamento. Escribí CABA, PBA o standard, o sacá la línea para tener los dos dictámenes.",
    ),
    "minutes": Text(
        '{text!r} is not a length of time. Write "duration 90 minutes".',
        '{text!r} no es una duración. Escribí "duración 90 minutos".',
    ),
    "time": Text('{text!r} is not a time. Write "time 21:30".', '{text!r} no es una hora. Escribí "hora 21:30".'),
    "rake": Text('{text!r} is not a rate. Write "rake 5%".', '{text!r} no es un porcentaje. Escribí "comisión 5%".'),
    "terms": Text("{text!r} are not terms of a table.", "{text!r} no son condiciones de una mesa."),
}
_BOOKS: Final = {**{name: name for name in RULEBOOKS}, "estandar": "standard", "both": "", "ambos": ""}
CLOCK: Final = re.compile(r"([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9])(?:\.([0-9]{3}))?)?(?: ?(?:hs?|([ap])\.? ?m\.?))?")
_LENGTH: Final = re.compile(
    r"(?:de |of )?(?:([0-9]{1,3}) ?(?:h|hs|horas?|hours?) ?)?(?:([0-9]{1,5}) ?(?:m|min|minutos|minutes)?)?"
)
_DAY: Final = 24 * 3_600_000


def _bad(kind: str, text: str) -> Unreadable:
    return Unreadable(_BAD[kind].of(text=text[:60]))


class Settings:
    def __init__(self) -> None:
        self.rulebook: str | None = None
        self.amounts: dict[str, int] = {}  # Terms in millionths.
        self.terms: dict[str, Any] = {}  # Terms as a session stores them.
        self.ante = 0
        self.rake_basis_points = 0
        self.scale = 0
        self.table = ""
        self.opened_at: int | None = None
        self._latest = 0

    def take(self, said: Statement) -> None:
        kind, text = said.kind, said.text
        if kind == "rulebook":
            named = {_BOOKS[word] for word in (text, *re.findall("[a-z]+", text)) if word in _BOOKS}
            if not named or (len(named) > 1 and named != {"caba", "pba"}):
                raise _bad(kind, text)
            self.rulebook = (named.pop() or None) if len(named) == 1 else None
        elif kind == "blinds":
            self.amounts.update(small_blind=said.chips[0], big_blind=said.chips[1])
        elif kind == "ante":
            self.ante = said.amount or 0
        elif kind == "minutes":
            self._length(text)
        elif kind == "start":
            self._latest = 0
            self.opened_at = self.time(text)
        elif kind == "terms":
            self._terms(text)
        elif kind == "table":
            self.table = str(int(text)) if re.fullmatch("[0-9]{1,9}", text) and not said.way else text
        else:
            self.amounts[kind] = said.amount or 0

    def _length(self, text: str) -> None:
        found = _LENGTH.fullmatch(text) or CLOCK.fullmatch(text)
        minutes = 0 if found is None else int(found[1] or 0) * 60 + int(found[2] or 0)
        if not 0 < minutes <= MAX_MINUTES:
            raise _bad("minutes", text)
        self.terms["minutes"] = minutes

    def _terms(self, text: str) -> None:
        """As Tallador's own spreadsheets give them: names and values, turn about."""
        words = text.split()
        try:
            values = [
                msgspec.json.decode(word) if re.fullmatch("[0-9]+|true|false", word) else word for word in words[1::2]
            ]
            self.terms = checked_terms(self.terms | dict(zip(words[::2], values, strict=True)))
        except (ValueError, msgspec.MsgspecError):
            raise _bad("terms", text) from None

    def rate(self, text: str) -> None:
        try:
            self.rake_basis_points = read_percent(re.sub(r"^(?:del?|of) ", "", text))
        except BadAmount:
            raise _bad("rake", text) from None

    def time(self, text: str) -> int:
        """A time of day that is far behind the last one is past midnight."""
        found = CLOCK.fullmatch(text)
        if found is None:
            raise _bad("time", text)
        hours, minutes, seconds, milliseconds = (int(part or 0) for part in found.groups()[:4])
        if found[5]:
            hours = hours % 12 + 12 * (found[5] == "p")
        at = ((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds
        while at < self._latest - _DAY // 2:
            at += _DAY
        self._latest = at
        return at
