"""What one seat could see: the same table, with every card that it never saw unknown."""

from msgspec.structs import replace

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.hand import CardBurned, HoleCardDealt
from tallador.events.session import Origin, SessionOpened
from tallador.projections.table import Table


def as_seen(event: Event, seat: int | None) -> Event:
    """The event from that seat, or from the rail if `seat` is None."""
    if type(event) is CardBurned or (type(event) is HoleCardDealt and event.seat != seat):
        return replace(event, card=UNKNOWN)
    if type(event) is SessionOpened:
        return replace(event, origin=Origin(event.origin.kind))  # A seed gives away every deck.
    return event


class SeatView:
    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.table = Table()

    def apply(self, event: Event) -> None:
        self.table.apply(as_seen(event, self.seat))
