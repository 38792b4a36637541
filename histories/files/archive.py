"""The files in a zip archive. Nothing is written to disk, so no name in an archive can lead anywhere."""

import zlib
from collections.abc import Iterator
from typing import BinaryIO, Final
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from tallador.histories.record import Unreadable
from tallador.histories.source import NOT_TEXT
from tallador.text.words import Text

MAX_ARCHIVE_MEGABYTES: Final = 200
MAX_WORKBOOK_MEGABYTES: Final = 10
MAX_FILES: Final = 20_000

_MEGABYTE: Final = 1_000_000
_ZIP_ERRORS: Final = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)

DAMAGED = Text(
    "The archive or workbook is damaged or cut short ({detail}).",
    "El archivo comprimido o la planilla están dañados o incompletos ({detail}).",
)
_TOO_LARGE = Text(
    "Unpacked, this is over {most:count} MB. Split it, or hand over its contents as plain files.",
    "Descomprimido, esto supera los {most:count} MB. Dividilo, o pasá su contenido como archivos sueltos.",
)
_TOO_MANY = Text(
    "The archive holds over {most:count} files. Unpack it, and audit the folder.",
    "El archivo comprimido contiene más de {most:count} archivos. Descomprimilo y auditá la carpeta.",
)
_LOCKED = Text(
    "The archive has a password, or an unusual compression. Unpack it, and audit the folder.",
    "El archivo comprimido tiene contraseña o una compresión poco común. Descomprimilo y auditá la carpeta.",
)


class Archive:
    """Raises `Unreadable`. The limits are checked on the stated sizes, past which `zipfile` unpacks nothing."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        try:
            self._zip = ZipFile(self.stream)
        except _ZIP_ERRORS as error:
            raise Unreadable(DAMAGED.of(detail=str(error)[:80])) from None
        self._entries = [entry for entry in self._zip.infolist() if entry.filename and not entry.is_dir()]
        names = {entry.filename for entry in self._entries}
        self.is_workbook = "xl/workbook.xml" in names
        self.size = 0
        if not self.is_workbook and names & {"[Content_Types].xml", "mimetype"}:  # Some other office document.
            raise Unreadable(NOT_TEXT.of())
        if len(self._entries) > MAX_FILES:
            raise Unreadable(_TOO_MANY.of(most=MAX_FILES))
        self.count(sum(entry.file_size for entry in self._entries))
        if any(entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in self._entries):
            raise Unreadable(_LOCKED.of())

    def count(self, size: int) -> None:
        """Towards the limit. What a workbook inside an archive unpacks to counts as well."""
        self.size += size
        most = MAX_WORKBOOK_MEGABYTES if self.is_workbook else MAX_ARCHIVE_MEGABYTES
        if self.size > most * _MEGABYTE:
            raise Unreadable(_TOO_LARGE.of(most=most))

    def entries(self) -> Iterator[ZipInfo]:
        return iter(self._entries)

    def content(self, entry: ZipInfo) -> bytes:
        try:
            with self._zip.open(entry) as packed:
                return packed.read(entry.file_size + 1)
        except _ZIP_ERRORS as error:
            raise Unreadable(DAMAGED.of(detail=str(error)[:80])) from None
