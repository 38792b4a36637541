"""A record gives only the total rake. Every way of taking it from the pots is tried against what the audit reads."""

from itertools import permutations, product

import pytest

from support.felt import Felt
from tallador.rules.commands import AgreeRuns, DealBoard, PayPot
from tallador.rules.decide import judge
from tallador.rules.pot.implied_rake import ImpliedRake
from tallador.rules.pot.rake import rake_allowed
from tallador.rules.pot.reckoning import lawful, reckon

BOARD = "2c 7d 9h Js 3s"
HANDS = {"best": ["As Ah", "Ad Ac"], "good": ["Ks Kh", "Kd Kc"], "fair": ["Qs Qh", "Qd Qc"], "poor": ["4h 5d", "4d 5h"]}
TIES = {"tied": ["Ah Kd", "Ad Kh", "Ac Ks", "As Kc"]}
STACKS = {"A": 21, "B": 42, "C": 73, "D": 73}

# The shortest stack's hand comes first.
SHOWDOWNS = [
    "best good fair poor",
    "good best fair poor",
    "fair good best poor",
    "best best good poor",
    "best good good poor",
    "best good fair fair",
    "best good best poor",
    "good best best poor",
    "best best good good",
    "tied tied tied poor",
    "tied tied tied tied",
    "poor tied tied tied",
]


def three_pots(rulebook, showdown, **terms):
    left = {name: iter(hands) for name, hands in (HANDS | TIES).items()}
    holes = {player: next(left[hand]) for player, hand in zip(STACKS, showdown.split(), strict=True)}
    felt = Felt(rulebook, STACKS, **terms).deal(BOARD, **holes)
    return felt.until("pay", "C all-in, D calls, A calls, B calls").table


def lawful_ways(table):
    return product(*(range(most + 1) for most in rake_allowed(table, table.pot.pots())))


@pytest.mark.parametrize("showdown", SHOWDOWNS)
def test_every_lawful_rake_is_found_again_from_its_total_and_the_payout(showdown):
    table = three_pots("caba", showdown, rake_basis_points=500)
    assert rake_allowed(table, table.pot.pots()) == [4, 3, 3]
    for rakes in lawful_ways(table):
        paid = reckon(table, PayPot(rakes)).due
        command = PayPot(sum(rakes), paid)
        assert judge(table, command, 0) == [], rakes
        assert lawful(table, command).due == paid


@pytest.mark.parametrize("showdown", SHOWDOWNS)
@pytest.mark.parametrize("odd_chips", ["one_each", "first_winner"])
def test_a_site_may_take_any_part_of_each_pot(showdown, odd_chips):
    table = three_pots("standard", showdown, odd_chips=odd_chips)
    for rakes in product((0, 1, 50, 84), (0, 2, 31), (0, 7, 60, 62)):
        paid = reckon(table, PayPot(rakes)).due
        assert judge(table, PayPot(sum(rakes), paid), 0) == [], rakes


@pytest.mark.parametrize("showdown", SHOWDOWNS)
def test_a_chip_paid_to_the_wrong_player_passes_only_if_some_lawful_rake_gives_that(showdown):
    table = three_pots("caba", showdown, rake_basis_points=500)
    payouts = [(sum(rakes), reckon(table, PayPot(rakes)).due) for rakes in lawful_ways(table)]
    for rake, due in payouts[::7]:
        for loser, gainer in permutations(due, 2):
            paid = due | {loser: due[loser] - 1, gainer: due[gainer] + 1}
            assert (judge(table, PayPot(rake, paid), 0) == []) == ((rake, paid) in payouts), (rake, paid)


def test_a_side_pot_paid_to_the_short_stack_is_not_taken_for_rake():
    felt = Felt("caba", {"A": 49, "B": 50, "C": 50, "D": 50}, rake_basis_points=500)
    felt.deal(BOARD, A="As Ah", B="Ks Kh", C="Qs Qh", D="4h 5d").until("pay", "C all-in, D calls, A calls, B calls")
    command = PayPot(9, {1: 190})
    assert [ruling.rule for ruling in judge(felt.table, command, 0)] == ["pot.side"]
    assert lawful(felt.table, command).due == {1: 187, 2: 3}


@pytest.mark.parametrize(
    ("rake", "paid", "rakes", "rules"),
    [
        (5, None, [3, 1, 1], []),
        (30, None, [13, 9, 8], ["fee.rake"]),
        (9, {1: 75, 2: 63, 3: 62}, [9, 0, 0], ["fee.rake"]),
        (30, {1: 84, 2: 43, 3: 52}, [0, 20, 10], ["fee.rake"]),
        (4, {1: 80, 2: 63, 4: 62}, [4, 0, 0], ["pot.award"]),
        (4, {4: 84, 2: 62, 3: 59}, [2, 1, 1], ["pot.award"]),
    ],
)
def test_the_rake_is_read_as_near_to_the_payout_as_it_can_be(rake, paid, rakes, rules):
    table = three_pots("caba", "best good fair poor", rake_basis_points=500)
    assert reckon(table, PayPot(rake, paid)).rakes == rakes
    assert [ruling.rule for ruling in judge(table, PayPot(rake, paid), 0)] == rules


@pytest.mark.parametrize("river", ["3d", "Kc", "Qc"], ids=["the same", "the second", "the third"])
def test_with_two_run_outs_whichever_stack_wins_the_second(river):
    felt = Felt("standard", STACKS).deal(BOARD, A="As Ah", B="Ks Kh", C="Qs Qh", D="4h 5d")
    felt.until("board", "C all-in, D calls, A calls, B calls").give(AgreeRuns(2))
    felt.run_dealer("board")
    for cards in ("2c 7d 9h", "Js", "3s", "2d 7h 9c", "Jh", river):
        felt.give(DealBoard(tuple(cards.split())))
    for rakes in product((0, 1, 50), (0, 2, 31), (0, 7, 60)):
        paid = reckon(felt.table, PayPot(rakes)).due
        assert judge(felt.table, PayPot(sum(rakes), paid), 0) == [], rakes


def test_no_pot_is_read_as_raked_past_its_room():
    implied = ImpliedRake([101, 10], [[1, 2], [1, 2]], [5, 0], False)
    ways = [
        way
        for rake in range(7)
        for first in range(50, 57)
        for way in implied.ways(rake, {1: first, 2: 111 - rake - first})
    ]
    assert ways and {side for _, side in ways} == {0}
