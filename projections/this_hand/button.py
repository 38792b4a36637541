"""Where the button and the blinds are, and what has been posted this hand."""

from tallador.events.base import Event
from tallador.events.hand import AntePosted, BlindPosted, ButtonMoved, TableAntePosted
from tallador.events.session import ButtonDrawn
from tallador.projections.seat_order import including


class Button:
    def __init__(self) -> None:
        self.drawn: int | None = None
        self.seat: int | None = None
        self.small: int | None = None
        self.big: int | None = None
        self.last_big: int | None = None  # In the hand before.
        self.small_posted = False
        self.big_posted = False
        self.table_ante_posted = False
        self.antes_posted: tuple[int, ...] = ()

    def apply(self, event: Event) -> None:
        match event:
            case ButtonDrawn():
                self.drawn = event.seat
            case ButtonMoved():
                self.last_big = self.big
                self.seat, self.small, self.big = event.seat, event.small, event.big
                self.small_posted = self.big_posted = self.table_ante_posted = False
                self.antes_posted = ()
            case BlindPosted():
                if event.blind == "small":
                    self.small_posted = True
                else:
                    self.big_posted = True
            case AntePosted():
                self.antes_posted = including(self.antes_posted, event.seat)
            case TableAntePosted():
                self.table_ante_posted = True
