"""The options that `simulate` and `compare` share, and the study that they describe."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from tallador.cli.bilingual import Blinds, Chips, OneOf, Percent, Whole, option
from tallador.cli.common import db_option, json_option
from tallador.cli.language import say
from tallador.cli.output import print_error
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.simulator.study.definition import Study

_IN_DECIMALS = Text(
    "The study has scale = {scale}, so amounts in options count in units of {unit:chips}: {typed:count} is "
    "{typed:chips}, and the blinds are {small:chips}/{big:chips}. For whole chips, take scale out of the study, or "
    "make it with tallador fit --blinds.",
    "El estudio tiene scale = {scale}, así que los montos de las opciones se cuentan de a {unit:chips}: {typed:count} "
    "es {typed:chips}, y las ciegas son {small:chips}/{big:chips}. Para fichas enteras, sacá scale del estudio, o "
    "armalo con tallador fit --blinds.",
)
_SAME_STACK = Text(
    "--blinds leaves the study's usual buy-in at {stack:chips}, which is {depth:# big blind|# big blinds}. Change it "
    "with --stack.",
    "--blinds deja la compra habitual del estudio en {stack:chips}, o sea {depth:# ciega grande|# ciegas grandes}. "
    "Cambiala con --stack.",
)

_OPTIONS = (
    click.argument("study", required=False, metavar="[STUDY.toml]"),
    option(
        "--sessions",
        type=Whole(1),
        en="How many sessions, under each set of terms.",
        es="Cuántas sesiones, con cada variante.",
    ),
    option(
        "--precision",
        type=Percent(),
        en="Play until the leading measure is known to within this much, such as 2%. --sessions is then the most.",
        es="Juega hasta conocer la medida principal con este margen, como 2%. --sessions pasa a ser el máximo.",
    ),
    option(
        "--seed",
        type=Whole(),
        en="The seed of all chance. By default, 0.",
        es="La semilla de todo el azar. Por defecto, 0.",
    ),
    option(
        "--players", type=Whole(), en="Players at the start. By default, 9.", es="Jugadores al empezar. Por defecto, 9."
    ),
    option(
        "--style",
        metavar="NAME",
        en="Seat only this style: tight, loose, aggressive, calling, short-stack, coin, or your own module:name. By "
        "default, a mix. A study may describe its own under [styles.NAME], with percentages such as plays = 40, "
        "raises = 25 and bluffs = 30, and seat it under [mix].",
        es="Sienta solo este estilo: tight, loose, aggressive, calling, short-stack, coin o tu propio module:name. "
        "Por defecto, una mezcla. Un estudio puede describir uno propio en [styles.NOMBRE], con porcentajes como "
        "plays = 40, raises = 25 y bluffs = 30, y sentarlo en [mix].",
    ),
    option(
        "--blinds",
        type=Blinds(),
        en="The two blinds, such as 500/1,000. By default, 1/2.",
        es="Las dos ciegas, como 500/1.000. Por defecto, 1/2.",
    ),
    option(
        "--chip",
        type=Chips(1),
        en="The smallest chip in play. By default, 1.",
        es="La ficha más chica en juego. Por defecto, 1.",
    ),
    option(
        "--stack",
        type=Chips(1),
        en="The usual purchase. By default, 100 big blinds.",
        es="La compra habitual. Por defecto, 100 ciegas grandes.",
    ),
    option(
        "--minutes",
        type=Whole(1),
        en="The session's length. By default, 120.",
        es="La duración de la sesión. Por defecto, 120.",
    ),
    option(
        "--rake", type=Percent(), en="The rake. By default, 5 under CABA.", es="La comisión. Por defecto, 5 en CABA."
    ),
    option(
        "--seat-fee",
        type=Chips(),
        en="The seat fee. By default, 5 big blinds under PBA.",
        es="El derecho de asiento. Por defecto, 5 ciegas grandes en PBA.",
    ),
    option(
        "--price-sensitivity",
        type=Percent(),
        metavar="NUMBER",
        en="The percentage of players lost for each 1% dearer, such as 0.5. By default, 0.",
        es="El porcentaje de jugadores que se pierde por cada 1% más de precio, como 0,5. Por defecto, 0.",
    ),
    option(
        "--charges-from-budget",
        is_flag=True,
        en="Fees come out of each player's money for the night.",
        es="Los derechos salen de la plata que cada jugador trae para la noche.",
    ),
    option("--steady", is_flag=True, en="Nobody comes, rests or goes.", es="Nadie llega, descansa ni se va."),
    option(
        "--workers",
        type=Whole(1, 61),
        en="Processes that play at once. By default, one for each core.",
        es="Procesos que juegan a la vez. Por defecto, uno por núcleo.",
    ),
    option("--scheduler", metavar="ADDRESS", en="Play on this Dask cluster.", es="Juega en este clúster de Dask."),
    option(
        "--keep",
        type=OneOf("events", "summary"),
        en="Store every event, as simulate does by default, or only each session's results, as compare does.",
        es="Guarda todos los eventos, como hace simulate por defecto, o solo los resultados de cada sesión, como "
        "hace compare.",
    ),
    option("--all", "everything", is_flag=True, en="Print every figure.", es="Muestra todas las cifras."),
    option("--html", metavar="FILE", en="Write a report with charts.", es="Escribe un informe con gráficos."),
    option("--csv", metavar="FILE", en="Write the results as CSV.", es="Escribe los resultados en CSV."),
    option("--parquet", metavar="FILE", en="Write the results as Parquet.", es="Escribe los resultados en Parquet."),
    option(
        "--rows",
        type=OneOf("figures", "sessions"),
        default="figures",
        en="What a row of CSV or Parquet is.",
        es="Qué es cada fila del CSV o del Parquet.",
    ),
    db_option,
    json_option,
)


def batch_options(function: Callable[..., Any]) -> Callable[..., Any]:
    for each in reversed(_OPTIONS):
        function = each(function)
    return function


def study_of(flags: dict[str, Any], top: dict[str, Any]) -> "Study":
    """The study file, if there is one, with the options on top. `top` holds more of a study's own keys."""
    from tallador.simulator.study.definition import study_from

    top = top | _given({key: flags[key] for key in ("sessions", "seed", "keep")})
    if flags["precision"] is not None:
        top["precision"] = flags["precision"] / 100  # From basis points.
    overrides = {key: flags.get(key) for key in ("rulebook", "players", "chip", "stack", "minutes", "seat_fee")}
    overrides["steady"] = flags["steady"] or None
    overrides["charges_from_budget"] = flags["charges_from_budget"] or None
    overrides["price_sensitivity"] = flags["price_sensitivity"] and flags["price_sensitivity"] / 100
    overrides["mix"] = None if flags["style"] is None else {flags["style"]: 1.0}
    overrides["rake_basis_points"] = flags["rake"]
    if flags["blinds"] is not None:
        overrides["small_blind"], overrides["big_blind"] = flags["blinds"]
    if flags["study"] is None:
        return study_from(top, own_players=True, overrides=_given(overrides))
    from tallador.simulator.study.toml_file import read_study

    study = read_study(flags["study"], top, _given(overrides))
    _warn_of_amounts(study, [overrides, *top.get("compare", ())])
    if flags["blinds"] is not None and flags["stack"] is None:
        _warn_of_the_stack(study)
    return study


def _warn_of_amounts(study: "Study", typed: list[dict[str, Any]]) -> None:
    """Options count in the study's smallest unit, as its file does, and nobody who types pesos expects cents."""
    from tallador.events.opening.room import IN_CHIPS

    terms = study.variants[0].plan.terms
    amounts = [each[key] for each in typed for key in (*IN_CHIPS, "stack") if each.get(key)]
    if terms.scale and amounts:
        blinds = {"small": terms.small_blind, "big": terms.big_blind}
        print_error(say(_IN_DECIMALS, terms.scale, scale=terms.scale, unit=1, typed=max(amounts), **blinds))


def _warn_of_the_stack(study: "Study") -> None:
    from tallador.simulator.study.plan import USUAL_STACK_IN_BIG_BLINDS

    plan = study.variants[0].plan
    depth = plan.settings.stack // plan.terms.big_blind
    if depth != USUAL_STACK_IN_BIG_BLINDS:
        print_error(say(_SAME_STACK, plan.terms.scale, stack=plan.settings.stack, depth=depth))


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}
