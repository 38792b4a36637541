"""What the parts of a hand's reading share."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import Doubts, Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.seating.seats import Seating
from tallador.histories.record import HandRecord, Step, Unreadable


@dataclass
class Story:
    hand: HandRecord
    seating: Seating
    doubts: Doubts
    block: list[Statement]
    literal: bool  # Everything is written down, so a move that is missing was missed at the table.
    big_blind: int
    betting: Betting
    place: int = 0  # Of the statement being read.
    begun: bool = False  # Betting has.
    ended: bool = False  # Nothing follows but what happens between hands.
    irregular: bool = False  # An incident has been told.
    skipped: bool = False  # In this round, someone was.
    noticed: Step | None = None  # The last step before someone spoke up.
    holdings: list[tuple[Statement, Step]] = field(default_factory=list)  # Each telling of a player's cards.
    made: list[tuple[int, Step]] = field(default_factory=list)  # Each move, with its street.
    filled: dict[str, list[int]] = field(default_factory=dict)  # Who is taken to have made each kind of move.

    def add(self, said: Statement, kind: Any, seat: int = 0, amount: int | None = None, **more: Any) -> Step:
        step = Step(kind, seat, amount, line=said.line, **more)
        (self.hand.afterwards if self.ended else self.hand.steps).append(step)
        return step

    def name(self, seat: int) -> str:
        return self.seating.names.get(seat, str(seat))

    def seat_of(self, said: Statement) -> int:
        if not said.who or said.who[0].group or said.way == "nameless":
            raise Unclear(ask.WHO.of(text=ask.shortened(said.span.text)))
        return self.seating.seat_of(said.who[0])

    def seats_in(self, whos: tuple[Who, ...]) -> list[int]:
        """Those that can be told, for looking ahead."""
        seats: list[int] = []
        for who in whos:
            try:
                seats += (
                    self.betting.ring[:2] if who.group == "blinds" else [] if who.group else [self.seating.seat_of(who)]
                )
            except Unreadable:
                continue
        return seats

    def ahead(self) -> list[Statement]:
        return self.block[self.place + 1 :]

    def next_play(self) -> Statement | None:
        """The next move or street that is told as a fact."""
        return next((said for said in self.ahead() if said.kind in ACTS | BOARDS and not said.mood), None)

    def tells(self, *kinds: str) -> bool:
        """Anywhere in the hand, even as a complaint."""
        return any(said.kind in kinds or (said.early and "early" in kinds) for said in self.block)

    def this_round(self) -> Iterator[Statement]:
        """What is still to be told of it, down to any remarks on the street that ends it."""
        dealt = self.block[self.place].kind in BOARDS
        for said in self.ahead():
            if dealt and said.kind in ACTS and not said.mood:
                return
            dealt = dealt or (said.kind in BOARDS and not said.mood)
            yield said

    def fill(self, said: Statement, seat: int, kind: str) -> None:
        """A move that the notes leave out."""
        self.add(said, kind, seat, assumed=True)
        self.betting.move(seat, kind)
        self.filled.setdefault(kind, []).append(seat)

    def was_made(self, said: Statement, seat: int | None, in_this_round: bool = True) -> bool:
        """Whether this only tells a move again."""
        wagers = ("bet", "raise", "open", "bet_or_raise", "all_in", "put", "add", "incident")
        for street, step in self.made:
            alike = (
                step.kind in (said.kind, "incident")
                or (step.kind in wagers and said.kind in wagers)
                or (said.kind in ("put", "say") and not in_this_round)
            )
            same_size = (
                said.amount is None
                or step.amount is None
                or said.amount in (step.amount, step.over)
                or (not in_this_round and said.way != "to")
            )
            if (
                alike
                and same_size
                and seat in (None, step.seat)
                and (street == self.betting.street or not in_this_round)
            ):
                return True
        return False

    @contextmanager
    def asking(self, said: Statement) -> Iterator[None]:
        try:
            yield
        except Unreadable as problem:
            self.doubts.ask(said.span, problem)
