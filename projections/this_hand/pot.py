"""The chips in the middle: the main pot, the side pots, and who may win each."""

from tallador.events.base import Event
from tallador.events.floor import ChipsSetAside, HandKilled
from tallador.events.hand import (
    BetReturned,
    BoardDealt,
    CardsMucked,
    Folded,
    HandEnded,
    HandStarted,
    Posted,
    PotAwarded,
    RakeTaken,
    Wager,
)
from tallador.projections.seat_order import SLOTS, including, without


class Pile:
    """One pot, main or side."""

    def __init__(self, amount: int, eligible: tuple[int, ...]) -> None:
        self.amount = amount
        self.eligible = eligible


class Pot:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.total = 0  # With the bets of this round, less what has been paid out.
        self.dead = 0
        self.unfolded: tuple[int, ...] = ()
        self.all_in: tuple[int, ...] = ()
        self.mucked: tuple[int, ...] = ()
        self._put = [0] * SLOTS
        self._in_front = [0] * SLOTS
        self._paid: list[tuple[int, int]] = []  # Which pot, and how much.

    def apply(self, event: Event) -> None:
        match event:
            case HandStarted():
                self._clear()
                self.unfolded = event.seats
            case Posted():
                self._take(event.seat, event.amount, event.all_in, event.counts_as)
            case Wager():
                self._take(event.seat, event.added, event.all_in, "bet")
            case Folded():
                self.unfolded = without(self.unfolded, event.seat)
            case BetReturned():
                self.total -= event.amount
                self._put[event.seat] -= event.amount
                self._in_front[event.seat] = max(0, self._in_front[event.seat] - event.amount)
            case BoardDealt():
                self._in_front = [0] * SLOTS
            case CardsMucked():
                self.mucked = including(self.mucked, event.seat)
            case RakeTaken() | PotAwarded():
                self.total -= event.amount
                self._paid.append((event.pot, event.amount))
            case HandEnded():
                self._clear()
            case HandKilled():
                self._take(event.seat, event.forfeited, False, "bet")
                if self.mucked:  # At the showdown it may already have won a pot that others gave up.
                    self.mucked = including(self.mucked, event.seat)
                else:
                    self.unfolded = without(self.unfolded, event.seat)
            case ChipsSetAside():
                self._put[event.seat] -= event.amount
                self._in_front[event.seat] = max(0, self._in_front[event.seat] - event.amount)
                self.dead += event.amount

    def _take(self, seat: int, chips: int, all_in: bool, counts_as: str) -> None:
        self.total += chips
        if counts_as == "dead":
            self.dead += chips
        else:
            self._put[seat] += chips
        if counts_as == "bet":
            self._in_front[seat] += chips
        if all_in:
            self.all_in = including(self.all_in, seat)

    def put(self, seat: int) -> int:
        """In this hand, apart from dead chips."""
        return self._put[seat]

    def in_front(self, seat: int) -> int:
        """In this round."""
        return self._in_front[seat]

    @property
    def most_in_front(self) -> int:
        return max(self._in_front)

    def unmatched(self) -> tuple[int, int]:
        """The seat that has put in the most, and how much of it nobody has matched. Zeros if all is matched."""
        leader = most = matched = 0
        for seat, chips in enumerate(self._put):
            if chips > most:
                leader, most, matched = seat, chips, most
            else:
                matched = max(matched, chips)
        return (leader, most - matched) if most > matched else (0, 0)

    def pots(self) -> list[Pile]:
        """Main pot first. Each all-in amount closes one, and folded chips stay in the pots they reached."""
        piles = self._layers()
        for number, chips in self._paid:
            if piles:
                piles[min(number, len(piles) - 1)].amount -= chips
        return piles

    def _layers(self) -> list[Pile]:
        if not self.all_in and not self._paid:
            return [Pile(self.total, self._holding_cards(self.unfolded))] if self.total > 0 else []
        closing = sorted({self._put[seat] for seat in self.all_in if seat in self.unfolded} | {max(self._put)})
        piles: list[Pile] = []
        below = -self.dead
        for level in closing:
            reached = sum(min(chips, level) for chips in self._put)
            eligible = tuple(seat for seat in self.unfolded if self._put[seat] >= level or seat not in self.all_in)
            if piles and not eligible:
                piles[-1].amount += reached - below
            elif reached > below:
                piles.append(Pile(reached - below, self._holding_cards(eligible)))
            below = reached
        return piles

    def _holding_cards(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        holding = seats
        for seat in self.mucked:
            if len(holding) > 1:  # Whoever mucked last had already won the pot that the others gave up.
                holding = without(holding, seat)
        return holding
