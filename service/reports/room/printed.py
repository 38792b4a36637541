"""A paper as one HTML file. It runs no script: a link narrows a list at its end by style alone."""

from collections.abc import Sequence
from typing import Any, Final

from tallador.reports.room.paper import Cell, Figure, Listing, Paper, Sheet, made, written
from tallador.templates.rendering import render
from tallador.text.words import Lang, Text

MOST_ROWS: Final = 3000

_CUT = Text(
    "Only the first {most:count} of {count:count} are listed. The workbook has them all.",
    "Se listan solo las primeras {most:count} filas de {count:count}. La planilla las tiene todas.",
)
_WORDS = {
    "only": Text("Showing only what is behind this figure:", "Solo lo que corresponde a esta cifra:"),
    "all": Text("Show all", "Ver todo"),
    "signatures": (Text("Signature", "Firma"), Text("Name and position", "Aclaración y cargo"), Text("Date", "Fecha")),
}


def paper_html(paper: Paper, lang: Lang, listings: Sequence[Listing] = ()) -> str:
    links = _Links(lang, listings)
    sheets = [links.table(sheet) for sheet in paper.sheets]
    lists = [links.listed(listing) for listing in listings if listing.sheet.rows]
    return render(
        "reports/paper.html", lang, title=paper.title, paper=paper, made=made(lang), words=_WORDS, sheets=sheets + lists
    )


class _Links:
    """Each tag becomes a class of the rows that have it, and each linked figure an anchor above its list."""

    def __init__(self, lang: Lang, listings: Sequence[Listing]) -> None:
        self._lang: Lang = lang
        self._served = {to for listing in listings for to in listing.serves}
        self._classes: dict[tuple[str, str], str] = {}
        self._anchors: list[dict[str, Any]] = []

    def table(self, sheet: Sheet, linked: bool = True) -> dict[str, Any]:
        rows = [
            [
                (written(cell, self._lang), linked and self._anchor(cell, row[0], heading))
                for cell, heading in zip(row, sheet.headings, strict=True)
            ]
            for row in sheet.rows
        ]
        return {"sheet": sheet, "rows": rows, "numbers": sheet.numbers, "anchors": (), "classes": ()}

    def _anchor(self, cell: Cell, row: Cell, column: Text) -> str | None:
        if not isinstance(cell, Figure) or cell.link.to not in self._served:
            return None
        classes = [self._classes.setdefault(tag, f"t{len(self._classes)}") for tag in cell.link.tags.items()]
        label = f"{written(row, self._lang)} · {column.say(self._lang)}: {written(cell, self._lang)}"
        self._anchors.append({"id": f"f{len(self._anchors)}", "to": cell.link.to, "classes": classes, "label": label})
        return str(self._anchors[-1]["id"])

    def listed(self, listing: Listing) -> dict[str, Any]:
        sheet = listing.sheet
        if len(sheet.rows) > MOST_ROWS:
            cut = _CUT.of(most=MOST_ROWS, count=len(sheet.rows))
            sheet = sheet._replace(rows=sheet.rows[:MOST_ROWS], notes=[cut, *sheet.notes])
        return self.table(sheet, linked=False) | {
            "anchors": [each for each in self._anchors if each["to"] in listing.serves],
            "classes": [sorted(self._classes[tag] for tag in tags & self._classes.keys()) for tags in listing.tags],
        }
