"""A study's results as one HTML page that needs no script, no network and no other file."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any, Final

from tallador.reports import charts
from tallador.simulator.study import sheets
from tallador.simulator.study.measures import MEASURES, OF_THE_TABLE, POSITION_NAMES, Key
from tallador.simulator.study.sheets import Json, Sheet, by_key
from tallador.templates.rendering import render
from tallador.text.words import Lang, Text, chips_text

_TITLE = Text("Simulation study", "Estudio de simulación")
_PLAYED = Text(
    "{each:# session|# sessions} under {sets:one set|each of # sets} of terms, from seed {seed}: "
    "{hands:# hand|# hands}.",
    "{each:# sesión|# sesiones} con {sets:una variante|cada una de # variantes}, desde la semilla {seed}: "
    "{hands:# mano|# manos}.",
)
_READING = Text(
    "Whiskers and bands are 95% intervals over sessions. Amounts are in chips.",
    "Las líneas finas y las bandas son intervalos del 95% sobre las sesiones. Los importes son fichas.",
)
_PAIRED = Text(
    "Every set is dealt the same decks and meets the same people, so differences are taken session by session, from "
    "the nearest baseline above.",
    "Todas las variantes reciben los mismos mazos y las mismas personas, así que las diferencias se toman sesión por "
    "sesión, respecto de la base anterior más cercana.",
)
_STILL_PLAYING = Text("Tables still playing", "Mesas que siguen jugando")
_MINUTES = Text("Minutes since the session opened", "Minutos desde la apertura")
_EVERY_FIGURE = Text("Every figure of the table", "Todas las cifras de la mesa")
_PLAYERS = Text("The players", "Los jugadores")
_WIN_BY_STYLE = Text("Big blinds won per 100 hands, by style", "Ciegas grandes ganadas cada 100 manos, por estilo")
_ASSUMED = Text("Terms and assumptions", "Condiciones y supuestos")
_KEY = Text("Key", "Clave")
_SESSIONS = Text("Sessions to look at", "Sesiones para mirar")
_HOW_TO_OPEN = Text("Open one with: tallador replay ID", "Abrí una con: tallador replay ID")
_NOTABLE: Final = {
    "shortest": Text("Shortest", "La más corta"),
    "highest_take": Text("Highest take", "Mayor recaudación"),
    "most_differences": Text("Most differences", "Más diferencias"),
}
_WORDS: Final = {
    "assumptions": sheets.ASSUMPTIONS,
    "reading": _READING,
    "paired": _PAIRED,
    "still_playing": _STILL_PLAYING,
    "minutes": _MINUTES,
    "every_figure": _EVERY_FIGURE,
    "players": _PLAYERS,
    "win_by_style": _WIN_BY_STYLE,
    "assumed": _ASSUMED,
    "sessions": _SESSIONS,
    "how_to_open": _HOW_TO_OPEN,
}


def report_html(results: Json, lang: Lang = "en", link: Callable[[str], str] | None = None) -> str:
    """`results` is `Results.as_json()`. `link` gives the address at which a session opens."""
    sets = results["sets"]
    return render(
        "reports/study.html",
        lang,
        title=results["title"] or _TITLE,
        words=_WORDS,
        played=_PLAYED.of(each=sets[0]["sessions"], sets=len(sets), seed=results["seed"], hands=results["hands"]),
        answers=sheets.break_even_lines(results, lang),
        alone=sheets.measured(results, results["show"], lang) if len(sets) == 1 else None,
        compared=[_compared(results, name, lang) for name in results["show"] if len(sets) > 1],
        lengths=_lengths(sets, lang),
        every_figure=sheets.measured(results, list(OF_THE_TABLE), lang),
        players=[_players(each, lang) for each in sets],
        assumed=_assumed(results, lang),
        sessions=_sessions(sets, lang),
        link=link,
        digest=results["digest"],
    )


def _compared(results: Json, measure: str, lang: Lang) -> tuple[Text, charts.Bars | None, Sheet]:
    figures = [(each["name"], by_key(each["figures"])[Key(measure)]) for each in results["sets"]]
    sheet = sheets.measured(results, [measure], lang)
    without_label = Sheet("", sheet.headings[1:], [row[1:] for row in sheet.rows])
    return MEASURES[measure].label, charts.bars(figures, lang), without_label


def _lengths(sets: list[Json], lang: Lang) -> list[charts.Curves]:
    series = [(each["name"], each["still_playing"]) for each in sets]
    return [charts.curves(series[n : n + charts.SERIES], lang) for n in range(0, len(series), charts.SERIES)]


def _players(one_set: Json, lang: Lang) -> Json:
    figures = by_key(one_set["figures"])
    by_style = [(style, figures[Key("win_rate", style)]) for style in sheets.styles_in(one_set)]
    by_position = [(name.say(lang), figures[Key("win_rate", None, place)]) for place, name in POSITION_NAMES.items()]
    return {
        "name": one_set["name"],
        "styles": sheets.by_style(one_set, lang),
        "style_bars": charts.bars(by_style, lang),
        "positions": sheets.by_position(one_set, lang, each_style=True),
        "position_bars": charts.bars(by_position, lang),
    }


def _assumed(results: Json, lang: Lang) -> Iterator[Sheet]:
    """What sets the sets apart, and then what they share."""
    written = {each["name"]: each["terms"] | each["settings"] for each in results["sets"]}
    first = next(iter(written.values()))
    differing = [key for key in first if any(each[key] != first[key] for each in written.values())]
    if differing:
        rows = [[name, *(_written(each[key], lang) for key in differing)] for name, each in written.items()]
        yield Sheet("", [sheets.SET.say(lang), *differing], rows, 1 + len(differing))
    shared = [
        [key, _written(value, lang)] for key, value in first.items() if key not in differing and value is not None
    ]
    yield Sheet("", [_KEY.say(lang), sheets.VALUE.say(lang)], shared, 2)


def _written(value: Any, lang: Lang) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{name} = {_written(weight, lang)}" for name, weight in value.items())
    if type(value) in (int, float):
        return chips_text(Decimal(str(value)).normalize(), 0, lang)
    return "-" if value is None else str(value).lower()


def _sessions(sets: list[Json], lang: Lang) -> Sheet:
    rows = [[each["name"], *(each["notable"][name] for name in _NOTABLE)] for each in sets]
    return Sheet("", [each.say(lang) for each in (sheets.SET, *_NOTABLE.values())], rows, 4)
