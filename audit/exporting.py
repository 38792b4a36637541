"""A stored session in each format that Tallador writes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from tallador.audit.formats.csv_writer import write_csv
from tallador.audit.formats.event_log import write_event_log
from tallador.audit.formats.ohh_writer import write_ohh
from tallador.audit.formats.phh_writer import write_phh
from tallador.audit.formats.stars_writer import write_stars
from tallador.audit.played import PlayedHand, played_hands
from tallador.db.integrity import Log
from tallador.events.words import Lang

_HISTORIES: Final[dict[str, Callable[[Iterable[PlayedHand]], Iterator[str]]]] = {
    "phh": write_phh,
    "ohh": write_ohh,
    "pokerstars": write_stars,
}


def exported(log: Log, form: str, lang: Lang = "en") -> Iterator[str]:
    """Only a spreadsheet has a language."""
    if form == "jsonl":
        return write_event_log(log)
    hands = played_hands(log.id, log.events)
    return write_csv(hands, lang) if form == "csv" else _HISTORIES[form](hands)
