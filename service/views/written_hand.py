"""A hand written out, line by line."""

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.floor import TakenBack
from tallador.events.session import Retracted
from tallador.projections.table import Table
from tallador.text.words import Lang
from tallador.views.floor_narration import cards_named
from tallador.views.narration import tell, worth_telling
from tallador.views.scene import Json, Names


def line(event: Event, before: Table, lang: Lang, names: Names = None) -> Json:
    """A `quiet` line is called as it happens, and left out of the written hand.

    One that `stands` is not play, so the floor does not take it back.
    """
    told = worth_telling(event, before)
    written: Json = {"text": tell(told or event, before, lang, names)}
    match told or event:
        case h.HoleCardDealt(card=cards) | h.CardBurned(card=cards):
            written["cards"] = cards.split()
        case h.BoardDealt(cards=cards) | h.CardsShown(cards=cards):
            written["cards"] = list(cards)
        case Retracted(to_version=version):
            written["back_to"] = version
        case TakenBack(to_version=version):
            written["play_back_to"] = version
        case _ if named := cards_named(event):
            written["cards"] = named
    if not isinstance(event, h.Play):
        written["stands"] = True
    if told is None:
        written["quiet"] = True
    elif isinstance(event, h.HandStarted | h.BoardDealt):
        written["heading"] = True
    return written
