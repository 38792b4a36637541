"""Finds the files that a user named, and the format of each."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from glob import glob
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, Final

from tallador.histories.formats import EVENT_LOG, FORMATS, NOTES, OWN_SUFFIXES, PHH, SUFFIXES, TITLES, Format, Reader
from tallador.histories.record import Records, Unreadable
from tallador.histories.source import Lines, lines_of
from tallador.text.words import Phrase, Text, printable

STANDARD_INPUT: Final = "-"

_EMPTY = Text("The file is empty.", "El archivo está vacío.")
_UNKNOWN_FORMAT = Text(
    "Tallador does not know this format. It reads notes, {titles:and}.",
    "Tallador no conoce este formato. Lee notas, {titles:and}.",
)
_NO_FILE = Text("There is no such file.", "No existe ese archivo.")
_CANNOT_READ = Text("The file cannot be read ({detail}).", "No se puede leer el archivo ({detail}).")
_NO_HISTORIES = Text(
    "The folder has no hand histories in files that end in {suffixes:or}.",
    "La carpeta no tiene historiales de manos en archivos que terminen en {suffixes:or}.",
)

_SNIFFED_LINES: Final = 200
_ABOUT_POKER: Final = re.compile(r"\b(flop|blinds?|ciegas?|folds?|hold'?em)\b", re.IGNORECASE)
_PAPERWORK: Final = re.compile(r"readme|leeme|léeme|licen[cs]|copying|notice|changelog", re.IGNORECASE)


def files_named(names: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """Folders are walked in natural order. Patterns are matched here because Windows' shell does not."""
    for name in [os.fspath(each) for each in names]:
        path = Path(name)
        if name != STANDARD_INPUT and os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises on a name too long
            found = [str(each) for each in path.rglob("*") if _is_history(each, path)]
        else:
            found = glob(name) if "*" in name and not os.path.exists(name) else []  # noqa: PTH110, PTH207
        yield from sorted(found, key=_natural) or [name]


def _is_history(path: Path, folder: Path) -> bool:
    hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
    suffix = path.suffix.lower()
    if suffix not in SUFFIXES or hidden or not path.is_file():
        return False
    return suffix in OWN_SUFFIXES or _holds_hands(path)


def _holds_hands(path: Path) -> bool:
    """A folder has other text in it too. What speaks of poker in an unknown format is kept, to be reported."""
    try:
        with path.open("rb") as stream:
            start = sniffed(stream)[0]
    except OSError:
        return True
    except Unreadable:
        return False
    if _PAPERWORK.search(path.stem):
        return False
    if _ABOUT_POKER.search(start) or _reader_for(start, [each for each in FORMATS if each is not NOTES]):
        return True
    from tallador.histories.notes.reader import share_of_notes

    return share_of_notes(start) >= 0.5  # More than is asked of a file that the user named.


def _natural(name: str) -> list[tuple[int, str]]:
    return [(len(part) if part.isdigit() else 0, part) for part in re.split(r"(\d+)", name)]


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """Raises `Unreadable` for a file that cannot be opened or read."""
    with ExitStack() as closing:
        try:
            file = sys.stdin.fileno() if name == STANDARD_INPUT else name
            stream = closing.enter_context(open(file, "rb", closefd=name != STANDARD_INPUT))
        except (OSError, ValueError) as error:  # A name with a zero byte is a ValueError.
            raise Unreadable(_why_not(name, error)) from None
        try:
            yield stream
        except OSError as error:
            raise Unreadable(_why_not(name, error)) from None


def _why_not(name: str, error: Exception) -> Phrase:
    if os.path.isdir(name):  # noqa: PTH112
        return _NO_HISTORIES.of(suffixes=SUFFIXES)
    if isinstance(error, FileNotFoundError):
        return _NO_FILE.of()
    return _CANNOT_READ.of(detail=getattr(error, "strerror", None) or error)


def read_files(names: Iterable[str | os.PathLike[str]]) -> Records:
    for name in files_named(names):
        source = printable(name)
        try:
            with opened(name) as stream:
                yield from read_stream(source, stream)
        except Unreadable as problem:
            yield problem.at(source, None, None)


def read_stream(source: str, stream: BinaryIO) -> Records:
    try:
        yield from records_in(source, *sniffed(stream))
    except Unreadable as problem:
        yield problem.at(source, None, None)


def sniffed(stream: BinaryIO) -> tuple[str, Lines]:
    """The start of the text, to tell its format by, and all of its lines."""
    lines = lines_of(stream)
    start = list(islice((line for line in lines if line[1].strip()), 1))
    if not start:
        raise Unreadable(_EMPTY.of())
    start += islice(lines, _SNIFFED_LINES)
    blank = ((number, "") for number in range(1, start[0][0]))
    return "\n".join(text[:2000] for _, text in start), chain(blank, start, lines)


def records_in(source: str, start: str, lines: Lines) -> Records:
    read = _reader_for(start, FORMATS)
    if read is None and source.lower().endswith(PHH.suffixes):  # Its reader will say which field is missing.
        from tallador.histories.phh.reader import read_phh

        read = read_phh
    try:
        if read is None:
            raise Unreadable(_UNKNOWN_FORMAT.of(titles=TITLES), 1)
        yield from read(source, lines)
    except Unreadable as problem:
        yield problem.at(source, None, None)


def _reader_for(start: str, formats: Iterable[Format]) -> Reader | None:
    return next(filter(None, (each.reader_for(start) for each in formats)), None)


def is_event_export(start: str) -> bool:
    """Or a seal, which holds one."""
    return EVENT_LOG.reader_for(start) is not None
