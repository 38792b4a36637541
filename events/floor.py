"""Events of the floor: an incident, the ruling on it, and what carries the ruling out."""

from typing import Literal

from tallador.events.base import Event
from tallador.events.cards import Card
from tallador.events.hand import Move, Play
from tallador.events.incidents import Incident
from tallador.events.limits import Chips, Count, Seat

RemedyKind = Literal[
    "call",
    "raise",
    "check",
    "back_up",
    "binding",
    "released",
    "misdeal",
    "replace_card",
    "dead_hand",
    "redeal",
    "scramble",
    "void",
    "stands",
    "repay",
    "floor_decides",
]
Matter = Literal["missed_blind", "earlier_chips", "gesture", "conduct"]


class FloorCalled(Event, frozen=True):
    cards_seen_by = "everyone"
    incident: Incident


class ErrorNoticed(Event, frozen=True):
    """A record says that what it shows to be wrong was pointed out here. The remedy depends on when."""


class MatterRaised(Event, frozen=True):
    """A record raises something that Tallador does not rule on."""

    matter: Matter


class FloorRuled(Event, frozen=True):
    rule: str
    remedy: RemedyKind
    events: Count  # How many of the events that follow carry it out.
    seat: Seat | None = None
    to: Chips | None = None
    by: str = ""  # Who decided, and why. A choice that is the floor's needs both.
    why: str = ""


class TakenBack(Event, frozen=True):
    """The hand's play since `to_version` no longer counts. Unlike a retracted slip, it did happen."""

    to_version: Count


class Misdealt(TakenBack, frozen=True):
    """The hand is dealt again, under the same number."""


class VoidDeclared(TakenBack, frozen=True):
    pass


class StreetTakenBack(TakenBack, frozen=True):
    """Its burn stays."""


class FlopRemade(TakenBack, frozen=True):
    pass


class MovesTakenBack(TakenBack, frozen=True):
    pass


class MoveHeld(Play, frozen=True):
    """A move out of turn waits for its turn. Its chips are not in the pot yet."""

    seat: Seat
    move: Move
    facing: Chips  # The bet when it was made.
    to: Chips | None = None


class RaiseBarred(Play, frozen=True):
    """At its next turn this seat may not bet or raise."""

    seat: Seat


class CardExposed(Play, frozen=True):
    """A hole card leaves its hand, and is the first burn."""

    cards_seen_by = "everyone"
    seat: Seat
    nth: Literal[1, 2]
    card: Card


class CardReplaced(Play, frozen=True):
    cards_seen_by = "its_seat"
    seat: Seat
    card: Card


class HandKilled(Play, frozen=True):
    seat: Seat
    forfeited: Chips = 0  # Pushed toward a call, and left in the pot.


class ChipsSetAside(Play, frozen=True):
    """Part of an all-in that nobody has to match. It goes with the main pot."""

    seat: Seat
    amount: Chips
