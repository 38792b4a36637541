"""A session as people name it: by its table, its date and its terms."""

import re
from collections.abc import Iterator, Sequence

from tallador.events.base import Event
from tallador.events.opening.rake_caps import caps_in
from tallador.events.opening.terms import Terms
from tallador.events.session import ChipsBought, DealerChanged, PlayerSeated, SessionOpened
from tallador.histories.record import could_stand_in
from tallador.projections.retraction import standing
from tallador.text.dates import date_text
from tallador.text.words import Lang, Phrase, Text, printable

_CALLED_A_TABLE = re.compile(r"^(?:mesa|table) +(?=\S)", re.IGNORECASE)

TABLE = Text("Table", "Mesa")
DEALER = Text("Dealer", "Tallador")
RULEBOOK = Text("Rulebook", "Reglamento")

_TABLE = Text("Table {name}", "Mesa {name}")
_OPENED = Text("Opened", "Apertura")
_NO_DATE = Text("no date", "sin fecha")
_DEALERS = Text("Dealers", "Talladores")
_SIMULATED = Text("Simulated players", "Jugadores simulados")
_UNCOUNTED = Text("Stacks that may be assumed, not counted", "Fichas que pueden ser supuestas, y no contadas")
_ALL = Text("all", "todos")
_TERMS = Text("Terms", "Condiciones")
_STANDARD = Text("Standard", "Estándar")
_BLINDS = Text("blinds {small:chips}/{big:chips}", "ciegas {small:chips}/{big:chips}")
_TERM_WORDS = {
    "ante": Text("ante {value:chips}", "ante {value:chips}"),
    "big_blind_ante": Text("big blind's ante {value:chips}", "ante de la ciega grande {value:chips}"),
    "rake_basis_points": Text("rake up to {value:percent}", "comisión de hasta el {value:percent}"),
    "rake_cap": Text("capped at {value:chips}", "con tope de {value:chips}"),
    "rake_step": Text("on each whole {value:chips}", "por cada {value:chips} completos"),
    "no_flop_no_rake": Text("no flop, no rake", "sin flop no hay comisión"),
    "seat_fee": Text("seat fee {value:chips}", "derecho de asiento {value:chips}"),
    "time_charge": Text("{value:chips} each half hour", "{value:chips} por media hora"),
    "minutes": Text("{value:# minute|# minutes}", "{value:# minuto|# minutos}"),
    "min_buy_in": Text("buy-in from {value:chips}", "compra desde {value:chips}"),
    "max_buy_in": Text("at most {value:chips} a player", "máximo de {value:chips} por jugador"),
    "chip": Text("smallest chip {value:chips}", "ficha mínima {value:chips}"),
}
_ONE_SAYS_NOTHING = ("rake_step", "min_buy_in", "chip")
_CAP_FOR = Text(
    "rake capped at {cap:chips} for up to {players} players", "comisión máxima de {cap:chips} hasta {players} jugadores"
)


def table_title(name: str, lang: Lang) -> str:
    """A bare number or letter would not read as a table."""
    return _TABLE.say(lang, name=name) if name.isdecimal() or len(name) == 1 else printable(name)


def where_and_when(table: str | None, opened: str | None, lang: Lang) -> str:
    """ "Mesa 3, 24/12/2026 21:30 (UTC-03:00)", or as much of it as is known."""
    return ", ".join(filter(None, (table and table_title(table, lang), opened and date_text(opened, lang, zone=True))))


def rulebook_title(name: str) -> Text | str:
    return _STANDARD if name == "standard" else name.upper()


def session_facts(log: Sequence[Event], lang: Lang) -> list[tuple[Text, str]]:
    """What heads a session on a page or on paper: the date and the terms always, and the rest where it is known."""
    opening, events = log[0], standing(log)
    assert isinstance(opening, SessionOpened)
    terms, book = opening.terms, rulebook_title(opening.terms.rulebook)
    book = book if isinstance(book, str) else book.say(lang)
    dealers = list(dict.fromkeys(event.dealer for event in events if isinstance(event, DealerChanged)))
    simulated = dict.fromkeys(event.player for event in events if isinstance(event, PlayerSeated) and event.style)
    facts = [
        (TABLE, _CALLED_A_TABLE.sub("", opening.table or "")),
        (_OPENED, date_text(opening.opened, lang, zone=True) if opening.opened else _NO_DATE.say(lang)),
        (DEALER if len(dealers) == 1 else _DEALERS, ", ".join(dealers)),
        (RULEBOOK, book if terms.room is None else f"{terms.room.name} ({book})"),
        (_TERMS, ", ".join(each.say(lang, terms.scale) for each in _terms_in_words(terms))),
        (_UNCOUNTED, ", ".join(_with_stand_in_stacks(opening, events))),
        (_SIMULATED, _ALL.say(lang) if opening.origin.kind == "simulated" else ", ".join(simulated)),
    ]
    return [(label, printable(value)) for label, value in facts if value]


def _with_stand_in_stacks(opening: SessionOpened, events: Sequence[Event]) -> Iterator[str]:
    unbought: dict[int, str] = {}
    for event in events if opening.origin.kind == "imported" else ():
        if isinstance(event, PlayerSeated):
            unbought[event.seat] = event.player
        elif isinstance(event, ChipsBought) and (player := unbought.pop(event.seat, None)):
            yield from [player] * could_stand_in(event.amount, opening.terms.big_blind)


def _terms_in_words(terms: Terms) -> Iterator[Phrase]:
    yield _BLINDS.of(small=terms.small_blind, big=terms.big_blind)
    for name, words in _TERM_WORDS.items():
        value = getattr(terms, name)
        if value and not (value == 1 and name in _ONE_SAYS_NOTHING):
            yield words.of(value=value)
    for players, cap in caps_in(terms.rake_caps) if terms.rake_caps else ():
        yield _CAP_FOR.of(cap=cap, players=players)
