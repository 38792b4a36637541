"""A study's results as one HTML page that needs no script, no network and no other file."""

from collections.abc import Callable, Iterator
from html import escape
from typing import Any, Final

from tallador.reports import charts
from tallador.simulator.study import sheets
from tallador.simulator.study.measures import MEASURES, OF_THE_TABLE, POSITION_NAMES, Key
from tallador.simulator.study.sheets import Json, Sheet, by_key
from tallador.text.words import Lang, Text

_TITLE = Text("Simulation study", "Estudio de simulación")
_PLAYED = Text(
    "{each:# session|# sessions} under {sets:# set|each of # sets} of terms, from seed {seed}: {hands:# hand|# hands}.",
    "{each:# sesión|# sesiones} con {sets:# variante|cada una de # variantes}, desde la semilla {seed}: "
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

_STYLE_SHEET: Final = """
:root{color-scheme:light dark;--ink:#1c2321;--soft:#55605c;--paper:#fff;--rule:#dde2e0;--tint:#eef5f1;--bar:#8cc4a6;
--s0:#0b6e4f;--s1:#b4500a;--s2:#1f5fbf;--s3:#9a2f86;--s4:#6b5d00;--s5:#444}
@media screen and (prefers-color-scheme:dark){:root{--ink:#e8edeb;--soft:#a9b4b0;--paper:#141917;--rule:#333c39;
--tint:#1d2924;--bar:#2f7757;--s0:#5fd0a0;--s1:#f3a15f;--s2:#82b1ff;--s3:#ea92d9;--s4:#d9c953;--s5:#ccc}}
body{font:16px/1.5 system-ui,sans-serif;color:var(--ink);background:var(--paper);margin:0}
main{max-width:58rem;margin:auto;padding:1.5rem 1rem 3rem}
h1{font-size:1.7rem;line-height:1.25;overflow-wrap:anywhere}h2{font-size:1.2rem;margin:2.2rem 0 .6rem}
h3{font-size:1rem;margin:1.4rem 0 .4rem}.soft{color:var(--soft);font-size:.9rem;overflow-wrap:anywhere}
.answer{background:var(--tint);border-left:4px solid var(--s0);padding:.6rem 1rem;margin:.5rem 0;font-size:1.1rem}
.wide{overflow-x:auto}table{border-collapse:collapse;width:100%;font-size:.875rem;margin:.4rem 0}
th,td{padding:.25rem .5rem;text-align:left;font-weight:400}tr.first>*{border-top:1px solid var(--rule)}
thead th{color:var(--soft);font-weight:600;vertical-align:bottom}.n{text-align:right}
td.n{white-space:nowrap;font-variant-numeric:tabular-nums}a{color:var(--s2)}
summary{cursor:pointer;font-weight:600;margin:.5rem 0}
.chart{overflow:hidden}.chart>svg{display:block;width:100%;overflow:visible}
.bars{padding:0 72px 0 16px}.curves{padding:0 16px 0 44px}
svg text{font-size:12px;fill:var(--soft)}.grid{stroke:var(--rule)}.axis{stroke:var(--soft)}
svg .name{fill:var(--ink);stroke:var(--paper);stroke-width:4;paint-order:stroke}
.bar{fill:var(--bar)}.whisker{stroke:var(--ink);stroke-width:1.5;fill:none}
.curve{stroke:currentColor;stroke-width:2;fill:none;vector-effect:non-scaling-stroke}
.band{fill:currentColor;opacity:.13}
.s0{color:var(--s0)}.s1{color:var(--s1);stroke-dasharray:8 3}.s2{color:var(--s2);stroke-dasharray:2 3}
.s3{color:var(--s3);stroke-dasharray:10 3 2 3}.s4{color:var(--s4);stroke-dasharray:4 4}
.s5{color:var(--s5);stroke-dasharray:14 4}
@media print{.wide,.chart{break-inside:avoid}.wide{overflow:visible}h2,h3{break-after:avoid}table{font-size:.7rem}}
"""


def report_html(results: Json, lang: Lang = "en", link: Callable[[str], str] | None = None) -> str:
    """`results` is `Results.as_json()`. `link` gives the address at which a session opens."""
    title = escape(results["title"] or _TITLE.say(lang))
    parts = [
        *_answers(results, lang),
        *_lengths(results, lang),
        _heading(_EVERY_FIGURE, lang),
        _table(sheets.measured(results, list(OF_THE_TABLE), lang)),
        _heading(_PLAYERS, lang),
        *(part for place, each in enumerate(results["sets"]) for part in _players(each, lang, not place)),
        _heading(_ASSUMED, lang),
        *map(_table, _assumed(results, lang)),
        *_sessions(results, lang, link),
        f'<p class="soft">Tallador · digest {escape(results["digest"])}</p>',
    ]
    body = "\n".join(parts)
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{title}</title><style>{_STYLE_SHEET}</style></head>\n"
        f"<body><main><h1>{title}</h1>\n{body}</main></body></html>\n"
    )


def _heading(words: Text, lang: Lang) -> str:
    return f"<h2>{escape(words.say(lang))}</h2>"


def _table(sheet: Sheet, cell: Callable[[str], str] = escape) -> str:
    kinds = ["" if place < sheet.labels else ' class="n"' for place in range(len(sheet.headings))]
    head = "".join(
        f'<th scope="col"{kind}>{escape(each)}</th>' for kind, each in zip(kinds, sheet.headings, strict=True)
    )
    rows = []
    for first, *rest in sheet.rows:
        opening = f'<tr class="first"><th scope="row">{escape(first)}</th>' if first else "<tr><td></td>"
        rows.append(
            opening
            + "".join(f"<td{kind}>{cell(each)}</td>" for kind, each in zip(kinds[1:], rest, strict=True))
            + "</tr>"
        )
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"
    return f'<div class="wide" tabindex="0">{table}</div>'


def _answers(results: Json, lang: Lang) -> Iterator[str]:
    sets = results["sets"]
    played = _PLAYED.say(lang, each=sets[0]["sessions"], sets=len(sets), seed=results["seed"], hands=results["hands"])
    yield f"<p>{escape(played)} {escape(sheets.ASSUMPTIONS.say(lang))}</p>"
    for line in sheets.break_even_lines(results, lang):
        yield f'<p class="answer">{escape(line)}</p>'
    yield f'<p class="soft">{escape(_READING.say(lang))} {escape(_PAIRED.say(lang)) if len(sets) > 1 else ""}</p>'
    if len(sets) == 1:
        yield _table(sheets.measured(results, results["show"], lang))
        return
    for name in results["show"]:
        label, sheet = MEASURES[name].label, sheets.measured(results, [name], lang)
        yield _heading(label, lang)
        yield charts.bars(label.say(lang), [(each["name"], by_key(each["figures"])[Key(name)]) for each in sets], lang)
        yield _table(Sheet("", sheet.headings[1:], [row[1:] for row in sheet.rows]))


def _lengths(results: Json, lang: Lang) -> Iterator[str]:
    series = [(each["name"], each["still_playing"]) for each in results["sets"]]
    yield _heading(_STILL_PLAYING, lang)
    for first in range(0, len(series), charts.SERIES):
        yield charts.curves(_STILL_PLAYING.say(lang), _MINUTES.say(lang), series[first : first + charts.SERIES], lang)


def _players(one_set: Json, lang: Lang, unfolded: bool) -> Iterator[str]:
    figures = by_key(one_set["figures"])
    styles, positions = sheets.by_style(one_set, lang), sheets.by_position(one_set, lang, each_style=True)
    by_style = [(style, figures[Key("win_rate", style)]) for style in sheets.styles_in(one_set)]
    by_position = [(name.say(lang), figures[Key("win_rate", None, place)]) for place, name in POSITION_NAMES.items()]
    yield f"<details{' open' if unfolded else ''}><summary>{escape(one_set['name'])}</summary>"
    yield f"<h3>{escape(styles.title)}</h3>{_table(styles)}"
    yield f"<h3>{escape(_WIN_BY_STYLE.say(lang))}</h3>{charts.bars(_WIN_BY_STYLE.say(lang), by_style, lang)}"
    yield f"<h3>{escape(positions.title)}</h3>{charts.bars(positions.title, by_position, lang)}{_table(positions)}"
    yield "</details>"


def _assumed(results: Json, lang: Lang) -> Iterator[Sheet]:
    """What sets the sets apart, and then what they share."""
    written = {each["name"]: each["terms"] | each["settings"] for each in results["sets"]}
    first = next(iter(written.values()))
    differing = [key for key in first if any(each[key] != first[key] for each in written.values())]
    if differing:
        rows = [[name, *(_written(each[key]) for key in differing)] for name, each in written.items()]
        yield Sheet("", [sheets.SET.say(lang), *differing], rows, 1 + len(differing))
    shared = [[key, _written(value)] for key, value in first.items() if key not in differing and value is not None]
    yield Sheet("", [_KEY.say(lang), sheets.VALUE.say(lang)], shared, 2)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} = {weight:g}" for name, weight in value.items())
    return "-" if value is None else str(value).lower()


def _sessions(results: Json, lang: Lang, link: Callable[[str], str] | None) -> Iterator[str]:
    def cell(session: str) -> str:
        code = f"<code>{escape(session)}</code>"
        return code if link is None else f'<a href="{escape(link(session))}">{code}</a>'

    rows = [[each["name"], *(each["notable"][name] for name in _NOTABLE)] for each in results["sets"]]
    yield _heading(_SESSIONS, lang)
    yield _table(Sheet("", [each.say(lang) for each in (sheets.SET, *_NOTABLE.values())], rows, 4), cell)
    if link is None:
        yield f'<p class="soft">{escape(_HOW_TO_OPEN.say(lang))}</p>'
