"""Reads Poker Hand History files, hand by hand: `.phh` holds one, `.phhs` several."""

import re
from typing import Final

import rtoml

from tallador.histories.phh.fields import Fields
from tallador.histories.record import Records, Unreadable
from tallador.histories.source import MAX_HAND, Lines, too_long
from tallador.text.words import Text

_HEADER: Final = re.compile(r"""\s*\[\s*["']?([\w -]{1,40})["']?\s*\]\s*(#.*)?$""")
_QUOTING: Final = re.compile("\"{3}|'{3}|\\\\.|[\"'#]")
_TOML_LINE: Final = re.compile(r"line (\d+)")

_NOT_TOML = Text(
    "This is not valid TOML, which PHH is written in ({detail}).", "No es TOML válido, como exige PHH ({detail})."
)


def read_phh(source: str, lines: Lines) -> Records:
    """Each hand is parsed by itself, so that one bad hand hides no other."""
    number: int | str = 1
    first, size, headed = 1, 0, False
    body: list[str] = []
    quote = ""
    for line_number, line in lines:
        header = _HEADER.match(line) if line.startswith(("[", " ", "\t")) else None
        # In a string that was never closed, the next hand's number still starts that hand.
        if header is None or (quote and not (headed and isinstance(number, int) and header[1] == str(number + 1))):
            if '"""' in line or "'''" in line:
                quote = _left_open(line, quote)
            size += len(line) + 1
            if size <= MAX_HAND:
                body.append(line)
            continue
        if headed or any("variant" in each.partition("#")[0] for each in body):
            yield from _hand(source, number, first, body, size)
        label = header[1].strip()
        number = int(label) if label.isascii() and label.isdigit() else label
        first, size, headed, body, quote = line_number, 0, True, [""], ""
    yield from _hand(source, number, first, body, size)


def _left_open(line: str, quote: str) -> str:
    """The quotes of the string that runs on past this line, given those of the one that ran into it."""
    for mark in _QUOTING.findall(line):
        if quote:
            quote = "" if mark == quote else quote
        elif mark == "#":
            break
        elif mark[0] != "\\":
            quote = mark
    return quote if len(quote) == 3 else ""


def _hand(source: str, number: int | str, first: int, body: list[str], size: int) -> Records:
    try:
        if size > MAX_HAND:
            raise too_long()
        try:
            fields = rtoml.loads("\n".join(body))
        except (rtoml.TomlParsingError, ValueError) as error:
            place = _TOML_LINE.search(str(error))
            detail = re.sub(r" at line \d+.*", "", str(error).strip().splitlines()[-1])[:120]
            raise Unreadable(_NOT_TOML.of(detail=detail), first + int(place[1]) - 1 if place else None) from None
        yield Fields(fields, first, body).record(source, number)
    except Unreadable as problem:
        yield problem.at(source, number, first)
