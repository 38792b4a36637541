"""`simulate`."""

from typing import Any

import click

from tallador.cli.batch_options import batch_options, study_of
from tallador.cli.bilingual import command, option
from tallador.cli.commands.compare import compare
from tallador.cli.common import RULEBOOK
from tallador.text.errors import BadInput
from tallador.text.words import Text

_NO_FILTER = Text(
    "Here --player names a program's player, as MODULE:NAME, and does not pick a person. For what {name} bought and "
    'left with, run `tallador inspect --player "{name}"`. For their hands, `tallador hands --player "{name}"`.',
    "Acá --player nombra a un jugador programado, como MÓDULO:NOMBRE, y no elige a una persona. Para ver qué compró y "
    'qué se llevó {name}, ejecutá `tallador inspect --player "{name}"`. Para sus manos, `tallador hands --player '
    '"{name}"`.',
)


def _trust(context: click.Context, _: click.Parameter, names: tuple[str, ...]) -> None:
    if names:
        from tallador.simulator.players.custom import is_own, trusting

        if people := [name for name in names if not is_own(name)]:
            raise BadInput(_NO_FILTER.of(name=people[0][:40]))
        context.with_resource(trusting(names))


# For the commands that open a stored session, and never for `serve`.
player_option = option(
    "--player",
    multiple=True,
    expose_value=False,
    callback=_trust,
    metavar="MODULE:NAME",
    en="Let this player of yours be imported, to play a summary again.",
    es="Permite importar este jugador tuyo, para volver a jugar un resumen.",
)


@command(
    "simulate",
    "Play whole sessions with simulated players, store them and measure them. The same arguments always give the "
    "same sessions, and a batch that was cut short goes on where it stopped. Options win over the study file.",
    "Juega sesiones enteras con jugadores simulados, las guarda y las mide. Los mismos argumentos dan siempre las "
    "mismas sesiones, y un lote interrumpido sigue donde quedó. Las opciones mandan sobre el archivo del estudio.",
)
@option(
    "--rulebook", type=RULEBOOK, en="The rulebook, or a room's own file.", es="El reglamento, o el archivo de una sala."
)
@batch_options
def simulate(**flags: Any) -> None:
    from tallador.cli.batch_run import run_and_tell

    study = study_of(flags, {})
    run_and_tell(study, study.keep or "events", flags)


COMMANDS = (simulate, compare)
