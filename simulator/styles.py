"""The built-in players. They are plausible, not strong."""

from typing import Final

from tallador.simulator.spot import Choice, Spot, Strategy
from tallador.simulator.strength import holding, top_percent


def coin(spot: Spot) -> Choice:
    """Looks at nothing. Where the coin says raise and that is barred, it calls or checks."""
    toss = spot.random()
    least = spot.min_raise_to
    if spot.to_call:
        return "fold" if toss < 0.55 else "call" if toss < 0.90 or least is None else ("raise", least)
    return "check" if toss < 0.70 or least is None else (spot.moves[2], least)


class Temperament:
    """Percentages throughout: of starting hands played and raised, and of chances taken."""

    def __init__(self, plays: int, raises: int, bets: int, bluffs: int, sticky: int, shoves_under: int = 10) -> None:
        self.plays = plays
        self.raises = raises
        self.bets = bets
        self.bluffs = bluffs
        self.sticky = sticky  # How much weaker a hand may be and still call.
        self.shoves_under = shoves_under  # With this many big blinds or fewer, a raise is all-in.

    def choose(self, spot: Spot) -> Choice:
        whim = int(spot.random() * 100)
        return self._after_the_flop(spot, whim) if spot.board else self._before_the_flop(spot, whim)

    def _before_the_flop(self, spot: Spot, whim: int) -> Choice:
        # Later seats play more hands, and nobody draws the line at the same hand every time.
        hand = top_percent(spot.cards) * (70 + 8 * spot.players_behind) * (80 + whim * 2 // 5) // 10_000
        blinds = spot.bet // spot.big_blind
        if spot.bet > spot.big_blind:
            scare = 2 if blinds <= 5 else 5 if blinds <= 15 else 9
            if hand * scare * 2 <= self.raises:
                return self._raise(spot, 3 * spot.bet)
            return "call" if spot.to_call and hand * scare <= self.plays + self.sticky else _give_up(spot)
        if hand <= self.raises:
            return self._raise(spot, spot.pot + 3 * spot.big_blind // 2)
        return "call" if spot.to_call and hand <= self.plays else _give_up(spot)

    def _after_the_flop(self, spot: Spot, whim: int) -> Choice:
        hand = holding(spot.cards, spot.board) - 3 * (spot.opponents - 1)
        bluffing = whim * spot.opponents < self.bluffs * (2 if spot.players_behind == 0 else 1)
        if not spot.to_call:
            wants_to_bet = bluffing or (hand >= 45 and whim < self.bets + hand - 60)
            return self._raise(spot, spot.pot * (50 + whim % 4 * 10) // 100) if wants_to_bet else "check"
        if (hand >= 78 and whim < self.bets) or (bluffing and whim * 5 < self.bluffs):
            return self._raise(spot, 2 * spot.bet + spot.pot // 2)
        price = 100 * spot.to_call // (spot.pot + spot.to_call)
        dear = min(20, spot.to_call // (3 * spot.big_blind))
        return "call" if hand + self.sticky >= price + 14 + dear else "fold"

    def _raise(self, spot: Spot, to: int) -> Choice:
        least, most = spot.min_raise_to, spot.max_raise_to
        if least is None or most is None:
            return "call" if spot.to_call else "check"
        committed = spot.stack <= self.shoves_under * spot.big_blind or 3 * to >= 2 * most
        return spot.moves[2], most if committed else max(least, to)


def _give_up(spot: Spot) -> Choice:
    return "fold" if spot.to_call else "check"


class Style:
    def __init__(self, strategy: Strategy, stack_percent: int = 100) -> None:
        self.strategy = strategy
        self.stack_percent = stack_percent  # Of the table's usual purchase.


STYLES: Final = {
    "tight": Style(Temperament(plays=19, raises=13, bets=65, bluffs=10, sticky=0).choose),
    "loose": Style(Temperament(plays=45, raises=14, bets=55, bluffs=14, sticky=8).choose),
    "aggressive": Style(Temperament(plays=32, raises=28, bets=85, bluffs=30, sticky=4).choose),
    "calling": Style(Temperament(plays=58, raises=4, bets=25, bluffs=3, sticky=22).choose),
    "short-stack": Style(Temperament(plays=18, raises=14, bets=80, bluffs=8, sticky=6, shoves_under=16).choose, 20),
    "coin": Style(coin),
}
