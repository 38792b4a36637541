"""What each export does with each event. `jsonl` has no column: it is the log itself, with every event."""

from enum import Enum
from typing import Final, NamedTuple

from tallador.events import floor as f
from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.base import Event


class Place(Enum):
    WRITTEN = "written"
    NO_PLACE = "left out, and the hands still read as they were played"
    TOLD = "the floor's: the hand is written as it finally stood, with the incident and the ruling told in words"


WRITTEN, NO_PLACE, TOLD = Place


class Places(NamedTuple):
    phh: Place
    ohh: Place
    pokerstars: Place
    csv: Place


# A writer is given these in their hand's `events`.
IN_A_HAND: Final[dict[type[Event], Places]] = {
    h.HandStarted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.ButtonMoved: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.DeckCommitted: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    h.BlindPosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.StraddlePosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.LiveBlindPosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.AntePosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.TableAntePosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.DeadBlindPosted: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.HoleCardDealt: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.CardBurned: Places(NO_PLACE, NO_PLACE, NO_PLACE, WRITTEN),
    h.BoardDealt: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.RunsAgreed: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.Folded: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.Checked: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.Called: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.Bet: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.Raised: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.BetReturned: Places(NO_PLACE, NO_PLACE, WRITTEN, WRITTEN),
    h.CardsShown: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.CardsMucked: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.RakeTaken: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.PotAwarded: Places(NO_PLACE, WRITTEN, WRITTEN, WRITTEN),  # PHH gives the finishing stacks.
    h.CashedOut: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    h.HandEnded: Places(WRITTEN, NO_PLACE, WRITTEN, NO_PLACE),
}

# A writer sees of these only the `remarks` of its hand, and what `as_it_stood` makes of them.
OF_THE_FLOOR: Final[dict[type[Event], Places]] = {
    f.FloorCalled: Places(TOLD, TOLD, TOLD, TOLD),
    f.ErrorNoticed: Places(TOLD, TOLD, TOLD, TOLD),
    f.MatterRaised: Places(TOLD, TOLD, TOLD, TOLD),
    f.FloorRuled: Places(TOLD, TOLD, TOLD, TOLD),
    f.Misdealt: Places(TOLD, TOLD, TOLD, TOLD),
    f.VoidDeclared: Places(TOLD, TOLD, TOLD, TOLD),
    f.StreetTakenBack: Places(TOLD, TOLD, TOLD, TOLD),
    f.FlopRemade: Places(TOLD, TOLD, TOLD, TOLD),
    f.MovesTakenBack: Places(TOLD, TOLD, TOLD, TOLD),
    f.MoveHeld: Places(TOLD, TOLD, TOLD, TOLD),
    f.RaiseBarred: Places(TOLD, TOLD, TOLD, TOLD),
    f.CardExposed: Places(TOLD, TOLD, TOLD, TOLD),
    f.CardReplaced: Places(TOLD, TOLD, TOLD, TOLD),
    f.HandKilled: Places(TOLD, TOLD, TOLD, TOLD),
    f.ChipsSetAside: Places(TOLD, TOLD, TOLD, TOLD),
}

# A writer sees of these only what `SessionHand` gathers: the terms, the dealer, the seats, the purchases and the fees.
AROUND_THE_HANDS: Final[dict[type[Event], Places]] = {
    s.SessionOpened: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    s.DealerChanged: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    s.SeatDrawn: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.PlayerSeated: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    s.FeePaid: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    s.ChipsBought: Places(WRITTEN, WRITTEN, WRITTEN, WRITTEN),
    s.StacksCorrected: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),  # The next hand has the new stacks.
    s.ButtonDrawn: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.BreakStarted: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.BreakEnded: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.DepartureAnnounced: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.PlayerLeft: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),  # The next hand lacks the player.
    s.TimeUp: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.SessionEnded: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),
    s.Retracted: Places(NO_PLACE, NO_PLACE, NO_PLACE, NO_PLACE),  # Nor is the slip written.
}


def place_of(kind: type[Event], export: str) -> Place:
    if export == "jsonl":
        return WRITTEN
    place: Place = getattr(IN_A_HAND.get(kind) or OF_THE_FLOOR.get(kind) or AROUND_THE_HANDS[kind], export)
    return place
