"""A study's results as tables of words and rounded numbers, for the terminal and the report alike."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from tallador.simulator.study.measures import MEASURES, OF_A_STYLE, POSITION_NAMES, Key
from tallador.simulator.study.wording.real_play import REAL_PLAY
from tallador.text.words import Lang, Text, number_text

Json = dict[str, Any]

ASSUMPTIONS = Text(
    "The players are simulated. The results depend on the assumed styles, pace, arrivals and departures; the "
    "intervals cover chance alone.",
    "Los jugadores son simulados. Los resultados dependen de los estilos, el ritmo, las llegadas y las salidas "
    "supuestos; los intervalos solo cubren el azar.",
)
SET = Text("Set", "Variante")
_MEASURE = Text("Measure", "Medida")
VALUE = Text("Value", "Valor")
_INTERVAL = Text("95% interval", "Intervalo del 95%")
_DIFFERENCE = Text("Difference", "Diferencia")
_STYLE = Text("Style", "Estilo")
_POSITION = Text("Position", "Posición")
_EVERYONE = Text("All styles", "Todos los estilos")
_RANGE = Text("{low} to {high}", "{low} a {high}")
_BY_STYLE = Text("{name}: the styles, beside real play", "{name}: los estilos, junto al juego real")
_BY_POSITION = Text(
    "{name}: big blinds won per 100 hands, by position", "{name}: ciegas grandes ganadas cada 100 manos, por posición"
)
_BASELINE = Text("baseline", "base")
_BREAK_EVEN = Text(
    "Break-even seat fee: {value}{interval}. At that fee, “{set}” takes as much as “{matches}”.",
    "Derecho de asiento de equilibrio: {value}{interval}. Con ese derecho, “{set}” recauda lo mismo que “{matches}”.",
)
_SAME_ATTENDANCE = Text(
    " That is with as many players as came at this set's own fee. Another fee would change how many come, so try it.",
    " Eso es con los jugadores que vinieron con su derecho actual. Con otro vendrían más o menos, así que probalo.",
)
_WITHIN = Text(" (95% interval: {range})", " (intervalo del 95%: {range})")
_PRECISE = Text(
    "{measure}: known to within {reached}% after {sessions:# session|# sessions}.",
    "{measure}: se conoce con un margen del {reached}% tras {sessions:# sesión|# sesiones}.",
)
_NOT_PRECISE = Text(
    "{measure}: known only to within {reached}%, not the {asked}% asked for. Play stopped at the limit of "
    "{sessions:# session|# sessions}.",
    "{measure}: se conoce solo con un margen del {reached}%, y no del {asked}% pedido. Se llegó al límite de "
    "{sessions:# sesión|# sesiones}.",
)
_NO_PRECISION = Text(
    "{measure}: after {sessions:# session|# sessions} it is zero or has no interval, so it has no margin in percent.",
    "{measure}: tras {sessions:# sesión|# sesiones} da cero o no tiene intervalo, así que no hay margen en porcentaje.",
)


class Sheet(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]
    labels: int = 1  # How many columns hold words. The rest hold numbers.


def by_key(figures: Iterable[Json]) -> dict[Key, Json]:
    return {Key(each["measure"], each["style"], each["position"]): each for each in figures}


def places_for(figures: Iterable[Json]) -> int:
    """Decimal places enough to show the widest interval to two digits."""
    known = [each for each in figures if each["value"] is not None]
    width = max((each["high"] - each["low"] for each in known if each["low"] is not None), default=0)
    if not width:
        return 0 if all(each["value"] == int(each["value"]) for each in known) else 1
    return min(4, max(0, 1 - Decimal(width).adjusted()))


def number(value: float, places: int, lang: Lang, sign: bool = False) -> str:
    return ("+" if sign and round(value, places) > 0 else "") + number_text(value, lang, places)


def said(figure: Json, places: int, lang: Lang, sign: bool = False) -> list[str]:
    """The value and its interval. A difference of percentages is in points, and has no sign of its own."""
    if figure["value"] is None:
        return ["-", "-"]
    percent = "%" if not sign and "measure" in figure and MEASURES[figure["measure"]].unit == "percent" else ""
    value = number(figure["value"], places, lang, sign) + percent
    if figure["low"] is None:
        return [value, "-"]
    low, high = (number(figure[end], places, lang, sign) for end in ("low", "high"))
    return [value, _RANGE.say(lang, low=low, high=high)]


def _in_one(figure: Json, places: int, lang: Lang) -> str:
    value, interval = said(figure, places, lang)
    return value if interval == "-" else f"{value} ({interval})"


def measured(results: Json, measures: Sequence[str], lang: Lang) -> Sheet:
    """Each measure under each set, and the paired difference from its baseline."""
    sets = {each["name"]: by_key(each["figures"]) for each in results["sets"]}
    differences = {each["set"]: by_key(each["figures"]) for each in results["differences"]}
    rows = []
    for key in map(Key, measures):
        places = places_for(figures[key] for figures in sets.values())
        finer = places_for(figures[key] for figures in differences.values())
        for place, (name, figures) in enumerate(sets.items()):
            row = ["" if place else MEASURES[key.measure].label.say(lang), *([name] if differences else [])]
            row += said(figures[key], places, lang)
            if name in differences:
                row += said(differences[name][key], finer, lang, sign=True)
            elif differences:
                row += [_BASELINE.say(lang), ""]
            rows.append(row)
    headings = (
        [_MEASURE, SET, VALUE, _INTERVAL, _DIFFERENCE, _INTERVAL] if differences else [_MEASURE, VALUE, _INTERVAL]
    )
    return Sheet("", [each.say(lang) for each in headings], rows, 2 if differences else 1)


def narrowed(sheet: Sheet) -> Sheet:
    """With each measure on a row of its own, above its sets, to fit a terminal."""
    if sheet.labels < 2:
        return sheet
    rows = []
    for measure, name, *numbers in sheet.rows:
        rows += [[measure, *[""] * len(numbers)]] if measure else []
        rows.append([f"  {name}", *numbers])
    return Sheet(sheet.title, [sheet.headings[0], *sheet.headings[2:]], rows)


def styles_in(one_set: Json) -> list[str]:
    return list(dict.fromkeys(each["style"] for each in one_set["figures"] if each["style"] is not None))


def by_style(one_set: Json, lang: Lang) -> Sheet:
    figures, styles = by_key(one_set["figures"]), [*styles_in(one_set), None]
    places = {name: places_for(figures[Key(name, style)] for style in styles) for name in OF_A_STYLE}
    rows = [
        [style or _EVERYONE.say(lang), *(_in_one(figures[Key(name, style)], places[name], lang) for name in OF_A_STYLE)]
        for style in styles
    ]
    rows += [
        [name.say(lang), *(number(rate, 1, lang) + "%" for rate in rates), ""] for name, *rates in REAL_PLAY.values()
    ]
    headings = [_STYLE.say(lang), *(each.label.say(lang) for each in OF_A_STYLE.values())]
    return Sheet(_BY_STYLE.say(lang, name=one_set["name"]), headings, rows)


def by_position(one_set: Json, lang: Lang, each_style: bool) -> Sheet:
    figures = by_key(one_set["figures"])
    styles = [None, *(styles_in(one_set) if each_style else [])]
    rows = [
        [name.say(lang), *(_in_one(figures[Key("win_rate", style, position)], 0, lang) for style in styles)]
        for position, name in POSITION_NAMES.items()
    ]
    headings = [_POSITION.say(lang), *(style or _EVERYONE.say(lang) for style in styles)]
    return Sheet(_BY_POSITION.say(lang, name=one_set["name"]), headings, rows)


def break_even_lines(results: Json, lang: Lang) -> list[str]:
    lines = []
    for fee in results["break_even_fees"]:
        if fee["value"] is None:  # Nobody paid it.
            continue
        value, interval = said(fee, places_for([fee]), lang)
        within = "" if interval == "-" else _WITHIN.of(range=interval)
        lines.append(_BREAK_EVEN.say(lang, set=fee["set"], matches=fee["matches"], value=value, interval=within))
        settings = next(each["settings"] for each in results["sets"] if each["name"] == fee["set"])
        if not settings["steady"] and (settings.get("price_sensitivity") or settings.get("charges_from_budget")):
            lines[-1] += _SAME_ATTENDANCE.say(lang)
    return lines


def precision_lines(results: Json, lang: Lang) -> list[str]:
    if (precision := results.get("precision")) is None:
        return []
    about = {"measure": MEASURES[precision["measure"]].label.say(lang), "sessions": results["sets"][0]["sessions"]}
    if precision["reached"] is None:
        return [_NO_PRECISION.say(lang, **about)]
    margins = {key: number(precision[key], 2, lang).rstrip("0").rstrip(".,") for key in ("asked", "reached")}
    return [(_PRECISE if precision["met"] else _NOT_PRECISE).say(lang, **about, **margins)]
