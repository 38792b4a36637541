"""`fit`."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import Blinds, Chips, command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.filters import filter_options
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line, print_table, write_file
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.db.log.search import Filters
    from tallador.events.base import Event
    from tallador.simulator.fit.fitting import Fit

_NOT_A_STUDY = Text(
    "A study goes in a .toml file, in a folder that exists, not in {name!r}.",
    "El estudio va en un archivo .toml, en una carpeta que exista, no en {name!r}.",
)
_CHIP_ALONE = Text("--chip goes with --blinds.", "--chip va junto con --blinds.")
_OF_SIMULATED = Text("These hands are simulated, not real.", "Estas manos son simuladas, no reales.")
_LEFT_OUT = Text(
    "Left out: {n:# simulated session|# simulated sessions}.", "No se usó: {n:# sesión simulada|# sesiones simuladas}."
)
_WROTE = Text(
    "Wrote {name}. To play it: tallador simulate {name}", "Se escribió {name}. Para jugarlo: tallador simulate {name}"
)


@command(
    "fit",
    "Make a study whose players behave like a room's own. It reads the files or sessions named, or else the stored "
    "sessions. It fits half of the hands, and gives its errors on the other half.",
    "Arma un estudio con jugadores que se comportan como los de la sala. Lee los archivos o las sesiones que indiques "
    "o, si no, las sesiones guardadas. Ajusta con la mitad de las manos y da sus errores sobre la otra mitad.",
)
@click.argument("names", nargs=-1, metavar="[FILE]...")
@filter_options
@option(
    "-o",
    "--output",
    metavar="STUDY.toml",
    en="The study file. By default, standard output.",
    es="El archivo del estudio. Por defecto, la salida estándar.",
)
@option(
    "--blinds",
    type=Blinds(),
    en="Write the study at these blinds, such as 500/1,000. By default, those of the hands.",
    es="Arma el estudio con estas ciegas, como 500/1.000. Por defecto, las de las manos.",
)
@option(
    "--chip",
    type=Chips(1),
    en="The smallest chip in play at those blinds. By default, 1.",
    es="La ficha más chica en juego con esas ciegas. Por defecto, 1.",
)
@db_option
@json_option
def fit(
    names: tuple[str, ...],
    filters: "Filters",
    output: str | None,
    blinds: tuple[int, int] | None,
    chip: int | None,
    db: str,
    as_json: bool,
) -> int:
    from tallador.cli.given_logs import Named
    from tallador.simulator.fit import fitting, words
    from tallador.simulator.fit.room_terms import Stakes

    if blinds is None and chip is not None:
        raise BadInput(_CHIP_ALONE.of())
    if output is not None and not (output.lower().endswith(".toml") and Path(output).resolve().parent.is_dir()):
        raise BadInput(_NOT_A_STUDY.of(name=output))
    named, lang = Named(names, db), LANGUAGE.get()
    given = ((log.table.log, bool(log.details.simulated)) for log in chain.from_iterable(named) if log.fits(filters))
    real, simulated, simulated_sessions = fitting.room_to_fit(), fitting.room_to_fit(), 0
    for log, is_simulated in given if names else _stored(db, filters):
        (simulated if is_simulated else real).add(log)
        simulated_sessions += is_simulated
    if simulated_sessions:
        print_error(say(_LEFT_OUT, n=simulated_sessions) if real.hands else say(_OF_SIMULATED))
    fitted = fitting.fit(
        real if real.hands else simulated, lang, None if blinds is None else Stakes(*blinds, chip or 1)
    )
    if output is not None or not as_json:
        write_file(output, [words.study_file(fitted, lang)])
    if as_json:
        print_json(words.as_json(fitted, lang))
    elif output is not None:
        _tell(fitted, output)
    return named.exit_code


def _stored(db: str, filters: "Filters") -> Iterator[tuple[Sequence["Event"], bool]]:
    """The real play, or the simulated where the filters find nothing else."""
    from tallador.audit.room.selection import counted_once
    from tallador.db.log.search import find_sessions
    from tallador.simulator.session.from_seed import load

    with open_store(db) as store:
        simulated = {found.row.id: found.simulated for found in find_sessions(store, filters)}
        only_simulated = all(simulated.values())
        if not only_simulated and any(simulated.values()):
            print_error(say(_LEFT_OUT, n=sum(simulated.values())))
        for session in counted_once(store, filters):
            if simulated.get(session) == only_simulated:
                yield load(store, session).events, only_simulated


def _tell(fitted: "Fit", output: str) -> None:
    from tallador.simulator.fit.words import errors_sheet, remarks

    sheet = errors_sheet(fitted, LANGUAGE.get())
    verdict, *others = remarks(fitted, LANGUAGE.get())
    print_line(sheet.title + "\n")
    print_table([Text(each, each) for each in sheet.headings], sheet.rows, range(1, len(sheet.headings)))
    print_line("\n" + verdict, "bold")
    print_line("\n".join([*others, say(_WROTE, name=output)]))


COMMANDS = (fit,)
