"""Every format that Tallador reads or writes. Readers and writers are imported only when they are needed."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Final, NamedTuple

from tallador.text.words import Lang

if TYPE_CHECKING:
    from tallador.db.log.integrity import Log
    from tallador.histories.record import Records
    from tallador.histories.session_hands import SessionHand
    from tallador.histories.source import Lines

Reader = Callable[[str, "Lines"], "Records"]
Hands = Iterable["SessionHand"]


class Export(NamedTuple):
    name: str  # As `--format` takes it, and as `event_places.py` heads its column.
    suffix: str
    media_type: str
    write: Callable[["Log", Hands, Lang], Iterator[str]]  # Only the log itself is not written from its hands.


class Format(NamedTuple):
    titles: tuple[str, ...]  # What users are told that Tallador reads, besides notes and its own events.
    reader_for: Callable[[str], Reader | None]  # Given the start of a file.
    suffixes: tuple[str, ...] = ()  # Those that no other kind of file has.
    export: Export | None = None


_PHH_FIELD: Final = re.compile(r"^\s*(variant|starting_stacks|blinds_or_straddles)\s*=", re.MULTILINE)


def _event_log_reader(start: str) -> Reader | None:
    """For a seal too, which holds an export. The reader raises `DamagedExport` where the chain does not hold."""
    if "tallador_" not in start and "session_opened" not in start:
        return None
    from tallador.histories.event_log.json_lines import LOOKS_LIKE, read_event_logs  # It brings the database with it.
    from tallador.histories.record import Logged

    if LOOKS_LIKE.match(start) is None:
        return None
    return lambda source, lines: (Logged(source, log.events) for log in read_event_logs(source, lines))


def _write_event_log(log: "Log", hands: Hands, lang: Lang) -> Iterator[str]:
    from tallador.histories.event_log.json_lines import write_event_log

    return write_event_log(log)


def _phh_reader(start: str) -> Reader | None:
    from tallador.histories.phh.reader import read_phh

    return read_phh if _PHH_FIELD.search(start) else None


def _write_phh(log: "Log", hands: Hands, lang: Lang) -> Iterator[str]:
    from tallador.histories.phh.writer import write_phh

    return write_phh(hands)


def _ohh_reader(start: str) -> Reader | None:
    from tallador.histories.ohh.reader import OPENING, read_ohh

    return read_ohh if OPENING.search(start) else None


def _write_ohh(log: "Log", hands: Hands, lang: Lang) -> Iterator[str]:
    from tallador.histories.ohh.writer import write_ohh

    return write_ohh(hands)


def _stars_reader(start: str) -> Reader | None:
    from tallador.histories.stars.lines import HEADER, NAMES_A_SITE
    from tallador.histories.stars.reader import read_stars

    return read_stars if NAMES_A_SITE.search(start) and HEADER.search(start) else None


def _write_stars(log: "Log", hands: Hands, lang: Lang) -> Iterator[str]:
    from tallador.histories.stars.writer import write_stars

    return write_stars(hands)


def _pokernow_reader(start: str) -> Reader | None:
    from tallador.histories.pokernow.reader import layout_of, read_pokernow

    layout = layout_of(start)
    return None if layout is None else partial(read_pokernow, *layout)


def _other_site_reader(start: str) -> Reader | None:
    from tallador.histories.other_sites import refuse, site_of

    site = site_of(start)
    return None if site is None else partial(refuse, site, TITLES)


def _csv_reader(start: str) -> Reader | None:
    from tallador.histories.notes.csv_reader import layout_of, read_notes_csv

    layout = layout_of(start)
    return None if layout is None else partial(read_notes_csv, *layout)


def _write_csv(log: "Log", hands: Hands, lang: Lang) -> Iterator[str]:
    from tallador.histories.notes.csv_writer import write_csv

    return write_csv(hands, lang)


def _notes_reader(start: str) -> Reader | None:
    from tallador.histories.notes.reader import read_notes, share_of_notes

    return read_notes if share_of_notes(start) >= 0.2 else None


EVENT_LOG: Final = Format((), _event_log_reader, (), Export("jsonl", "jsonl", "application/x-ndjson", _write_event_log))
PHH: Final = Format(("PHH",), _phh_reader, (".phh", ".phhs"), Export("phh", "phhs", "text/plain", _write_phh))
NOTES: Final = Format((), _notes_reader)

# A file is in the first format that knows it, so the loosest come last.
FORMATS: Final = (
    EVENT_LOG,
    PHH,
    Format(("Open Hand History",), _ohh_reader, (".ohh",), Export("ohh", "ohh", "text/plain", _write_ohh)),
    Format(("PokerStars", "GGPoker"), _stars_reader, (), Export("pokerstars", "txt", "text/plain", _write_stars)),
    Format(("PokerNow",), _pokernow_reader),
    Format((), _other_site_reader),
    Format((), _csv_reader, (), Export("csv", "csv", "text/csv", _write_csv)),
    NOTES,
)

EXPORTS: Final = {each.export.name: each.export for each in FORMATS if each.export is not None}
OWN_SUFFIXES: Final = tuple(suffix for each in FORMATS for suffix in each.suffixes)
PACKED_SUFFIXES: Final = (".xlsx", ".zip")
SUFFIXES: Final = (*OWN_SUFFIXES, ".txt", ".csv", ".tsv", ".json", ".jsonl", ".log", *PACKED_SUFFIXES)
TITLES: Final = tuple(title for each in FORMATS for title in each.titles)
