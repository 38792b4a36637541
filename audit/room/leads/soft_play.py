"""Soft play: left alone in a pot, two players check it to the end, though each bets against everybody else."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final, NamedTuple

from tallador.audit.room.leads.chance import Count, Tested
from tallador.audit.room.leads.holdings import Holding, holding
from tallador.audit.room.leads.lead import Cited, Lead, Pair, Where, total
from tallador.audit.room.leads.played_hands import PlayedHand
from tallador.text.words import Text

_AS_IF_SEEN: Final = 3  # Everyone starts as if seen to check down this many pots at the usual rate.
_ROUNDS: Final = 4
_MOST: Final = 0.95

_STREETS: Final = {3: Text("flop", "flop"), 4: Text("turn", "turn"), 5: Text("river", "river")}
_CHECKED = Text(
    "Alone from the {street} in a pot of {chips:chips}, and neither bet.",
    "Mano a mano desde el {street} en un pozo de {chips:chips}, y nadie apostó.",
)
_CHECKED_STRONG = Text(
    "Alone from the {street} in a pot of {chips:chips}, and neither bet, though one had top pair or better.",
    "Mano a mano desde el {street} en un pozo de {chips:chips}, y nadie apostó, aunque uno tenía par máximo o más.",
)
_SEEN = Text(
    "{first} and {second} were left alone in {trials:count} pots, and checked {hits:count} of them to the end, with "
    "{chips:chips} in the middle. Going by how each plays against the others, about {expected:count} would be usual.",
    "{first} y {second} quedaron mano a mano en {trials:count} pozos, y en {hits:count} pasaron hasta el final, con "
    "{chips:chips} en juego. Según cómo juega cada uno contra los demás, lo normal sería alrededor de "
    "{expected:count}.",
)


class Duel(NamedTuple):
    """Two players begin a round of betting alone, after the flop."""

    where: Where
    pair: Pair
    pot: int
    board: int  # How many cards were out.
    best: Holding | None
    checked_down: bool

    def cited(self) -> Cited:
        chips, words = self.where.units(self.pot), _CHECKED_STRONG if self.best == Holding.STRONG else _CHECKED
        return Cited(self.where, chips, words.of(street=_STREETS[self.board], chips=chips))


def duel_in(hand: PlayedHand, where: Where) -> Duel | None:
    board: tuple[str, ...] = ()
    for place, move in enumerate(hand.moves if hand.net else ()):
        if move.board != board and len(move.live) == 2 and len(move.board) in _STREETS:
            first, second = sorted(hand.names[seat] for seat in move.live)
            # Cards known only from a showdown would not do: it is the pots that are checked down that reach one.
            held = [holding(hand.hole(seat), move.board) for seat in move.live] if hand.all_cards_known else []
            best = max((each for each in held if each is not None), default=None)
            checked_down = all(later.kind == "check" for later in hand.moves[place:])
            return Duel(where, (first, second), move.pot, len(move.board), best, checked_down)
        board = move.board
    return None


class CheckDownTest:
    """A pot is checked down at the usual rate for its street and cards, times each player's own meekness."""

    times_expected = 1.5  # Less is no lead, however many pots show it.

    def __init__(self, duels: list[Duel]) -> None:
        self._by_pair: defaultdict[Pair, list[Duel]] = defaultdict(list)
        for duel in duels:
            self._by_pair[duel.pair].append(duel)
        seen = Counter((duel.board, duel.best) for duel in duels)
        checked = Counter((duel.board, duel.best) for duel in duels if duel.checked_down)
        self._rate = {spot: (checked[spot] + 1) / (times + 2) for spot, times in seen.items()}

        self._checked = Counter(name for duel in duels if duel.checked_down for name in duel.pair)
        self._usual: defaultdict[str, dict[str, float]] = defaultdict(dict)  # By player and opponent.
        for (first, second), own in self._by_pair.items():
            self._usual[first][second] = self._usual[second][first] = sum(map(self._rate_of, own))
        self._meekness = dict.fromkeys(self._usual, 1.0)
        self._chances: dict[str, float] = {}
        for _ in range(_ROUNDS):
            for name, usual in self._usual.items():
                self._chances[name] = sum(times * self._meekness[other] for other, times in usual.items())
                self._meekness[name] = (_AS_IF_SEEN + self._checked[name]) / (_AS_IF_SEEN + self._chances[name])

    def _rate_of(self, duel: Duel) -> float:
        return self._rate[duel.board, duel.best]

    def _meekness_without(self, name: str, other: str, hits: int) -> float:
        chances = max(0.0, self._chances[name] - self._usual[name][other] * self._meekness[other])
        return (_AS_IF_SEEN + self._checked[name] - hits) / (_AS_IF_SEEN + chances)

    def counts(self) -> Iterator[Tested]:
        for (first, second), own in self._by_pair.items():
            hits = sum(duel.checked_down for duel in own)
            meekness = self._meekness_without(first, second, hits) * self._meekness_without(second, first, hits)
            expected = sum(min(_MOST, meekness * self._rate_of(duel)) for duel in own)
            doubt = sum(1 / (_AS_IF_SEEN + self._checked[name] - hits) for name in (first, second))
            yield Tested((first, second), Count(len(own), hits, expected, doubt / (1 - expected / len(own)) ** 2))

    def lead(self, pair: Pair, count: Count, chance: float) -> Lead:
        hands = [duel.cited() for duel in self._by_pair[pair] if duel.checked_down]
        figures = {"trials": count.trials, "hits": count.hits, "expected": max(1, round(count.expected))}
        return Lead(
            "soft_play", pair, hands, _SEEN.of(first=pair[0], second=pair[1], chips=total(hands), **figures), chance
        )
