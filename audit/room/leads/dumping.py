"""Chip dumping: one player's losses go to one opponent far more often than to the others at the table.

A bad player loses often, but to everybody, so the number of a player's losses is taken as given. A good player wins
from everybody, so each opponent is expected to take as large a share as they take from other players.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from tallador.audit.room.leads.chance import Count, Tested
from tallador.audit.room.leads.holdings import Holding, holding, is_behind
from tallador.audit.room.leads.lead import Cited, Lead, Pair, Units, Where, total
from tallador.audit.room.leads.played_hands import PlayedHand
from tallador.text.words import Phrase, Text

Rivals = tuple[str, ...]

_SIZES: Final = (3, 10, 30)  # In big blinds. Losses of at least each size are tested apart.
_FOLDED_AFTER: Final = 8
_GIFT: Final = 5  # Big blinds put in with nothing, or before folding a strong hand.
_AS_IF_SEEN: Final = 3  # Everyone starts as if seen to take this many pots at the usual rate.
_ROUNDS: Final = 3

_LOST = Text("{giver} lost {chips:chips} to {taker}.", "{giver} perdió {chips:chips} con {taker}.")
_GAVE_UP = Text(
    "{giver} put in {chips:chips} and folded. {taker} won.", "{giver} puso {chips:chips} y se tiró. Ganó {taker}."
)
_FOLDED = Text(
    "{giver} folded a strong hand, {hole:cards}{board}, and {taker} took {chips:chips}.",
    "{giver} tiró una mano fuerte, {hole:cards}{board}, y {taker} se llevó {chips:chips}.",
)
_PAID = Text(
    "{giver} put chips in with nothing, {hole:cards}{board}, and {taker} took {chips:chips}.",
    "{giver} puso fichas sin nada, con {hole:cards}{board}, y {taker} se llevó {chips:chips}.",
)
_ON_BOARD = Text(" on {board:cards}", " sobre {board:cards}")
_BEFORE_THE_FLOP = Text(" before the flop", " antes del flop")
_BIG_LOSSES = Text(
    "lost {blinds:count} big blinds or more in {hands:count} hands",
    "perdió {blinds:count} ciegas grandes o más en {hands:count} manos",
)
_FOLDS = Text(
    "put in {blinds:count} big blinds or more and then folded in {hands:count} hands",
    "puso {blinds:count} ciegas grandes o más y después se tiró en {hands:count} manos",
)
_GIFTS = Text(
    "lost {hands:count} pots by folding a strong hand, or by betting or calling with nothing",
    "perdió {hands:count} pozos por tirar una mano fuerte, o por apostar o pagar sin nada",
)
_PLAIN_GIFTS = Text(
    "lost {hands:count} pots by folding a strong hand, calling with nothing, or building a pot with bad cards",
    "perdió {hands:count} pozos por tirar una mano fuerte, pagar sin nada o armar un pozo con malas cartas",
)
_SEEN = Text(
    "With {taker} at the table, {giver} {losses}. {taker} won {hits:count} of them, for {chips:chips}. Going by what "
    "each player wins from the others, about {expected:count} would be usual. Counting the pots that went the other "
    "way too, {taker} is {net:chips} ahead of {giver}.",
    "Con {taker} en la mesa, {giver} {losses}. {taker} ganó {hits:count}, por {chips:chips}. Según lo que cada jugador "
    "les gana a los demás, lo normal sería alrededor de {expected:count}. Contando también los pozos que fueron al "
    "revés, {taker} le lleva {net:chips} a {giver}.",
)


class Gift(NamedTuple):
    how: Text
    hole: tuple[str, str]
    board: tuple[str, ...]
    may_be_a_bluff: bool = False


class Loss(NamedTuple):
    where: Where
    giver: str
    taker: str
    chips: int
    big_blind: int
    stacks: tuple[tuple[str, int], ...]  # Of all who were dealt in.
    folded: bool
    gift: Gift | None

    def could_have_taken(self, blinds: int) -> Rivals:
        least, giver, taker = blinds * self.big_blind, self.giver, self.taker
        return tuple([name for name, stack in self.stacks if name != giver and (stack >= least or name == taker)])

    def cited(self) -> Cited:
        chips = self.where.units(self.chips)
        told = {"giver": self.giver, "taker": self.taker, "chips": chips}
        if self.gift is None:
            return Cited(self.where, chips, (_GAVE_UP if self.folded else _LOST).of(**told))
        return Cited(self.where, chips, self.gift.how.of(hole=self.gift.hole, board=on(self.gift.board), **told))


def on(board: tuple[str, ...]) -> Phrase:
    return _ON_BOARD.of(board=board) if board else _BEFORE_THE_FLOP.of()


def losses_in(hand: PlayedHand, where: Where) -> Iterator[Loss]:
    least = _SIZES[0] * hand.big_blind
    losers = [seat for seat, chips in hand.net.items() if -chips >= least]
    if not losers or (winner := hand.winner) is None:
        return
    stacks = tuple(zip(hand.names.values(), hand.stacks.values(), strict=True))
    for seat in losers:
        if (chips := hand.lost_to_the_winner(seat)) >= least:
            gift = _gift_by(hand, seat, winner) if chips >= _GIFT * hand.big_blind else None
            folded = any(move.seat == seat and move.kind == "fold" for move in hand.moves)
            yield Loss(where, hand.names[seat], hand.names[winner], chips, hand.big_blind, stacks, folded, gift)


def _gift_by(hand: PlayedHand, seat: int, winner: int) -> Gift | None:
    """Honest players make these too. What tells is who gets them."""
    hole, least = hand.hole(seat), _GIFT * hand.big_blind
    if hole is None:
        return None
    wasted, bluffed, bluff = 0, 0, None
    for move in hand.moves:
        if move.seat != seat or move.kind == "check":
            continue
        held = holding(hole, move.board)
        if move.kind == "fold" and held == Holding.STRONG and not is_behind(hole, hand.hole(winner), move.board):
            return Gift(_FOLDED, hole, move.board)
        if move.added and held == Holding.NOTHING:
            wasted += move.added
            bluffed += move.added if move.kind == "bet" and move.board else 0
            if wasted - bluffed >= least:
                return Gift(_PAID, hole, move.board)
            if wasted >= least:
                bluff = Gift(_PAID, hole, move.board, may_be_a_bluff=True)
    return bluff


class LossTest:
    """Losses of one kind, each of `blinds` or more, and who took them. `usual` is the test of all losses."""

    times_expected = 2.0  # Less is no lead, however many pots show it.

    def __init__(self, losses: list[Loss], blinds: int, words: Text, usual: "LossTest | None" = None) -> None:
        self._blinds, self._words, self._usual = blinds, words, usual
        self._by_giver: defaultdict[str, list[Loss]] = defaultdict(list)
        self._rivals: defaultdict[str, Counter[Rivals]] = defaultdict(Counter)  # By giver. They repeat all night.
        for loss in losses:
            self._by_giver[loss.giver].append(loss)
            self._rivals[loss.giver][loss.could_have_taken(blinds)] += 1
        self._taken = Counter(loss.taker for loss in losses)
        # Whoever could have taken a pot takes it in proportion to their pull. It is fitted as in a Bradley-Terry model.
        self._pull = {name: 1.0 for own in self._rivals.values() for rivals in own for name in rivals}
        for _ in range(_ROUNDS):
            self._chances = self._chances_against(self._rivals)
            self._pull = {
                name: _pull(self._taken[name], chances, usual._pull[name] if usual else 1.0)
                for name, chances in self._chances.items()
            }
        self._chances = self._chances_against(self._rivals)

    def _chances_against(self, givers: Iterable[str]) -> dict[str, float]:
        """How many of their pots each player would take with a pull of 1."""
        chances: defaultdict[str, float] = defaultdict(float)
        for giver in givers:
            for rivals, pots in self._rivals[giver].items():
                each = pots / sum(map(self._pull.__getitem__, rivals))
                for name in rivals:
                    chances[name] += each
        return chances

    def _pulls_without(self, giver: str) -> dict[str, float]:
        """Those of this player's opponents, going only by what they took from the others."""
        taken = Counter(loss.taker for loss in self._by_giver[giver])
        usual = self._usual._pulls_without(giver) if self._usual else {}
        return {
            name: _pull(self._taken[name] - taken[name], self._chances[name] - chances, usual.get(name, 1.0))
            for name, chances in self._chances_against([giver]).items()
        }

    def counts(self) -> Iterator[Tested]:
        for giver, own in self._by_giver.items():
            pulls, hits = self._pulls_without(giver), Counter(loss.taker for loss in own)
            taken_from_others = {name: self._taken[name] - hits[name] for name in pulls}
            trials: defaultdict[str, int] = defaultdict(int)
            expected: defaultdict[str, float] = defaultdict(float)
            for rivals, pots in self._rivals[giver].items():
                if len(rivals) == 1:  # Nobody else could have won them.
                    hits[rivals[0]] -= pots
                    continue
                each = pots / sum(map(pulls.__getitem__, rivals))
                for name in rivals:
                    trials[name] += pots
                    expected[name] += each * pulls[name]
            for taker, met in trials.items():
                doubt = 1 / (_AS_IF_SEEN + taken_from_others[taker])
                yield Tested((giver, taker), Count(met, hits[taker], expected[taker], doubt))

    def lead(self, pair: Pair, count: Count, chance: float) -> Lead | None:
        """None for two who keep playing big pots against each other, and win them by turns."""
        giver, taker = pair
        given = [loss for loss in self._by_giver[giver] if loss.taker == taker]
        hands = [loss.cited() for loss in given if len(loss.could_have_taken(self._blinds)) > 1]
        net = self._flow(giver, taker) - self._flow(taker, giver)
        if 3 * net < total(hands):
            return None
        losses = self._words.of(blinds=self._blinds, hands=count.trials)
        figures = {"hits": count.hits, "chips": total(hands), "expected": max(1, round(count.expected)), "net": net}
        return Lead("chip_dumping", pair, hands, _SEEN.of(giver=giver, taker=taker, losses=losses, **figures), chance)

    def _flow(self, giver: str, taker: str) -> Units:
        losses = (self._usual or self)._by_giver.get(giver, [])
        return sum(loss.where.units(loss.chips) for loss in losses if loss.taker == taker)


def _pull(taken: int, chances: float, usual: float) -> float:
    return (_AS_IF_SEEN + taken) / (_AS_IF_SEEN / usual + max(0.0, chances))


def loss_tests(losses: list[Loss]) -> Iterator[LossTest]:
    """By size and by how they ended, which need no cards, and then by what the loser held."""
    smallest, *larger = _SIZES
    yield (usual := LossTest(losses, smallest, _BIG_LOSSES))
    for size in larger:
        yield LossTest([loss for loss in losses if loss.chips >= size * loss.big_blind], size, _BIG_LOSSES, usual)
    folds = [loss for loss in losses if loss.folded and loss.chips >= _FOLDED_AFTER * loss.big_blind]
    yield LossTest(folds, _FOLDED_AFTER, _FOLDS, usual)
    gifts = [loss for loss in losses if loss.gift]
    yield LossTest(gifts, _GIFT, _GIFTS, usual)
    yield LossTest([loss for loss in gifts if loss.gift and not loss.gift.may_be_a_bluff], _GIFT, _PLAIN_GIFTS, usual)
