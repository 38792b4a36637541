"""`simulate`."""

from decimal import Decimal, InvalidOperation
from typing import Any

from tallador.cli.bilingual import OneOf, Whole, command, option
from tallador.cli.common import RULEBOOK, db_option, json_option, open_store
from tallador.cli.language import say
from tallador.cli.output import print_json, print_line
from tallador.events.errors import BadInput
from tallador.events.words import Text

_BAD_BLINDS = Text(
    "--blinds names both blinds in whole chips, such as 1/2, not {value!r}.",
    "--blinds indica las dos ciegas en fichas enteras, como 1/2, no {value!r}.",
)
_BAD_RAKE = Text(
    "--rake is a percentage from 0 to 100 with at most two decimals, such as 5 or 2.5, not {value!r}.",
    "--rake es un porcentaje de 0 a 100 con hasta dos decimales, como 5 o 2,5, no {value!r}.",
)
_DONE = Text(
    "Played {sessions} session(s) under {book}: {hands} hands, {events} events.\n"
    "Ended by time: {by_time}. With three players left: {by_three}.\n"
    "The house took {rake:chips} in rake and {fees:chips} in seat fees.\n"
    "Digest: {digest}\nTo see a hand: tallador replay {last} --hand 1",
    "Se jugaron {sessions} sesión(es) con el reglamento {book}: {hands} manos, {events} eventos.\n"
    "Terminadas por tiempo: {by_time}. Por quedar tres jugadores: {by_three}.\n"
    "La casa cobró {rake:chips} de comisión y {fees:chips} de derechos de asiento.\n"
    "Digest: {digest}\nPara ver una mano: tallador replay {last} --hand 1",
)


@command(
    "simulate",
    "Play whole sessions with simulated players, and store them. The same arguments always give the same sessions.",
    "Juega sesiones enteras con jugadores simulados y las guarda. Los mismos argumentos dan siempre las mismas "
    "sesiones.",
)
@option("--rulebook", type=RULEBOOK, required=True, en="The rulebook.", es="El reglamento.")
@option("--sessions", type=Whole(1), default=1, en="How many sessions.", es="Cuántas sesiones.")
@option("--seed", type=Whole(), default=0, en="The seed of all chance.", es="La semilla de todo el azar.")
@option("--players", type=Whole(), default=9, en="Players at the start.", es="Jugadores al empezar.")
@option(
    "--style",
    metavar="NAME",
    en="Seat only this style: tight, loose, aggressive, calling, short-stack or coin. By default, a mix.",
    es="Sienta solo este estilo: tight, loose, aggressive, calling, short-stack o coin. Por defecto, una mezcla.",
)
@option("--blinds", metavar="SMALL/BIG", default="1/2", en="The two blinds.", es="Las dos ciegas.")
@option(
    "--stack",
    type=Whole(1),
    en="The usual purchase. By default, 100 big blinds.",
    es="La compra habitual. Por defecto, 100 ciegas grandes.",
)
@option(
    "--minutes",
    type=Whole(1),
    en="The session's length. By default, 120.",
    es="La duración de la sesión. Por defecto, 120.",
)
@option(
    "--rake", metavar="PERCENT", en="The rake. By default, 5 under CABA.", es="La comisión. Por defecto, 5 en CABA."
)
@option(
    "--seat-fee",
    type=Whole(),
    en="The seat fee. By default, 5 big blinds under PBA.",
    es="El derecho de asiento. Por defecto, 5 ciegas grandes en PBA.",
)
@option("--steady", is_flag=True, en="Nobody comes, rests or goes.", es="Nadie llega, descansa ni se va.")
@option(
    "--workers", type=Whole(1, 61), default=1, en="Processes that play at once.", es="Procesos que juegan a la vez."
)
@option(
    "--keep",
    type=OneOf("events", "summary"),
    default="events",
    en="Store every event, or only each session's results.",
    es="Guarda todos los eventos, o solo los resultados de cada sesión.",
)
@db_option
@json_option
def simulate(
    rulebook: str, sessions: int, seed: int, workers: int, keep: Any, db: str, as_json: bool, **flags: Any
) -> None:
    from dataclasses import asdict

    from tallador.simulator.batch import run_batch
    from tallador.simulator.plan import plan_batch

    terms = _terms(flags)
    plan = plan_batch(rulebook, sessions, seed, terms, _settings(flags, terms["big_blind"]))
    with open_store(db, create=True) as store:
        batch = run_batch(store, plan, keep, workers)
    if as_json:
        print_json(batch)
        return
    endings = {"by_time": batch.end_reasons.get("time", 0), "by_three": batch.end_reasons.get("three_players", 0)}
    print_line(say(_DONE, book=rulebook.upper(), **endings, **asdict(batch)))


def _terms(flags: dict[str, Any]) -> dict[str, Any]:
    small, _, big = (part.strip() for part in flags["blinds"].partition("/"))
    if not all(part.isascii() and part.isdigit() and len(part) < 16 for part in (small, big)):
        raise BadInput(_BAD_BLINDS.of(value=flags["blinds"]))
    terms = {
        "small_blind": int(small),
        "big_blind": int(big),
        "minutes": flags["minutes"],
        "seat_fee": flags["seat_fee"],
    }
    if flags["rake"] is not None:
        terms["rake_basis_points"] = _basis_points(flags["rake"])
    return {key: value for key, value in terms.items() if value is not None}


def _basis_points(percent: str) -> int:
    try:
        rate = Decimal(percent.replace(",", ".").removesuffix("%"))
        if 0 <= rate <= 100 and rate * 100 % 1 == 0:
            return int(rate * 100)
    except InvalidOperation:
        pass
    raise BadInput(_BAD_RAKE.of(value=percent))


def _settings(flags: dict[str, Any], big_blind: int) -> dict[str, Any]:
    settings = {
        "players": flags["players"],
        "stack": flags["stack"] or max(1, 100 * big_blind),
        "steady": flags["steady"],
    }
    return settings if flags["style"] is None else settings | {"mix": {flags["style"]: 1.0}}


COMMANDS = (simulate,)
