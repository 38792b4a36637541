"""Finds the files that hold hands in folders, archives and workbooks, and names those that it skips."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from glob import glob
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, Final

from tallador.histories.files.opening import (
    CANNOT_READ,
    NO_HISTORIES,
    STANDARD_INPUT,
    Member,
    member_named,
    opened,
    reader_for,
    sniffed,
)
from tallador.histories.formats import (
    FORMATS,
    NOTES,
    OWN_SUFFIXES,
    PACKED_SUFFIXES,
    SUFFIXES,
)
from tallador.histories.record import Unread, Unreadable
from tallador.text.words import Phrase, Text, printable

if TYPE_CHECKING:
    from tallador.histories.files.archive import Archive


_NOTHING_INSIDE = Text("Nothing in it holds hands.", "Nada de lo que contiene tiene manos.")
_SKIPPED = Text("Skipped, since {why}.", "Se salteó, porque {why}.")
_HIDDEN = Text("it is hidden or temporary", "está oculto o es temporal")
_NOT_A_FILE = Text("it is a link or a device", "es un enlace o un dispositivo")
_OTHER_SUFFIX = Text(
    "Tallador does not look for hands in this type of file", "Tallador no busca manos en este tipo de archivo"
)
_NO_HANDS = Text("it does not seem to hold hands", "no parece contener manos")

_ABOUT_POKER: Final = re.compile(r"\b(flop|blinds?|ciegas?|folds?|hold'?em)\b", re.IGNORECASE)
_PAPERWORK: Final = re.compile(
    r"(?:readme|l[eé]eme|licen[cs]es?|licencias?|copying|notice|changelog)(?:[-_.]\w{2,3})?", re.IGNORECASE
)
_ZIP_MARKS: Final = (b"PK\x03\x04", b"PK\x05\x06")

OnSkip = Callable[[Unread], None]


def log_skipped(skipped: Unread) -> None:
    from logging import getLogger

    getLogger("tallador").warning("%s: %s", skipped.source, skipped.cause.say("en"))


def files_named(names: Iterable[str | os.PathLike[str]], on_skip: OnSkip = log_skipped) -> Iterator[str]:
    """What `opened` takes: the files of each folder, and those inside each archive or workbook."""
    for name in files_on_disk(names, on_skip):
        # A pipe can be opened only once, so it is taken for text.
        if isinstance(name, Member) or name == STANDARD_INPUT or not os.path.isfile(name):  # noqa: PTH113
            yield name
            continue
        try:
            with opened(name) as stream:
                yield from members_of(name, stream, on_skip) if is_packed(stream) else [name]
        except Unreadable as problem:
            yield member_named(name, problem)


def files_on_disk(names: Iterable[str | os.PathLike[str]], on_skip: OnSkip) -> Iterator[str]:
    """Folders are walked, and patterns matched, in natural order."""
    for name in (os.fspath(each) for each in names):
        found: list[str] = []
        if isinstance(name, Member) or name == STANDARD_INPUT:
            pass
        elif os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises on a name too long
            found = [*_in_folder(name, on_skip)] or [member_named(name, Unreadable(NO_HISTORIES.of(suffixes=SUFFIXES)))]
        else:
            found = matching(name)
        yield from sorted(found, key=_natural) or [name]


def matching(name: str) -> list[str]:
    """What a name with `*` or `?` stands for, since Windows' shell does not say. Failing that, the name itself."""
    if not {"*", "?"} & set(name) or os.path.exists(name):  # noqa: PTH110
        return [name]
    return sorted(glob(name.replace("[", "[[]")), key=_natural) or [name]  # noqa: PTH207


def _in_folder(folder: str, on_skip: OnSkip) -> Iterator[str]:
    try:
        paths = sorted(Path(folder).iterdir(), key=lambda path: _natural(path.name))
    except OSError as error:
        on_skip(_skipped(folder, CANNOT_READ.of(detail=error.strerror)))
        return
    for path in paths:
        name = str(path)
        if _is_hidden(path.name):
            on_skip(_skipped(name, _HIDDEN.of()))
        elif os.path.isdir(name) and not path.is_symlink():  # noqa: PTH112
            yield from _in_folder(name, on_skip)
        elif not os.path.isfile(name):  # noqa: PTH113
            on_skip(_skipped(name, _NOT_A_FILE.of()))
        elif _is_wanted(name, on_skip):
            yield name


def is_packed(stream: BinaryIO) -> bool:
    place = stream.tell()
    packed = stream.read(4) in _ZIP_MARKS
    stream.seek(place)
    return packed


def members_of(name: str, stream: BinaryIO, on_skip: OnSkip) -> Iterator[Member]:
    """They are chosen as a folder's files are. Raises `Unreadable`."""
    from tallador.histories.files.archive import Archive

    archive = Archive(stream)
    found = False
    for member in _sheets(name, archive, on_skip) if archive.is_workbook else _unpacked(name, archive, on_skip):
        found = True
        yield member
    if not found:
        raise Unreadable(_NOTHING_INSIDE.of())


def _unpacked(name: str, archive: "Archive", on_skip: OnSkip) -> Iterator[Member]:
    from tallador.histories.files.archive import Archive

    for entry in sorted(archive.entries(), key=lambda entry: _natural(entry.filename)):
        inner = f"{name}/{entry.filename}"
        if any(map(_is_hidden, re.split(r"[/\\]", entry.filename))):
            on_skip(_skipped(inner, _HIDDEN.of()))
            continue
        try:
            content = archive.content(entry)
            book = Archive(BytesIO(content)) if inner.lower().endswith(".xlsx") else None
            if book is not None and book.is_workbook:
                archive.count(book.size)
                yield from _sheets(inner, book, on_skip)
            elif _is_wanted(member := member_named(inner, content), on_skip):
                yield member
        except Unreadable as problem:
            yield member_named(inner, problem)


def _sheets(name: str, book: "Archive", on_skip: OnSkip) -> Iterator[Member]:
    """A lone sheet goes by the workbook's name."""
    from tallador.histories.files.workbook import sheets_of

    sheets = sheets_of(book.stream)
    if len(sheets) < 2:
        yield member_named(name, sheets[0][1] if sheets else b"")
        return
    for title, content in sheets:
        sheet = member_named(f"{name}/{title}", content)
        if isinstance(content, Unreadable) or _holds_hands(sheet):
            yield sheet
        else:
            on_skip(_skipped(sheet, _NO_HANDS.of()))


def _is_hidden(name: str) -> bool:
    return name not in (".", "..") and name.startswith((".", "~$", "__MACOSX"))


def _skipped(name: str, why: Phrase) -> Unread:
    return Unread(printable(name), None, None, _SKIPPED.of(why=why), "unsupported")


def _is_wanted(name: str, on_skip: OnSkip) -> bool:
    suffix = Path(name).suffix.lower()
    if suffix not in SUFFIXES:
        on_skip(_skipped(name, _OTHER_SUFFIX.of()))
    elif suffix in OWN_SUFFIXES + PACKED_SUFFIXES or _holds_hands(name):
        return True
    else:
        on_skip(_skipped(name, _NO_HANDS.of()))
    return False


def _holds_hands(name: str) -> bool:
    """A folder has other text in it too. What speaks of poker in an unknown format is kept, to be reported."""
    try:
        with opened(name) as stream:
            try:
                start = sniffed(stream)[0]
            except Unreadable:
                return False
    except Unreadable:
        return True
    if _ABOUT_POKER.search(start) and not _PAPERWORK.fullmatch(Path(name).stem):
        return True
    if reader_for(start, [each for each in FORMATS if each is not NOTES]):
        return True
    from tallador.histories.notes.reader import share_of_notes

    return share_of_notes(start) >= 0.5  # More than is asked of a file that the user named.


def _natural(name: str) -> list[tuple[int, str]]:
    return [(len(part) if part.isdigit() else 0, part) for part in re.split(r"(\d+)", name)]
