"""Reads notes kept in a spreadsheet: a row for each statement, with its seat, its move and its amount."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from tallador.histories.csv_rows import DELIMITERS, cells_of, rows_of
from tallador.histories.notes.reader import hands_from
from tallador.histories.notes.statements import (
    MAX_NOTES_LINE,
    Statement,
    amount_in,
    not_understood,
    predicate,
    statements_in,
    tidy,
)
from tallador.histories.notes.vocabulary import HEADINGS, VERBS, folded
from tallador.histories.record import Records, Unreadable
from tallador.histories.source import Lines
from tallador.text.words import Text

_COLUMNS: Final = {
    name: column
    for column, names in {
        "seat": "asiento, seat, silla, posicion, position, quien, who",
        "player": "jugador, jugadora, player, nombre, name",
        "move": "jugada, move, action, accion, play, movimiento, evento, event",
        "amount": "monto, amount, importe, cantidad, fichas, chips, valor, value, total",
        "cards": "cartas, cards, carta, card",
        "hand": "mano, hand",
    }.items()
    for name in names.split(", ")
}
_USUAL: Final = {"seat": 0, "move": 1, "amount": 2}
_EXPONENT: Final = re.compile(r"([0-9])[.,]?([0-9]*)[eE]\+?([0-9]{1,2})")
_FORMULA_GUARD: Final = re.compile(r"'(?=[=+\-@'])")

_STRAY_CELL = Text(
    "This row has more cells than the heading: {text!r} is in no column. Put an amount with a comma in quotes.",
    "Esta fila tiene más celdas que el encabezado: {text!r} no está en ninguna columna. Poné entre comillas los montos "
    "con coma.",
)


@lru_cache(maxsize=1024)
def _column(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"\(.*|[^a-z]", "", folded(heading)))


def _columns(cells: list[str]) -> dict[str, int] | None:
    """Where each column is, if this row is the heading."""
    names = [_column(cell[:60]) for cell in cells]
    found = {name: place for place, name in reversed(list(enumerate(names))) if name}
    return found if "move" in found and ("seat" in found or "player" in found) else None


def layout_of(start: str) -> tuple[str, bool] | None:
    """The delimiter and whether there is a heading, if the text is notes in a spreadsheet."""
    lines = start.splitlines()[:40]
    for delimiter in DELIMITERS:
        if any(_columns(cells_of(line, delimiter)) for line in lines if delimiter in line):
            return delimiter, True
    for delimiter in DELIMITERS:
        rows = [cells_of(line, delimiter) for line in lines if delimiter in line]
        if sum(len(row) > 2 and VERBS.get(folded(row[1]).strip()) == "stack" for row in rows) > 1:
            return delimiter, False
    return None


def read_notes_csv(delimiter: str, has_heading: bool, source: str, lines: Lines) -> Records:
    return hands_from(source, _statements(rows_of(lines, delimiter), None if has_heading else _USUAL))


def _statements(rows: Iterator[tuple[int, list[str]]], columns: dict[str, int] | None) -> Iterator[Statement]:
    width, hand = len(_USUAL), ""
    for number, cells in rows:
        heading = _columns(cells)
        if heading is not None:
            columns, width = heading, len(cells)
            continue
        try:
            if columns is None:
                found = _above_the_heading(cells)
            elif any(cell.strip() for cell in cells[width:]):
                raise Unreadable(_STRAY_CELL.of(text="".join(cells[width:])[:40]))
            else:
                row = {name: _cell(cells, place) for name, place in columns.items()}
                found = _row(row)
                if found and row.get("hand", hand) not in ("", hand):
                    hand = row["hand"]
                    found.insert(0, Statement("hand", text=folded(hand)))
        except Unreadable as problem:
            found = [Statement("unknown", problem=problem.cause)]
        for said in found:
            said.line = number
            yield said


def _cell(cells: list[str], place: int) -> str:
    text = cells[place].strip() if place < len(cells) else ""
    if len(text) > MAX_NOTES_LINE:
        raise not_understood(text)
    return text[1:] if _FORMULA_GUARD.match(text) else text


def _above_the_heading(cells: list[str]) -> list[Statement]:
    """A title, unless it gives the rulebook or the blinds."""
    try:
        return [said for said in statements_in(" ".join(cells).strip()) if said.kind in ("rulebook", "blinds")]
    except Unreadable:
        return []


def _row(row: dict[str, str]) -> list[Statement]:
    who, name = row.get("seat", ""), row.get("player", "")
    move = tidy(row["move"]).rstrip(".")
    amount = "" if row.get("amount") == "-" else row.get("amount", "")
    if not re.search("[a-zA-Z/]", amount):
        amount = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", amount)
    exponent = _EXPONENT.fullmatch(amount)
    if exponent and int(exponent[3]) <= len(exponent[2]):  # Beyond that, the sheet has rounded digits away.
        amount = f"{exponent[1]}{exponent[2][: int(exponent[3])]}.{exponent[2][int(exponent[3]) :]}0000"
    if (who.startswith("#") and not who[1:].isdigit()) or move.startswith("#"):
        return []
    rest = tidy(f"{amount} {row.get('cards', '')}")
    if not (who or name) or (who and not move and folded(who) in HEADINGS):
        return statements_in(f"{who} {move} {rest}")
    verb = VERBS.get(folded(move))
    if verb in ("fold", "check", "button", "muck", "empty") and amount_in(folded(rest)) == 0:
        rest = ""  # A sheet may fill its blanks with noughts.
    said = predicate(folded(f"{move} {rest}".replace("[", "").replace("]", "")).strip())
    if said is None and verb == "stack" and row.get("cards") and amount_in(folded(amount)) is not None:
        return _row({**row, "cards": ""}) + _row({**row, "move": "cards", "amount": ""})
    if said is None:
        found = statements_in(f"{who or name} {move} {rest}")
        if any(each.kind == "stack" for each in found):
            raise not_understood(f"{who or name} {move} {rest}".strip())
        return found
    said.who, said.text = (who or name,), name if who else ""
    return [said]
