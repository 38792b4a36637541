"""Writing to the terminal, to JSON Lines and to files. Users' text is never read as markup."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tallador.cli.language import LANGUAGE, say
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text, chips_text, printable

if TYPE_CHECKING:
    from rich.console import Console

_MOST_ROWS_FOLDED = 100  # Fitting a table to the window costs a millisecond a row.

_CANNOT_WRITE = Text("{path} cannot be written ({detail}).", "No se puede escribir {path} ({detail}).")
_IS_A_DATABASE = Text(
    "{path} is a database, and will not be overwritten.", "{path} es una base de datos, y no se va a sobrescribir."
)


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(_encoder()(value) + b"\n")


@cache
def _encoder() -> Callable[[Any], bytes]:
    from tallador.events.codec import to_json

    return to_json


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 200)


def _draw(content: Any, **how: Any) -> None:
    if sys.stdout.isatty():
        _console().print(content, **how)
        return
    with _console().capture() as drawn:  # Left to write to a closed pipe, rich exits with 1, our code for tampering.
        _console().print(content, **how)
    sys.stdout.write(drawn.get())


def print_line(text: str = "", style: str | None = None) -> None:
    if style is None or not sys.stdout.isatty():
        print(text)
    else:
        _draw(text, style=style, soft_wrap=True)


def print_error(text: str) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr)


def amount(value: int | Decimal, scale: int = 0) -> str:
    return chips_text(value, scale, LANGUAGE.get())


def print_table(
    headings: Sequence[Text | str], rows: Iterable[Sequence[Any]], right: Sequence[int] = (), *, fold: bool = True
) -> None:
    """`right` lists the columns of numbers. Without `fold`, each row stays on one line, however narrow the window."""
    from rich import box
    from rich.table import Table

    titles, *texts = (
        [say(cell) if isinstance(cell, Text) else printable(str(cell)) for cell in row] for row in (headings, *rows)
    )
    if not fold or len(texts) > _MOST_ROWS_FOLDED:
        _print_unfolded([titles, *texts], right)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for place, heading in enumerate(titles):
        table.add_column(heading, justify="right" if place in right else "left", overflow="fold")
    for row in texts:
        table.add_row(*row)
    _draw(table)


def _print_unfolded(rows: list[list[str]], right: Sequence[int]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    line = "   ".join(f"{{:{'>' if place in right else '<'}{width}}}" for place, width in enumerate(widths))
    heading, *others = (line.format(*row) for row in rows)
    print(heading, "─" * len(heading), *others, sep="\n")


def is_a_database(path: Path) -> bool:
    """Raises OSError for a file that cannot be read."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"


def write_file(name: str | None, pieces: Iterable[str | bytes]) -> None:
    """To standard output if there is no name. A file is replaced only once its new content is whole."""
    content = (piece if isinstance(piece, bytes) else piece.encode() for piece in pieces)
    if name is None or name == "-":
        sys.stdout.flush()
        sys.stdout.buffer.writelines(content)
        return
    try:
        path = Path(name).resolve()
        if is_a_database(path):
            raise BadInput(_IS_A_DATABASE.of(path=name))
        if path.exists() and not path.is_file():  # A device or a pipe cannot be swapped.
            with path.open("wb") as target:
                target.writelines(content)
            return
        _replace(path, content)
    except OSError as error:
        bad_path = isinstance(error, FileNotFoundError | IsADirectoryError | NotADirectoryError | PermissionError)
        raise (BadInput if bad_path else TalladorError)(_CANNOT_WRITE.of(path=name, detail=error.strerror)) from None


def _replace(path: Path, content: Iterable[bytes]) -> None:
    partial_file = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with partial_file.open("wb") as target:
            target.writelines(content)
        partial_file.replace(path)
    finally:
        partial_file.unlink(missing_ok=True)
