"""Cuts a large `.phhs` file between hands, so that its pieces can be read apart."""

import re
from io import BytesIO
from pathlib import Path
from typing import Final, NamedTuple

from tallador.histories.files.opening import opened
from tallador.histories.formats import PHH
from tallador.histories.record import Records, Unreadable
from tallador.histories.source import MAX_LINE, lines_of
from tallador.text.words import printable

_HAND_STARTS: Final = re.compile(rb"^\[[0-9]{1,18}\]\r?$", re.MULTILINE)
# Hands that follow one another, a string that may hold a line like a hand's first, and a wide encoding.
_NOT_TO_BE_CUT: Final = (b"_session", b'"""', b"'''", b"\0")


class Piece(NamedTuple):
    name: str
    start: int  # In bytes.
    size: int
    lines_before: int

    def records(self) -> Records:
        from tallador.histories.phh.reader import read_phh

        source = printable(self.name)
        try:
            with opened(self.name) as stream:
                stream.seek(self.start)
                lines = lines_of(BytesIO(stream.read(self.size)))
            yield from read_phh(source, ((self.lines_before + number, line) for number, line in lines))
        except Unreadable as problem:
            yield problem.at(source, None, None)


def pieces_of(name: str, size: int) -> list[Piece]:
    """Of about that size. None at all unless reading them gives just what reading the file does."""
    cuts = [(0, 0)]
    place = lines = 0
    with Path(name).open("rb") as stream:
        while block := stream.read(size) + stream.readline(MAX_LINE):
            start = _HAND_STARTS.search(block)
            if any(mark in block for mark in _NOT_TO_BE_CUT) or block.count(b"\r") != block.count(b"\r\n"):
                return []
            if len(block) >= MAX_LINE or (not place and PHH.reader_for(block[:2000].decode("latin-1")) is None):
                return []
            if place and start is not None:
                cuts.append((place + start.start(), lines + block.count(b"\n", 0, start.start())))
            elif place and len(block) >= size:
                return []
            place += len(block)
            lines += block.count(b"\n")
    ends = [start for start, _ in cuts[1:]] + [place]
    return [Piece(name, start, end - start, before) for (start, before), end in zip(cuts, ends, strict=True)]
