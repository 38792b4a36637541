"""The dealer's procedure: what the table is waiting for, and what the dealer does about it unasked."""

from typing import Literal, Protocol

from tallador.events.cards import Street
from tallador.projections.table import Table
from tallador.rules.commands import (
    Act,
    ApplyRemedy,
    Command,
    DealBoard,
    DealHoleCards,
    EndSession,
    Leave,
    Muck,
    PayPot,
    ReturnBet,
    Show,
)
from tallador.rules.floor.calls import floor_awaited
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.dealing import deal_order, next_street
from tallador.rules.hand.options import Options
from tallador.rules.hand.showdown import beaten, next_to_show
from tallador.rules.hand.stage import betting_over
from tallador.rules.session.clock import end_due

Awaited = Literal[
    "let_go", "end", "rebuy", "start", "post", "deal", "move", "return", "show", "board", "pay", "floor", "nothing"
]


class Deck(Protocol):
    """Where the cards come from, at a table that Tallador deals."""

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        """One for each of these seats, which go twice round."""

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        """The burn first."""


def waiting_for(table: Table) -> Awaited:
    turn = table.turn
    if floor_awaited(table):
        return "floor"
    if turn.queue:
        return "move"
    if not turn.in_hand:
        return _between_hands(table)
    if turn.undealt > 0:
        return "deal" if post_owed(table) is None else "post"
    _, unmatched = table.pot.unmatched()
    if unmatched:
        return "return"
    if len(turn.live) < 2:
        return "pay"
    if betting_over(table) and next_to_show(table) is not None:
        return "show"
    return "pay" if table.cards.run_to_deal is None else "board"


def _between_hands(table: Table) -> Awaited:
    if table.clock.end_reason is not None:
        return "nothing"
    if table.seats.leaving:
        return "let_go"
    if end_due(table) is not None:
        return "end"
    return "rebuy" if table.seats.without_chips() else "start"


def dealers_command(table: Table, deck: Deck | None) -> Command | None:
    """What the dealer does next, or None if it is up to someone else.

    With no deck the table is a real one, where a person enters the cards and the payment.
    """
    awaited = waiting_for(table)
    match awaited:
        case "move":
            return _move_for_the_absent(table, table.turn.queue[0])
        case "floor":  # A held move binds or is released by itself. Any other ruling is read out first.
            return ApplyRemedy() if table.floor.incident is None else None
        case "post":
            return post_owed(table)
        case "return":
            seat, chips = table.pot.unmatched()
            return ReturnBet(seat, chips)
        case "let_go":
            return Leave(table.seats.leaving[0])
        case "end":
            return EndSession()
    return None if deck is None else _with_the_cards(table, deck, awaited)


def _move_for_the_absent(table: Table, seat: int) -> Act | None:
    if not table.seats.away(seat):
        return None
    return Act(seat, "check" if "check" in Options(table, seat).moves else "fold")


def _with_the_cards(table: Table, deck: Deck, awaited: Awaited) -> Command | None:
    match awaited:
        case "deal":
            return DealHoleCards(deck.hole_cards(deal_order(table)))
        case "board":
            cards = deck.burn_and_board(next_street(table))
            return DealBoard(cards[1:], cards[0])
        case "show":
            seat = next_to_show(table) or 0
            return Muck(seat) if beaten(table, seat) else Show(seat)
        case "pay":
            return PayPot()
    return None
