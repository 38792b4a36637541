"""The floor's events, as a dealer would call them."""

from typing import Any, Final

from tallador.events import floor as f
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.projections.table import Table
from tallador.rules.messages.floor import MATTERS, REMEDY_NAMES
from tallador.text.words import Text

FLOOR_CALLS: Final[dict[type[Event], Text]] = {
    f.FloorCalled: Text("The floor is called.", "Se llama al jefe de sala."),
    f.ErrorNoticed: Text("The error is pointed out.", "Se advierte el error."),
    f.MatterRaised: Text("The record raises {about}.", "El registro plantea {about}."),
    f.FloorRuled: Text("The floor rules: {ruling}.", "Resuelve la sala: {ruling}."),
    f.Misdealt: Text("Misdeal: the cards and the bets go back.", "Mal reparto: vuelven las cartas y las apuestas."),
    f.VoidDeclared: Text("The hand is void, and the bets go back.", "La mano se anula, y vuelven las apuestas."),
    f.StreetTakenBack: Text("The street is taken back.", "Se levanta la calle."),
    f.FlopRemade: Text("The flop is picked up and mixed.", "Se levanta el flop y se mezcla."),
    f.MovesTakenBack: Text("The last bets are taken back.", "Se vuelven atrás las últimas apuestas."),
    f.MoveHeld: Text("The early move by {who} waits for its turn.", "La jugada adelantada de {who} espera su turno."),
    f.RaiseBarred: Text("{who} may not raise.", "{who} no puede subir."),
    f.CardExposed: Text("{who} gives up {shown}, which is burned.", "{who} entrega {shown}, que se quema."),
    f.CardReplaced: Text("{who} is dealt {shown} in its place.", "{who} recibe {shown} en su lugar."),
    f.HandKilled: Text("The hand of {who} is dead.", "La mano de {who} queda muerta."),
    f.ChipsSetAside: Text(
        "Nobody has to match {amount:chips} of the all-in of {who}.",
        "Nadie tiene que igualar {amount:chips} del all-in de {who}.",
    ),
}
_A_CARD = Text("a card", "una carta")


def floor_particulars(event: Event, before: Table) -> dict[str, Any]:
    match event:
        case f.MatterRaised():
            return {"about": MATTERS[event.matter]}
        case f.FloorRuled():
            return {"ruling": REMEDY_NAMES[event.remedy]}
        case f.CardExposed() | f.CardReplaced():
            return {"shown": _A_CARD if event.card == UNKNOWN else event.card}
    return {}
