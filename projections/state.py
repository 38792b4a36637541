"""All the projections of one session, side by side."""

from tallador.events.base import Event
from tallador.projections.clock import Clock
from tallador.projections.dealers import Dealers
from tallador.projections.ledger import Ledger
from tallador.projections.seats import Seats
from tallador.projections.this_hand.button import Button
from tallador.projections.this_hand.cards import Cards
from tallador.projections.this_hand.floor import Floor
from tallador.projections.this_hand.pot import Pot
from tallador.projections.this_hand.reopen import Reopen
from tallador.projections.this_hand.turn import Turn


class State:
    def __init__(self) -> None:
        self.seats = Seats()
        self.button = Button()
        self.cards = Cards()
        self.pot = Pot()
        self.turn = Turn()
        self.reopen = Reopen()
        self.clock = Clock()
        self.ledger = Ledger()
        self.floor = Floor()
        self.dealers = Dealers()

    def fold(self, event: Event) -> None:
        """Every projection is told of every event, and alone decides what it means."""
        self.seats.apply(event)
        self.button.apply(event)
        self.cards.apply(event)
        self.pot.apply(event)
        self.turn.apply(event)
        self.reopen.apply(event)
        self.clock.apply(event)
        self.ledger.apply(event)
        self.floor.apply(event)
        self.dealers.apply(event)

    def become(self, other: "State") -> None:
        self.seats, self.button, self.cards, self.pot = other.seats, other.button, other.cards, other.pot
        self.turn, self.reopen, self.clock, self.ledger = other.turn, other.reopen, other.clock, other.ledger
        self.floor, self.dealers = other.floor, other.dealers
