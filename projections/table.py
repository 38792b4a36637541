"""All the projections of one session, kept in step with its log."""

from collections.abc import Iterable

from tallador.events.base import Event
from tallador.events.hand import (
    Bet,
    BlindPosted,
    BoardDealt,
    Called,
    CardBurned,
    CardsShown,
    Checked,
    Folded,
    HandStarted,
    HoleCardDealt,
    Raised,
)
from tallador.events.session import Retracted, SessionOpened, TimeUp
from tallador.events.terms import NO_TERMS, Terms
from tallador.projections.button import Button
from tallador.projections.cards import Cards
from tallador.projections.clock import Clock
from tallador.projections.ledger import Ledger
from tallador.projections.pot import Pot
from tallador.projections.reopen import Reopen
from tallador.projections.seats import Seats
from tallador.projections.turn import Turn


def standing(log: list[Event]) -> list[Event]:
    """The log without what was taken back. Feed this to a projection that is used alone."""
    kept: list[Event] = []
    ceiling = len(log)
    for version in range(len(log), 0, -1):
        event = log[version - 1]
        if version <= ceiling and type(event) is Retracted:
            ceiling = event.to_version
        elif version <= ceiling or type(event) is TimeUp:  # Time is no slip, and cannot be taken back.
            kept.append(event)
    kept.reverse()
    return kept


class Table:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.log: list[Event] = []
        self.hand_began = 0  # The version of the latest `hand_started`.
        self.terms: Terms = NO_TERMS
        self.seats = Seats()
        self.button = Button()
        self.cards = Cards()
        self.pot = Pot()
        self.turn = Turn()
        self.reopen = Reopen()
        self.clock = Clock()
        self.ledger = Ledger()
        for event in events:
            self.apply(event)

    @property
    def version(self) -> int:
        return len(self.log)

    def apply(self, event: Event) -> None:
        self.log.append(event)
        self.clock.now = event.at
        # The commonest events go only to the projections that read them. A test holds this to the plain way.
        if type(event) is HoleCardDealt:
            self.cards.apply(event)
            self.turn.apply(event)
        elif type(event) is Folded:
            self.pot.apply(event)
            self.turn.apply(event)
        elif type(event) is Checked:
            self.turn.apply(event)
            self.reopen.apply(event)
        elif type(event) is Called or type(event) is Bet or type(event) is Raised:
            self.seats.apply(event)
            self.pot.apply(event)
            self.turn.apply(event)
            self.reopen.apply(event)
        elif type(event) is CardBurned or type(event) is CardsShown:
            self.cards.apply(event)
        elif type(event) is BoardDealt:
            self.cards.apply(event)
            self.pot.apply(event)
            self.turn.apply(event)
            self.reopen.apply(event)
        elif type(event) is BlindPosted:
            self.seats.apply(event)
            self.button.apply(event)
            self.pot.apply(event)
            self.turn.apply(event)
        elif type(event) is Retracted:
            self._take_back()
        else:
            self._tell_all(event)

    def _tell_all(self, event: Event) -> None:
        if type(event) is HandStarted:
            self.hand_began = len(self.log)
        elif type(event) is SessionOpened:
            self.terms = event.terms
        self.seats.apply(event)
        self.button.apply(event)
        self.cards.apply(event)
        self.pot.apply(event)
        self.turn.apply(event)
        self.reopen.apply(event)
        self.clock.apply(event)
        self.ledger.apply(event)

    def _take_back(self) -> None:
        earlier = Table(standing(self.log))
        earlier.clock.now = self.clock.now
        self.seats, self.button, self.cards, self.pot = earlier.seats, earlier.button, earlier.cards, earlier.pot
        self.turn, self.reopen, self.clock, self.ledger = earlier.turn, earlier.reopen, earlier.clock, earlier.ledger
