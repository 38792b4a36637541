"""Reads notes kept in a spreadsheet: a row for each statement, with its seat, its move and its amount."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Final

from tallador.histories.csv_rows import DELIMITERS, cells_of, rows_of
from tallador.histories.notes.language.lines import MAX_NOTES_LINE, quoted, tidy
from tallador.histories.notes.language.statement import Span, Statement
from tallador.histories.notes.language.tokens import tokens_in
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.notes.questions import not_understood
from tallador.histories.notes.reader import hands_from
from tallador.histories.notes.sentences.reading import Reader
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
        "date": "fecha, date, dia, fechayhora",
        "time": "hora, time",
        "table": "mesa, table",
        "dealer": "croupier, crupier, tallador, pagador, dealer",
    }.items()
    for name in names.split(", ")
}
_USUAL: Final = {"seat": 0, "move": 1, "amount": 2}
_STACK: Final = ("roster.stacks", "chip.")
_SIZED: Final = ("move.bet", "move.raise")
_NO_AMOUNT: Final = ("move.fold", "move.check", "verb.fold", "verb.check", "pos.button", "muck.", "chore.empty")
_IN_A_TITLE: Final = ("rulebook", "blinds", "date", "table", "dealer")
_STRETCH: Final = 300
_EXPONENT: Final = re.compile(r"([0-9])[.,]?([0-9]*)[eE]\+?([0-9]{1,2})")
_FORMULA_GUARD: Final = re.compile(r"'(?=[=+\-@'])")

_STRAY_CELL = Text(
    "This row has more cells than the heading: {text!r} is in no column. Put an amount with a comma in quotes.",
    "Esta fila tiene más celdas que el encabezado: {text!r} no está en ninguna columna. Poné entre comillas los montos "
    "con coma.",
)
_NO_COLUMN = Text(
    "The sheet has no column for {what}. Add one, headed {heading}.",
    "A la planilla le falta la columna para {what}. Agregá una, con el encabezado {heading}.",
)
_EMPTY_CELL = Text(
    "The row {text!r} has an empty cell where {what} goes. Fill it in.",
    "La fila {text!r} tiene vacía la celda donde va {what}. Completala.",
)
_NEEDED: Final = {
    "seat": (Text("the player", "el jugador"), Text('"seat" or "player"', '"asiento" o "jugador"')),
    "move": (Text("the move", "la jugada"), Text('"move"', '"jugada"')),
    "amount": (Text("the amount", "el monto"), Text('"amount"', '"monto"')),
}


@lru_cache(maxsize=1024)
def _column(heading: str) -> str | None:
    return _COLUMNS.get(re.sub(r"\(.*|[^a-z]", "", folded(heading)))


def _columns(cells: list[str]) -> dict[str, int] | None:
    """Where each column is, if this row is the heading."""
    names = [_column(cell[:60]) for cell in cells]
    found = {name: place for place, name in reversed(list(enumerate(names))) if name}
    return found if "move" in found and ("seat" in found or "player" in found) else None


def _lacking(cells: list[str]) -> str | None:
    """The column without which this row falls short of a heading."""
    names = {"seat" if name == "player" else name for cell in cells if (name := _column(cell[:60]))}
    missing = _NEEDED.keys() - names
    return missing.pop() if len(missing) == 1 and "amount" in names else None


def _no_column(column: str) -> Unreadable:
    what, heading = _NEEDED[column]
    return Unreadable(_NO_COLUMN.of(what=what.of(), heading=heading.of()))


def layout_of(start: str) -> tuple[str, bool] | None:
    """The delimiter and whether there is a heading, if the text is notes in a spreadsheet."""
    lines = start.splitlines()[:40]
    for delimiter in DELIMITERS:
        if any(_columns(cells_of(line, delimiter)) for line in lines if delimiter in line):
            return delimiter, True
    for delimiter in DELIMITERS:
        rows = [cells_of(line, delimiter) for line in lines if delimiter in line]
        if sum(len(row) > 2 and _class_of(row[1]) in _STACK for row in rows) > 1:
            return delimiter, False
    for delimiter in DELIMITERS:
        rows = [cells_of(line, delimiter) for line in lines[:4]]
        if any(map(_lacking, rows)) and all(len(row) > 1 for row in rows[1:]):
            return delimiter, True  # To be refused for the column that it lacks.
    return None


def read_notes_csv(delimiter: str, has_heading: bool, source: str, lines: Lines) -> Records:
    return hands_from(source, _statements(rows_of(lines, delimiter), None if has_heading else _USUAL))


@lru_cache(maxsize=1024)
def _class_of(cell: str) -> str:
    """Of a cell that is one phrase of the vocabulary."""
    tokens = tokens_in(tidy(cell[:60]))
    return f"{tokens[0].kind}.{tokens[0].key}" if len(tokens) == 1 else ""


def _statements(rows: Iterator[tuple[int, list[str]]], columns: dict[str, int] | None) -> Iterator[Statement]:
    """Each row is read as a line of notes. An answer could not be typed into it, so its questions offer none."""
    reader, lines = Reader(), _lines(rows, columns)
    while stretch := list(islice(lines, _STRETCH)):
        titles = {number for number, text, is_title in stretch if is_title}
        refused = [said for _, said, _ in stretch if isinstance(said, Statement)]
        read = reader.read((number, text) for number, text, _ in stretch if isinstance(text, str))
        for said in sorted([*read, *refused], key=lambda said: said.line):
            if said.line in titles and said.kind not in _IN_A_TITLE and not any(said is each for each in refused):
                said = Statement("idle", span=said.span)
            said.span = said.span._replace(editable=False)
            yield said


def _lines(
    rows: Iterator[tuple[int, list[str]]], columns: dict[str, int] | None
) -> Iterator[tuple[int, str | Statement, bool]]:
    """Each with its number, and whether it is above the heading."""
    width, hand = len(_USUAL), ""
    stated: dict[str, str] = {}
    lacking: Statement | None = None
    for number, cells in rows:
        heading = _columns(cells)
        if heading is not None:
            columns, width = heading, len(cells)
            continue
        span = Span(number, "", 0, 0)
        try:
            if columns is None:
                if lacking is None and (column := _lacking(cells)):
                    lacking = Statement("doubt", span=span, problem=_no_column(column).cause)
                yield number, " ".join(cells)[:MAX_NOTES_LINE], True
            elif any(cell.strip() for cell in cells[width:]):
                raise Unreadable(_STRAY_CELL.of(text="".join(cells[width:])[:40]))
            else:
                row = {name: _cell(cells, place) for name, place in columns.items()}
                line = _line(row)
                new_hand = bool(line) and row.get("hand", hand) not in ("", hand)
                for column, text in _occasion(row) if line else ():
                    if stated.get(column) != row[column] or (new_hand and column == "date"):
                        stated[column] = row[column]
                        yield number, text, False
                if new_hand:
                    hand = row["hand"]
                    yield number, f"hand {hand}", False
                yield number, line, False
        except Unreadable as problem:
            yield number, Statement("doubt", span=span, problem=problem.cause), False
    if columns is None and lacking is not None:
        yield 0, lacking, False


def _occasion(row: dict[str, str]) -> Iterator[tuple[str, str]]:
    """What the row's columns say of when, where and by whom, each as a line of notes."""
    if re.search("[0-9]", row.get("date", "")):
        yield "date", f"date {row['date']} {row.get('time', '')}"
    if row.get("table") and not any(each.kind == "card" for each in tokens_in(tidy(row["table"][:60]))):
        name = re.sub(r"(?i)^(?:mesa|table) |(?<=^[0-9])E\+0+$|(?<=[0-9])[.,]0+$", "", row["table"])  # 3.0 is 3.
        yield "table", f"table {quoted(name)}"
    if len(row.get("dealer", "")) > 2:  # A shorter one marks the button.
        yield "dealer", f"croupier {quoted(row['dealer'])}"


def _cell(cells: list[str], place: int) -> str:
    text = cells[place].strip() if place < len(cells) else ""
    if len(text) > MAX_NOTES_LINE:
        raise Unreadable(not_understood(text))
    return text[1:] if _FORMULA_GUARD.match(text) else text


def _check_it_is_whole(row: dict[str, str], who: str, move: str, amount: str) -> None:
    kind = _class_of(re.sub("(?i) (?:a|to)$", "", move))
    a_player = bool(re.fullmatch(r"#?[0-9]{1,2}|\w", who)) or _class_of(who) in ("word.", "seat.")
    empty = {
        "seat": not who and kind.startswith("move"),
        "move": a_player and bool(amount) and not move,
        "amount": bool(who) and not amount and kind in _STACK + _SIZED,
    }
    column = next((name for name, is_empty in empty.items() if is_empty), None)
    if column == "amount" and column not in row:
        raise _no_column(column)
    if column is not None:
        text = " ".join(filter(None, (who, move, amount)))[:80]
        raise Unreadable(_EMPTY_CELL.of(text=text, what=_NEEDED[column][0].of()))


def _line(row: dict[str, str]) -> str:
    who, name = row.get("seat", ""), row.get("player", "")
    move = tidy(row["move"]).rstrip(".")
    amount = "" if row.get("amount") == "-" else row.get("amount", "")
    if not re.search("[a-zA-Z/]", amount):
        amount = re.sub(r"(?<=[0-9])\s(?=[0-9]{3}\b)", "", amount)
    exponent = _EXPONENT.fullmatch(amount)
    if exponent and int(exponent[3]) <= len(exponent[2]):  # Beyond that, the sheet has rounded digits away.
        amount = f"{exponent[1]}{exponent[2][: int(exponent[3])]}.{exponent[2][int(exponent[3]) :]}0000"
    if (who.startswith("#") and not who[1:].isdigit()) or move.startswith("#"):
        return ""
    if _class_of(move) in _NO_AMOUNT and not re.search("[1-9a-z]", amount):
        amount = ""  # A sheet may fill its blanks with noughts.
    _check_it_is_whole(row, who or name, move, amount)
    cells = tokens_in(re.sub(r"\(.*\)", "", f"{move} {tidy(amount)}"))
    strange = any(each.kind == "word" and not each.text.isupper() for each in cells)
    if (who or name) and move and strange and not _class_of(who).startswith(("heading", "pos.button")):
        raise Unreadable(not_understood(f"{who or name} {move} {amount}".strip()))
    seat = re.fullmatch("#?([0-9]{1,2})", who)
    if seat:
        who = f"seat {seat[1]} {quoted(name) if name else ''}"
    elif name and who:
        who = f"{who} {quoted(name)}" if re.search("[0-9]", who) else quoted(name)
    elif name or (
        move and who and not re.search("[0-9]$", who) and not _class_of(who).startswith(("pos", "group", "street"))
    ):
        who = quoted(name or who)
    return f"{who} {move} {amount} {row.get('cards', '')}".strip()
