"""All the projections of one session, kept in step with its log."""

from collections.abc import Iterable
from typing import Final

from tallador.events import hand, session
from tallador.events.base import Event
from tallador.events.session import FeePaid, PlayerLeft, Retracted, SeatDrawn, SessionOpened, TimeUp
from tallador.events.terms import NO_TERMS, Terms
from tallador.projections.button import Button
from tallador.projections.cards import Cards
from tallador.projections.clock import Clock
from tallador.projections.ledger import Ledger
from tallador.projections.pot import Pot
from tallador.projections.reopen import Reopen
from tallador.projections.seat_order import bits_of
from tallador.projections.seats import Seats
from tallador.projections.turn import Turn

# As constants, compiled code finds these with no lookup.
Bet: Final = hand.Bet
BetReturned: Final = hand.BetReturned
BlindPosted: Final = hand.BlindPosted
BoardDealt: Final = hand.BoardDealt
ButtonMoved: Final = hand.ButtonMoved
Called: Final = hand.Called
CardBurned: Final = hand.CardBurned
CardsMucked: Final = hand.CardsMucked
CardsShown: Final = hand.CardsShown
Checked: Final = hand.Checked
ChipsBought: Final = session.ChipsBought
Folded: Final = hand.Folded
HandEnded: Final = hand.HandEnded
HandStarted: Final = hand.HandStarted
HoleCardDealt: Final = hand.HoleCardDealt
PlayerSeated: Final = session.PlayerSeated
PotAwarded: Final = hand.PotAwarded
Raised: Final = hand.Raised
RakeTaken: Final = hand.RakeTaken
_OF_THE_SEATS: Final = frozenset((SeatDrawn, FeePaid, PlayerLeft))


def standing(log: list[Event]) -> list[Event]:
    """The log without what was taken back. Feed this to a projection that is used alone."""
    kept: list[Event] = []
    ceiling = len(log)
    for version in range(len(log), 0, -1):
        event = log[version - 1]
        if version <= ceiling and type(event) is Retracted:
            ceiling = event.to_version
        elif version <= ceiling or type(event) is TimeUp:  # Time is no slip, and cannot be taken back.
            kept.append(event)
    kept.reverse()
    return kept


class Table:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.log: list[Event] = []
        self._forgotten = 0
        self.hand_began = 0  # The place in the log of the latest `hand_started`, counted from 1.
        self.terms: Terms = NO_TERMS
        self.cap: int | None = None  # These two are from the terms, and read all the time.
        self.has_antes = False
        self.seats = Seats()
        self.button = Button()
        self.cards = Cards()
        self.pot = Pot()
        self.turn = Turn()
        self.reopen = Reopen()
        self.clock = Clock()
        self.ledger = Ledger()
        self.memo: object = None  # For the rules to keep what they worked out, until the next event.
        self.extend(list(events))

    @property
    def version(self) -> int:
        return self._forgotten + len(self.log)

    def forget(self) -> None:
        """Between hands, lets go of all the log but its opening. Only for a table where nothing is ever taken back."""
        self._forgotten += len(self.log) - 1
        del self.log[1:]

    def apply(self, event: Event) -> None:
        self.extend([event])

    def extend(self, events: list[Event]) -> None:
        """The common events go straight to the projections that read them. A test holds this to the plain way."""
        if not events:
            return
        self.memo = None
        for event in events:
            self.log.append(event)
            if type(event) is Folded:
                seat = event.seat
                self.pot.fold(seat)
                self.turn.fold(seat)
            elif type(event) is HoleCardDealt:
                self.cards.deal(event.seat, event.card)
                self.turn.card_dealt()
            elif type(event) is Called:
                seat, chips, all_in = event.seat, event.added, event.all_in
                self.seats.stack[seat] -= chips
                self.pot.bet(seat, chips, all_in)
                self.turn.wager(seat, chips, all_in, False)
                self.reopen.acted(seat, False)
            elif type(event) is Checked:
                seat = event.seat
                self.turn.acted(seat)
                self.reopen.acted(seat, True)
            elif type(event) is Raised or type(event) is Bet:
                seat, chips, all_in = event.seat, event.added, event.all_in
                self.seats.stack[seat] -= chips
                self.pot.bet(seat, chips, all_in)
                self.turn.wager(seat, chips, all_in, True)
                self.reopen.lift(seat, event.to, all_in)
            else:
                self._dealers_event(event)
        self.clock.now = event.at

    def _dealers_event(self, event: Event) -> None:
        if type(event) is CardBurned:
            self.cards.burn(event.card)
        elif type(event) is BoardDealt:
            self.cards.turn_up(event.run, event.cards)
            self.pot.gather()
            self.turn.new_street(event.street)
            self.reopen.new_round(False)
        elif type(event) is BlindPosted:
            seat, chips, all_in = event.seat, event.amount, event.all_in
            self.seats.stack[seat] -= chips
            self.button.posted(event.blind)
            self.pot.bet(seat, chips, all_in)
            self.turn.put(seat, chips, all_in)
        elif type(event) is HandStarted:
            self._start_hand(event)
        elif type(event) is ButtonMoved:
            self.button.move(event.seat, event.small, event.big)
            self.turn.place_button(event.seat, event.big)
        elif type(event) is PotAwarded:
            self.seats.stack[event.seat] += event.amount
            self.pot.pay(event.pot, event.amount)
        elif type(event) is HandEnded:
            self._end_hand(event)
        elif type(event) is BetReturned:
            self.seats.stack[event.seat] += event.amount
            self.pot.give_back(event.seat, event.amount)
        elif type(event) is CardsShown:
            self.cards.show(event.seat, event.cards)
        elif type(event) is RakeTaken:
            self.pot.pay(event.pot, event.amount)
            self.ledger.rake += event.amount
        elif type(event) is CardsMucked:
            self.pot.mucked.append(event.seat)
            self.turn.fold(event.seat)
        elif type(event) is PlayerSeated:
            self.seats.sit(event.seat, event.player)
            self.ledger.sit(event.seat, event.player)
        elif type(event) is ChipsBought:
            self.seats.stack[event.seat] += event.amount
            self.ledger.buy(event.seat, event.amount)
        elif type(event) in _OF_THE_SEATS:
            self.seats.apply(event)
            self.ledger.apply(event)
        elif type(event) is SessionOpened:
            self._open(event)
        elif type(event) is Retracted:
            self._take_back()
        else:
            self._tell_all(event)

    def _start_hand(self, event: hand.HandStarted) -> None:
        seats, stacks = event.seats, event.stacks
        dealt_in = bits_of(seats)
        self.hand_began = len(self.log)
        self.seats.new_hand(seats, stacks)
        self.cards.new_hand()
        self.pot.new_hand(dealt_in)
        self.turn.new_hand(dealt_in)
        self.reopen.new_round(True)
        self.clock.new_hand(event.number, event.extra)
        self.ledger.new_hand(seats, stacks)

    def _end_hand(self, event: hand.HandEnded) -> None:
        self.pot.new_hand(0)
        self.turn.end_hand()
        self.reopen.new_round(False)
        self.clock.end_hand()
        self.ledger.end_hand(event.stacks)

    def _open(self, event: SessionOpened) -> None:
        self.terms = terms = event.terms
        self.cap = terms.cap
        self.has_antes = terms.ante > 0 or terms.big_blind_ante > 0
        self.reopen.apply(event)
        self.clock.apply(event)

    def _tell_all(self, event: Event) -> None:
        self.seats.apply(event)
        self.button.apply(event)
        self.cards.apply(event)
        self.pot.apply(event)
        self.turn.apply(event)
        self.reopen.apply(event)
        self.clock.apply(event)
        self.ledger.apply(event)

    def _take_back(self) -> None:
        earlier = Table(standing(self.log))
        self.seats, self.button, self.cards, self.pot = earlier.seats, earlier.button, earlier.cards, earlier.pot
        self.turn, self.reopen, self.clock, self.ledger = earlier.turn, earlier.reopen, earlier.clock, earlier.ledger
