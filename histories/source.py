"""Users' files as numbered lines, whatever their encoding and line ends, and never all in memory."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, Final

from tallador.histories.record import Unreadable
from tallador.text.words import Text

MAX_LINE: Final = 10_000_000  # Characters. A JSON file may have all of its hands on one line.
MAX_HAND: Final = 1_000_000
MAX_STEPS: Final = 2_000
_BLOCK: Final = 32_768

Lines = Iterator[tuple[int, str]]

LONG_LINE = Text("The line is longer than {most} characters.", "La línea tiene más de {most} caracteres.")
LONG_HAND = Text(
    "The hand is longer than {most} characters or {steps} steps.",
    "La mano tiene más de {most} caracteres o {steps} pasos.",
)
_NOT_TEXT = Text(
    "This is not a text file. Save a spreadsheet as CSV, and unpack an archive first.",
    "Este no es un archivo de texto. Guardá las planillas como CSV y descomprimí antes los archivos comprimidos.",
)

_NOT_UTF8 = re.compile(r"[\udc80-\udcff]")
_BINARY = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF", b"\xd0\xcf\x11\xe0", b"SQLite format", b"\x89PNG", b"\xff\xd8\xff")


def too_long(line: int | None = None) -> Unreadable:
    return Unreadable(LONG_HAND.of(most=MAX_HAND, steps=MAX_STEPS), line)


def lines_of(stream: BinaryIO) -> Lines:
    """Raises `Unreadable` where the file cannot be read any further."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(4096)[:4096])
    text = io.TextIOWrapper(buffered, encoding, errors="surrogateescape" if encoding == "utf-8" else "replace")
    number, unfinished = 0, ""
    while True:
        block = text.read(max(_BLOCK, len(unfinished)))
        joined = unfinished + block
        lines = joined.split("\n")
        unfinished = lines.pop() if block or not joined else ""
        plain = joined.isascii() and "\x1a" not in joined
        for line in lines:
            number += 1
            if len(line) > MAX_LINE:
                raise Unreadable(LONG_LINE.of(most=MAX_LINE), number)
            yield number, line if plain else _tidied(line)
        if len(unfinished) > MAX_LINE:
            raise Unreadable(LONG_LINE.of(most=MAX_LINE), number + 1)
        if not block:
            return


def _tidied(line: str) -> str:
    if not line.isascii():
        if _NOT_UTF8.search(line):
            line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
        line = line.replace("\ufeff", "")  # Files joined end to end keep each one's mark.
        line = line.replace("\xa0", " ").replace("\u202f", " ")  # As text pasted from a page or a mail has.
    return line.rstrip("\x1a")


def _encoding(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start.startswith(_BINARY):
        raise Unreadable(_NOT_TEXT.of())
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 3 and min(even, odd) < len(start) // 20 + 1:
        return "utf-16-le" if odd > even else "utf-16-be"
    if even or odd:
        raise Unreadable(_NOT_TEXT.of())
    return "utf-8"
