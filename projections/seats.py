"""Who sits where, with how many chips."""

from tallador.events.base import Event
from tallador.events.hand import Bet, BetReturned, Called, CashedOut, HandStarted, Posted, PotAwarded, Raised
from tallador.events.session import (
    BreakEnded,
    BreakStarted,
    ChipsBought,
    DepartureAnnounced,
    PlayerLeft,
    PlayerSeated,
    StacksCorrected,
)
from tallador.projections.seat_order import SLOTS


class Seats:
    def __init__(self) -> None:
        self.occupied: list[int] = []  # Lowest first.
        self.player: list[str] = [""] * SLOTS
        self.stack: list[int] = [0] * SLOTS
        self.newcomers: list[int] = []  # Seated, and not yet dealt in.
        self.last_dealt_in: tuple[int, ...] = ()
        self.on_break: list[int] = []
        self.leaving: list[int] = []
        self.eliminated: list[bool] = [False] * SLOTS  # How the last player dealt in at each seat went.

    def apply(self, event: Event) -> None:
        if type(event) is PlayerSeated:
            self.sit(event.seat, event.player)
        elif (
            type(event) is ChipsBought
            or type(event) is PotAwarded
            or type(event) is BetReturned
            or type(event) is CashedOut
        ):
            self.stack[event.seat] += event.amount
        elif type(event) is Called or type(event) is Raised or type(event) is Bet:
            self.stack[event.seat] -= event.added
        elif type(event) is HandStarted:
            self.new_hand(event.seats, event.stacks)
        elif type(event) is PlayerLeft:
            if event.seat not in self.newcomers:
                self.eliminated[event.seat] = event.how == "eliminated"
            self._clear(event.seat)
        elif type(event) is StacksCorrected:
            for seat, chips in zip(event.seats, event.amounts, strict=False):
                self.stack[seat] += chips
        elif type(event) is DepartureAnnounced:
            self.leaving.append(event.seat)
        elif type(event) is BreakStarted:
            self.on_break.append(event.seat)
        elif type(event) is BreakEnded and event.seat in self.on_break:
            self.on_break.remove(event.seat)
        elif isinstance(event, Posted):
            self.stack[event.seat] -= event.amount

    def new_hand(self, seats: tuple[int, ...], stacks: tuple[int, ...]) -> None:
        self.last_dealt_in = seats
        for seat, stack in zip(seats, stacks):  # noqa: B905 - a forged log must still replay
            self.stack[seat] = stack
        if self.newcomers:
            self.newcomers = [seat for seat in self.newcomers if seat not in seats]

    def sit(self, seat: int, player: str) -> None:
        if self.player[seat]:
            self._clear(seat)
        self.player[seat] = player
        self.occupied.append(seat)
        self.occupied.sort()
        self.newcomers.append(seat)

    def _clear(self, seat: int) -> None:
        self.player[seat] = ""
        self.stack[seat] = 0
        for seats in (self.occupied, self.newcomers, self.on_break, self.leaving):
            while seat in seats:
                seats.remove(seat)

    def stayed(self, seat: int) -> bool:
        """Whether whoever was last dealt in at this seat is still in it."""
        return self.player[seat] != "" and seat not in self.newcomers

    def without_chips(self) -> list[int]:
        return [seat for seat in self.occupied if self.stack[seat] <= 0]
