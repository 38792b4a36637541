"""What the floor has open: an incident with no ruling yet, moves that wait for their turn, and seats barred."""

from tallador.events.base import Event
from tallador.events.floor import FloorCalled, FloorRuled, HandKilled, MoveHeld, RaiseBarred
from tallador.events.hand import BoardDealt, Checked, Folded, HandEnded, Wager
from tallador.events.incidents import Incident
from tallador.projections.seat_order import including, without


class Floor:
    def __init__(self) -> None:
        self.incident: Incident | None = None
        self.held: tuple[MoveHeld, ...] = ()
        self.barred: tuple[int, ...] = ()  # From raising.

    def apply(self, event: Event) -> None:
        match event:
            case Folded() | Checked() | Wager() | HandKilled():
                self._done_with(event.seat)
            case BoardDealt() | HandEnded():
                self.held, self.barred = (), ()
            case FloorCalled():
                self.incident = event.incident
            case FloorRuled():
                if self.incident is None and event.seat is not None:  # It is about a held move.
                    self._done_with(event.seat)
                self.incident = None
            case MoveHeld():
                self.held += (event,)
            case RaiseBarred():
                self.barred = including(self.barred, event.seat)

    def _done_with(self, seat: int) -> None:
        if self.held:
            self.held = tuple(move for move in self.held if move.seat != seat)
        self.barred = without(self.barred, seat)
