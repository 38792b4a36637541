"""A TOML file as any editor may have saved it, and the line on which each key is set."""

import re
import tomllib
from io import BytesIO
from pathlib import Path
from typing import Any, Final

from tallador.text.decoding import NotText, blocks_of_lines
from tallador.text.errors import BadInput, located
from tallador.text.words import Phrase, Text

_NO_FILE = Text("There is no such file.", "No existe ese archivo.")
_CANNOT_READ = Text("The file cannot be read ({detail}).", "No se puede leer el archivo ({detail}).")
_TOO_LONG = Text(
    "The file may have at most {most:count} bytes.", "El archivo puede tener como máximo {most:count} bytes."
)
_NOT_TEXT = Text("This is not a text file.", "Este no es un archivo de texto.")
_NOT_TOML = Text("This is not valid TOML: {written}{hint}", "No es TOML válido: {written}{hint}")
_WRITTEN = Text("“{line}”.", "«{line}».")
_TWICE = Text(" It is already set above.", " Ya figura más arriba.")
_HINTS: Final = {
    r"=\s*[“”‘’«»]": Text(' Use straight quotes: "caba".', ' Usá comillas rectas: "caba".'),  # noqa: RUF001
    r"""^[^="'#]*[^\x00-\x7f]""": Text(" Write a key with no accents.", " Escribí la clave sin tildes."),
    r"^\s*[\w.]+:\w+\s*=": Text(
        ' Put a player\'s name in quotes: "module:name" = 1.',
        ' Poné el nombre del jugador entre comillas: "module:name" = 1.',
    ),
    r"""^[^="']*/[^=]*=""": Text(" Put the key in quotes.", " Poné la clave entre comillas."),
    r"^\s*\w+ +\w[\w ]*=": Text(" Join a key's words with _.", " Uní las palabras de la clave con _."),
    r"=\s*[^\W\d]": Text(
        ' Text goes in quotes, as in "caba", and yes or no is true or false.',
        ' El texto va entre comillas, como "caba", y sí o no se escribe true o false.',
    ),
    r"^[^=\[]*$": Text(
        " A line is key = value, and a comment starts with #.",
        " Cada línea es clave = valor, y un comentario empieza con #.",
    ),
    r'^[^"]*"[^"]*$': Text(" A quote is missing.", " Falta una comilla."),
}

_PLACE: Final = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HEADER: Final = re.compile(r"\s*(\[\[?)\s*([\w.\s\"-]+?)\s*\]")
_ASSIGNMENT: Final = re.compile(r"""\s*([\w.:/\s"'-]+?)\s*=""")


def bytes_of(path: str, most: int) -> bytes:
    """One byte more than `most`, if the file has it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise _unreadable(path, _NO_FILE.of()) from None
    except (OSError, ValueError) as error:
        raise _unreadable(path, _CANNOT_READ.of(detail=getattr(error, "strerror", None) or error)) from None


def text_of(source: str, data: bytes, most: int) -> str:
    if len(data) > most:
        raise _unreadable(source, _TOO_LONG.of(most=most))
    try:
        text = "".join(f"{line}\n" for lines in blocks_of_lines(BytesIO(data), most) for line in lines)
    except NotText:
        raise _unreadable(source, _NOT_TEXT.of()) from None
    if "\0" in text:
        raise _unreadable(source, _NOT_TEXT.of())
    return text


def _unreadable(source: str, cause: Phrase, line: int | None = None) -> BadInput:
    return BadInput(located(source, line, cause))


def parsed(source: str, text: str, more_hints: dict[str, Text]) -> dict[str, Any]:
    """`more_hints` say what to do about a line that matches each pattern."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        written = text.split("\n")[line - 1][:500]
        hints = {"": _TWICE} if re.search("overwrite|twice", str(error)) else _HINTS | more_hints
        hint = next((words for pattern, words in hints.items() if re.search(pattern, written)), "")
        cause = _NOT_TOML.of(written=_WRITTEN.of(line=written.strip()[:80]), hint=hint)
        raise _unreadable(source, cause, line if place else None) from None


def line_of(key: str, text: str) -> int | None:
    """Where a key such as `compare.2.seat_fee` is set, or else the nearest table that holds it."""
    section, sets = "", 0
    found: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line[:200]):
            section = _bare(header[2])
            sets += header[1] == "[["
            section = re.sub(r"^compare\b", f"compare.{sets}", section) if sets else section
            found.setdefault(section, number)
        elif assignment := _ASSIGNMENT.match(line[:200]):
            found.setdefault(f"{section}.{_bare(assignment[1])}".lstrip("."), number)
    while key and key not in found:
        key = key.rpartition(".")[0]
    return found.get(key) if key else None


def _bare(key: str) -> str:
    return re.sub(r"""["'\s]""", "", key)
