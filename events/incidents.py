"""What can go wrong at a real table, as it is told to the floor. Any card named here was face up for all to see."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tallador.events.base import type_name
from tallador.events.cards import UNKNOWN, Card
from tallador.events.hand import Move
from tallador.events.limits import MAX_SEATS, Seat
from tallador.events.opening.terms import Amount

Word = Literal["fold", "check", "call", "raise", "call_and_raise", "all_in"]  # "Bet" counts as "raise".
DealFault = Literal["first_card", "dealt_in", "dealt_out", "card_count", "face_up_in_deck"]
StreetFault = Literal["four_cards", "no_burn", "two_burns"]
FaceUp = Annotated[tuple[Card, ...], Meta(max_length=4)]


class _Told(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="kind", tag=type_name
):
    """Where an incident has `too_late`, play went past the point of remedy in moves that the log does not hold yet."""


class ChipsAndWords(_Told, frozen=True, kw_only=True):
    """What a player said and pushed at their turn. The chips are those added now, on top of any already in front."""

    seat: Seat
    said: Word | None = None
    said_to: Amount | None = None  # The total that was spoken, with a word or alone.
    pushed: Amount = 0  # In the first motion.
    chips: Annotated[tuple[Amount, ...], Meta(max_length=200)] = ()  # Each chip of that motion, where it is known.
    more: Amount = 0  # In later motions.
    chips_first: bool = False  # Clearly before the words.
    called: bool = False  # Others have called that amount.
    too_late: bool = False  # The next card, or the showdown, has come.


class EarlyMove(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    seat: Seat
    move: Move
    to: Amount | None = None


class OutOfTurn(_Told, frozen=True, kw_only=True):
    """The moves that went by the player whose turn it is, in their order."""

    moves: Annotated[tuple[EarlyMove, ...], Meta(min_length=1, max_length=MAX_SEATS)]


class BadDeal(_Told, frozen=True, kw_only=True):
    fault: DealFault
    seat: Seat | None = None  # Whose cards. `card_count` needs it.
    too_late: bool = False


class ExposedCard(_Told, frozen=True, kw_only=True):
    """The dealer turned a hole card over."""

    seat: Seat
    nth: Literal[1, 2]  # Of that seat's two.
    card: Card = UNKNOWN
    another: bool = False  # A second card of the deal was exposed too.
    too_late: bool = False


class DuplicateCard(_Told, frozen=True, kw_only=True):
    card: Card = UNKNOWN


class MisplacedButton(_Told, frozen=True, kw_only=True):
    seat: Seat  # Where it was.
    due: Seat
    too_late: bool = False


class EarlyStreet(_Told, frozen=True, kw_only=True):
    """The next street came out while someone was still to act."""

    cards: FaceUp = ()
    too_late: bool = False


class BadStreet(_Told, frozen=True, kw_only=True):
    """The street on the table, or the one that is due and has not been entered."""

    street: Literal["flop", "turn", "river"]
    fault: StreetFault
    cards: FaceUp = ()
    too_late: bool = False


class LostCards(_Told, frozen=True, kw_only=True):
    """A live hand went into the muck."""

    seat: Seat
    by: Literal["player", "dealer"]
    identifiable: bool = False  # It can be told apart for certain.


class HiddenChip(_Told, frozen=True, kw_only=True):
    """Chips turned up behind an all-in that was called."""

    seat: Seat
    amount: Amount
    counted: bool = True  # The log's all-in includes them, as it does wherever the stacks are kept.


Incident = (
    ChipsAndWords
    | OutOfTurn
    | BadDeal
    | ExposedCard
    | DuplicateCard
    | MisplacedButton
    | EarlyStreet
    | BadStreet
    | LostCards
    | HiddenChip
)
