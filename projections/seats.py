"""Who sits where, with how many chips."""

from tallador.events.base import Event
from tallador.events.floor import HandKilled
from tallador.events.hand import BetReturned, CashedOut, HandStarted, Posted, PotAwarded, Wager
from tallador.events.session import (
    BreakEnded,
    BreakStarted,
    ChipsBought,
    DepartureAnnounced,
    PlayerLeft,
    PlayerSeated,
    StacksCorrected,
)
from tallador.projections.seat_order import SLOTS, including, without


class Seats:
    def __init__(self) -> None:
        self.occupied: tuple[int, ...] = ()  # Lowest first.
        self.newcomers: tuple[int, ...] = ()  # Seated, and not yet dealt in.
        self.last_dealt_in: tuple[int, ...] = ()
        self.on_break: tuple[int, ...] = ()
        self.leaving: tuple[int, ...] = ()
        self._player = [""] * SLOTS
        self._stack = [0] * SLOTS
        self._eliminated = [False] * SLOTS

    def apply(self, event: Event) -> None:
        match event:
            case PlayerSeated():
                self._sit(event.seat, event.player)
            case HandStarted():
                self._deal_in(event.seats, event.stacks)
            case Posted():
                self._stack[event.seat] -= event.amount
            case Wager():
                self._stack[event.seat] -= event.added
            case ChipsBought() | BetReturned() | PotAwarded() | CashedOut():
                self._stack[event.seat] += event.amount
            case HandKilled():
                self._stack[event.seat] -= event.forfeited
            case StacksCorrected():
                for seat, chips in zip(event.seats, event.amounts, strict=False):
                    self._stack[seat] += chips
            case BreakStarted():
                self.on_break = including(self.on_break, event.seat)
            case BreakEnded():
                self.on_break = without(self.on_break, event.seat)
            case DepartureAnnounced():
                self.leaving = including(self.leaving, event.seat)
            case PlayerLeft():
                if event.seat not in self.newcomers:
                    self._eliminated[event.seat] = event.how == "eliminated"
                self._vacate(event.seat)

    def _sit(self, seat: int, player: str) -> None:
        if self._player[seat]:
            self._vacate(seat)
        self._player[seat] = player
        self.occupied = tuple(sorted(including(self.occupied, seat)))
        self.newcomers = including(self.newcomers, seat)

    def _deal_in(self, seats: tuple[int, ...], stacks: tuple[int, ...]) -> None:
        self.last_dealt_in = seats
        for seat, stack in zip(seats, stacks, strict=False):  # Not strict: a forged log must still replay.
            self._stack[seat] = stack
        for seat in self.newcomers:
            if seat in seats:
                self.newcomers = without(self.newcomers, seat)

    def _vacate(self, seat: int) -> None:
        self._player[seat] = ""
        self._stack[seat] = 0
        self.occupied = without(self.occupied, seat)
        self.newcomers = without(self.newcomers, seat)
        self.on_break = without(self.on_break, seat)
        self.leaving = without(self.leaving, seat)

    def player(self, seat: int) -> str:
        """Empty where nobody sits."""
        return self._player[seat]

    def stack(self, seat: int) -> int:
        return self._stack[seat]

    def seat_of(self, player: str) -> int | None:
        return self._player.index(player) if player and player in self._player else None

    def eliminated(self, seat: int) -> bool:
        """Whether the last player who was dealt in at this seat, and left it, had lost everything."""
        return self._eliminated[seat]

    def stayed(self, seat: int) -> bool:
        """Whether whoever was last dealt in at this seat is still in it."""
        return self._player[seat] != "" and seat not in self.newcomers

    def away(self, seat: int) -> bool:
        return seat in self.leaving or seat in self.on_break

    def without_chips(self) -> list[int]:
        return [seat for seat in self.occupied if self._stack[seat] <= 0]
