"""Users' files as numbered lines, whatever their encoding and line ends, and never all in memory."""

from collections.abc import Iterator
from typing import BinaryIO, Final

from tallador.histories.record import Unreadable
from tallador.text.decoding import NotText, blocks_of_lines
from tallador.text.words import Text

MAX_LINE: Final = 10_000_000  # Characters. A JSON file may have all of its hands on one line.
MAX_HAND: Final = 1_000_000
MAX_STEPS: Final = 2_000

Lines = Iterator[tuple[int, str]]

LONG_LINE = Text("The line is longer than {most:count} characters.", "La línea tiene más de {most:count} caracteres.")
LONG_HAND = Text(
    "The hand is longer than {most:count} characters or {steps:count} steps.",
    "La mano tiene más de {most:count} caracteres o {steps:count} pasos.",
)
NOT_TEXT = Text(
    "This is not a text file. Save a spreadsheet as .xlsx or CSV, and a document as text. Of archives, Tallador opens "
    "a .zip that is not inside another.",
    "Este no es un archivo de texto. Guardá las planillas como .xlsx o CSV, y los documentos como texto. De los "
    "comprimidos, Tallador abre un .zip que no esté dentro de otro.",
)


def too_long(line: int | None = None) -> Unreadable:
    return Unreadable(LONG_HAND.of(most=MAX_HAND, steps=MAX_STEPS), line)


def lines_of(stream: BinaryIO) -> Lines:
    """Raises `Unreadable` where the file cannot be read any further."""
    first = 1
    try:
        for lines in blocks_of_lines(stream, MAX_LINE):
            for number, line in enumerate(lines, first):
                if len(line) > MAX_LINE:
                    raise Unreadable(LONG_LINE.of(most=MAX_LINE), number)
                yield number, line
            first += len(lines)
    except NotText:
        raise Unreadable(NOT_TEXT.of()) from None
