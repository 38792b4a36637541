"""The date, the dealer and the simulated players, which hold for the later hands too."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from typing import Final

from tallador.histories.notes.hand.doubts import Doubts
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import HandRecord
from tallador.histories.values import name_in
from tallador.text.dates import read_days, stored_moment
from tallador.text.errors import BadInput
from tallador.text.words import Text

KINDS: Final = frozenset(("date", "dealer", "style"))

_NO_YEAR = Text(
    "{text!r} has no year, so the hand is kept with no date. Write it as in 24/12/2026.",
    "{text!r} no tiene año, así que la mano queda sin fecha. Escribila como en 24/12/2026.",
)
_NO_DATE = Text(
    "{text!r} is not a date with the day first, so the hand is kept with no date. Write it as in 24/12/2026.",
    "{text!r} no es una fecha con el día primero, así que la mano queda sin fecha. Escribila como en 24/12/2026.",
)
_FROM_THE_CHAT = Text(
    "The date is taken from the chat's stamp, {text!r}, with the day first.",
    "La fecha se toma del mensaje, {text!r}, con el día primero.",
)

_CLOCK: Final = re.compile(r"([0-9]{1,2})(?:[:.]([0-9]{2}))?(?::([0-9]{2}))?[^ap]*([ap])?.*")
_ONE_NIGHT: Final = timedelta(hours=12)


class Occasion:
    def __init__(self) -> None:
        self._date: str | None = None  # Of the session, as it is stored.
        self._written = ""  # The last day that the notes gave.
        self._latest: datetime | None = None  # The last that came with its time.
        self._dealer: str | None = None
        self._styles: dict[tuple[int, str], str | None] = {}

    def take_date(self, told: list[Statement], hand: HandRecord, doubts: Doubts, may_be_new: bool) -> bool:
        """True if the hand was played on another night than the one before. A date outranks a chat's stamp."""
        dates = sorted(
            (said for said in told if said.kind == "date"), key=lambda said: (bool(said.way), _lacks_year(said))
        )
        if not dates:
            return False
        said, *others = dates
        for other in others:
            if not other.way and other.text != said.text:
                doubts.ignore(other.span)
        stored = _stored(said, doubts)
        new = may_be_new and not self._is_the_same_night(said, stored, hand)
        self._written = said.text
        self._latest = datetime.fromisoformat(stored).replace(tzinfo=None) if stored and "T" in stored else None
        self._date = stored if new else self._date
        return new

    def _is_the_same_night(self, said: Statement, stored: str | None, hand: HandRecord) -> bool:
        if stored is None or self._date is None:
            return stored == self._date and self._written in ("", said.text)
        moment = datetime.fromisoformat(stored).replace(tzinfo=None)
        if self._latest is not None and "T" in stored:
            return timedelta() <= moment - self._latest < _ONE_NIGHT
        days = (moment.date() - datetime.fromisoformat(self._date).date()).days
        return days in (0, timedelta(milliseconds=hand.at or 0).days)

    def take_dealer(self, told: list[Statement], last_move: int) -> str | None:
        """One who is named after the last move dealt this hand only if no other is known."""
        named = [said for said in told if said.kind == "dealer"]
        first = next((said for said in named if said.line <= last_move or self._dealer is None), None)
        dealer = self._dealer if first is None else name_in(first.text)
        self._dealer = name_in(named[-1].text) if named else self._dealer
        return dealer

    def give(self, told: list[Statement], hand: HandRecord) -> None:
        clock = hand.at if hand.opened_at is None else hand.opened_at  # A start at 0:00 only sets a clock going.
        if self._date is not None and "T" not in self._date and clock:
            since_midnight = timedelta(seconds=clock // 1000 % 86_400)
            self._date = stored_moment(datetime.fromisoformat(self._date) + since_midnight)
        hand.date = self._date
        marked = {said.who[0].seat: name_in(said.text) for said in told if said.kind == "style"}
        self._styles = {
            (each.seat, each.name): marked.get(each.seat, self._styles.get((each.seat, each.name)))
            for each in hand.players + hand.waiting
        }
        for player in hand.players + hand.waiting:
            player.style = self._styles[player.seat, player.name]


def _lacks_year(said: Statement) -> bool:
    return len(re.findall("[0-9]+", said.text)) < 3


def _stored(said: Statement, doubts: Doubts) -> str | None:
    with suppress(ValueError):
        if "t" in said.text:
            return stored_moment(datetime.fromisoformat(said.text.upper()))
    if _lacks_year(said):
        doubts.assume("date", _NO_YEAR.of(text=said.span.text), said.line)
        return None
    try:
        day, _ = read_days(said.text)
    except BadInput:
        doubts.assume("date", _NO_DATE.of(text=said.span.text), said.line)
        return None
    if said.way:
        doubts.assume("date", _FROM_THE_CHAT.of(text=said.span.text), said.line)
    clock = _time_of_day(said.signed[0]) if said.signed else None
    return day.isoformat() if clock is None else stored_moment(datetime.combine(day, clock))


def _time_of_day(text: str) -> time | None:
    found = _CLOCK.fullmatch(text.lower())
    if found is None:
        return None
    hours, minutes, seconds = (int(part or 0) for part in found.groups()[:3])
    hours = hours % 12 + 12 * (found[4] == "p") if found[4] else hours
    return time(hours, minutes, seconds) if hours < 24 and max(minutes, seconds) < 60 else None
