"""Counts every way that the board can end. Boards that must rank the hands alike are ranked only once."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, combinations, combinations_with_replacement, product
from math import comb, prod

from tallador.events.cards import RANKS, SUITS
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.rules.hand.ranking import rank_of
from tallador.whatif.question import TimeLimit

Cards = tuple[str, ...]
Holes = Sequence[tuple[str, str]]


def endings(holes: Holes, board: Cards, deck: Sequence[str], limit: TimeLimit) -> list[tuple[Cards, int]]:
    """For each order in which the hands can finish: cards that lead to it, and how many sets of cards do."""
    examples: dict[tuple[int, ...], Cards] = {}
    counts: Counter[tuple[int, ...]] = Counter()
    for cards, ways in limit.watching(_run_outs(holes, board, deck)):
        strengths = [rank_of(hole, board + cards) or 0 for hole in holes]
        order = tuple(map(sorted(strengths).index, strengths))
        examples.setdefault(order, cards)
        counts[order] += ways
    return [(examples[order], ways) for order, ways in counts.items()]


def _run_outs(holes: Holes, board: Cards, deck: Sequence[str]) -> Iterator[tuple[Cards, int]]:
    """A card's suit matters only toward a flush, and no board allows one in two suits."""
    to_come = FULL_BOARD - len(board)
    lacking = {suit: 5 - _of(suit, board) - max(_of(suit, hole) for hole in holes) for suit in SUITS}
    with_a_flush: Counter[str] = Counter()
    for suit in SUITS:
        suited, others = [card for card in deck if card[1] == suit], [card for card in deck if card[1] != suit]
        for count in range(max(0, lacking[suit]), to_come + 1):
            rests = [(next(sets), ways) for _, sets, ways in _by_ranks(others, to_come - count)]
            for cards, (rest, ways) in product(combinations(suited, count), rests):
                with_a_flush["".join(sorted(card[0] for card in cards + rest))] += ways
                yield cards + rest, ways
    for ranks, sets, ways in _by_ranks(deck, to_come):
        if ways > with_a_flush[ranks]:
            plain = next(cards for cards in sets if all(_of(suit, cards) < lacking[suit] for suit in SUITS))
            yield plain, ways - with_a_flush[ranks]


def _by_ranks(deck: Sequence[str], count: int) -> Iterator[tuple[str, Iterator[Cards], int]]:
    """The ranks that so many cards can have, each with its sets of cards and how many those are."""
    of_rank = {rank: [card for card in deck if card[0] == rank] for rank in RANKS}
    for ranks in combinations_with_replacement(sorted(RANKS), count):
        repeats = Counter(ranks).items()
        if ways := prod(comb(len(of_rank[rank]), times) for rank, times in repeats):
            parts = product(*(combinations(of_rank[rank], times) for rank, times in repeats))
            yield "".join(ranks), (tuple(chain(*part)) for part in parts), ways


def _of(suit: str, cards: Sequence[str]) -> int:
    return sum(card[1] == suit for card in cards)
