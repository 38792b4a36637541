"""Users' bytes as lines of text, however they were saved, and never all in memory."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache
from math import inf
from typing import BinaryIO, Final

# What Windows, spreadsheets and poker sites save in. Given more to choose from, the library misreads short notes.
_NARROW: Final = ("utf_8", "cp1252")
_WIDE: Final = ("utf_32", "utf_16", "utf_16_le", "utf_16_be")

_START: Final = 4096
_BLOCK: Final = 32_768
_REMEMBERED: Final = 200  # Bytes.
_END_OF_FILE: Final = "\x1a"  # As DOS marks it.
_ACCENTS: Final = re.compile(rb"[\x80-\xff]+")
_DOCUMENTS: Final = (b"PK\x03\x04", b"\x1f\x8b", b"%PDF", b"\xd0\xcf\x11\xe0", b"SQLite f", b"\x89PNG", b"\xff\xd8\xff")


class NotText(Exception):
    """A spreadsheet, an archive, a picture or the like."""


def blocks_of_lines(stream: BinaryIO, longest: int) -> Iterator[list[str]]:
    """Raises `NotText`. A line of over `longest` characters may come cut short, though still over, and be the last."""
    buffered = io.BufferedReader(stream, _BLOCK)  # type: ignore[type-var]
    wide = _wide_encoding(buffered.peek(_START)[:_START])
    # Narrow lines keep their bytes for now: the first accent may come late, and files are joined end to end.
    text = io.TextIOWrapper(buffered, wide or "utf_8", errors="replace" if wide else "surrogateescape")
    unfinished = ""
    while len(unfinished) <= longest and (block := text.read(max(_BLOCK, len(unfinished)))):
        joined = unfinished + block
        *lines, unfinished = joined.split("\n")
        if not joined.isascii():
            lines = [line if line.isascii() else _decoded(line) for line in lines]
        yield [line.rstrip(_END_OF_FILE) for line in lines] if _END_OF_FILE in joined else lines
    if unfinished:
        yield [unfinished if len(unfinished) > longest else _decoded(unfinished).rstrip(_END_OF_FILE)]


def _readings(data: bytes, encodings: tuple[str, ...]) -> dict[str, str]:
    """The text under each encoding that fits. None is ruled out for looking odd, as cards and amounts do."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, steps=1, threshold=inf, cp_isolation=list(encodings), preemptive_behaviour=False)
    return {name: str(match) for match in matches for name in match.could_be_from_charset}


def _wide_encoding(start: bytes) -> str | None:
    """None for text of a byte to a letter, which has no zero bytes."""
    if start.startswith(_DOCUMENTS):
        raise NotText
    if b"\0" not in start:
        return None
    whole = len(start) - len(start) % 4
    for size in (whole, whole - 2):  # The cut may fall inside an emoji.
        for encoding, text in _readings(start[:size], _WIDE).items():
            marked = encoding in ("utf_16", "utf_32")
            if marked or ("\0" not in text and 2 * len(text.encode("ascii", "ignore")) > len(text)):
                return encoding
    raise NotText


def _narrow_encoding(accents: bytes) -> str:
    fitting = _readings(accents, _NARROW)
    return next((encoding for encoding in _NARROW if encoding in fitting), _NARROW[-1])


_remembered_encoding: Final = lru_cache(maxsize=4096)(_narrow_encoding)  # A file has the same few accents throughout.


def _decoded(line: str) -> str:
    if line.isascii():
        return line
    data = line.encode(errors="surrogateescape")
    accents = b" ".join(_ACCENTS.findall(data))
    encoding = _narrow_encoding(accents) if len(accents) > _REMEMBERED else _remembered_encoding(accents)
    line = data.decode(encoding, errors="replace")
    line = line.replace("\ufeff", "")  # Files joined end to end keep each one's mark.
    return line.replace("\xa0", " ").replace("\u202f", " ")  # As text pasted from a page or a mail has.
