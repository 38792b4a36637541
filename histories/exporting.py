"""A stored session in each format that Tallador writes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from tallador.db.log.integrity import Log
from tallador.histories.event_log.json_lines import write_event_log
from tallador.histories.notes.csv_writer import write_csv
from tallador.histories.ohh.writer import write_ohh
from tallador.histories.phh.writer import write_phh
from tallador.histories.session_hands import SessionHand, hands_of_session
from tallador.histories.stars.writer import write_stars
from tallador.text.words import Lang

_HISTORIES: Final[dict[str, Callable[[Iterable[SessionHand]], Iterator[str]]]] = {
    "phh": write_phh,
    "ohh": write_ohh,
    "pokerstars": write_stars,
}


def exported(log: Log, form: str, lang: Lang = "en") -> Iterator[str]:
    """Only a spreadsheet has a language."""
    if form == "jsonl":
        return write_event_log(log)
    hands = hands_of_session(log.id, log.events)
    return write_csv(hands, lang) if form == "csv" else _HISTORIES[form](hands)
