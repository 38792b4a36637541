"""The floor's events, as a dealer would call them."""

from collections.abc import Mapping
from itertools import groupby
from typing import Any, Final

from tallador.audit.floor.mended import remedy_awaited
from tallador.events import floor as f
from tallador.events import incidents as i
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.messages.floor import BAD_DEAL, MATTERS, RAISE_TO, REMEDY_NAMES
from tallador.text.words import Lang, Phrase, Text
from tallador.views.wording.remedy_words import signed

FLOOR_CALLS: Final[dict[type[Event], Text]] = {
    f.FloorCalled: Text("Floor! {what}", "¡Jefe de sala! {what}"),
    f.ErrorNoticed: Text("The error is pointed out.", "Se advierte el error."),
    f.MatterRaised: Text("The record raises {about}.", "El registro plantea {about}."),
    f.FloorRuled: Text("The floor rules: {ruling}{signed}", "Resuelve la sala: {ruling}{signed}"),
    f.Misdealt: Text("Misdeal: the cards and the bets go back.", "Mal reparto: vuelven las cartas y las apuestas."),
    f.VoidDeclared: Text("The hand is void, and the bets go back.", "La mano se anula, y vuelven las apuestas."),
    f.StreetTakenBack: Text("The {street} is taken back.", "Se levanta el {street}."),
    f.FlopRemade: Text("The flop is picked up and mixed.", "Se levanta el flop y se mezcla."),
    f.MovesTakenBack: Text("The last bets are taken back.", "Se vuelven atrás las últimas apuestas."),
    f.MoveHeld: Text(
        "The early move by {who} waits for its turn: {early}.",
        "La jugada adelantada de {who} espera su turno: {early}.",
    ),
    f.RaiseBarred: Text("{who} may not raise.", "{who} no puede subir."),
    f.CardExposed: Text("{who} gives up {shown}, which is burned.", "{who} entrega {shown}, que se quema."),
    f.CardReplaced: Text("{who} is dealt {shown} in its place.", "{who} recibe {shown} en su lugar."),
    f.HandKilled: Text("The hand of {who} is dead.{left}", "La mano de {who} queda muerta.{left}"),
    f.ChipsSetAside: Text(
        "Nobody has to match {amount:chips} of the all-in of {who}.",
        "Nadie tiene que igualar {amount:chips} del all-in de {who}.",
    ),
}
_A_CARD = Text("a card", "una carta")
_LEFT_IN = Text(" The last {chips:chips} stay in the pot too.", " También quedan en el pozo los últimos {chips:chips}.")
_SENTENCE = Text("{words}.", "{words}.")
_MOVES: Final = {
    "fold": Text("folds", "se retira"),
    "check": Text("checks", "pasa"),
    "call": Text("calls", "iguala"),
    "bet": Text("bets {to:chips}", "apuesta {to:chips}"),
    "raise": Text("raises to {to:chips}", "sube a {to:chips}"),
}

_WORDS: Final = {
    "fold": Text("fold", "me retiro"),
    "check": Text("check", "paso"),
    "call": Text("call", "pago"),
    "raise": Text("raise", "subo"),
    "call_and_raise": Text("call and raise", "pago y subo"),
    "all_in": Text("all-in", "all-in"),
}
_SAYS = Text("says “{word}{gap}{amount}”", "dice «{word}{gap}{amount}»")
_AMOUNT = Text("{chips:chips}", "{chips:chips}")
_PUSHES = Text("puts out {chips:chips}{which}", "pone {chips:chips}{which}")
_ONE_CHIP = Text("puts out one chip of {chips:chips}", "pone una ficha de {chips:chips}")
_WHICH = Text(" ({chips:and})", " ({chips:and})")
_SO_MANY = Text("{count:# chip|# chips} of {chip:chips}", "{count:# ficha|# fichas} de {chip:chips}")
_SILENT = Text("{chips} in silence", "{chips} sin hablar")
_WORDS_FIRST = Text("{words} and {chips}", "{words} y {chips}")
_CHIPS_FIRST = Text("{chips} and then {words}", "{chips} y después {words}")
_MORE = Text(", and adds {chips:chips} in another motion", ", y agrega {chips:chips} en otro movimiento")
_CALLED = Text(" Others have called it.", " Otros ya igualaron.")
_ACT = Text("{seat:Seat} {act}{more}.{called}", "{seat:Seat} {act}{more}.{called}")

_EARLY_MOVE = Text("{seat:seat} {move}", "{seat:seat} {move}")
_OUT_OF_TURN = Text("Out of turn, {moves:and}.", "Fuera de turno, {moves:and}.")
_EXPOSED = Text(
    "The dealer exposes a card of {seat:seat}{cards}.{another}",
    "El tallador expone una carta de {seat:seat}{cards}.{another}",
)
_ANOTHER = Text(" Another was exposed too.", " También se expuso otra.")
_TWICE = Text("A card is in the deck twice{cards}.", "Hay una carta repetida en el mazo{cards}.")
_BUTTON = Text(
    "The button was put on seat {seat}, and was due on seat {due}.",
    "El botón se puso en el asiento {seat}, e iba en el {due}.",
)
_EARLY_STREET = Text(
    "The dealer turns the next street before the round is over{cards}.",
    "El tallador da la calle siguiente antes de que termine la ronda{cards}.",
)
_BAD_STREET: Final = {
    "four_cards": Text("The {street} has four cards{cards}.", "El {street} sale con cuatro cartas{cards}."),
    "no_burn": Text("The {street} is dealt with no burn{cards}.", "El {street} sale sin quemar{cards}."),
    "two_burns": Text("Two cards are burned before the {street}{cards}.", "Se queman dos antes del {street}{cards}."),
}
_LOST: Final = {
    "player": Text("{seat:Seat} throws the cards into the muck.{known}", "{seat:Seat} tira sus cartas.{known}"),
    "dealer": Text(
        "The dealer mucks the cards of {seat:seat}.{known}",
        "El tallador manda al descarte las cartas de {seat:seat}.{known}",
    ),
}
_IDENTIFIABLE = Text(" They can be told apart.", " Se pueden identificar.")
_HIDDEN_CHIP = Text(
    "{amount:chips} in chips turn up behind the all-in of {seat:seat}.",
    "Aparecen {amount:chips} en fichas detrás del all-in de {seat:seat}.",
)
_TOO_LATE = Text("{what} Play had gone on.", "{what} Ya se había seguido jugando.")


def early_move(move: i.EarlyMove | f.MoveHeld) -> Phrase:
    return _MOVES[move.move].of(to=move.to or 0)


def cards_named(event: Event) -> list[str]:
    """Those that the call of a floor's event names."""
    holder = event.incident if isinstance(event, f.FloorCalled) else event
    cards = list(getattr(holder, "cards", None) or [getattr(holder, "card", UNKNOWN)])
    return cards if type(event) in FLOOR_CALLS and set(cards) != {UNKNOWN} else []


def floor_particulars(event: Event, before: Table, lang: Lang, names: Mapping[int, str]) -> dict[str, Any]:
    match event:
        case f.FloorCalled(incident=incident):
            cards = cards_named(event)
            what = _what_happened(incident, f": {' '.join(cards)}" if cards else "", names)
            return {"what": _TOO_LATE.of(what=what) if getattr(incident, "too_late", False) else what}
        case f.MatterRaised():
            return {"about": MATTERS[event.matter]}
        case f.FloorRuled():
            return {"ruling": _ruling(event, before, lang, names), "signed": signed(event.by, event.why)}
        case f.StreetTakenBack():
            return {"street": before.turn.street}
        case f.MoveHeld():
            return {"early": early_move(event)}
        case f.CardExposed() | f.CardReplaced():
            return {"shown": _A_CARD if event.card == UNKNOWN else event.card}
        case f.HandKilled():
            return {"left": _LEFT_IN.of(chips=event.forfeited) if event.forfeited else ""}
    return {}


def _ruling(ruled: f.FloorRuled, before: Table, lang: Lang, names: Mapping[int, str]) -> Phrase | str:
    """In the remedy's own words if it was due. Of any other, only the kind is known."""
    due = remedy_awaited(before)
    for way in due.ways if due else ():
        if (way.kind, way.to) == (ruled.remedy, ruled.to):
            return Citation(way.words, before.terms, names).text(lang)
    raised = ruled.remedy == "raise" and ruled.to
    return _SENTENCE.of(words=RAISE_TO.of(to=ruled.to) if raised else REMEDY_NAMES[ruled.remedy])


def _what_happened(incident: i.Incident, cards: str, names: Mapping[int, str]) -> Phrase:
    number: int = getattr(incident, "seat", None) or 0
    seat = names.get(number, number)
    match incident:
        case i.ChipsAndWords():
            more = _MORE.of(chips=incident.more) if incident.more else ""
            return _ACT.of(seat=seat, act=_act(incident), more=more, called=_CALLED if incident.called else "")
        case i.OutOfTurn(moves=moves):
            told = [_EARLY_MOVE.of(seat=names.get(move.seat, move.seat), move=early_move(move)) for move in moves]
            return _OUT_OF_TURN.of(moves=told)
        case i.BadDeal():
            return BAD_DEAL[incident.fault].text.of(seat=seat)
        case i.ExposedCard():
            return _EXPOSED.of(seat=seat, cards=cards, another=_ANOTHER if incident.another else "")
        case i.DuplicateCard():
            return _TWICE.of(cards=cards)
        case i.MisplacedButton():
            return _BUTTON.of(seat=number, due=incident.due)
        case i.EarlyStreet():
            return _EARLY_STREET.of(cards=cards)
        case i.BadStreet():
            return _BAD_STREET[incident.fault].of(street=incident.street, cards=cards)
        case i.LostCards():
            return _LOST[incident.by].of(seat=seat, known=_IDENTIFIABLE if incident.identifiable else "")
        case i.HiddenChip():
            return _HIDDEN_CHIP.of(seat=seat, amount=incident.amount)


def _act(act: i.ChipsAndWords) -> Phrase:
    amount = "" if act.said_to is None else _AMOUNT.of(chips=act.said_to)
    word = "" if act.said is None else _WORDS[act.said]
    words = _SAYS.of(word=word, gap=" " if word and amount else "", amount=amount)
    piles = [_SO_MANY.of(count=len(list(alike)), chip=chip) for chip, alike in groupby(sorted(act.chips, reverse=True))]
    pushes = _ONE_CHIP if len(act.chips) == 1 else _PUSHES
    chips = pushes.of(chips=act.pushed, which=_WHICH.of(chips=piles) if piles else "")
    if not (word or amount):
        return _SILENT.of(chips=chips)
    return (_CHIPS_FIRST if act.chips_first else _WORDS_FIRST).of(words=words, chips=chips) if act.pushed else words
