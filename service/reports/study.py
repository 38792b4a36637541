"""A study's results as one HTML page that needs no script, no network and no other file."""

from collections.abc import Callable
from typing import Final

from tallador.reports import charts
from tallador.reports.study_terms import StudyTerms
from tallador.simulator.study.measures import MEASURES, OF_THE_TABLE, POSITION_NAMES, Key
from tallador.simulator.study.wording import price_sheets, sheets
from tallador.simulator.study.wording.answer import answer, asks_about_the_take
from tallador.simulator.study.wording.sheets import Json, Sheet, by_key
from tallador.templates.rendering import render
from tallador.text.words import Lang, Text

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
_SESSIONS = Text("Sessions to look at", "Sesiones para mirar")
_HOW_TO_OPEN = Text(
    "To see one, look for its id in the Tallador that played this study.",
    "Para ver una, buscá su identificador en el Tallador que jugó este estudio.",
)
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
    terms = StudyTerms(results, lang)
    results = terms.in_words(results)
    sets, of_the_take = results["sets"], asks_about_the_take(results)
    hands = sum(each["hands"] for each in sets)
    fees, caveats = sheets.break_even_lines(results, lang), price_sheets.price_lines(results, lang)
    return render(
        "reports/study.html",
        lang,
        title=results["title"] or _TITLE,
        words=_WORDS,
        played=_PLAYED.of(each=sets[0]["sessions"], sets=len(sets), seed=results["seed"], hands=hands),
        terms=terms,
        answers=[answer(results, lang), *(fees if of_the_take else [])],
        caveats=caveats if of_the_take else [],
        precision=sheets.precision_lines(results, lang),
        other_answers=[] if of_the_take else [*fees, *caveats],
        by_sensitivity=list(map(_with_named_rows, price_sheets.dependence_sheets(results, lang))),
        alone=sheets.measured(results, results["show"], lang) if len(sets) == 1 else None,
        compared=[_compared(results, name, lang) for name in results["show"] if len(sets) > 1],
        lengths=_lengths(sets, lang),
        every_figure=sheets.measured(results, list(OF_THE_TABLE), lang),
        players=[_players(each, lang) for each in sets],
        sessions=_sessions(sets, lang),
        link=link,
        digest=results["digest"],
    )


def _compared(results: Json, measure: str, lang: Lang) -> tuple[Text, charts.Bars | None, Sheet]:
    figures = [(each["name"], by_key(each["figures"])[Key(measure)]) for each in results["sets"]]
    sheet = sheets.measured(results, [measure], lang)
    without_label = Sheet("", sheet.headings[1:], [row[1:] for row in sheet.rows])
    return MEASURES[measure].label, charts.bars(figures, lang), without_label


def _with_named_rows(sheet: Sheet) -> Sheet:
    """On a phone a row stands without its table's headings, where a bare number would say nothing."""
    return sheet._replace(rows=[[first and f"{sheet.headings[0]} {first}", *rest] for first, *rest in sheet.rows])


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


def _sessions(sets: list[Json], lang: Lang) -> Sheet:
    rows = [[each["name"], *(each["notable"][name] for name in _NOTABLE)] for each in sets]
    return Sheet("", [each.say(lang) for each in (sheets.SET, *_NOTABLE.values())], rows, 4)
