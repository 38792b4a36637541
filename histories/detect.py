"""Reads the files that a user named, each in the format that its content shows."""

import os
from collections.abc import Iterable
from typing import BinaryIO

from tallador.histories.files.opening import opened, reader_for, sniffed
from tallador.histories.files.walking import OnSkip, files_named, is_packed, log_skipped, members_of
from tallador.histories.formats import (
    EVENT_LOG,
    FORMATS,
    PHH,
    TITLES,
)
from tallador.histories.record import Records, Unread, Unreadable
from tallador.histories.source import Lines
from tallador.text.words import Text, printable

__all__ = ["files_named", "is_event_export", "opened", "read_files", "read_stream", "records_in", "sniffed"]


_UNKNOWN_FORMAT = Text(
    "Tallador does not know this format. It reads notes, {titles:and}.",
    "Tallador no conoce este formato. Lee notas, {titles:and}.",
)


def read_files(names: Iterable[str | os.PathLike[str]], on_skip: OnSkip = log_skipped) -> Records:
    for name in files_named(names, on_skip):
        source = printable(name)
        try:
            with opened(name) as stream:
                yield from records_in(source, *sniffed(stream))
        except Unreadable as problem:
            yield problem.at(source, None, None)


def read_stream(source: str, stream: BinaryIO) -> Records:
    """An upload. Nobody is there to be told aside, so what an archive holds and is skipped comes last, as a record."""
    skipped: list[Unread] = []
    try:
        if is_packed(stream):
            yield from read_files(members_of(source, stream, skipped.append))
        else:
            yield from records_in(source, *sniffed(stream))
    except Unreadable as problem:
        yield problem.at(source, None, None)
    yield from skipped


def records_in(source: str, start: str, lines: Lines) -> Records:
    read = reader_for(start, FORMATS)
    if read is None and source.lower().endswith(PHH.suffixes):  # Its reader will say which field is missing.
        from tallador.histories.phh.reader import read_phh

        read = read_phh
    try:
        if read is None:
            raise Unreadable(_UNKNOWN_FORMAT.of(titles=TITLES), 1)
        yield from read(source, lines)
    except Unreadable as problem:
        yield problem.at(source, None, None)


def is_event_export(start: str) -> bool:
    """Or a seal, which holds one."""
    return EVENT_LOG.reader_for(start) is not None
