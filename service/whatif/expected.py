"""Each player's expected chips: counted where that can be done, and otherwise sampled on the same cards and players."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from tallador.events.cards import DECK
from tallador.events.hand import RakeTaken
from tallador.projections.table import Table
from tallador.simulator.chance import Draw, key_from, one_of, stream, weighted
from tallador.simulator.session.settings import DEFAULT_MIX
from tallador.simulator.study.intervals import Estimate, student_t
from tallador.whatif.playing_on import Player, Position
from tallador.whatif.question import LEAST_SAMPLES, Question, TimeLimit
from tallador.whatif.run_outs import endings

Row = Sequence[float]  # Each seat's chips at the end of the hand, and then the rake.


@dataclass
class Outcome:
    """Of one branch: a single row if it is exact, or else a row for each sample."""

    exact: bool
    rows: list[Row] = field(default_factory=list)
    boards: int = 0  # How many were counted.

    def estimate(self, column: int) -> Estimate:
        return _mean([row[column] for row in self.rows])

    def less(self, other: "Outcome", column: int) -> Estimate:
        """Sample by sample, so that the luck that both share cancels out."""
        samples = max(len(self.rows), len(other.rows))
        pairs = zip(self._repeated(samples), other._repeated(samples), strict=True)
        return _mean([ours[column] - theirs[column] for ours, theirs in pairs])

    def _repeated(self, samples: int) -> list[Row]:
        return self.rows * samples if self.exact else self.rows


def _mean(values: Sequence[float]) -> Estimate:
    count = len(values)
    mean = fsum(values) / count
    if count == 1:
        return Estimate(mean, mean, mean)
    reach = student_t(count - 1) * sqrt(fsum((value - mean) ** 2 for value in values) / (count - 1) / count)
    return Estimate(mean, mean - reach, mean + reach)


def outcomes(branches: Sequence[Sequence[Position]], question: Question, limit: TimeLimit) -> list[Outcome]:
    """When time is up there are fewer samples. They are the first of the same series, so the answer can be repeated."""
    found = [
        _counted(positions, limit) if all(each.countable for each in positions) else Outcome(False)
        for positions in branches
    ]
    sampled = [(outcome, positions) for outcome, positions in zip(found, branches, strict=True) if not outcome.exact]
    draw = stream(question.seed, 0, "what if")
    for taken in range(question.samples if sampled else 0):
        if taken < LEAST_SAMPLES:
            limit.check()
        elif limit.is_up:
            break
        order, lot = sorted(DECK, key=lambda _: draw()), draw()
        players = {seat: _player(question.style, draw) for seat in branches[0][0].seats}
        for outcome, positions in sampled:
            position = one_of(positions, lot)
            outcome.rows.append(_row(position, position.sample(order, players)))
    return found


def _player(style: str | None, draw: Draw) -> Player:
    drawn = weighted(DEFAULT_MIX, draw())
    return Player(style or drawn, key_from(draw()))


def _counted(positions: Sequence[Position], limit: TimeLimit) -> Outcome:
    weighed: list[tuple[Row, int]] = []
    for position in positions:
        for cards, ways in _endings_of(position, limit):
            limit.check()
            weighed.append((_row(position, position.play(cards, position.holes, {})), ways))
    boards = sum(ways for _, ways in weighed)
    columns = range(len(weighed[0][0]))
    return Outcome(True, [[sum(row[column] * ways for row, ways in weighed) / boards for column in columns]], boards)


def _endings_of(position: Position, limit: TimeLimit) -> Sequence[tuple[Sequence[str], int]]:
    if not position.contested:
        return [(position.deck, 1)]  # Any cards will do for a board that was not recorded.
    table = position.table
    return endings([position.holes[seat] for seat in table.turn.live], table.cards.board, position.deck, limit)


def _row(position: Position, ended: Table) -> Row:
    rake = sum(event.amount for event in ended.log[ended.hand_began :] if isinstance(event, RakeTaken))
    return (*map(ended.seats.stack, position.seats), rake)
