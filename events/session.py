"""Events of the session: who sits where, what they buy, and the clock."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tallador.events.base import Event
from tallador.events.limits import Chips, Count, Seat
from tallador.events.opening.terms import Terms

EndReason = Literal["time", "three_players", "closed"]
Departure = Literal["eliminated", "walked_away"]
# ISO 8601: a day, then its time and its zone where they are known.
Moment = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d([+-]\d\d:\d\d(:\d\d)?)?)?$")]


class Origin(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """How a session came to be. For a simulated one, `details` is all it takes to play it again."""

    kind: Literal["dealt", "recorded", "simulated", "imported"]
    details: dict[str, Any] | None = None


class SessionOpened(Event, frozen=True):
    terms: Terms
    origin: Origin
    opened: Moment | None = None
    table: str | None = None


class DealerChanged(Event, frozen=True):
    dealer: str


class SeatDrawn(Event, frozen=True):
    seat: Seat
    player: str


class PlayerSeated(Event, frozen=True):
    seat: Seat
    player: str
    style: str | None = None  # Of a simulated player. A batch marks none, since all its players are.


class FeePaid(Event, frozen=True):
    seat: Seat
    amount: Chips
    half: bool = False
    half_hour: Count = 0  # Which one, from 1, for a charge by time. Otherwise it is the seat fee.


class ChipsBought(Event, frozen=True):
    seat: Seat
    amount: Chips


class StacksCorrected(Event, frozen=True):
    """A dispute over the last hand was settled in chips. What the amounts add up to comes from the house."""

    dispute: str
    seats: tuple[Seat, ...]
    amounts: tuple[Chips, ...]


class ButtonDrawn(Event, frozen=True):
    seat: Seat


class BreakStarted(Event, frozen=True):
    seat: Seat


class BreakEnded(Event, frozen=True):
    seat: Seat


class DepartureAnnounced(Event, frozen=True):
    """The player got up during a hand, and goes when it ends."""

    seat: Seat


class PlayerLeft(Event, frozen=True):
    seat: Seat
    chips: Chips
    how: Departure


class TimeUp(Event, frozen=True):
    pass


class SessionEnded(Event, frozen=True):
    reason: EndReason


class Retracted(Event, frozen=True):
    """A slip was taken back: the table is again as it was at `to_version`, though the clock runs on."""

    to_version: Count
