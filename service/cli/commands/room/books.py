"""`hands`, `account` and `inspect`."""

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any, Final, TypeVar

import click

from tallador.cli.bilingual import Whole, command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.filters import filter_options, rulebook_filter
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line, print_table, write_file
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from tallador.db.log.search import Filters
    from tallador.db.log.store import Store
    from tallador.reports.room.paper import Listing, Paper, Sheet

_T = TypeVar("_T")

_HANDS_SHOWN: Final = 100
_WORTH_A_NOTICE: Final = 100  # Sessions to audit.

_MORE = Text(
    "More hands fit than these {count:count}. Narrow the search, or raise --limit.",
    "Hay más manos además de estas {count:count}. Acotá la búsqueda o subí --limit.",
)
_CATCHING_UP = Text(
    "Auditing {count:count} sessions that were not in the books yet. It is done only once.",
    "Se están auditando {count:count} sesiones que todavía no estaban en los libros. Se hace una sola vez.",
)
_WROTE = Text("Wrote {path}.", "Se escribió {path}.")
_ONE_PLACE = Text(
    "Two outputs cannot both go to {path}. Give each a file of its own.",
    "Dos salidas no pueden ir a la vez a {path}. Dale un archivo propio a cada una.",
)

_html_option = option(
    "--html", metavar="FILE", en="Write it as a page to print.", es="Escribe una página para imprimir."
)
_xlsx_option = option(
    "--xlsx", metavar="FILE", en="Write it as an Excel workbook.", es="Escribe una planilla de Excel."
)


@command(
    "hands",
    "Find hands across the stored sessions, the latest session first. A dealer or a player must be the hand's own.",
    "Busca manos en las sesiones guardadas, desde la más reciente. El tallador o el jugador deben ser los de la mano.",
)
@filter_options
@rulebook_filter
@option("--min-pot", metavar="CHIPS", en="Pots of this much or more.", es="Pozos de este monto o más.")
@option("--max-pot", metavar="CHIPS", en="Pots of this much or less.", es="Pozos de este monto o menos.")
@option(
    "--finding",
    "findings",
    metavar="KIND|RULE",
    multiple=True,
    en="any, violation, dealer-error, floor-call, over-rake, unchecked, or a rule such as raise.minimum.",
    es="any, violation, dealer-error, floor-call, over-rake, unchecked, o una regla como raise.minimum.",
)
@option("--simulated/--real", default=None, en="Only that kind of play.", es="Solo juego simulado, o solo real.")
@option(
    "--limit",
    type=Whole(1),
    en="At most this many. By default 100, and all of them as JSON.",
    es="Como máximo esta cantidad. Por defecto 100, y todas en JSON.",
)
@db_option
@json_option
def hands(filters: "Filters", db: str, as_json: bool, limit: int | None, **asked: Any) -> int:
    from tallador.audit.room.hand_search import find_hands, typed_hand_filters
    from tallador.reports.room.hands import NONE_FOUND, hands_sheet, left_out_of_a_search

    lang, most = LANGUAGE.get(), limit or (None if as_json else _HANDS_SHOWN)
    chosen = replace(filters, rulebook=asked["rulebook"], simulated=asked["simulated"])
    wanted = typed_hand_filters(asked["min_pot"], asked["max_pot"], ",".join(asked["findings"]))

    def search(store: "Store") -> int:
        selection, found = find_hands(store, chosen, wanted)
        if as_json:
            for each in islice(found, most):
                print_json(each.as_json(lang))
        elif (sheet := hands_sheet(islice(found, most), lang)).rows:
            _print_sheet(sheet, fold=False)  # An id that is cut in three cannot be copied.
        else:
            print_line(say(NONE_FOUND))
        if next(found, None) is not None:
            print_error(say(_MORE, count=most))
        for warning in left_out_of_a_search(selection, lang):
            print_error(warning)
        return selection.exit_code

    return _with_the_books(db, chosen, search)


@command(
    "account",
    "Show a session's closing account: what each player bought and left with, and the house's take. For one player's "
    "nights, there is `inspect --player NAME`.",
    "Muestra la liquidación de una sesión: qué compró y qué se llevó cada jugador, y la recaudación de la casa. Para "
    "las noches de un jugador está `inspect --player NOMBRE`.",
)
@click.argument("session", default="last")
@_html_option
@_xlsx_option
@db_option
@json_option
def account(session: str, html: str | None, xlsx: str | None, db: str, as_json: bool) -> None:
    from tallador.audit.disputes.cases import load_with_disputes
    from tallador.audit.room.account import closing_account
    from tallador.reports.room.account import account_paper

    _check_places(html, xlsx, as_json)
    with open_store(db) as store:
        made = closing_account(load_with_disputes(store, session))
    paper = account_paper(made, LANGUAGE.get())
    if as_json:
        print_json(made.as_json())
    elif html or xlsx:
        _print_warnings(paper)
    else:
        _print_paper(paper)
    _write(paper, (), html, xlsx)


@command(
    "inspect",
    "Report on a period: rake against its limit, fees, findings by rule, table and dealer, disputes and debts.",
    "Informa sobre un período: comisión, derechos, hallazgos por regla, mesa y tallador, disputas y deudas.",
)
@filter_options
@rulebook_filter
@option(
    "--simulated",
    is_flag=True,
    en="The tables with simulated play, instead of the real ones.",
    es="Las mesas con juego simulado, en lugar de las reales.",
)
@_html_option
@_xlsx_option
@db_option
@json_option
def inspect(filters: "Filters", html: str | None, xlsx: str | None, db: str, as_json: bool, **asked: Any) -> int:
    from tallador.audit.room.inspection import inspect_room
    from tallador.reports.room.inspection import inspection_listings, inspection_paper
    from tallador.reports.room.inspection_json import inspection_json

    _check_places(html, xlsx, as_json)
    lang, chosen = LANGUAGE.get(), replace(filters, **asked)
    inspection = _with_the_books(db, chosen, lambda store: inspect_room(store, chosen))
    paper = inspection_paper(inspection, lang)
    if as_json:
        print_json(inspection_json(inspection, lang))
    elif html or xlsx:
        _print_warnings(paper)
    else:
        _print_paper(paper)
    if html or xlsx:
        _write(paper, inspection_listings(inspection), html, xlsx)
    return inspection.selection.exit_code


def _with_the_books(db: str, filters: "Filters", read: "Callable[[Store], _T]") -> _T:
    from tallador.audit.room.catch_up import on_a_copy_if_read_only, sessions_behind
    from tallador.db.log.search import conditions

    with open_store(db) as store:
        if (count := len(sessions_behind(store, *conditions(store, filters)))) >= _WORTH_A_NOTICE:
            print_error(say(_CATCHING_UP, count=count))
        return on_a_copy_if_read_only(store, read)


def _check_places(html: str | None, xlsx: str | None, as_json: bool) -> None:
    places = [place for place in (html, xlsx, "-" if as_json else None) if place]
    if twice := [place for place in places if places.count(place) > 1]:
        raise BadInput(_ONE_PLACE.of(path=twice[0]))


def _write(paper: "Paper", listings: "Sequence[Listing]", html: str | None, xlsx: str | None) -> None:
    if html:
        from tallador.reports.room.printed import paper_html

        _write_one(html, paper_html(paper, LANGUAGE.get(), listings))
    if xlsx:
        from tallador.reports.room.workbook import paper_xlsx

        _write_one(xlsx, paper_xlsx(paper, LANGUAGE.get(), listings))


def _write_one(path: str, content: str | bytes) -> None:
    write_file(path, [content])
    if path != "-":
        print_error(say(_WROTE, path=path))


def _print_warnings(paper: "Paper") -> None:
    from tallador.reports.room.paper import written

    for warning in paper.warnings:
        print_error(written(warning, LANGUAGE.get()))


def _print_paper(paper: "Paper") -> None:
    shown = paper._replace(sheets=()).as_json(LANGUAGE.get())
    print_line(shown["title"], "bold")
    for label, value in shown["facts"]:
        print_line(f"{label}: {value}")
    for warning in shown["warnings"]:
        print_line(warning, "yellow")
    for sheet in paper.sheets:
        print_line()
        print_line(say(sheet.title), "bold")
        _print_sheet(sheet)
    for note in shown["notes"]:
        print_line()
        print_line(note, "dim")


def _print_sheet(sheet: "Sheet", *, fold: bool = True) -> None:
    from tallador.reports.room.paper import narrowed

    (headings, *rows), numbers, notes = narrowed(sheet, LANGUAGE.get())
    print_table(headings, rows, numbers, fold=fold)
    for note in notes:
        print_line(note, "dim")


COMMANDS = (hands, account, inspect)
