"""Where the button and the blinds are, and what has been posted this hand."""

from tallador.events.base import Event
from tallador.events.hand import AntePosted, BlindPosted, ButtonMoved, TableAntePosted
from tallador.events.session import ButtonDrawn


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
        self.antes_posted: list[int] = []

    def apply(self, event: Event) -> None:
        if type(event) is BlindPosted:
            self.posted(event.blind)
        elif type(event) is ButtonMoved:
            self.move(event.seat, event.small, event.big)
        elif type(event) is AntePosted:
            self.antes_posted.append(event.seat)
        elif type(event) is TableAntePosted:
            self.table_ante_posted = True
        elif type(event) is ButtonDrawn:
            self.drawn = event.seat

    def move(self, seat: int, small: int | None, big: int) -> None:
        self.last_big = self.big
        self.seat = seat
        self.small = small
        self.big = big
        self.small_posted = self.big_posted = self.table_ante_posted = False
        self.antes_posted = []

    def posted(self, blind: str) -> None:
        if blind == "small":
            self.small_posted = True
        else:
            self.big_posted = True
