"""The rows of a CSV file, as spreadsheets save it."""

import csv
from collections.abc import Iterator
from typing import Final

from tallador.histories.record import Unreadable
from tallador.histories.source import Lines
from tallador.text.words import Text

DELIMITERS: Final = (";", ",", "\t", "|")

_NOT_CSV = Text("This row is not valid CSV ({detail}).", "Esta fila no es CSV válido ({detail}).")


def cells_of(line: str, delimiter: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return []


def rows_of(lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the line where it starts."""
    reader = csv.reader((f"{line}\n" for _, line in lines), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable(_NOT_CSV.of(detail=error), number) from None
