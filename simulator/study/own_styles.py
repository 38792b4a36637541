"""Checks the styles that a study defines."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any, Final

from msgspec.structs import asdict

from tallador.rules.session.validation import BadKey, validated
from tallador.simulator.players.styles import STYLES
from tallador.simulator.players.traits import BUILT_IN, Traits
from tallador.text.words import Text

MAX_STYLES: Final = 20
USUAL_LIKENESS: Final = "tight"

_NAME: Final = re.compile(r"\w[\w -]{0,29}")

_NOT_STYLES = Text(
    "{key} must hold from 1 to {most:count} styles, each under a heading such as [styles.rock].",
    "{key} debe tener de 1 a {most:count} estilos, cada uno con un encabezado como [styles.roca].",
)
_BAD_NAME = Text(
    "{key}: a style's name has up to 30 letters, digits, spaces or hyphens, and is none of {names:or}.",
    "{key}: el nombre de un estilo tiene hasta 30 letras, cifras, espacios o guiones, y no puede ser {names:or}.",
)
_NO_SUCH_TRAIT = Text(
    "There is no setting called {key}. A style has like, the style that it starts from; the percentages plays and "
    "raises, of starting hands, bets and bluffs, after the flop, timid, of raises that are the least, bet_size and "
    "purchase; sticky, from -50 to 50; and shoves_under, in big blinds.",
    "No hay ningún ajuste llamado {key}. Un estilo tiene like (el estilo del que parte); los porcentajes plays "
    "(manos que juega), raises (manos que sube), bets (apuesta con juego), bluffs (farolea), timid (sube lo mínimo), "
    "bet_size (tamaño de la apuesta) y purchase (compra); sticky (cuánto paga de más, de -50 a 50); y shoves_under "
    "(ciegas con las que va all-in).",
)
_UNLIKE = Text("{key} must be {names:or}, not {value}.", "{key} debe ser {names:or}, no {value}.")


def spelt_out(written: Any) -> dict[str, dict[str, int]]:
    """With every trait, so that a stored session does not depend on the style that each was `like`."""
    tables = list(written.values()) if isinstance(written, dict) else []
    if not 0 < len(tables) <= MAX_STYLES or not all(isinstance(each, dict) for each in tables):
        raise BadKey("styles", _NOT_STYLES.of(key="styles", most=MAX_STYLES))
    return {name: _traits_of(name, traits) for name, traits in written.items()}


def _traits_of(name: str, written: Mapping[str, Any]) -> dict[str, int]:
    key = f"styles.{name}"
    if name in STYLES or not _NAME.fullmatch(str(name)):
        raise BadKey(key, _BAD_NAME.of(key=key[:80], names=list(STYLES)))
    own = dict(written)
    like = own.pop("like", USUAL_LIKENESS)
    if not isinstance(like, str) or like not in BUILT_IN:
        raise BadKey(f"{key}.like", _UNLIKE.of(key=f"{key}.like", names=list(BUILT_IN), value=repr(like)[:80]))
    for trait in own:
        if not get_close_matches(str(trait)[:80], Traits.__struct_fields__):  # A misspelt one gets its nearest.
            raise BadKey(f"{key}.{trait}", _NO_SUCH_TRAIT.of(key=f"{key}.{trait}"[:80]))
    return asdict(validated(Traits, asdict(BUILT_IN[like]) | own, f"{key}."))
