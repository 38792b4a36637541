"""Reads a study from a TOML file, as any editor may have saved it."""

import re
import tomllib
from collections.abc import Mapping
from io import BytesIO
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Final

from tallador.rules.citation import Refused
from tallador.rules.session.validation import BadKey
from tallador.simulator.players.custom import look_in
from tallador.simulator.study.definition import Study, study_from
from tallador.text.decoding import NotText, blocks_of_lines
from tallador.text.errors import BadInput, located
from tallador.text.words import Phrase, Text

MAX_BYTES: Final = 100_000

_NO_FILE = Text("There is no such file.", "No existe ese archivo.")
_CANNOT_READ = Text("The file cannot be read ({detail}).", "No se puede leer el archivo ({detail}).")
_TOO_LONG = Text("A study is at most {most:count} bytes.", "Un estudio tiene como máximo {most:count} bytes.")
_NOT_TEXT = Text("This is not a text file.", "Este no es un archivo de texto.")
_NOT_TOML = Text("This is not valid TOML ({detail}).{hint}", "No es TOML válido ({detail}).{hint}")
_HINTS: Final = {
    "[“”‘’«»]": Text(' Use straight quotes: "caba".', ' Usá comillas rectas: "caba".'),  # noqa: RUF001
    r"=\s*\d+,\d+\s*(#|$)": Text(
        " Write decimals with a point, and thousands with no separator.",
        " Escribí los decimales con punto, y los miles sin separador.",
    ),
    r"^\s*[\w.]+:\w+\s*=": Text(
        ' Put a player\'s name in quotes: "module:name" = 1.',
        ' Poné el nombre del jugador entre comillas: "module:name" = 1.',
    ),
    r"=\s*[^\W\d]": Text(
        ' Text goes in quotes, as in "caba", and yes or no is true or false.',
        ' El texto va entre comillas, como "caba", y sí o no se escribe true o false.',
    ),
}

_PLACE: Final = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_HEADER: Final = re.compile(r"\s*(\[\[?)\s*([\w.\s\"-]+?)\s*\]")
_ASSIGNMENT: Final = re.compile(r"""\s*([\w.:\s"'-]+?)\s*=""")


def read_study(
    path: str | PathLike[str], top: Mapping[str, Any] | None = None, overrides: Mapping[str, Any] | None = None
) -> Study:
    """`top` replaces keys such as `sessions`. The study's own players are imported, from its folder if need be."""
    source = fspath(path)
    text = _text_of(source)
    values = _parsed(source, text)
    look_in(Path(source).parent)
    try:
        return study_from({**values, **(top or {})}, own_players=True, overrides=overrides)
    except BadKey as fault:
        raise BadInput(located(source, line_of(fault.key, text), fault.cause)) from None
    except Refused:
        raise
    except BadInput as fault:
        raise BadInput(located(source, None, fault.cause)) from fault.__cause__


def _text_of(source: str) -> str:
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise _unreadable(source, _NO_FILE.of()) from None
    except (OSError, ValueError) as error:
        raise _unreadable(source, _CANNOT_READ.of(detail=getattr(error, "strerror", None) or error)) from None
    if len(data) > MAX_BYTES:
        raise _unreadable(source, _TOO_LONG.of(most=MAX_BYTES))
    try:
        text = "".join(f"{line}\n" for lines in blocks_of_lines(BytesIO(data), MAX_BYTES) for line in lines)
    except NotText:
        raise _unreadable(source, _NOT_TEXT.of()) from None
    if "\0" in text:
        raise _unreadable(source, _NOT_TEXT.of())
    return text


def _unreadable(source: str, cause: Phrase, line: int | None = None) -> BadInput:
    return BadInput(located(source, line, cause))


def _parsed(source: str, text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = _PLACE.search(str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        written = text.split("\n")[line - 1][:500]
        hint = next((words for pattern, words in _HINTS.items() if re.search(pattern, written)), "")
        detail = _PLACE.sub("", str(error))[:120]
        raise _unreadable(source, _NOT_TOML.of(detail=detail, hint=hint), line if place else None) from None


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
