"""The chips in the middle: the main pot, the side pots, and who may win each."""

from tallador.events.base import Event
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
from tallador.projections.seat_order import ALL_BUT, NO_CHIPS, SLOTS, bits_of, seats_in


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
        self.all_in: list[int] = []
        self.mucked: list[int] = []
        self._unmatched: tuple[int, int] = (0, 0)
        self._put_changed = False
        self._unfolded = 0  # Seats, as bits.
        self._paid: list[tuple[int, int]] = []

    @property
    def unfolded(self) -> list[int]:
        return seats_in(self._unfolded)

    def apply(self, event: Event) -> None:
        if type(event) is Folded:
            self.fold(event.seat)
        elif isinstance(event, Wager):
            self.bet(event.seat, event.added, event.all_in)
        elif type(event) is BoardDealt:
            self.gather()
        elif type(event) is PotAwarded or type(event) is RakeTaken:
            self.pay(event.pot, event.amount)
        elif type(event) is HandStarted:
            self.new_hand(bits_of(event.seats))
        elif type(event) is HandEnded:
            self.new_hand(0)
        elif type(event) is BetReturned:
            self.give_back(event.seat, event.amount)
        elif type(event) is CardsMucked:
            self.mucked.append(event.seat)
        elif isinstance(event, Posted):
            self._post(event.seat, event.amount, event.counts_as, event.all_in)

    def new_hand(self, seats: int) -> None:
        self.total = self.dead = 0
        self._put_changed = True
        self.put = NO_CHIPS.copy()
        self.in_front = NO_CHIPS.copy()
        self._unfolded = seats
        self.all_in.clear()
        self.mucked.clear()
        self._paid.clear()

    def fold(self, seat: int) -> None:
        self._unfolded &= ALL_BUT[seat]

    def bet(self, seat: int, chips: int, all_in: bool) -> None:
        self.total += chips
        self.put[seat] = self.put[seat] + chips  # Compiled, `+=` on a list's item takes the slow way.
        self.in_front[seat] = self.in_front[seat] + chips
        self._put_changed = True
        if all_in:
            self.all_in.append(seat)

    def _post(self, seat: int, chips: int, counts_as: str, all_in: bool) -> None:
        self.bet(seat, chips if counts_as == "bet" else 0, all_in)
        if counts_as == "ante":
            self.total += chips
            self.put[seat] += chips
        elif counts_as == "dead":
            self.total += chips
            self.dead += chips

    def gather(self) -> None:
        self.in_front = NO_CHIPS.copy()

    def give_back(self, seat: int, chips: int) -> None:
        self.total -= chips
        self.put[seat] -= chips
        self._put_changed = True
        self.in_front[seat] = self.in_front[seat] - chips if self.in_front[seat] > chips else 0

    def pay(self, pot: int, chips: int) -> None:
        self.total -= chips
        self._paid.append((pot, chips))

    def unmatched(self) -> tuple[int, int]:
        """The seat that has put in the most, and how much of it nobody has matched."""
        if self._put_changed:
            self._put_changed = False
            self._unmatched = self._find_unmatched()
        return self._unmatched

    def _find_unmatched(self) -> tuple[int, int]:
        top = second = 0
        for chips in self.put:
            if chips > second:
                second = chips
                if chips > top:
                    second, top = top, chips
        return (0, 0) if top == second else (self.put.index(top), top - second)

    def pots(self) -> list[Pile]:
        """Main pot first. Each all-in amount closes one, and folded chips stay in the pots they reached."""
        piles = self._layers()
        for number, chips in self._paid:
            if piles:
                piles[min(number, len(piles) - 1)].amount -= chips
        return piles

    def _layers(self) -> list[Pile]:
        if not self.all_in and not self._paid:
            return [Pile(self.total, self._holding_cards(self.unfolded.copy()))] if self.total > 0 else []
        closing = sorted({self.put[seat] for seat in self.all_in if seat in self.unfolded})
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
