"""Every legal line of play of one hand at a small table."""

from collections import Counter
from copy import copy

from proof.referee import Referee

from support import invariants
from support.felt import Felt
from tallador.projections.table import Table
from tallador.rules.commands import Act
from tallador.rules.decide import judge

BOARD = "2c 7d 9h Js 3s"
# Seats 1 and 3 tie with the best hand, so that pots are split and odd chips are paid.
HOLES = {"A": "Ac Ad", "B": "Qc Qd", "C": "Ah As", "D": "Kc Kd"}
STRENGTHS = (3, 1, 3, 2)


def walk(rulebook, stacks, **terms):
    """Counts the decisions and the finished hands."""
    felt = Felt(rulebook, dict(zip(HOLES, stacks, strict=True)), **terms).deal(BOARD, **HOLES)
    counts = Counter()
    _visit(felt, Referee(rulebook, stacks, felt.table.terms.big_blind), [], counts)
    return counts["decisions"], counts["hands"]


def _visit(felt, referee, line, counts):
    table, offer = felt.table, referee.offer()
    invariants.chips_are_conserved(table)
    invariants.no_card_appears_twice(table)
    assert _offered(felt) == offer, line
    if offer is None:
        assert not table.turn.in_hand, line
        assert list(felt.stacks().values()) == referee.finishing_stacks(STRENGTHS), line
        counts["hands"] += 1
        return
    counts["decisions"] += 1
    seat, moves = offer
    invariants.only_what_is_offered_is_accepted(table)
    _every_other_amount_is_refused(table, seat, moves, line)
    for move, to in moves:
        later = copy(felt)
        later.table = Table(table.log)
        later.give(Act(seat, move, to))
        _visit(later.run_dealer(), referee.after(seat, move, to), [*line, (seat, move, to)], counts)


def _offered(felt):
    if felt.table.turn.to_act is None:
        return None
    options = felt.options()
    called_to = felt.table.pot.in_front(options.seat) + options.to_call
    sizes = range(options.least, options.most + 1)
    totals = {"fold": [None], "check": [None], "call": [called_to], "bet": sizes, "raise": sizes}
    return options.seat, [(move, to) for move in options.moves for to in totals[move]]


def _every_other_amount_is_refused(table, seat, moves, line):
    for to in range(table.pot.in_front(seat) + table.seats.stack(seat) + 2):
        for move in ("call", "bet", "raise"):
            assert (move, to) in moves or judge(table, Act(seat, move, to), 0), (line, move, to)
