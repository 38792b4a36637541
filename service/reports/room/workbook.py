"""A paper as an Excel workbook. Numbers and dates are real ones, and no text can become a formula."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from io import BytesIO
from typing import Any, Final

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.hyperlink import Hyperlink

from tallador.reports.room.paper import Cell, Figure, Link, Listing, Moment, Paper, Sheet, made, value_of, written
from tallador.text.words import Lang, Text

_NOT_IN_XML: Final = re.compile("[\ufffe\uffff]")
_BOLD: Final = Font(name="Calibri", size=11, bold=True)
_LINKED: Final = Font(name="Calibri", size=11, underline="single", color="1B6049")
_COVER = Text("About", "Portada")


def paper_xlsx(paper: Paper, lang: Lang, listings: Sequence[Listing] = ()) -> bytes:
    book = _Book(lang, listings)
    book.add_cover(paper)
    for sheet in [*paper.sheets, *(listing.sheet for listing in listings)]:
        book.add(sheet)
    content = BytesIO()
    book.workbook.save(content)
    return content.getvalue()


class _Book:
    def __init__(self, lang: Lang, listings: Sequence[Listing]) -> None:
        self.workbook = Workbook(write_only=True)
        self._lang: Lang = lang
        self._listings = {to: listing for listing in listings for to in listing.serves}

    def add_cover(self, paper: Paper) -> None:
        page = self.workbook.create_sheet(_COVER.say(self._lang))
        page.column_dimensions["A"].width = 24
        page.append([self._heading(page, paper.title, wrapped=False)])
        notes = [*paper.warnings, *(note for sheet in paper.sheets for note in sheet.notes), *paper.notes]
        rows: list[Sequence[Cell]] = [[made(self._lang)], *paper.facts, [], *([note] for note in notes)]
        for row in rows:
            page.append([self._cell(page, each) for each in row])

    def add(self, sheet: Sheet) -> None:
        page, numbers = self.workbook.create_sheet(sheet.title.say(self._lang)), sheet.numbers
        for column in range(len(sheet.headings)):
            page.column_dimensions[get_column_letter(column + 1)].width = 16 if column in numbers else 26
        page.freeze_panes = "A2"
        page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.headings))}{len(sheet.rows) + 1 - sheet.total}"
        page.append([self._heading(page, each) for each in sheet.headings])
        for row in sheet.rows:
            page.append([self._cell(page, each) for each in row])

    def _heading(self, page: Any, words: Cell, wrapped: bool = True) -> Any:
        cell = self._styled(page, words)
        cell.font, cell.alignment = _BOLD, Alignment(wrap_text=wrapped, vertical="top")
        return cell

    def _cell(self, page: Any, given: Cell) -> Any:
        """A bare value is written several times faster than a cell with a style."""
        value, form = self._typed(given)
        may_not_stay_text = isinstance(value, str) and not value[:1].isalnum()
        return self._styled(page, given) if form or may_not_stay_text or isinstance(given, Figure) else value

    def _styled(self, page: Any, given: Cell) -> Any:
        value, form = self._typed(given)
        cell = WriteOnlyCell(page, value)
        if isinstance(value, str):
            cell.data_type = "s"  # Or a name that starts with = would be run.
            if value.startswith(("=", "+", "-", "@")):
                cell.quotePrefix = True  # It stays text when the cell is edited.
        elif form:
            cell.number_format = form
        if isinstance(given, Figure) and (place := self._first_row(given.link)):
            cell.hyperlink, cell.font = Hyperlink(ref="", location=place), _LINKED
        return cell

    def _typed(self, cell: Cell) -> tuple[Any, str | None]:
        """The value, and how Excel should show it."""
        match value := value_of(cell):
            case None:
                return None, None
            case int():
                return value, "#,##0" if abs(value) > 999 else None
            case Decimal():
                return value, ("#,##0." + "0" * -int(value.as_tuple().exponent)).rstrip(".")
            case timedelta():
                return value, "[h]:mm:ss"
            case Moment():
                with suppress(ValueError):
                    moment = datetime.fromisoformat(value.stored).replace(tzinfo=None)
                    return moment, "dd/mm/yyyy hh:mm" if "T" in value.stored else "dd/mm/yyyy"
        return _NOT_IN_XML.sub("\ufffd", written(cell, self._lang)), None

    def _first_row(self, link: Link) -> str | None:
        if (listing := self._listings.get(link.to)) is None:
            return None
        wanted = set(link.tags.items())
        row = next((row for row, tags in enumerate(listing.tags, 2) if wanted <= tags), 1)
        return f"{quote_sheetname(listing.sheet.title.say(self._lang))}!A{row}"
