"""A study's terms, settings and styles as its reader would name them."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, Final, NamedTuple

from tallador.events.opening.rake_caps import caps_in
from tallador.rules.session.validation import BadKey
from tallador.text.numbers import percent_text
from tallador.text.words import Lang, Text, chips_text

Writer = Callable[[Any, int, Lang], str]  # Of a value, at the table's scale.

_STYLES: Final = {
    "tight": Text("tight", "conservador"),
    "loose": Text("loose", "suelto"),
    "aggressive": Text("aggressive", "agresivo"),
    "calling": Text("calling", "pagador"),
    "short-stack": Text("short stack", "de pocas fichas"),
    "coin": Text("coin", "al azar"),
}
_CHOICES: Final[dict[Any, Text]] = {
    True: Text("yes", "sí"),
    False: Text("no", "no"),
    "last_raise": Text("the last raise", "la última subida"),
    "big_blind": Text("one big blind", "una ciega grande"),
    "dead": Text("dead button", "botón muerto"),
    "moving": Text("always moves on", "avanza siempre"),
    "as_recorded": Text("as recorded", "como se anotó"),
    "one_each": Text("one each", "una a cada uno"),
    "first_winner": Text("all to the first winner", "todas al primer ganador"),
}
_OF_THE_STUDY: Final = {"sessions": Text("sessions", "sesiones"), "seed": Text("seed", "semilla")}
_NONE = Text("none", "no hay")
_CAP = Text("{cap:chips} up to {players} players", "{cap:chips} hasta {players} jugadores")
_KEYED: Final = re.compile(r" (\w+)=(\S+)")


def style_name(style: str, lang: Lang) -> str:
    return _STYLES[style].say(lang) if style in _STYLES else style


def _number(value: float, _: int, lang: Lang) -> str:
    return chips_text(Decimal(str(value)).normalize(), 0, lang)


def _rate(basis_points: int, _: int, lang: Lang) -> str:
    return percent_text(basis_points, lang)


def _share(value: float, _: int, lang: Lang) -> str:
    return percent_text(round(value * 10_000), lang)


def _choice(value: Any, _: int, lang: Lang) -> str:
    return _CHOICES[value].say(lang)


def _caps(stored: str, scale: int, lang: Lang) -> str:
    return "; ".join(_CAP.say(lang, scale, cap=cap, players=players) for players, cap in caps_in(stored))


def _mix(weights: Mapping[str, float], _: int, lang: Lang) -> str:
    total = sum(weights.values())
    shares = {style: 100 * round(100 * weight / total) for style, weight in weights.items() if weight}
    return "; ".join(f"{style_name(style, lang)} {percent_text(share, lang)}" for style, share in shares.items())


def _names(named: Mapping[str, Any], *_: object) -> str:
    return ", ".join(named)


class Term(NamedTuple):
    label: Text
    writer: Writer

    def written(self, value: Any, scale: int, lang: Lang) -> str:
        return _NONE.say(lang) if value is None else self.writer(value, scale, lang)


def _term(writer: Writer, en: str, es: str) -> Term:
    return Term(Text(en, es), writer)


TERMS: Final = {
    "small_blind": _term(chips_text, "small blind", "ciega chica"),
    "big_blind": _term(chips_text, "big blind", "ciega grande"),
    "chip": _term(chips_text, "smallest chip", "ficha mínima"),
    "players": _term(_number, "players at the start", "jugadores al empezar"),
    "stack": _term(chips_text, "usual buy-in", "compra habitual"),
    "minutes": _term(_number, "minutes", "minutos"),
    "rake_basis_points": _term(_rate, "rake", "comisión"),
    "rake_cap": _term(chips_text, "most rake in a hand", "tope de comisión"),
    "rake_caps": _term(_caps, "most rake, by players", "tope de comisión según jugadores"),
    "rake_step": _term(chips_text, "rake in steps of", "comisión por tramos de"),
    "no_flop_no_rake": _term(_choice, "no flop, no rake", "sin flop no hay comisión"),
    "seat_fee": _term(chips_text, "seat fee", "derecho de asiento"),
    "time_charge": _term(chips_text, "charge for each half hour", "cobro por media hora"),
    "seats": _term(_number, "seats", "asientos"),
    "min_buy_in": _term(chips_text, "least first buy-in", "compra inicial mínima"),
    "min_rebuy": _term(chips_text, "least rebuy", "recompra mínima"),
    "max_buy_in": _term(chips_text, "most that one player buys", "compra máxima por jugador"),
    "full_raise": _term(_choice, "a full raise", "subida completa"),
    "button": _term(_choice, "the button", "el botón"),
    "short_all_ins_add_up": _term(_choice, "short all-ins add up", "los all-in cortos se suman"),
    "ante": _term(chips_text, "ante", "ante"),
    "big_blind_ante": _term(chips_text, "big blind's ante", "ante de la ciega grande"),
    "cap": _term(chips_text, "most that one player puts in a hand", "tope por jugador en una mano"),
    "min_bet": _term(chips_text, "least bet", "apuesta mínima"),
    "straddle_sets_raise": _term(_choice, "a straddle sets the raise", "el straddle fija la subida"),
    "odd_chips": _term(_choice, "odd chips", "fichas sobrantes"),
    "mix": _term(_mix, "mix of players", "mezcla de jugadores"),
    "styles": _term(_names, "the study's own styles", "estilos propios del estudio"),
    "most_buy_ins": _term(_number, "most buy-ins in a player's budget", "máximo de compras por presupuesto"),
    "charges_from_budget": _term(_choice, "charges come out of the budget", "los cobros salen del presupuesto"),
    "price_sensitivity": _term(_number, "sensitivity to price", "sensibilidad al precio"),
    "usual_price": _term(_number, "usual price, in big blinds an hour", "precio habitual, en ciegas grandes por hora"),
    "move_seconds": _term(_number, "seconds for a move", "segundos por jugada"),
    "deal_seconds": _term(_number, "seconds to shuffle and deal", "segundos para mezclar y repartir"),
    "arrivals_per_hour": _term(_number, "arrivals an hour", "llegadas por hora"),
    "departures_per_hour": _term(_number, "departures for each player and hour", "salidas por jugador y hora"),
    "breaks_per_hour": _term(_number, "breaks for each player and hour", "descansos por jugador y hora"),
    "quiet_nights": _term(_share, "quiet nights", "noches flojas"),
    "steady": _term(_choice, "nobody comes or goes", "nadie llega ni se va"),
    "regulars": _term(_number, "regulars", "clientes habituales"),
    "dumping_pairs": _term(_number, "pairs who dump chips", "parejas que se pasan fichas"),
    "soft_pairs": _term(_number, "pairs who play soft", "parejas que no se apuestan"),
    "hands_dumped": _term(_share, "hands in which a pair tries to dump", "manos en que intentan pasarse fichas"),
}


def set_name(name: str, values: Mapping[str, Any], lang: Lang) -> str:
    """ "CABA rake_cap=8000" becomes "CABA, tope de comisión: 8.000". `values` are that set's terms and settings."""
    return _KEYED.sub(lambda found: f", {term_text(found[1], values, lang)}" if found[1] in TERMS else found[0], name)


def term_text(key: str, values: Mapping[str, Any], lang: Lang) -> str:
    return f"{TERMS[key].label.say(lang)}: {TERMS[key].written(values[key], values['scale'], lang)}"


def for_a_form(fault: BadKey, lang: Lang) -> str:
    """Its reader sees fields, and no keys."""
    name = fault.key.rpartition(".")[2]
    label = TERMS[name].label if name in TERMS else _OF_THE_STUDY.get(name)
    if label is None or "key" not in fault.cause.values:
        return fault.say(lang)
    return fault.cause.text.say(lang, **{**fault.cause.values, "key": label.say(lang).capitalize()})
