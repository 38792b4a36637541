"""The floor's ruling at a table in play, with the players by name, for the dealer to read out."""

from typing import Any

from tallador.audit.hands.findings import remedy_json
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.floor.calls import ruling_due
from tallador.text.words import Lang, printable


def ruling_json(table: Table, lang: Lang) -> dict[str, Any] | None:
    """The one that play is waiting for."""
    due = ruling_due(table)
    if due is None:
        return None
    players = {seat: printable(table.seats.player(seat)) for seat in table.seats.occupied}
    cited = Citation(due.finding, table.terms, players)
    return cited.as_json(lang) | {"by": due.by, "remedy": remedy_json(due.remedy, cited, players, lang)}


def floor_must_choose(table: Table) -> bool:
    due = ruling_due(table)
    return due is not None and bool(due.remedy.choices)
