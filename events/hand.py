"""Events of a hand, from the button's move to the last chip paid."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from tallador.events.base import Event
from tallador.events.cards import Card, Street
from tallador.events.limits import MAX_RUNS, Chips, Count, Seat

Run = Annotated[int, Meta(ge=1, le=MAX_RUNS)]
Move = Literal["fold", "check", "call", "bet", "raise"]


class Play(Event, frozen=True):
    """Something between a hand's start and its end. The floor can take it back."""


class HandStarted(Event, frozen=True):
    number: Count
    seats: tuple[Seat, ...]  # Those dealt in, lowest first.
    stacks: tuple[Chips, ...]
    extra: bool = False


class ButtonMoved(Play, frozen=True):
    seat: Seat
    small: Seat | None  # None when the small blind is dead.
    big: Seat


class DeckCommitted(Play, frozen=True):
    """The SHA-256 of the secret that orders this hand's deck, fixed before the first card."""

    commitment: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Posted(Play, frozen=True):
    """Chips put in before the cards. A bet counts toward a call; dead chips go straight to the main pot."""

    counts_as: ClassVar[Literal["bet", "ante", "dead"]] = "bet"
    seat: Seat
    amount: Chips
    all_in: bool


class BlindPosted(Posted, frozen=True):
    blind: Literal["small", "big"]


class StraddlePosted(Posted, frozen=True):
    to: Chips


class LiveBlindPosted(Posted, frozen=True):
    """By a player who joins or comes back out of turn."""


class AntePosted(Posted, frozen=True):
    counts_as = "ante"


class TableAntePosted(Posted, frozen=True):
    """One player's ante for the whole table, as in a big-blind ante."""

    counts_as = "dead"


class DeadBlindPosted(Posted, frozen=True):
    counts_as = "dead"


class HoleCardDealt(Play, frozen=True):
    cards_seen_by = "its_seat"
    seat: Seat
    card: Card


class CardBurned(Play, frozen=True):
    card: Card


class BoardDealt(Play, frozen=True):
    cards_seen_by = "everyone"
    street: Street
    cards: tuple[Card, ...]
    run: Run = 1


class RunsAgreed(Play, frozen=True):
    """The rest of the board is dealt this many times."""

    runs: Run


class Folded(Play, frozen=True):
    seat: Seat


class Checked(Play, frozen=True):
    seat: Seat


class Wager(Play, frozen=True):
    seat: Seat
    to: Chips  # The seat's total for the round.
    added: Chips
    all_in: bool = False


class Called(Wager, frozen=True):
    pass


class Bet(Wager, frozen=True):
    pass


class Raised(Wager, frozen=True):
    pass


class BetReturned(Play, frozen=True):
    seat: Seat
    amount: Chips


class CardsShown(Play, frozen=True):
    cards_seen_by = "everyone"
    seat: Seat
    cards: tuple[Card, Card]


class CardsMucked(Play, frozen=True):
    seat: Seat


class RakeTaken(Play, frozen=True):
    pot: Count  # 0 is the main pot.
    amount: Chips


class PotAwarded(Play, frozen=True):
    pot: Count
    seat: Seat
    amount: Chips
    run: Run = 1


class CashedOut(Play, frozen=True):
    """A site's side deal on an all-in: the house pays the player, or is paid if `amount` is negative."""

    seat: Seat
    amount: Chips


class HandEnded(Event, frozen=True):
    number: Count
    stacks: tuple[Chips, ...]  # Of those dealt in, as in `hand_started`.
