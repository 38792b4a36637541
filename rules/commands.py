"""What can be asked of a table. Chance comes in with the command: a drawn seat, a card off the deck."""

from typing import Literal

from msgspec import Struct

from tallador.events.cards import UNKNOWN, Card
from tallador.events.hand import Run
from tallador.events.limits import Chips, Count, Seat
from tallador.events.session import EndReason, Origin
from tallador.events.terms import Amount, Terms

Move = Literal["fold", "check", "call", "bet", "raise"]
PostKind = Literal["small", "big", "ante", "table_ante", "straddle", "live", "dead"]


class Command(Struct, frozen=True, kw_only=True, gc=False, forbid_unknown_fields=True, tag_field="do", tag=True):
    inferred: bool = False  # An importer made it up from what the record implies.


class OpenSession(Command, frozen=True):
    terms: Terms
    origin: Origin


class SeatPlayer(Command, frozen=True):
    seat: Seat
    player: str
    chips: Amount = 0
    by_lot: bool = True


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


class CommitDeck(Command, frozen=True):
    commitment: str


class Post(Command, frozen=True):
    seat: Seat
    kind: PostKind
    amount: Amount | None = None  # None: what the terms ask for.


class DealHoleCards(Command, frozen=True):
    cards: tuple[Card, ...]  # As they come off the deck.
    seats: tuple[Seat, ...] | None = None  # Who gets each. None: twice round from the button's left.


class DealBoard(Command, frozen=True):
    """If `inferred`, it is the burn that is: the board is in the record."""

    cards: tuple[Card, ...]
    burn: Card | None = UNKNOWN  # None: no card was burned.


class Act(Command, frozen=True):
    seat: Seat
    move: Move
    to: Amount | None = None  # The total for the round. A call may leave it out.


class ReturnBet(Command, frozen=True):
    seat: Seat
    amount: Amount


class Show(Command, frozen=True):
    seat: Seat
    cards: tuple[Card, Card] = (UNKNOWN, UNKNOWN)  # Unknown: those that were dealt.


class Muck(Command, frozen=True):
    seat: Seat


class AgreeRuns(Command, frozen=True):
    runs: Run


class PayPot(Command, frozen=True):
    """Pays and ends the hand. Whatever is left out, the rules work out."""

    rake: Amount | tuple[Amount, ...] | None = None  # In all, or for each pot from the main one up.
    awards: dict[Seat, Chips] | None = None  # What each seat was paid, over all pots.
    cash_outs: dict[Seat, Chips] | None = None  # Paid by the house, apart from the pot.


class Tick(Command, frozen=True):
    """Only lets the clock be read, so that time can run out while nobody moves."""


class EndSession(Command, frozen=True):
    reason: EndReason | None = None  # None: whichever is due.


class Retract(Command, frozen=True):
    to_version: Count
