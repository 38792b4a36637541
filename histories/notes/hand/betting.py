"""Follows the betting as the notes tell it, to know who "both" are and whose move is left out. It rules on nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

STREETS: Final = ("preflop", "flop", "turn", "river")


class Betting:
    def __init__(self, ring: Sequence[int], stacks: dict[int, int]) -> None:
        """`ring` is the seats from the button's left. `stacks` has those that are known."""
        self.ring = list(ring)
        self.live = list(ring)
        self.stacks = stacks
        self.street = 0
        self.bet = 0
        self.in_front: Counter[int] = Counter()
        self.put: Counter[int] = Counter()  # In the whole hand.
        self.all_in: set[int] = set()
        self.queue: list[int] = []
        self.early: dict[int, tuple[str, int, int]] = {}  # Moves out of turn: kind, total, and the bet they faced.

    @property
    def to_act(self) -> int | None:
        return self.queue[0] if self.queue else None

    @property
    def pot(self) -> int:
        """Without a bet that nobody matched."""
        most, next_most, *_ = [*sorted(self.put.values(), reverse=True), 0, 0]
        return self.put.total() - (most - next_most)

    @property
    def pots(self) -> int:
        amounts = sorted(self.put[seat] for seat in self.live)
        return len(set(amounts[:-1])) or 1

    def owed(self, seat: int) -> int:
        return self.bet - self.in_front[seat]

    def most(self, seat: int) -> int | None:
        """The seat's total for the round if it goes all-in."""
        return self.stacks[seat] - self.put[seat] + self.in_front[seat] if seat in self.stacks else None

    def post(self, seat: int, amount: int) -> None:
        self._wager(seat, self.in_front[seat] + amount)
        self.bet = max(self.bet, amount)
        self._reopen(seat, again=True)

    def move(self, seat: int, kind: str, total: int = 0) -> None:
        if seat in self.queue[1:] and kind != "fold":
            self.early[seat] = (kind, total, self.bet)
            return
        self.queue = [each for each in self.queue if each != seat]
        if kind == "fold":
            self.live = [each for each in self.live if each != seat]
        elif kind != "check":
            self._wager(seat, self.bet if kind == "call" else total)
            if self.in_front[seat] > self.bet:
                self.bet = self.in_front[seat]
                self._reopen(seat)
        self._close_if_alone()
        if self.queue and self.queue[0] in self.early:
            kind, total, faced = self.early.pop(self.queue[0])
            if faced == self.bet:
                self.move(self.queue[0], kind, total)

    def next_street(self) -> None:
        self.street, self.bet, self.in_front, self.early = self.street + 1, 0, Counter(), {}
        self.queue = [seat for seat in self.live if seat not in self.all_in]
        self._close_if_alone()

    def _wager(self, seat: int, total: int) -> None:
        most = self.most(seat)
        if most is not None and total >= most:
            total = most
            self.all_in.add(seat)
        self.put[seat] += total - self.in_front[seat]
        self.in_front[seat] = total

    def _reopen(self, seat: int, again: bool = False) -> None:
        if seat not in self.ring:  # Not dealt in, which the audit will say.
            return
        place = self.ring.index(seat)
        around = self.ring[place + 1 :] + self.ring[: place + again]
        self.queue = [each for each in around if each in self.live and each not in self.all_in]

    def _close_if_alone(self) -> None:
        with_chips = [seat for seat in self.live if seat not in self.all_in]
        if len(self.live) < 2 or (len(with_chips) == 1 and self.owed(with_chips[0]) <= 0):
            self.queue = []
