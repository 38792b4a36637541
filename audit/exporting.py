"""A stored session in each format that Tallador writes."""

from collections.abc import Callable, Iterable, Iterator
from typing import Final

from tallador.audit.formats.event_log import write_event_log
from tallador.audit.formats.phh_writer import write_phh
from tallador.audit.played import PlayedHand, played_hands
from tallador.db.integrity import Log

_HISTORIES: Final[dict[str, Callable[[Iterable[PlayedHand]], Iterator[str]]]] = {"phh": write_phh}


def exported(log: Log, form: str) -> Iterator[str]:
    return write_event_log(log) if form == "jsonl" else _HISTORIES[form](played_hands(log.id, log.events))
