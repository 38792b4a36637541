"""Each player's chance to win at an all-in, from the cards that could still come."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from math import comb
from random import Random
from typing import Final, NamedTuple

from tallador.events.cards import DECK, UNKNOWN
from tallador.projections.table import Table
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.rules.floor.calls import floor_awaited
from tallador.rules.hand.ranking import rank
from tallador.rules.hand.stage import betting_over
from tallador.views.floor_state import seen_to_go

SAMPLES: Final = 4000  # Before the flop there are over a million boards. This many are right to about 1.5 points.


class Chances(NamedTuple):
    shares: dict[int, float]  # By seat. A tie counts as an equal part of a win.
    exact: bool


def chances(table: Table) -> Chances | None:
    """For the main pot, once the betting is over with cards to come and every live hand is known."""
    turn, cards = table.turn, table.cards
    if len(turn.live) < 2 or turn.undealt > 0 or not betting_over(table) or len(cards.boards) > 1:
        return None
    board, holes = tuple(cards.board), tuple(cards.hole(seat) for seat in turn.live)
    out = [*board, *(card for hole in holes for card in hole)]
    if len(board) >= FULL_BOARD or UNKNOWN in out or len(set(out)) < len(out) or floor_awaited(table):
        return None
    shares, exact = _shares(holes, board, seen_to_go(table))
    return Chances(dict(zip(turn.live, shares, strict=True)), exact)


@lru_cache(maxsize=512)
def _shares(
    holes: tuple[tuple[str, str], ...], board: tuple[str, ...], gone: frozenset[str]
) -> tuple[list[float], bool]:
    # Burns and folded hands stay in the deck, since nobody at the table could rule them out.
    deck = [card for card in DECK if card not in (*board, *gone) and not any(card in hole for hole in holes)]
    to_come = FULL_BOARD - len(board)
    exact = comb(len(deck), to_come) <= SAMPLES
    draw = Random(repr((holes, board)))
    run_outs: Iterable[Iterable[str]] = (
        combinations(deck, to_come) if exact else (draw.sample(deck, to_come) for _ in range(SAMPLES))
    )
    wins = [0.0] * len(holes)
    for run_out in run_outs:
        full = (*board, *run_out)
        ranks = [rank((*hole, *full)) or 0 for hole in holes]
        best = min(ranks)
        for place, strength in enumerate(ranks):
            if strength == best:
                wins[place] += 1 / ranks.count(best)
    return [won / sum(wins) for won in wins], exact
