"""What a study measures. Each figure is one total over another, both counted session by session."""

from collections.abc import Sequence
from fractions import Fraction
from operator import sub
from typing import Final, Literal, NamedTuple

from tallador.db.log.read_models import Summary
from tallador.events.opening.terms import Terms
from tallador.simulator.session.tally import COUNTS, HABITS, POSITIONS
from tallador.text.words import Text

Unit = Literal["chips", "number", "percent", "big_blinds_per_100"]
Columns = dict[str, Sequence[int]]


class Measure(NamedTuple):
    top: str
    bottom: str
    unit: Unit
    label: Text
    times: Fraction = Fraction(1)

    @property
    def is_share_of_sessions(self) -> bool:
        return self.unit == "percent" and self.bottom == "sessions"

    def factor(self, terms: Terms) -> Fraction:
        if self.unit == "chips":
            return self.times / int(10**terms.scale)
        if self.unit == "big_blinds_per_100":
            return Fraction(100, terms.big_blind)
        return self.times * 100 if self.unit == "percent" else self.times


def _measure(ratio: str, unit: Unit, en: str, es: str, times: Fraction | int = 1) -> Measure:
    top, bottom = ratio.split("/")
    return Measure(top, bottom, unit, Text(en, es), Fraction(times))


_HOUR: Final = 3_600_000

OF_THE_TABLE: Final = {
    "house_take": _measure("take/sessions", "chips", "House take per session", "Recaudación por sesión"),
    "house_take_per_hour": _measure("take/milliseconds", "chips", "House take per hour", "Recaudación por hora", _HOUR),
    "rake": _measure("rake/sessions", "chips", "Rake per session", "Comisión por sesión"),
    "seat_fees": _measure("seat_fees/sessions", "chips", "Seat fees per session", "Derechos de asiento por sesión"),
    "time_charges": _measure(
        "time_charges/sessions", "chips", "Charges by time per session", "Cobros por tiempo por sesión"
    ),
    "cost_per_hour": _measure(
        "take/player_milliseconds", "chips", "Cost to a player per hour", "Costo por hora para un jugador", _HOUR
    ),
    "hours_played": _measure(
        "player_milliseconds/sessions",
        "number",
        "Hours played per session, by all players",
        "Horas jugadas por sesión, entre todos",
        Fraction(1, _HOUR),
    ),
    "players": _measure("players/sessions", "number", "Players seated per session", "Jugadores sentados por sesión"),
    "hands": _measure("hands/sessions", "number", "Hands per session", "Manos por sesión"),
    "hands_per_hour": _measure("hands/milliseconds", "number", "Hands per hour", "Manos por hora", _HOUR),
    "minutes": _measure(
        "milliseconds/sessions", "number", "Length in minutes", "Duración en minutos", Fraction(60, _HOUR)
    ),
    "ended_by_time": _measure(
        "by_time/sessions", "percent", "Sessions ended by time", "Sesiones terminadas por tiempo"
    ),
    "ended_short_of_players": _measure(
        "short_of_players/sessions",
        "percent",
        "Sessions ended for lack of players",
        "Sesiones terminadas por falta de jugadores",
    ),
    "broke_early": _measure(
        "broke_early/sessions",
        "percent",
        "Tables that broke before time was up",
        "Mesas levantadas antes de cumplirse el tiempo",
    ),
    "pot": _measure("pots/hands", "chips", "Pot per hand, before rake", "Pozo por mano, antes de la comisión"),
    "flops": _measure("flops/hands", "percent", "Hands with a flop", "Manos con flop"),
    "showdowns": _measure("showdowns/hands", "percent", "Hands with a showdown", "Manos en que se muestran cartas"),
    "all_ins": _measure("all_ins/hands", "number", "All-ins per 100 hands", "All-ins cada 100 manos", 100),
    "short_all_ins": _measure(
        "short_all_ins/hands", "number", "Short all-ins per 100 hands", "All-ins cortos cada 100 manos", 100
    ),
    "dead_buttons": _measure("dead_buttons/hands", "percent", "Hands with a dead button", "Manos con botón muerto"),
    "dead_small_blinds": _measure(
        "dead_small_blinds/hands", "percent", "Hands with a dead small blind", "Manos con ciega chica muerta"
    ),
    "decisions_that_differ": _measure(
        "other_options/decisions",
        "percent",
        "Decisions where the rulebooks differ",
        "Decisiones en que difieren los reglamentos",
    ),
    "other_minimum_raise": _measure(
        "other_minimum/decisions",
        "percent",
        "Decisions with another minimum raise",
        "Decisiones con otra subida mínima",
    ),
    "other_right_to_raise": _measure(
        "other_right_to_raise/decisions",
        "percent",
        "Decisions where only one allows a raise",
        "Decisiones en que solo uno permite subir",
    ),
    "raises_the_other_refuses": _measure(
        "raises_refused/hands",
        "number",
        "Raises the other rulebook bars, per 100 hands",
        "Subidas que el otro reglamento impide, cada 100 manos",
        100,
    ),
    "other_button_or_blinds": _measure(
        "other_lineup/hands",
        "percent",
        "Hands with another button, blinds or players",
        "Manos con otro botón, ciegas o jugadores",
    ),
    "hands_that_differ": _measure(
        "hands_that_differ/hands",
        "percent",
        "Hands where the rulebooks' options differ",
        "Manos con opciones distintas según el reglamento",
    ),
}
OF_A_STYLE: Final = {
    "vpip": _measure("played/hands", "percent", "VPIP", "VPIP"),
    "preflop_raise": _measure("raised/hands", "percent", "Preflop raise", "Sube antes del flop"),
    "showdown": _measure("showdowns/flops", "percent", "Showdown, of flops seen", "Muestra, de los flops vistos"),
    "win_rate": _measure(
        "won/hands", "big_blinds_per_100", "Big blinds won per 100 hands", "Ciegas grandes ganadas cada 100 manos"
    ),
}
MEASURES: Final = OF_THE_TABLE | OF_A_STYLE
HEADLINES: Final = ("house_take", "hands", "broke_early", "hands_that_differ")

POSITION_NAMES: Final = {
    "early": Text("Early", "Temprana"),
    "middle": Text("Middle", "Media"),
    "cutoff": Text("Cutoff", "Antes del botón"),
    "button": Text("Button", "Botón"),
    "small_blind": Text("Small blind", "Ciega chica"),
    "big_blind": Text("Big blind", "Ciega grande"),
}


class Key(NamedTuple):
    """One figure: a measure of the whole table, or of a style, a position or both."""

    measure: str
    style: str | None = None
    position: str | None = None


def table_columns(sessions: Sequence[Summary], terms: Terms) -> Columns:
    columns: Columns = dict(zip(COUNTS, zip(*(each.figures["counts"] for each in sessions), strict=True), strict=True))
    by_time = [int(each.session.end_reason == "time") for each in sessions]
    limit = terms.time_limit or 0
    paid = zip(columns["full_fees"], columns["half_fees"], strict=True)
    seat_fees = [full * terms.seat_fee + half * (terms.seat_fee // 2) for full, half in paid]
    return columns | {
        "sessions": [1] * len(sessions),
        "take": _added([columns["rake"], columns["fees"]]),
        "seat_fees": seat_fees,
        "time_charges": list(map(sub, columns["fees"], seat_fees)),
        "player_milliseconds": list(map(_player_time, sessions, columns["milliseconds"], columns["hands"])),
        "by_time": by_time,
        "short_of_players": [1 - each for each in by_time],
        "broke_early": [int(length < limit) for length in columns["milliseconds"]],
        "other_options": _added([columns["other_minimum"], columns["other_right_to_raise"]]),
    }


def _player_time(session: Summary, milliseconds: int, hands: int) -> int:
    """The session's length times the mean number of players in a hand."""
    dealt_in: int = sum(sum(counts[len(HABITS) : -len(POSITIONS)]) for counts in session.figures["styles"].values())
    return milliseconds * dealt_in // max(1, hands)


def observations(sessions: Sequence[Summary], table: Columns, styles: Sequence[str]) -> dict[Key, list[Sequence[int]]]:
    """For each figure, its top and its bottom in each session."""
    found = {Key(name): [table[each.top], table[each.bottom]] for name, each in OF_THE_TABLE.items()}
    nobody = [0] * (len(HABITS) + 2 * len(POSITIONS))
    for style in styles:
        counts = list(zip(*(each.figures["styles"].get(style, nobody) for each in sessions), strict=True))
        hands, won = counts[len(HABITS) : -len(POSITIONS)], counts[-len(POSITIONS) :]
        columns: Columns = {**dict(zip(HABITS, counts, strict=False)), "hands": _added(hands), "won": _added(won)}
        for name, each in OF_A_STYLE.items():
            found[Key(name, style)] = [columns[each.top], columns[each.bottom]]
        for place, position in enumerate(POSITIONS):
            found[Key("win_rate", style, position)] = [won[place], hands[place]]
    for name in OF_A_STYLE:
        found[Key(name)] = _together([found[Key(name, style)] for style in styles])
    for position in POSITIONS:
        found[Key("win_rate", None, position)] = _together([found[Key("win_rate", each, position)] for each in styles])
    return found


def _together(pairs: list[list[Sequence[int]]]) -> list[Sequence[int]]:
    return [_added(columns) for columns in zip(*pairs, strict=True)]


def _added(columns: Sequence[Sequence[int]]) -> Sequence[int]:
    return list(map(sum, zip(*columns, strict=True)))
