"""What can be asked of a table. Chance comes in with the command: a drawn seat, a card off the deck."""

from typing import Literal

from msgspec import Struct

from tallador.events.cards import UNKNOWN, Card
from tallador.events.floor import Matter, RemedyKind
from tallador.events.hand import Move as Move
from tallador.events.hand import Run
from tallador.events.incidents import Incident
from tallador.events.limits import Chips, Count, Seat
from tallador.events.opening.terms import Amount, Terms
from tallador.events.session import EndReason, Moment, Origin

PostKind = Literal["small", "big", "ante", "table_ante", "straddle", "live", "dead"]


class Command(Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True, tag_field="do", tag=True):
    inferred: bool = False  # An importer made it up from what the record implies.


class PlayCommand(Command, frozen=True):
    """One that moves a hand on, and so waits while the floor has a ruling to give."""


class OpenSession(Command, frozen=True):
    terms: Terms
    origin: Origin
    opened: Moment | None = None
    table: str | None = None


class ChangeDealer(Command, frozen=True):
    dealer: str


class SeatPlayer(Command, frozen=True):
    seat: Seat
    player: str
    chips: Amount = 0
    by_lot: bool = True
    style: str | None = None


class BuyChips(Command, frozen=True):
    seat: Seat
    amount: Amount


class TakeBreak(Command, frozen=True):
    seat: Seat


class EndBreak(Command, frozen=True):
    seat: Seat


class Leave(Command, frozen=True):
    seat: Seat


class CorrectStacks(Command, frozen=True):
    dispute: str
    seats: tuple[Seat, ...]
    amounts: tuple[Chips, ...]


class DrawButton(Command, frozen=True):
    seat: Seat


class Lineup(Struct, frozen=True, gc=False):
    seats: tuple[Seat, ...]  # Those dealt in, lowest first.
    stacks: tuple[Amount, ...]
    button: Seat
    small: Seat | None
    big: Seat


class StartHand(Command, frozen=True):
    """With no lineup the rules place everyone. An inferred lineup does not follow on from a known hand."""

    lineup: Lineup | None = None


class CommitDeck(PlayCommand, frozen=True):
    commitment: str


class Post(PlayCommand, frozen=True):
    seat: Seat
    kind: PostKind
    amount: Amount | None = None  # None: what the terms ask for.


class DealHoleCards(PlayCommand, frozen=True):
    cards: tuple[Card, ...]  # As they come off the deck.
    seats: tuple[Seat, ...] | None = None  # Who gets each. None: twice round from the button's left.


class DealBoard(PlayCommand, frozen=True):
    """If `inferred`, it is the burn that is: the board is in the record."""

    cards: tuple[Card, ...]
    burn: Card | None = UNKNOWN  # None: no card was burned.


class Act(PlayCommand, frozen=True):
    seat: Seat
    move: Move
    to: Amount | None = None  # The total for the round. A call may leave it out.


class ReturnBet(PlayCommand, frozen=True):
    seat: Seat
    amount: Amount


class Show(PlayCommand, frozen=True):
    seat: Seat
    cards: tuple[Card, Card] = (UNKNOWN, UNKNOWN)  # Unknown: those that were dealt.


class Muck(PlayCommand, frozen=True):
    seat: Seat


class AgreeRuns(PlayCommand, frozen=True):
    runs: Run


class PayPot(PlayCommand, frozen=True):
    """Pays and ends the hand. Whatever is left out, the rules work out."""

    rake: Amount | tuple[Amount, ...] | None = None  # In all, or for each pot from the main one up.
    awards: dict[Seat, Chips] | None = None  # What each seat was paid, over all pots.
    cash_outs: dict[Seat, Chips] | None = None  # Paid by the house, apart from the pot.
    winners: tuple[tuple[Seat, ...], ...] | None = None  # Of each pot from the main one up, where cards were not seen.


class CallFloor(PlayCommand, frozen=True):
    incident: Incident


class ApplyRemedy(Command, frozen=True):
    """Whatever is left out is as the rules give it."""

    kind: RemedyKind | None = None
    to: Amount | None = None
    cards: tuple[Card, ...] = ()  # The card that replaces an exposed one, or the flop as it was made again.
    by: str = ""
    why: str = ""


class Notice(Command, frozen=True):
    """In a record, someone points out what was wrong."""


class RaiseMatter(Command, frozen=True):
    """A record raises something that no rule here covers."""

    matter: Matter


class Tick(Command, frozen=True):
    """Only lets the clock be read, so that time can run out while nobody moves."""


class EndSession(Command, frozen=True):
    reason: EndReason | None = None  # None: whichever is due.


class Retract(Command, frozen=True):
    to_version: Count
