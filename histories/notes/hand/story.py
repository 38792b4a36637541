"""What the parts of a hand's reading share."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import Doubts, Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS
from tallador.histories.notes.hand.seats import Seating
from tallador.histories.notes.language.statement import Statement, Who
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
    ended: bool = False  # Nothing follows but what happens between hands.
    irregular: bool = False  # An incident has been told.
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
