"""A batch as it was asked for: terms, settings, a seed and a number of sessions."""

from collections.abc import Mapping
from math import gcd
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from tallador.events.opening.rulebooks import Book, rulebook_named
from tallador.events.opening.terms import Terms
from tallador.rules.citation import Refused
from tallador.rules.messages.terms import TOO_MANY
from tallador.rules.session.terms import size_faults
from tallador.rules.session.validation import BadKey, terms_from, validated
from tallador.simulator.players.custom import code_of, is_own
from tallador.simulator.players.styles import STYLES
from tallador.simulator.session.settings import MAX_STACK, Recipe, Settings
from tallador.simulator.study.own_styles import spelt_out
from tallador.text.errors import BadInput
from tallador.text.words import Text

MAX_SESSIONS: Final = 100_000_000
MAX_SEED: Final = 2**53
USUAL_MINUTES: Final = 120
USUAL_FEE_IN_BIG_BLINDS: Final = 5
USUAL_STACK_IN_BIG_BLINDS: Final = 100
_CHIPS_TO_A_BLIND: Final = 5

_NO_SUCH_STYLE = Text(
    "There is no style called {name!r}. Choose {names:or}.",
    "No hay ningún estilo llamado {name!r}. Elegí {names:or}.",
)
_NO_CODE_HERE = Text(
    "{name!r} names Python code, which is not run from here. Choose {names:or}.",
    "{name!r} nombra código Python, que no se ejecuta desde acá. Elegí {names:or}.",
)
_EMPTY_MIX = Text(
    "The mix needs a style with a weight above zero.", "La mezcla necesita un estilo con peso mayor que cero."
)
_FEW_REGULARS = Text(
    "{key} must be at least {least:count}, since the pairs who collude are among the regulars.",
    "{key} debe ser al menos {least:count}, porque las parejas que coluden salen de los clientes habituales.",
)
_NO_CLOCK = Text(
    "A simulated session needs a length in minutes.", "Una sesión simulada necesita una duración en minutos."
)
_NOT_WHOLE_CHIPS = Text(
    "{key} is {stack:count}, which cannot be made with chips of {chip:count}.",
    "{key} es {stack:count}, y eso no se puede armar con fichas de {chip:count}.",
)
_OUT_OF_RANGE = Text(
    "{key} must be a whole number from {least:count} to {most:count}, not {value!r}.",
    "{key} debe ser un número entero de {least:count} a {most:count}, no {value!r}.",
)


class Plan(Struct, frozen=True):
    terms: Terms
    settings: Settings
    seed: int
    sessions: int
    code: str = ""

    def recipe(self, index: int) -> Recipe:
        """Sessions count from 1."""
        return Recipe(self.terms, self.settings, self.seed, index, self.code)


def plan_batch(
    rulebook: Book,
    sessions: int,
    seed: int,
    terms: Mapping[str, Any],
    settings: Mapping[str, Any],
    *,
    own_players: bool = False,
) -> Plan:
    """Unless the terms say otherwise, the house takes what is usual: the most rake allowed, or else a seat fee.

    With `own_players`, the mix may name `module:name` players, and they are imported.
    """
    check_range("sessions", sessions, 1, MAX_SESSIONS)
    check_range("seed", seed, 0, MAX_SEED)
    book = rulebook_named(rulebook)
    of_the_room = book.room_terms()
    if "players" not in settings and "seats" in of_the_room:
        settings = {"players": of_the_room["seats"], **settings}
    if settings.get("styles") is not None:
        settings = {**settings, "styles": spelt_out(settings["styles"])}
    chosen = validated(Settings, settings)
    _check_mix(chosen.mix, [*STYLES, *(chosen.styles or ())], own_players)
    if chosen.regulars < (in_league := 2 * (chosen.dumping_pairs + chosen.soft_pairs)):
        raise BadKey("regulars", _FEW_REGULARS.of(key="regulars", least=in_league))
    usual: dict[str, Any] = {"seats": chosen.players, "minutes": book.minutes or USUAL_MINUTES}
    if book.regulates_a_casino:
        usual["rake_basis_points"] = book.max_rake_basis_points
        if book.seat_fee:
            usual["seat_fee"] = USUAL_FEE_IN_BIG_BLINDS * terms_from(rulebook, terms).big_blind
    usual = {key: value for key, value in usual.items() if key not in of_the_room}
    table = terms_from(rulebook, {**usual, **terms})
    if table.minutes is None:
        raise BadInput(_NO_CLOCK.of())
    for fault in size_faults(book, chosen.players):
        raise Refused(fault, table)
    if chosen.players > table.seats:
        raise Refused(TOO_MANY.of(most=table.seats, players=chosen.players), table)
    if "stack" not in settings:
        chosen = replace(chosen, stack=min(MAX_STACK, USUAL_STACK_IN_BIG_BLINDS * table.big_blind))
    elif chosen.stack % table.chip:
        raise BadKey("stack", _NOT_WHOLE_CHIPS.of(key="stack", stack=chosen.stack, chip=table.chip))
    return Plan(table, chosen, seed, sessions, code_of(chosen.mix))


def usual_amounts(small_blind: int, big_blind: int) -> dict[str, int]:
    """What a form offers for these blinds. The chip is round, and small enough not to round the rake away."""
    common, chip = gcd(small_blind, big_blind), 1
    while common % (10 * chip) == 0 and common >= _CHIPS_TO_A_BLIND * 10 * chip:
        chip *= 10
    return {
        "chip": chip,
        "stack": USUAL_STACK_IN_BIG_BLINDS * big_blind,
        "seat_fee": USUAL_FEE_IN_BIG_BLINDS * big_blind,
    }


def check_range(key: str, value: int, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        raise BadInput(_OUT_OF_RANGE.of(key=key, least=least, most=most, value=value))


def _check_mix(mix: Mapping[str, float], styles: list[str], own_players: bool) -> None:
    for name in mix:
        if name not in styles and not is_own(name):
            raise BadKey(f"mix.{name}", _NO_SUCH_STYLE.of(name=name[:80], names=styles))
        if name not in styles and not own_players:
            raise BadKey(f"mix.{name}", _NO_CODE_HERE.of(name=name[:80], names=styles))
    if not any(mix.values()):
        raise BadKey("mix", _EMPTY_MIX.of())
