"""The keys of a room's file, in English and in Spanish, and how each one's value is read."""

import unicodedata
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from tallador.events.limits import MAX_CHIPS, MAX_MINUTES, MAX_SEATS
from tallador.events.opening.rake_caps import read_caps
from tallador.events.opening.room import MAX_CITATION, MAX_ROOM_NAME
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.text.amounts import read_amount, read_percent
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable

_QUOTE_IT = Text(
    'A number with a point could be thousands or decimals. Write it in quotes, as "1,000", or as 1000.',
    'Un número con punto puede ser miles o decimales. Escribilo entre comillas, como "1.000", o como 1000.',
)
_OUT_OF_RANGE = Text(
    "It must be from {least:count} to {most:count}, not {value:count}.",
    "Debe ser de {least:count} a {most:count}, no {value:count}.",
)
_NOT_AMONG = Text("It must be {names:or}, not {value!r}.", "Debe ser {names:or}, no {value!r}.")
_NOT_BLINDS = Text('It names both blinds, as "500/1,000".', 'Indica las dos ciegas, como "500/1.000".')
_NOT_TEXT = Text(
    "It must be text in quotes, of 1 to {most:count} characters, with no control codes.",
    "Debe ser un texto entre comillas, de 1 a {most:count} caracteres, sin códigos de control.",
)

Reader = Callable[[Any], Any]


def plain(word: str) -> str:
    """Without capitals or accents, and with _ between its words."""
    letters = unicodedata.normalize("NFKD", "_".join(word.lower().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _number(least: int = 0, most: int = MAX_CHIPS) -> Reader:
    def read(value: Any) -> int:
        if isinstance(value, float):
            raise BadInput(_QUOTE_IT.of())
        number = read_amount(str(value))
        if not least <= number <= most:
            raise BadInput(_OUT_OF_RANGE.of(least=least, most=most, value=number))
        return number

    return read


def _one_of(meanings: dict[str, Any]) -> Reader:
    def read(value: Any) -> Any:
        if plain(str(value)) not in meanings:
            raise BadInput(_NOT_AMONG.of(names=list(meanings), value=str(value)[:40]))
        return meanings[plain(str(value))]

    return read


def _either_language(**in_spanish: str) -> Reader:
    return _one_of(
        {**{spanish: english for english, spanish in in_spanish.items()}, **{key: key for key in in_spanish}}
    )


def _text(most: int) -> Reader:
    def read(value: Any) -> str:
        text = unicodedata.normalize("NFC", " ".join(value.split())) if isinstance(value, str) else ""
        if not 0 < len(text) <= most or printable(text) != text:
            raise BadInput(_NOT_TEXT.of(most=most))
        return text

    return read


def _blinds(value: Any) -> tuple[int, ...]:
    if not isinstance(value, str) or value.count("/") != 1:
        raise BadInput(_NOT_BLINDS.of())
    return tuple(map(_AMOUNT, value.split("/")))


def _base(value: Any) -> Any:
    return _one_of(
        {**{name: name for name in RULEBOOKS}, "capital": "caba", "provincia": "pba", "estandar": "standard"}
    )(value)


_AMOUNT: Final = _number()
_YES_OR_NO: Final = _one_of({"si": True, "no": False, "yes": True, "true": True, "false": False})
read_citation: Final = _text(MAX_CITATION)


class Key(NamedTuple):
    english: str
    spanish: str
    read: Reader
    sets: tuple[str, ...] = ()  # The fields that it fills, where that is not the one of its English name.


SECTIONS: Final = {"terms": "condiciones", "conventions": "convenciones", "citations": "citas"}
KEYS: Final = {
    "": (Key("name", "nombre", _text(MAX_ROOM_NAME)), Key("base", "base", _base)),
    "terms": (
        Key("seats", "asientos", _number(2, MAX_SEATS)),
        Key("blinds", "ciegas", _blinds, ("small_blind", "big_blind")),
        Key("small_blind", "ciega_chica", _AMOUNT),
        Key("big_blind", "ciega_grande", _AMOUNT),
        Key("chip", "ficha_minima", _number(1)),
        Key("minutes", "minutos", _number(1, MAX_MINUTES)),
        Key("min_buy_in", "compra_minima", _AMOUNT),
        Key("min_rebuy", "recompra_minima", _AMOUNT),
        Key("max_buy_in", "compra_maxima", _AMOUNT),
        Key("rake", "comision", lambda value: read_percent(str(value)), ("rake_basis_points",)),
        Key("rake_basis_points", "comision_en_puntos_basicos", _number(0, 10_000)),
        Key("rake_cap", "tope_de_comision", _AMOUNT),
        Key("rake_step", "comision_por_cada", _number(1)),
        Key("rake_caps", "topes_por_jugadores", read_caps),
        Key("no_flop_no_rake", "sin_flop_no_hay_comision", _YES_OR_NO),
        Key("seat_fee", "derecho_de_asiento", _AMOUNT),
        Key("time_charge", "cobro_por_media_hora", _AMOUNT),
        Key("short_all_ins_add_up", "all_in_cortos_se_suman", _YES_OR_NO),
        Key("full_raise", "subida_completa", _either_language(last_raise="ultima_subida", big_blind="ciega_grande")),
        Key("button", "boton", _either_language(dead="muerto", moving="movil")),
        Key("ante", "ante", _AMOUNT),
        Key("big_blind_ante", "ante_de_ciega_grande", _AMOUNT),
        Key("cap", "tope_por_mano", _AMOUNT),
        Key("straddle_sets_raise", "straddle_fija_la_subida", _YES_OR_NO),
        Key("odd_chips", "fichas_sobrantes", _either_language(one_each="una_a_cada_uno", first_winner="al_primero")),
    ),
    "conventions": (
        Key("half_rule", "regla_de_la_mitad", _YES_OR_NO),
        Key("substantial_moves", "jugadas_sustanciales", _number(1, 10)),
        Key("substantial_moves_with_chips", "jugadas_sustanciales_con_fichas", _number(1, 10)),
        Key("early_move_binds", "jugada_adelantada_obliga", _YES_OR_NO),
    ),
}
