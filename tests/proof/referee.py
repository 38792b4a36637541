"""The betting and the payout of one hand, written a second time as plainly as can be. It shares no code with rules/."""

from copy import copy
from itertools import groupby


class Referee:
    """Seat 1 posts the small blind, and the last seat has the button. Lists are indexed by seat, less one."""

    def __init__(self, rulebook, stacks, big_blind):
        self.raises_grow = rulebook != "caba"
        self.big_blind = big_blind
        self.stacks, self.put = list(stacks), [0] * len(stacks)
        self.folded, self.street = set(), 0
        self._new_round(bet=big_blind, last=1)
        self._put(0, min(stacks[0], big_blind // 2))
        self._put(1, min(stacks[1], big_blind))

    def _new_round(self, bet, last):
        self.bet, self.full_raise, self.last = bet, self.big_blind, last
        self.in_front = [0] * len(self.stacks)
        self.acted_at = {}  # The bet as it stood after each seat's latest move.

    def _put(self, place, chips):
        self.stacks[place] -= chips
        self.put[place] += chips
        self.in_front[place] += chips

    def _in_hand(self):
        return [place for place in range(len(self.stacks)) if place not in self.folded]

    def _with_chips(self):
        return [place for place in self._in_hand() if self.stacks[place]]

    def _next(self):
        able = self._with_chips()
        if len(self._in_hand()) == 1 or (len(able) == 1 and self.in_front[able[0]] == max(self.in_front)):
            return None
        waiting = [place for place in able if self.acted_at.get(place) != self.bet]
        return min(waiting, key=lambda place: (place - self.last - 1) % len(self.stacks), default=None)

    def offer(self):
        """The seat to act and every move open to it, or None once the hand is over."""
        place = self._next()
        if place is None:
            return None
        most, alone = self.in_front[place] + self.stacks[place], self._with_chips() == [place]
        price = max(self.in_front) if alone else self.bet
        moves = [("fold", None), ("call", min(price, most)) if price > self.in_front[place] else ("check", None)]
        reopened = place not in self.acted_at or self.bet - self.acted_at[place] >= self.full_raise
        if reopened and not alone:
            totals = [to for to in range(self.bet + 1, most + 1) if to >= self.bet + self.full_raise or to == most]
            moves += [("raise" if self.bet else "bet", to) for to in totals]
        return place + 1, moves

    def after(self, seat, move, to):
        later, place = copy(self), seat - 1
        vars(later).update({name: copy(value) for name, value in vars(self).items()})
        if move == "fold":
            later.folded.add(place)
        elif to is not None:
            later._put(place, to - self.in_front[place])
        if move in ("bet", "raise"):
            later.bet = to
            later.full_raise = max(self.full_raise, to - self.bet) if self.raises_grow else self.big_blind
        later.acted_at[place], later.last = later.bet, place
        if later._next() is None and later.street < 3 and len(later._with_chips()) > 1:
            later.street += 1
            later._new_round(bet=0, last=len(self.stacks) - 1)
        return later

    def finishing_stacks(self, strengths):
        """One layer of chips at a time. Layers that the same players can win make one pot."""
        stacks, put, in_hand = self.stacks.copy(), self.put.copy(), self._in_hand()
        top = put.index(max(put))
        uncalled = put[top] - sorted(put)[-2]
        put[top] -= uncalled
        stacks[top] += uncalled
        reach = {place: put[place] if not self.stacks[place] else max(put) for place in in_hand}
        furthest = max(reach.values())

        def contenders(height):
            return [place for place in in_hand if reach[place] >= min(height, furthest)]

        for rivals, heights in groupby(range(1, max(put) + 1), key=contenders):
            pot = sum(chips >= height for height in heights for chips in put)
            winners = [place for place in rivals if strengths[place] == max(strengths[each] for each in rivals)]
            for chip in range(pot):
                stacks[winners[chip % len(winners)]] += 1
        return stacks
