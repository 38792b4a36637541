"""`sessions`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.filters import filter_options, rulebook_filter
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_json, print_line, print_table
from tallador.text.words import Text, clock_text, in_units

if TYPE_CHECKING:
    from tallador.db.log.search import Filters, Found

_HEADINGS = (
    Text("Session", "Sesión"),
    Text("Opened", "Apertura"),
    Text("Table", "Mesa"),
    Text("Dealers", "Talladores"),
    Text("Rulebook", "Reglamento"),
    Text("Hands", "Manos"),
    Text("Length", "Duración"),
    Text("House", "Casa"),
    Text("Ended by", "Final"),
)
ENDINGS = {
    "time": Text("time", "tiempo"),
    "three_players": Text("three players", "tres jugadores"),
    "closed": Text("closing", "cierre"),
}
_NONE_YET = Text("There are no sessions yet.", "Todavía no hay sesiones.")
_NONE_FOUND = Text("No session fits those filters.", "Ninguna sesión cumple con esos filtros.")
_SIMULATED = Text("simulated", "simulada")
_ROWS_PER_TABLE = 1000


@command(
    "sessions",
    "List the stored sessions, oldest first. In a name, case and accents do not matter.",
    "Lista las sesiones guardadas, de la más vieja a la más nueva. En los nombres no importan mayúsculas ni tildes.",
)
@filter_options
@rulebook_filter
@option("--disputed", is_flag=True, en="Sessions with an open dispute.", es="Sesiones con una disputa abierta.")
@db_option
@json_option
def sessions(filters: "Filters", rulebook: str | None, disputed: bool, db: str, as_json: bool) -> None:
    from tallador.db.errors import NoDatabase
    from tallador.db.log.search import Filters, find_sessions

    try:
        store = open_store(db)
    except NoDatabase as none:
        if not as_json:
            print_line(none.say(LANGUAGE.get()))
        return
    filters = replace(filters, rulebook=rulebook, disputed=disputed)
    with store:
        found = find_sessions(store, filters)
        if as_json:
            for each in found:
                row = each.row
                print_json(
                    each.as_json() | {"rake": in_units(row.rake, row.scale), "fees": in_units(row.fees, row.scale)}
                )
        elif not _print_sessions(_by_date(found)):
            print_line(say(_NONE_YET if filters == Filters() else _NONE_FOUND))


def _by_date(found: "Iterator[Found]") -> "Iterator[Found]":
    """Those with no date go first, as they come: a study's may be too many to hold."""
    dated = []
    for each in found:
        if each.opened:
            dated.append(each)
        else:
            yield each
    yield from sorted(dated, key=lambda each: each.opened or "")


def _print_sessions(found: "Iterator[Found]") -> int:
    from tallador.text.dates import date_text

    count = 0
    while page := list(islice(found, _ROWS_PER_TABLE)):
        cells = [
            (
                each.row.id,
                _SIMULATED if each.simulated else date_text(each.opened, LANGUAGE.get()) if each.opened else "-",
                each.table or "-",
                ", ".join(each.dealers) or "-",
                each.row.rulebook,
                amount(each.row.hands),
                clock_text(each.row.clock) if each.row.clock else "-",
                amount(each.row.rake + each.row.fees, each.row.scale),
                ENDINGS.get(each.row.end_reason or "", "-"),
            )
            for each in page
        ]
        print_table(_HEADINGS, cells, right=(5, 6, 7))
        count += len(page)
    return count


COMMANDS = (sessions,)
