"""The sheets of an Excel workbook, as the text that the other readers take."""

import csv
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from io import StringIO
from typing import Any, BinaryIO, Final

from openpyxl import load_workbook

from tallador.histories.files.archive import DAMAGED
from tallador.histories.notes import csv_reader
from tallador.histories.record import Unreadable
from tallador.text.words import Text

MAX_CELLS: Final = 500_000  # With the blank ones among them.
MAX_CHARACTERS: Final = 10_000_000  # One stored text may fill any number of cells.

_TOO_LARGE = Text(
    "The workbook has over {cells:count} cells or {characters:count} characters. Save its sheets as CSV.",
    "La planilla tiene más de {cells:count} celdas o {characters:count} caracteres. Guardá sus hojas como CSV.",
)
_NO_VALUE = Text(
    "Cell {cell} of sheet {sheet!r} holds an error, or a formula with no saved result. Mend it in Excel, and save.",
    "La celda {cell} de la hoja {sheet!r} tiene un error, o una fórmula sin resultado guardado. Corregila en Excel y "
    "guardá.",
)

Rows = list[list[str]]


def sheets_of(stream: BinaryIO) -> list[tuple[str, bytes | Unreadable]]:
    """Each that holds anything, by its title. Raises `Unreadable` where none can be read."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and charts.
            return list(_Workbook(stream).sheets())
    except Unreadable:
        raise
    except Exception as error:  # The library lets through whatever a damaged part causes.
        raise Unreadable(DAMAGED.of(detail=str(error)[:80])) from None


class _Workbook:
    def __init__(self, stream: BinaryIO) -> None:
        self._values = load_workbook(stream, read_only=True, data_only=True, keep_links=False)
        self._formulas = load_workbook(stream, read_only=True, keep_links=False)
        self._cells = self._characters = 0

    def sheets(self) -> Iterator[tuple[str, bytes | Unreadable]]:
        for values, formulas in zip(self._values.worksheets, self._formulas.worksheets, strict=True):
            rows = self._rows(values, formulas)
            if isinstance(rows, Unreadable):
                yield values.title, rows
            elif any(rows):
                yield values.title, _as_text(rows).encode(errors="replace")

    def _rows(self, values: Any, formulas: Any) -> Rows | Unreadable:
        values.reset_dimensions()  # A sheet may misstate its size.
        formulas.reset_dimensions()
        rows: Rows = []
        for cells, as_typed in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
            self._count(len(cells) or 1, 0)
            for cell, typed in zip(cells, as_typed, strict=True):
                if cell.data_type == "e" or (typed.data_type == "f" and cell.value is None and cell.data_type == "n"):
                    return Unreadable(_NO_VALUE.of(cell=typed.coordinate, sheet=values.title), len(rows) + 1)
            row = [_written(cell) for cell in cells]
            self._count(0, sum(map(len, row)))
            rows.append(row if any(map(str.strip, row)) else [])
        return rows

    def _count(self, cells: int, characters: int) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise Unreadable(_TOO_LARGE.of(cells=MAX_CELLS, characters=MAX_CHARACTERS))


def _written(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "seconds")
    if isinstance(value, time):
        return value.isoformat("seconds" if value.second else "minutes")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    percent = "%" in cell.number_format
    digits = f"{Decimal(f'{value * 100 if percent else value:.15g}'):f}"
    # Three decimal places would be read as thousands.
    return digits + "0" * (len(digits.partition(".")[2]) == 3) + "%" * percent


def _as_text(rows: Rows) -> str:
    """CSV where the sheet has columns that a reader knows. Otherwise it is free text, with a line for each row."""
    start = _as_csv(rows[:200])
    if csv_reader.layout_of(start.lstrip()) is not None or any({"entry", "at"} <= set(row) for row in rows[:10]):
        return _as_csv(rows)
    return "\n".join(" ".join(cell for cell in row if cell) for row in rows)


def _as_csv(rows: Rows) -> str:
    text = StringIO()
    csv.writer(text, delimiter=";", lineterminator="\n").writerows(
        [" ".join(each.splitlines()) for each in row] for row in rows
    )
    return text.getvalue()
