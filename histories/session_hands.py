"""A stored session cut into hands, with what each export needs to know about the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.floor import CardExposed, CardReplaced, HandKilled
from tallador.events.opening.terms import Terms
from tallador.events.session import ChipsBought, FeePaid, PlayerLeft, PlayerSeated, SessionOpened
from tallador.histories.event_places import IN_A_HAND, OF_THE_FLOOR
from tallador.histories.record import Player
from tallador.projections.retraction import standing
from tallador.projections.seat_order import clockwise, in_order
from tallador.projections.table import Table


@dataclass
class SessionHand:
    session: str
    terms: Terms
    started: h.HandStarted
    button: h.ButtonMoved
    players: list[Player]  # From the button's left, round to the button.
    waiting: list[Player]
    fees: dict[int, int]
    opened: str | None = None
    table: str | None = None
    dealer: str | None = None
    events: list[Event] = field(default_factory=list)  # After the button's move.
    holes: dict[int, tuple[str, str]] = field(default_factory=dict)  # As dealt, or as the floor replaced them.
    remarks: list[str] = field(default_factory=list)  # Incidents and rulings, in words.
    follows_one_left_out: bool = False

    @property
    def ended(self) -> h.HandEnded | None:
        return next((event for event in self.events if isinstance(event, h.HandEnded)), None)

    @property
    def after_gap(self) -> bool:
        """Whether hands or purchases may be missing before this one."""
        return self.follows_one_left_out or (self.started.inferred and self.started.number > 1)

    @property
    def rake(self) -> int:
        return sum(event.amount for event in self.events if isinstance(event, h.RakeTaken))

    @property
    def runs(self) -> int:
        return next((event.runs for event in self.events if isinstance(event, h.RunsAgreed)), 1)

    def by_seat(self, kind: type[h.PotAwarded | h.CashedOut]) -> Counter[int]:
        totals: Counter[int] = Counter()
        for event in self.events:
            if isinstance(event, kind):
                totals[event.seat] += event.amount
        return totals


def hands_of_session(session: str, log: Sequence[Event]) -> Iterator[SessionHand]:
    """Without the slips and the play that were taken back."""
    table, opening = Table(), log[0]
    assert isinstance(opening, SessionOpened)
    in_a_batch = "batch" if opening.origin.kind == "simulated" else None
    styles: dict[int, str | None] = {}
    hand: SessionHand | None = None
    bought: Counter[int] = Counter()
    fees: dict[int, int] = {}
    starting: tuple[h.HandStarted, dict[int, Player], dict[int, int]] | None = None
    for event in standing(log):
        table.apply(event)
        if isinstance(event, h.HandStarted):
            seats = table.seats
            present = {
                n: Player(n, seats.player(n), seats.stack(n), bought[n], style=styles.get(n))
                for n in {*seats.occupied, *event.seats}
            }
            starting, hand, bought, fees = (event, present, fees), None, Counter(), {}
        elif isinstance(event, h.ButtonMoved) and starting is not None:  # After a misdeal, other events come between.
            (started, present, paid), starting = starting, None
            players = [present.pop(seat) for seat in clockwise(in_order(started.seats), event.seat)]
            details = (opening.opened, opening.table, table.dealers.current)
            hand = SessionHand(session, table.terms, started, event, players, list(present.values()), paid, *details)
        elif isinstance(event, PlayerSeated):
            bought[event.seat], styles[event.seat] = 0, event.style or in_a_batch
        elif isinstance(event, PlayerLeft):  # Who comes and goes between two hands is in neither.
            fees.pop(event.seat, None)
        elif isinstance(event, ChipsBought) and not (event.inferred and not table.clock.hand):
            bought[event.seat] += event.amount
        elif isinstance(event, FeePaid) and not event.half_hour:  # A charge by time follows from the terms.
            fees[event.seat] = event.amount
        elif hand is not None and (type(event) in IN_A_HAND or type(event) in OF_THE_FLOOR):
            hand.events.append(event)
            if isinstance(event, h.HoleCardDealt | CardReplaced):
                hand.holes[event.seat] = table.cards.hole(event.seat)
            elif isinstance(event, h.HandEnded):
                yield hand
                hand = None
    if hand is not None:
        yield hand


def as_it_stood(hand: SessionHand) -> SessionHand:
    """In the events that any format knows: a dead hand is given up, and each burn comes just before its street."""
    events: list[Event] = []
    burns: list[Event] = []
    for event in hand.events:
        if isinstance(event, h.CardBurned | CardExposed):
            burns.append(event if isinstance(event, h.CardBurned) else h.CardBurned(event.at, event.card))
        elif isinstance(event, h.BoardDealt):
            events, burns = [*events, *burns, event], []
        elif isinstance(event, HandKilled):
            at_showdown = any(isinstance(each, h.CardsShown | h.CardsMucked) for each in events)
            events.append((h.CardsMucked if at_showdown else h.Folded)(event.at, event.seat))
        elif type(event) in IN_A_HAND:
            events.append(event)
    return replace(hand, events=events)
