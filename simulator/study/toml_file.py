"""Reads a study from a TOML file."""

from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Final

from tallador.rules.citation import Refused
from tallador.rules.session.validation import BadKey
from tallador.simulator.players.custom import look_in
from tallador.simulator.study.definition import Study, study_from
from tallador.text.errors import BadInput, located
from tallador.text.toml_file import bytes_of, line_of, parsed, text_of
from tallador.text.words import Text

MAX_BYTES: Final = 100_000

_HINTS: Final = {
    r"=\s*\d+,\d+\s*(#|$)": Text(
        " Write decimals with a point, and thousands with no separator.",
        " Escribí los decimales con punto, y los miles sin separador.",
    ),
}


def read_study(
    path: str | PathLike[str], top: Mapping[str, Any] | None = None, overrides: Mapping[str, Any] | None = None
) -> Study:
    """`top` replaces keys such as `sessions`. The study's own players and rulebooks are looked for in its folder."""
    source = fspath(path)
    text = text_of(source, bytes_of(source, MAX_BYTES), MAX_BYTES)
    values, folder = parsed(source, text, _HINTS), Path(source).parent
    look_in(folder)
    try:
        return study_from({**values, **(top or {})}, own_players=True, folder=folder, overrides=overrides)
    except BadKey as fault:
        raise BadInput(located(source, line_of(fault.key, text), fault.cause)) from None
    except Refused:
        raise
    except BadInput as fault:
        raise BadInput(located(source, None, fault.cause)) from fault.__cause__
