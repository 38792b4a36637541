"""A stored session in one of the formats that Tallador writes."""

from collections.abc import Iterator

from tallador.db.log.integrity import Log
from tallador.events.base import type_of
from tallador.events.hand import HandStarted
from tallador.events.session import SessionOpened
from tallador.histories.event_places import CANNOT_HOLD, place_of
from tallador.histories.formats import EXPORTS
from tallador.projections.retraction import standing
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text

_CANNOT_HOLD = Text(
    "The format {form} cannot hold the event {event} of hand {hand}, and the hand would be misread without it. "
    "Export the session as {others:or}.",
    "El formato {form} no admite el evento {event} de la mano {hand}, y sin él la mano se leería mal. "
    "Exportá la sesión como {others:or}.",
)
_NO_ROOM = Text(
    "The format {form} cannot hold a room's own rulebook, and the hands would be judged by another. Export the session "
    "as {others:or}.",
    "El formato {form} no admite el reglamento propio de una sala, y las manos se juzgarían con otro. Exportá la "
    "sesión como {others:or}.",
)


def exported(log: Log, form: str, lang: Lang = "en") -> Iterator[str]:
    """Only a spreadsheet has a language. Raises `BadInput`, before any text, if the format cannot hold the session."""
    events = list(standing(log.events))
    kinds = {type(event) for event in events}
    lost = {name: {kind for kind in kinds if place_of(kind, name) is CANNOT_HOLD} for name in EXPORTS}
    opening = events[0]
    if form == "csv" and isinstance(opening, SessionOpened) and opening.terms.room is not None:
        raise BadInput(_NO_ROOM.of(form=form, others=[name for name in EXPORTS if name != form and not lost[name]]))
    hand = 0
    for event in events:
        hand = event.number if isinstance(event, HandStarted) else hand
        if type(event) in lost[form]:
            others = [name for name in EXPORTS if not lost[name]]
            raise BadInput(_CANNOT_HOLD.of(form=form, event=type_of(event), hand=hand, others=others))
    return EXPORTS[form].write(log, lang)
