"""A stored session cut into hands, with what each export needs to know about the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.session import ChipsBought, FeePaid, PlayerLeft, PlayerSeated
from tallador.events.terms import Terms
from tallador.histories.event_places import IN_A_HAND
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
    events: list[Event] = field(default_factory=list)  # After the button's move.
    holes: dict[int, tuple[str, str]] = field(default_factory=dict)  # As dealt.

    @property
    def ended(self) -> h.HandEnded | None:
        return next((event for event in self.events if isinstance(event, h.HandEnded)), None)

    @property
    def after_gap(self) -> bool:
        """Whether hands or purchases may be missing before this one."""
        return self.started.inferred and self.started.number > 1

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
    """Without the slips that were taken back."""
    table = Table()
    hand: SessionHand | None = None
    bought: Counter[int] = Counter()
    fees: dict[int, int] = {}
    for event in standing(log):
        previous = table.log[-1] if table.log else None
        table.apply(event)
        if isinstance(event, h.ButtonMoved) and isinstance(previous, h.HandStarted):
            seats = table.seats
            present = {
                n: Player(n, seats.player(n), seats.stack(n), bought[n]) for n in {*seats.occupied, *previous.seats}
            }
            players = [present.pop(seat) for seat in clockwise(in_order(previous.seats), event.seat)]
            hand = SessionHand(session, table.terms, previous, event, players, list(present.values()), fees)
            bought, fees = Counter(), {}
        elif isinstance(event, PlayerSeated):
            bought[event.seat] = 0
        elif isinstance(event, PlayerLeft):  # Who comes and goes between two hands is in neither.
            fees.pop(event.seat, None)
        elif isinstance(event, ChipsBought) and not (event.inferred and not table.clock.hand):
            bought[event.seat] += event.amount
        elif isinstance(event, FeePaid):
            fees[event.seat] = event.amount
        elif hand is not None and type(event) in IN_A_HAND:
            hand.events.append(event)
            if isinstance(event, h.HoleCardDealt):
                hand.holes[event.seat] = table.cards.hole(event.seat)
            elif isinstance(event, h.HandEnded):
                yield hand
                hand = None
    if hand is not None:
        yield hand
