"""Opens a file, on disk or inside another, and looks at how it starts."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from itertools import chain, islice
from typing import BinaryIO, Final

from tallador.histories.formats import (
    SUFFIXES,
    Format,
    Reader,
)
from tallador.histories.record import Unreadable
from tallador.histories.source import Lines, lines_of
from tallador.text.words import Phrase, Text

STANDARD_INPUT: Final = "-"
_SNIFFED_LINES: Final = 200

_EMPTY = Text("The file is empty.", "El archivo está vacío.")
_NO_FILE = Text("There is no such file.", "No existe ese archivo.")
CANNOT_READ = Text("The file cannot be read ({detail}).", "No se puede leer el archivo ({detail}).")
NO_HISTORIES = Text(
    "The folder has no hand histories in files that end in {suffixes:or}.",
    "La carpeta no tiene historiales de manos en archivos que terminen en {suffixes:or}.",
)


class Member(str):
    """A file in an archive, or a sheet of a workbook. It is its name, and brings its content or why that is lost."""

    __slots__ = ("content",)
    content: bytes | Unreadable


def member_named(name: str, content: bytes | Unreadable) -> Member:
    member = Member(name)
    member.content = content
    return member


@contextmanager
def opened(name: str) -> Iterator[BinaryIO]:
    """Raises `Unreadable` for a file that cannot be opened or read."""
    if isinstance(name, Member):
        if isinstance(name.content, Unreadable):
            raise name.content
        yield BytesIO(name.content)
        return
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
        return NO_HISTORIES.of(suffixes=SUFFIXES)
    if isinstance(error, FileNotFoundError):
        return _NO_FILE.of()
    return CANNOT_READ.of(detail=getattr(error, "strerror", None) or error)


def sniffed(stream: BinaryIO) -> tuple[str, Lines]:
    """The start of the text, to tell its format by, and all of its lines."""
    lines = lines_of(stream)
    start = list(islice((line for line in lines if line[1].strip()), 1))
    if not start:
        raise Unreadable(_EMPTY.of())
    start += islice(lines, _SNIFFED_LINES)
    blank = ((number, "") for number in range(1, start[0][0]))
    return "\n".join(text[:2000] for _, text in start), chain(blank, start, lines)


def reader_for(start: str, formats: Iterable[Format]) -> Reader | None:
    return next(filter(None, (each.reader_for(start) for each in formats)), None)
