"""One session's log, with its terms, its rulebook and its projections kept in step."""

import pickle
from collections.abc import Iterable
from copy import copy

from tallador.events.base import Event
from tallador.events.floor import TakenBack
from tallador.events.hand import HandStarted
from tallador.events.opening.rulebooks import STANDARD, Rulebook, rulebook_of
from tallador.events.opening.terms import NO_TERMS, Terms
from tallador.events.session import Retracted, SessionOpened
from tallador.projections.retraction import Checkpoint, last_hand_start
from tallador.projections.state import State


class Table(State):
    def __init__(self, events: Iterable[Event] = ()) -> None:
        super().__init__()
        self.log: list[Event] = []
        self.terms: Terms = NO_TERMS
        self.rulebook: Rulebook = STANDARD
        self.hand_began = 0  # The place in the log of the latest `hand_started` that stands, counted from 1.
        self._forgotten = 0
        self._checkpoint = Checkpoint()
        self.extend(list(events))

    @property
    def version(self) -> int:
        return self._forgotten + len(self.log)

    def apply(self, event: Event) -> None:
        self.log.append(event)
        match event:
            case SessionOpened():
                self.terms, self.rulebook = event.terms, rulebook_of(event.terms)
            case HandStarted():
                self.hand_began = len(self.log)
            case Retracted() | TakenBack():
                self.become(self._checkpoint.state_after(self.log))
                self.hand_began = last_hand_start(self.log)
        self.fold(event)

    def extend(self, events: list[Event]) -> None:
        for event in events:
            self.apply(event)

    def copy(self) -> "Table":
        """To try events on, with this one left as it is."""
        state, twin = State(), Table()
        state.become(self)
        twin.become(pickle.loads(pickle.dumps(state)))
        twin.log, twin.terms, twin.rulebook = self.log.copy(), self.terms, self.rulebook
        twin.hand_began, twin._checkpoint = self.hand_began, copy(self._checkpoint)
        return twin

    def forget(self) -> None:
        """Between hands, lets go of all the log but its opening. Only for a table where nothing is ever taken back."""
        self._forgotten += len(self.log) - 1
        del self.log[1:]
