"""The built-in players. They are plausible, not strong."""

from typing import Final

import msgspec

from tallador.simulator.players.strength import holding, top_percent
from tallador.simulator.players.traits import BUILT_IN, DefinedStyles, Traits
from tallador.simulator.spot import Choice, Spot, Strategy


def coin(spot: Spot) -> Choice:
    """Looks at nothing. Where the coin says raise and that is barred, it calls or checks."""
    toss = spot.random()
    if spot.to_call and toss < 0.55:
        return "fold"
    if toss < (0.90 if spot.to_call else 0.70) or spot.min_raise_to is None:
        return _stay_in(spot)
    return spot.moves[2], spot.min_raise_to


class Temperament:
    def __init__(self, traits: Traits) -> None:
        self.plays = traits.plays
        self.raises = traits.raises
        self.bets = traits.bets
        self.bluffs = traits.bluffs
        self.sticky = traits.sticky
        self.timid = traits.timid
        self.shoves_under = traits.shoves_under
        self.bet_size = traits.bet_size

    def choose(self, spot: Spot) -> Choice:
        roll = int(spot.random() * 100)
        return self._after_the_flop(spot, roll) if spot.board else self._before_the_flop(spot, roll)

    def _before_the_flop(self, spot: Spot, roll: int) -> Choice:
        # The fewer are left to act behind, the more hands will do. Nobody draws the line at the same hand every time.
        hand = top_percent(spot.cards) * (60 + 10 * spot.players_behind) * (80 + roll * 2 // 5) // 10_000
        if spot.bet > spot.big_blind:
            scare = _scare(spot.to_call // spot.big_blind)
            if hand * scare <= 3 * self.raises:
                return self._raise(spot, 3 * spot.bet)
            return "call" if spot.to_call and hand * scare <= 10 * (self.plays + self.sticky) else _give_up(spot)
        if hand <= self.raises:
            return self._raise(spot, spot.pot + 3 * spot.big_blind // 2)
        return "call" if spot.to_call and hand <= self.plays else _give_up(spot)

    def _after_the_flop(self, spot: Spot, roll: int) -> Choice:
        hand = holding(spot.cards, spot.board) - 3 * (spot.opponents - 1)
        bluffing = roll * (1 + spot.opponents) < self.bluffs * (3 if spot.players_behind == 0 else 2)
        if not spot.to_call:
            wants_to_bet = bluffing or (hand >= 40 and roll < self.bets + hand - 60)
            return self._raise(spot, spot.pot * (40 + roll % 4 * 10) // 100) if wants_to_bet else "check"
        if (hand >= 78 and roll < self.bets + 3 * (hand - 90)) or (bluffing and roll * 10 < self.bluffs):
            return self._raise(spot, 2 * spot.bet + spot.pot // 2)
        price = 100 * spot.to_call // (spot.pot + spot.to_call)
        dear = min(20, spot.to_call // (3 * spot.big_blind))
        later = 5 * (len(spot.board) - 3)  # Each street leaves less to hope for.
        return "call" if hand + self.sticky >= price + 14 + dear + later else "fold"

    def _raise(self, spot: Spot, to: int) -> Choice:
        least, most = spot.min_raise_to, spot.max_raise_to
        if least is None or most is None:
            return _stay_in(spot)
        to = to * self.bet_size // 100
        to -= to % spot.chip
        if spot.stack <= self.shoves_under * spot.big_blind or 3 * to >= 2 * most:
            return spot.moves[2], most
        return spot.moves[2], least if spot.bet and spot.random() * 100 < self.timid else max(least, to)


def _scare(blinds: int) -> int:
    """How many times better a hand must be to face a raise of this many big blinds, in tenths."""
    if blinds <= 2:
        return 15
    if blinds <= 5:
        return 20
    return 50 if blinds <= 15 else 90


def _stay_in(spot: Spot) -> Choice:
    return "call" if spot.to_call else "check"


def _give_up(spot: Spot) -> Choice:
    return "fold" if spot.to_call else "check"


class Style:
    def __init__(self, strategy: Strategy, stack_percent: int = 100, hears_moves: bool = False) -> None:
        self.hears_moves = hears_moves
        self.strategy = strategy
        self.stack_percent = stack_percent  # Of the table's usual purchase.


def style_with(traits: Traits) -> Style:
    return Style(Temperament(traits).choose, traits.purchase)


def styles_defined(defined: DefinedStyles) -> dict[str, Style]:
    """Raises `msgspec.ValidationError` for traits that no study could have stored."""
    return {name: style_with(msgspec.convert(traits, Traits)) for name, traits in defined.items()}


STYLES: Final = {**{name: style_with(traits) for name, traits in BUILT_IN.items()}, "coin": Style(coin)}
