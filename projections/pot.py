"""The chips in the middle: the main pot, the side pots, and who may win each."""

from tallador.events.base import Event
from tallador.events.hand import (
    Bet,
    BetReturned,
    BoardDealt,
    Called,
    CardsMucked,
    Folded,
    HandEnded,
    HandStarted,
    Posted,
    PotAwarded,
    Raised,
    RakeTaken,
)
from tallador.projections.ring import SLOTS


class Pile:
    """One pot, main or side."""

    def __init__(self, amount: int, eligible: list[int]) -> None:
        self.amount = amount
        self.eligible = eligible


class Pot:
    def __init__(self) -> None:
        self.total = 0  # With the bets of this round, less what has been paid out.
        self.put: list[int] = [0] * SLOTS  # In this hand, apart from dead chips.
        self.in_front: list[int] = [0] * SLOTS  # In this round.
        self.dead = 0
        self.unfolded: list[int] = []
        self.all_in: list[int] = []
        self.mucked: list[int] = []
        self._paid: list[tuple[int, int]] = []

    def apply(self, event: Event) -> None:
        if type(event) is Folded:
            if event.seat in self.unfolded:
                self.unfolded.remove(event.seat)
        elif type(event) is Called or type(event) is Raised or type(event) is Bet:
            self._take(event.seat, event.added, "bet", event.all_in)
        elif type(event) is BoardDealt:
            self.in_front = [0] * SLOTS
        elif type(event) is PotAwarded or type(event) is RakeTaken:
            self.total -= event.amount
            self._paid.append((event.pot, event.amount))
        elif type(event) is HandStarted:
            self._clear(list(event.seats))
        elif type(event) is HandEnded:
            self._clear([])
        elif type(event) is BetReturned:
            self.total -= event.amount
            self.put[event.seat] -= event.amount
            self.in_front[event.seat] = max(0, self.in_front[event.seat] - event.amount)
        elif type(event) is CardsMucked:
            self.mucked.append(event.seat)
        elif isinstance(event, Posted):
            self._take(event.seat, event.amount, event.counts_as, event.all_in)

    def _take(self, seat: int, chips: int, counts_as: str, all_in: bool) -> None:
        self.total += chips
        if counts_as == "bet":
            self.put[seat] += chips
            self.in_front[seat] += chips
        elif counts_as == "ante":
            self.put[seat] += chips
        else:
            self.dead += chips
        if all_in:
            self.all_in.append(seat)

    def _clear(self, seats: list[int]) -> None:
        self.total = self.dead = 0
        self.put = [0] * SLOTS
        self.in_front = [0] * SLOTS
        self.unfolded = seats
        self.all_in = []
        self.mucked = []
        self._paid = []

    def unmatched(self) -> tuple[int, int]:
        """The seat that has put in the most, and how much of it nobody has matched."""
        top_seat = top = second = 0
        for seat, chips in enumerate(self.put):
            if chips > top:
                top_seat, second, top = seat, top, chips
            elif chips > second:
                second = chips
        return top_seat, top - second

    def pots(self) -> list[Pile]:
        """Main pot first. Each all-in amount closes one, and folded chips stay in the pots they reached."""
        piles = self._layers()
        for number, chips in self._paid:
            if piles:
                piles[min(number, len(piles) - 1)].amount -= chips
        return piles

    def _layers(self) -> list[Pile]:
        closing = sorted({self.put[seat] for seat in self.all_in if seat in self.unfolded}) if self.all_in else []
        top = max(self.put)
        if not closing or closing[-1] < top:
            closing.append(top)
        piles: list[Pile] = []
        below = -self.dead
        for level in closing:
            reached = 0
            for chips in self.put:
                reached += min(chips, level)
            eligible = [seat for seat in self.unfolded if self.put[seat] >= level or seat not in self.all_in]
            if piles and not eligible:
                piles[-1].amount += reached - below
            elif reached > below:
                piles.append(Pile(reached - below, self._holding_cards(eligible)))
            below = reached
        return piles

    def _holding_cards(self, seats: list[int]) -> list[int]:
        if not self.mucked:
            return seats
        # Whoever mucked last had already won the pot that the others gave up.
        return [seat for seat in seats if seat not in self.mucked] or [s for s in self.mucked if s in seats][-1:]
