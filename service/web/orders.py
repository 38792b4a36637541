"""From a caller's order to the engine's commands, if it is theirs to give. Whether it is legal, the rules say."""

from typing import Final

from tallador.db.service.tokens import Token
from tallador.events.floor import FloorRuled
from tallador.live.croupier import Croupier
from tallador.live.rulings import floor_must_choose
from tallador.projections.retraction import standing
from tallador.rules import commands
from tallador.rules.commands import Command
from tallador.text.words import Text
from tallador.views.wording.signatures import signature
from tallador.web.entries import command_for, tests_hidden_cards
from tallador.web.wire import bodies
from tallador.web.wire.problems import Problem

_FOR_A_SEAT: Final = ("buy", "take_break", "come_back", "leave")
_DEALT: Final = ("seat", *_FOR_A_SEAT, "start_hand", "end", "change_dealer")
_RECORDED: Final = (*_DEALT, "act", "deal", "board", "show", "muck", "pay", "retract", "call_floor", "apply_remedy")
_PRESENCE: Final = {"take_break": commands.TakeBreak, "come_back": commands.EndBreak, "leave": commands.Leave}

_NOT_YOURS = Text(
    "At this table, this token may send {may:or}, and not {do}.",
    "En esta mesa, este token puede enviar {may:or}, y no {do}.",
)
_NOTHING_YOURS = Text("This token may only watch this table.", "Con este token solo se puede mirar esta mesa.")
_NOT_WITH_THIS_ACCESS = Text(
    "Your access does not allow that at this table.", "Tu acceso no permite hacer eso en esta mesa."
)
_ANOTHER_SEAT = Text(
    "This token acts for seat {own}, not for seat {seat}.", "Este token actúa por el asiento {own}, no por el {seat}."
)
_WHICH_SEAT = Text("seat is missing.", "Falta seat.")
_ONLY_DEALT = Text(
    "{key} is only for a table that the service deals.", "{key} es solo para mesas que reparte el servicio."
)
_ONLY_RECORDED = Text(
    "{key} is only for a recorded table. Here it is drawn by lot.",
    "{key} es solo para mesas registradas. Acá se sortea.",
)
_THE_FLOORS_CHOICE = Text(
    "A choice of the floor is made and signed by a manager.", "Una decisión de la sala la toma y la firma un encargado."
)
_THE_FLOORS_TO_UNDO = Text(
    "A manager signed that ruling, so only a manager may take it back.",
    "Esa decisión la firmó un encargado, y solo un encargado puede deshacerla.",
)
_NOTHING_TO_UNDO = Text(
    "Nothing has been entered that could be taken back.", "No se ingresó nada que se pueda deshacer."
)
_OTHERS_CARDS = Text(
    "Another dealer entered hidden cards in this hand, so only they may enter more. To take over, take the hand back "
    "to before those cards.",
    "Otro tallador ingresó cartas ocultas en esta mano, y solo él puede ingresar más. Para relevarlo, deshacé la mano "
    "hasta antes de esas cartas.",
)


def only_dealt(key: str) -> Problem:
    return Problem("invalid", _ONLY_DEALT.of(key=key))


def seat_of(caller: Token, croupier: Croupier) -> int | None:
    """The token's seat, while its own player is in it."""
    return caller.seat if caller.seat is not None and croupier.stay_at(caller.seat) == caller.stay else None


def open_to(caller: Token, croupier: Croupier) -> tuple[str, ...]:
    recorded = croupier.origin == "recorded"
    if caller.role == "dealer" and floor_must_choose(croupier.table):
        return tuple(do for do in _RECORDED if do != "apply_remedy")
    if caller.role in ("manager", "dealer"):
        return _RECORDED if recorded else _DEALT
    return () if recorded or seat_of(caller, croupier) is None else ("act", *_FOR_A_SEAT)


def commands_for(order: bodies.AnyOrder, caller: Token, croupier: Croupier) -> list[Command]:
    may = open_to(caller, croupier)
    if order.do == "call_floor" and caller.role in ("manager", "dealer"):
        may += ("call_floor",)  # Where Tallador deals, the rules say why not.
    signed = isinstance(order, bodies.RemedyOrder) and (order.by or order.why or floor_must_choose(croupier.table))
    if signed and caller.role == "dealer":
        raise Problem("forbidden", _THE_FLOORS_CHOICE.of())
    if order.do not in may:
        why = _NOT_YOURS.of(may=may, do=order.do) if may else _NOTHING_YOURS.of()
        raise Problem("forbidden", why).in_plain_words(_NOT_WITH_THIS_ACCESS.of())
    match order:
        case bodies.ActOrder():
            return [commands.Act(_seat(order.seat, caller), order.move, order.to)]
        case bodies.BuyOrder():
            return [commands.BuyChips(_seat(order.seat, caller), order.chips)]
        case bodies.PresenceOrder():
            return [_PRESENCE[order.do](_seat(order.seat, caller))]
        case bodies.SeatOrder():
            return [_seating(order, croupier)]
        case bodies.DealerOrder():
            return [commands.ChangeDealer(order.dealer)]
        case bodies.StartOrder(button=None):
            return [commands.StartHand()]
        case bodies.StartOrder(button=int(button)):
            _must_be_recorded("button", croupier)
            return [commands.DrawButton(button), commands.StartHand()]
        case bodies.EndOrder():
            return [commands.EndSession()]
        case bodies.RetractOrder():
            return [_retraction(order, caller, croupier)]
    assert not isinstance(order, bodies.StartOrder)
    return [_entered(order, caller, croupier)]


def _seat(named: int | None, caller: Token) -> int:
    if caller.seat is not None and named not in (None, caller.seat):
        raise Problem("forbidden", _ANOTHER_SEAT.of(own=caller.seat, seat=named))
    seat = named or caller.seat
    if seat is None:
        raise Problem("invalid", _WHICH_SEAT.of())
    return seat


def _must_be_recorded(key: str, croupier: Croupier) -> None:
    if croupier.origin != "recorded":
        raise Problem("invalid", _ONLY_RECORDED.of(key=key))


def _seating(order: bodies.SeatOrder, croupier: Croupier) -> Command:
    if order.seat is not None:
        _must_be_recorded("seat", croupier)
    if order.style is not None and croupier.origin == "recorded":
        raise only_dealt("style")
    usual = croupier.usual_purchase(order.player, order.style, croupier.table.terms.min_buy_in)
    if order.style is not None and croupier.table.turn.in_hand:
        usual = 0  # A simulated player buys by itself when the hand ends.
    chips = usual if order.chips is None else order.chips
    return commands.SeatPlayer(order.seat or croupier.draw_seat(), order.player, chips, style=order.style)


def _entered(order: bodies.Entry, caller: Token, croupier: Croupier) -> Command:
    """What only a recording dealer sends."""
    if croupier.origin == "recorded" and tests_hidden_cards(order) and croupier.entered_by() - {caller.id}:
        raise Problem("forbidden", _OTHERS_CARDS.of())
    if isinstance(order, bodies.RemedyOrder) and (order.by or order.why):
        name = (order.by or caller.label or "").strip()
        order = order.model_copy(update={"by": name and signature(caller, name)})
    return command_for(order, croupier.table)


def _retraction(order: bodies.RetractOrder, caller: Token, croupier: Croupier) -> Command:
    table = croupier.table
    version = croupier.undo_to if order.to_version is None else order.to_version
    if version is None and table.clock.end_reason is None:
        raise Problem("invalid", _NOTHING_TO_UNDO.of())
    undone = standing(table.log, max(version or 0, table.hand_began)) if table.turn.in_hand else []
    if caller.role != "manager" and any(isinstance(event, FloorRuled) and event.by for event in undone):
        raise Problem("forbidden", _THE_FLOORS_TO_UNDO.of())
    return commands.Retract(version or 0)
