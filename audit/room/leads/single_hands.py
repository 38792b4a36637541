"""Plays that no strategy explains, worth a look even once: folding the nuts, or paying off with the worst."""

from collections import Counter, defaultdict
from typing import Final

from tallador.audit.room.leads.dumping import on
from tallador.audit.room.leads.holdings import Holding, holding, is_behind, share_beaten
from tallador.audit.room.leads.lead import Cited, Lead, Pair, Where, total
from tallador.audit.room.leads.played_hands import Hole, Move, PlayedHand
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.rules.hand.ranking import kind_of, rank_of
from tallador.text.words import Phrase, Text

_BIG: Final = 20  # Big blinds, in the pot that is given up or in the call.
_CHEAP: Final = 4  # The pot is at least this many times the price.
_NEARLY_ALL: Final = 0.98  # Of the hands that an opponent could hold.
_ALL_BUT_TIES: Final = 0.995
_HARDLY_ANY: Final = 0.05
_LAPSES: Final = 3  # With this many against other opponents, in a large enough share of the chances, it is bad play.
_SHARE_OF_LAPSES: Final = 0.2

# A call with nothing may be a misread board or a wild guess, and among more hands than this someone will make one.
HANDS_FOR_ONE_CALL = 5000

_ACES = Text("a pair of aces", "par de ases")
_FOLDED = Text(
    "{giver} folded {kind}, {hole:cards}{board}, when {price:chips} would have called for a pot of {pot:chips}.",
    "{giver} tiró {kind}, {hole:cards}{board}, cuando le costaba {price:chips} pagar por un pozo de {pot:chips}.",
)
_CALLED = Text(
    "{giver} called {price:chips} on the river with {hole:cards}{board}, which beats almost nothing.",
    "{giver} pagó {price:chips} en el river con {hole:cards}{board}, que no le gana a casi nada.",
)
_ONCE = Text("{what} The bet was {taker}'s.", "{what} La apuesta era de {taker}.")
_OFTEN = Text(
    "In {hands:count} hands, with {chips:chips} at stake, {giver} folded an all but unbeatable hand to {taker}, or "
    "paid off with a hopeless one.",
    "En {hands:count} manos, con {chips:chips} en juego, {giver} tiró una mano casi invencible frente a {taker}, o le "
    "pagó con una que no podía ganar.",
)


class SingleHands:
    def __init__(self) -> None:
        self._found: defaultdict[Pair, list[Cited]] = defaultdict(list)
        self._hands = 0
        self._with_a_fold: set[Pair] = set()
        self._easy_choices: Counter[str] = Counter()
        self._lapses: defaultdict[str, Counter[str]] = defaultdict(Counter)  # By player, and then by opponent.

    def watch(self, hand: PlayedHand, where: Where) -> None:
        self._hands += 1
        for move in hand.moves:
            if move.kind not in ("fold", "call") or not _may_be_an_easy_choice(move, hand.big_blind):
                continue
            hole = hand.hole(move.seat)
            if hole is None or move.bettor in (0, move.seat):
                continue
            giver, taker, held = hand.names[move.seat], hand.names[move.bettor], holding(hole, move.board)
            must_call = held == Holding.STRONG and _CHEAP * move.price <= move.pot
            must_fold = held == Holding.NOTHING and len(move.board) == FULL_BOARD
            if must_call or must_fold:
                self._easy_choices[giver] += 1
                self._lapses[giver][taker] += must_call == (move.kind == "fold")
            if move.kind == "fold" and held == Holding.STRONG and _gives_up_a_sure_pot(hand, move, hole):
                self._with_a_fold.add((giver, taker))
                self._found[giver, taker].append(Cited(where, where.units(move.pot), _told(giver, move, hole, where)))
            elif move.kind == "call" and must_fold and _calls_to_lose(hand, move, hole):
                self._found[giver, taker].append(Cited(where, where.units(move.price), _told(giver, move, hole, where)))

    def leads(self) -> list[Lead]:
        return [
            _lead(pair, hands)
            for pair, hands in self._found.items()
            if not self._plays_so_with_everyone(*pair) and not self._is_one_call_among_many(pair)
        ]

    @property
    def lone_calls(self) -> int:
        return sum(
            self._is_one_call_among_many(pair) for pair in self._found if not self._plays_so_with_everyone(*pair)
        )

    def _is_one_call_among_many(self, pair: Pair) -> bool:
        return self._hands > HANDS_FOR_ONE_CALL and len(self._found[pair]) == 1 and pair not in self._with_a_fold

    @property
    def put_down_to_bad_play(self) -> int:
        return sum(len(hands) for pair, hands in self._found.items() if self._plays_so_with_everyone(*pair))

    def _plays_so_with_everyone(self, giver: str, taker: str) -> bool:
        lapses = [times for other, times in self._lapses[giver].items() if times and other != taker]
        return len(lapses) > 1 and sum(lapses) >= max(_LAPSES, _SHARE_OF_LAPSES * self._easy_choices[giver])


def _may_be_an_easy_choice(move: Move, big_blind: int) -> bool:
    cheap = bool(move.board) and _CHEAP * move.price <= move.pot
    return cheap or len(move.board) == FULL_BOARD or move.pot >= _BIG * big_blind


def _gives_up_a_sure_pot(hand: PlayedHand, move: Move, hole: Hole) -> bool:
    if move.pot < _BIG * hand.big_blind:
        return False
    if not move.board:
        return hole[0][0] == hole[1][0] == "A"
    if any(is_behind(hole, hand.hole(seat), move.board) for seat in move.live):  # A good fold, however odd.
        return False
    return share_beaten(hole, move.board) >= (_NEARLY_ALL if _CHEAP * move.price <= move.pot else _ALL_BUT_TIES)


def _calls_to_lose(hand: PlayedHand, move: Move, hole: Hole) -> bool:
    dear = move.price >= _BIG * hand.big_blind and _CHEAP * move.price > move.pot
    return dear and hand.net.get(move.seat, -1) < 0 and share_beaten(hole, move.board) <= _HARDLY_ANY


def _told(giver: str, move: Move, hole: Hole, where: Where) -> Phrase:
    strength = rank_of(hole, move.board)
    return (_FOLDED if move.kind == "fold" else _CALLED).of(
        giver=giver,
        kind=_ACES if strength is None else kind_of(strength),
        hole=hole,
        board=on(move.board),
        price=where.units(move.price),
        pot=where.units(move.pot),
    )


def _lead(pair: Pair, hands: list[Cited]) -> Lead:
    giver, taker = pair
    if len(hands) == 1:
        return Lead("chip_dumping", pair, hands, _ONCE.of(what=hands[0].what, taker=taker))
    return Lead("chip_dumping", pair, hands, _OFTEN.of(giver=giver, taker=taker, hands=len(hands), chips=total(hands)))
