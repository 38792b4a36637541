"""The hands that a search found, as a table."""

from collections.abc import Iterable

from tallador.audit.room.hand_search import FoundHand
from tallador.audit.room.selection import Selection
from tallador.reports.room.inspection_words import unreadable
from tallador.reports.room.paper import Cell, Figure, Link, Moment, Sheet, written
from tallador.rules.messages.titles import rule_title
from tallador.text.words import Lang, Text, in_units
from tallador.views.wording.session_words import DEALER, TABLE

NONE_FOUND = Text(
    "No hand fits those filters. The hands of simulations and studies are not searched.",
    "Ninguna mano cumple con esos filtros. No se busca en las manos de simulaciones y estudios.",
)

_TITLE = Text("Hands", "Manos")
_HEADINGS = (
    Text("Hand", "Mano"),
    Text("Opened", "Apertura"),
    TABLE,
    Text("Pot", "Pozo"),
    Text("Rake", "Comisión"),
    Text("Findings", "Hallazgos"),
    Text("Winners", "Ganadores"),
    DEALER,
    Text("Session", "Sesión"),
)
_SIMULATED = Text("{table} (simulated)", "{table} (simulada)")
_FLOOR_CALLED = Text("{rule} (floor called)", "{rule} (con jefe de sala)")
_UNCHECKED = Text("not fully checked", "sin comprobar del todo")


def hands_sheet(hands: Iterable[FoundHand], lang: Lang) -> Sheet:
    return Sheet(_TITLE, _HEADINGS, [_row(each, lang) for each in hands])


def _row(found: FoundHand, lang: Lang) -> list[Cell]:
    session = found.session
    return [
        Figure(found.hand, Link("replay", {"session": session.id, "hand": str(found.hand)})),
        Moment(session.opened) if session.opened else None,
        _SIMULATED.of(table=session.table or "-") if session.simulated else session.table,
        in_units(found.pot, session.scale),
        in_units(found.rake, session.scale),
        _findings(found, lang),
        ", ".join(player for player, won in found.players if won and won > 0) or None,
        found.dealer,
        session.id,
    ]


def _findings(found: FoundHand, lang: Lang) -> str | None:
    said = [
        _FLOOR_CALLED.of(rule=rule_title(each.rule)) if each.floor_call else rule_title(each.rule).of()
        for each in found.findings
    ]
    said += [] if found.verdict in ("clean", "violation") else [_UNCHECKED.of()]
    return "; ".join(dict.fromkeys(each.say(lang) for each in said)) or None


def left_out_of_a_search(selection: Selection, lang: Lang) -> list[str]:
    return [written(each, lang) for each in unreadable(selection)]
