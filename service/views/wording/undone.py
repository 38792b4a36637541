"""What a retraction takes back, as the dealer who entered it would name it."""

from collections.abc import Callable
from typing import Final

from msgspec.structs import asdict

from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.base import Event
from tallador.events.floor import FloorCalled, FloorRuled
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.text.words import Lang, Phrase, Text

_ONE = Text("Taken back: {entry}", "Se deshace: {entry}")
_SEVERAL = Text("Taken back, with all that followed: {entry}", "Se deshace, con todo lo que siguió: {entry}")
_UNNAMED = Text("The last entry is taken back.", "Se deshace lo último que se anotó.")

# Their own calls would give a hidden card away, or need the table as it was before them.
_NAMES: Final[dict[type[Event], Text]] = {
    h.HandStarted: Text("the start of hand {number}.", "el comienzo de la mano {number}."),
    h.HoleCardDealt: Text("the deal.", "el reparto."),
    FloorCalled: Text("the call to the floor.", "el llamado al jefe de sala."),
    FloorRuled: Text("the floor's ruling.", "la decisión del jefe de sala."),
    s.PlayerLeft: Text("the departure from seat {seat}.", "la salida del asiento {seat}."),
}
_CALLED: Final = (
    h.Folded,
    h.Checked,
    h.Wager,
    h.BoardDealt,
    h.CardsShown,
    h.CardsMucked,
    s.PlayerSeated,
    s.ChipsBought,
    s.BreakStarted,
    s.BreakEnded,
    s.DepartureAnnounced,
    s.DealerChanged,
)
_COMES_WITH: Final[dict[type[Event], type[Event]]] = {h.HoleCardDealt: h.HoleCardDealt, s.PlayerSeated: s.ChipsBought}


def undone(retraction: s.Retracted, before: Table, lang: Lang, call: Callable[[Event], str]) -> Phrase:
    """The first entry that goes. What the dealer did unasked, such as a burn or a returned bet, is no entry."""
    entries = [
        event
        for event in standing(before.log, max(0, retraction.to_version))
        if type(event) in _NAMES or isinstance(event, _CALLED)
    ]
    if not entries:
        return _UNNAMED.of()
    first = entries[0]
    entry = _NAMES[type(first)].say(lang, **asdict(first)) if type(first) in _NAMES else call(first)
    alone = all(event is first or isinstance(event, _COMES_WITH.get(type(first), ())) for event in entries)
    return (_ONE if alone else _SEVERAL).of(entry=entry)
