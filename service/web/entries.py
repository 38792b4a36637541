"""What is entered of a hand at a real table, as the engine's commands. It needs a table, and no store or token."""

from tallador.events.cards import UNKNOWN
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.commands import Command
from tallador.rules.hand.dealing import deal_order
from tallador.text.words import Text
from tallador.web.wire import bodies
from tallador.web.wire.incidents import cards_named, incident_of
from tallador.web.wire.problems import Problem

_NOT_DEALT_IN = Text("Seat {seat} is not dealt into this hand.", "El asiento {seat} no juega esta mano.")


def command_for(order: bodies.Entry, table: Table) -> Command:
    match order:
        case bodies.DealOrder():
            return _deal(order, table)
        case bodies.BoardOrder():
            return commands.DealBoard(tuple(order.cards), order.burn)
        case bodies.ShowOrder():
            first, second = order.cards or (UNKNOWN, UNKNOWN)
            return commands.Show(order.seat, (first, second))
        case bodies.MuckOrder():
            return commands.Muck(order.seat)
        case bodies.PayOrder():
            awards = None if order.awards is None else {int(seat): chips for seat, chips in order.awards.items()}
            winners = None if order.winners is None else tuple(map(tuple, order.winners))
            return commands.PayPot(order.rake, awards, winners=winners)
        case bodies.FloorOrder():
            return commands.CallFloor(incident_of(order.incident))
        case bodies.RemedyOrder():
            return commands.ApplyRemedy(order.kind, None, tuple(order.cards or ()), order.by or "", order.why or "")


def tests_hidden_cards(order: bodies.Entry) -> bool:
    """Whether its answer could tell what cards are out: a refused duplicate would, and so would a bare show."""
    if isinstance(order, bodies.FloorOrder):
        return bool(cards_named(order.incident))
    if isinstance(order, bodies.RemedyOrder):
        return bool(order.cards)
    return isinstance(order, bodies.BoardOrder | bodies.ShowOrder)


def _deal(order: bodies.DealOrder, table: Table) -> Command:
    seats = deal_order(table) if table.turn.in_hand else []
    for seat in order.cards:
        if seats and int(seat) not in seats:
            raise Problem("invalid", _NOT_DEALT_IN.of(seat=seat))
    hands = [order.cards.get(str(seat), [UNKNOWN, UNKNOWN]) for seat in seats]
    return commands.DealHoleCards(tuple(hand[2 * place >= len(seats)] for place, hand in enumerate(hands)))
