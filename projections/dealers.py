"""Who is dealing, where the log says so."""

from tallador.events.base import Event
from tallador.events.session import DealerChanged


class Dealers:
    def __init__(self) -> None:
        self.current: str | None = None
        self.names: tuple[str, ...] = ()  # Each once, in the order in which they came.

    def apply(self, event: Event) -> None:
        match event:
            case DealerChanged():
                self.current = event.dealer
                if event.dealer not in self.names:
                    self.names += (event.dealer,)
