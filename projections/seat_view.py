"""What one seat could see: the same table, with every card that it never saw unknown."""

from tallador.events.base import Event
from tallador.events.visibility import as_seen
from tallador.projections.table import Table


class SeatView:
    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.table = Table()

    def apply(self, event: Event) -> None:
        self.table.apply(as_seen(event, self.seat))
