import pytest

from support.felt import Felt
from tallador.events.hand import BetReturned, CardsShown, Folded, PotAwarded, RakeTaken
from tallador.rules import commands as c
from tallador.rules.decide import judge, record
from tallador.rules.hand.ranking import kind_of, rank
from tallador.rules.hand.showdown import beaten, next_to_show
from tallador.rules.pot.rake import fill, spread
from tallador.rules.pot.reckoning import lawful, reckon

DEEP = {"B": 200, "C": 200, "D": 200, "A": 200}
DRY = "2c 7d 9h Js 3s"
CHECKED_DOWN = "D calls, A calls, B calls, C checks" + ", B checks, C checks, D checks, A checks" * 2


def side_pots(rulebook="caba", until="pay", **terms):
    """A main pot of 117 for D, and a side pot of 160 for B."""
    felt = Felt(rulebook, {"B": 119, "C": 200, "D": 39, "A": 200}, **terms).deal(DRY, D="Ah Ad", B="Kh Kd", C="Qh Qd")
    return felt.until(until, "D all-in, A folds, B all-in, C calls")


def awards(felt):
    return [(award.pot, award.seat, award.amount) for award in felt.events(PotAwarded)]


def test_each_all_in_closes_a_pot_and_side_pots_are_paid_first():
    felt = side_pots()
    assert [(pot.amount, pot.eligible) for pot in felt.table.pot.pots()] == [(117, (1, 2, 3)), (160, (1, 2))]
    assert awards(felt.run_dealer()) == [(1, 1, 160), (0, 3, 117)]


@pytest.mark.parametrize(("terms", "rakes"), [({}, [5, 8]), ({"rake_cap": 7}, [5, 2]), ({"rake_cap": 3}, [3])])
def test_rake_is_rounded_down_for_each_pot_up_to_a_cap(terms, rakes):
    felt = side_pots(rake_basis_points=500, **terms).run_dealer()
    assert [event.amount for event in felt.events(RakeTaken)] == rakes
    assert sum(felt.stacks().values()) == 558 - sum(rakes)


@pytest.mark.parametrize(("no_flop_no_rake", "rake"), [(False, 2), (True, 0)])
def test_a_returned_bet_is_never_raked(no_flop_no_rake, rake):
    felt = Felt("caba", DEEP, rake_basis_points=500, no_flop_no_rake=no_flop_no_rake).deal()
    felt.play("D raises to 20, A raises to 200, B folds, C folds, D folds")
    assert (felt.events(BetReturned)[0].amount, felt.table.ledger.rake, felt.stacks()["A"]) == (180, rake, 223 - rake)


def test_the_pot_waits_for_the_uncalled_bet_and_for_the_board():
    felt = Felt("caba", DEEP).deal().until("return", "D raises to 20, A folds, B folds, C folds")
    assert felt.refusal(c.PayPot()).rule == felt.refusal(c.ReturnBet(3, 20)).rule == "pot.uncalled"
    assert side_pots(until="board").cited(c.PayPot()) == ("pot.award", "reading")


def test_odd_chips_go_one_each_from_the_buttons_left():
    felt = Felt("pba", DEEP | {"E": 200}, button=3).deal("As Ks Qs Js Ts")
    felt.play("B calls, C calls, D calls, A folds, E checks, E folds" + ", B checks, C checks, D checks" * 3)
    assert awards(felt) == [(0, 1, 3), (0, 2, 3), (0, 3, 3)]
    felt = Felt("pba", DEEP, button=2).deal("As Ks Qs Js Ts")
    felt.play("B calls, C calls, D calls, A checks, D folds" + ", A checks, B checks, C checks" * 3)
    assert awards(felt) == [(0, 4, 3), (0, 1, 3), (0, 2, 2)]


@pytest.mark.parametrize(
    ("river", "first"),
    [
        ("B checks, C checks, D checks, A checks", 1),
        ("B checks, C bets 2, D raises to 9, A calls, B calls, C calls", 3),
    ],
)
def test_the_last_to_bet_on_the_river_shows_first(river, first):
    felt = Felt("pba", DEEP).deal().until("show", f"{CHECKED_DOWN}, {river}")
    assert next_to_show(felt.table) == first
    assert felt.cited(c.Show(4)) == felt.cited(c.Muck(4)) == ("showdown.order", "house")


def test_a_mucked_hand_wins_nothing():
    felt = Felt("pba", DEEP).deal(DRY, B="4h 5h", C="Ah Ad", D="Kh Kd", A="Qh Qd")
    felt.until("show", f"{CHECKED_DOWN}, B checks, C checks, D checks, A checks")
    felt.give(c.Show(1))
    felt.give(c.Muck(2))
    assert awards(felt.run_dealer()) == [(0, 3, 8)]


def test_an_all_in_hand_is_shown_before_the_board_and_cannot_be_mucked():
    felt = side_pots(until="show")
    assert felt.refusal(c.Muck(3)).rule == felt.refusal(c.DealBoard(("2c", "7d", "9h"))).rule == "showdown.order"
    assert felt.refusal(c.Show(3, ("As", "Ac"))).rule == "record.value"


@pytest.mark.parametrize(
    ("rake", "paid", "rule", "authority"),
    [
        (0, {3: 277}, "pot.side", "house"),
        (0, {2: 160, 3: 117}, "pot.award", "reading"),
        (0, {1: 170, 3: 117}, "pot.award", "house"),
        (14, {1: 152, 3: 111}, "fee.rake", "text"),
        (13, {1: 160, 3: 104}, "fee.rake", "text"),
    ],
)
def test_a_wrong_payout_is_named_for_what_it_is(rake, paid, rule, authority):
    assert side_pots(rake_basis_points=500).cited(c.PayPot(rake, paid)) == (rule, authority)


@pytest.mark.parametrize("paid", [{1: 152, 3: 112}, {1: 159, 3: 113}, {1: 153, 3: 117}])
def test_any_lawful_way_of_taking_the_rake_from_the_pots_is_accepted(paid):
    felt = side_pots(rake_basis_points=500)
    assert judge(felt.table, c.PayPot(277 - sum(paid.values()), paid), 0) == []


def test_pba_takes_no_rake():
    assert side_pots("pba").refusal(c.PayPot(1)).rule == "fee.rake"


def test_with_unknown_cards_someone_must_say_who_won_and_side_pots_still_hold():
    felt = Felt("pba", {"B": 119, "C": 200, "D": 39, "A": 200})
    felt.deal(DRY, B="?? ??", C="?? ??", D="?? ??").until("pay", "D all-in, A folds, B all-in, C calls")
    assert felt.refusal(c.PayPot()).rule == "pot.award"
    assert felt.refusal(c.PayPot(0, {3: 277})).rule == "pot.side"
    felt.give(c.PayPot(0, {2: 160, 3: 117}))
    assert awards(felt) == [(1, 2, 160), (0, 3, 117)]


def test_hands_rank_as_they_should():
    best_first = {
        "a straight flush": "5s 4s 3s 2s As",
        "four of a kind": "2c 2d 2h 2s 3c",
        "a full house": "2c 2d 2h 3s 3c",
        "a flush": "2c 3c 4c 5c 7c",
        "a straight": "Ac 2d 3h 4s 5c",
        "three of a kind": "2c 2d 2h 3s 4c",
        "two pair": "2c 2d 3h 3s 4c",
        "a pair": "2c 2d 3h 4s 5c",
        "high card": "2c 3d 4h 5s 7c",
    }
    ranks = [rank(cards.split()) for cards in best_first.values()]
    assert ranks == sorted(ranks)
    assert [kind_of(strength).en for strength in ranks] == list(best_first)
    assert rank(["As", "As", "2c", "3c", "4d"]) is rank(["??", "As", "2c", "3c", "4d"]) is None


def test_a_returned_bet_leaves_the_pot_and_the_bettors_place():
    felt = Felt("pba", DEEP).deal()
    assert felt.refusal(c.ReturnBet(2, 1)).numbers == felt.refusal(c.PayPot()).numbers == {"seat": 3}
    felt.until("pay", "D raises to 20, A folds, B folds, C folds")
    assert (felt.table.pot.total, felt.table.pot.in_front(3), felt.stacks()["D"]) == (5, 2, 198)
    assert felt.refusal(c.ReturnBet(3, 0)).rule == "pot.uncalled"
    assert [felt.cited(c.PayPot(0, paid)) for paid in ({2: 5}, {2: 23, 3: -18}, {3: 6, 1: -1})] == [
        ("pot.award", "reading"),
        ("pot.uncalled", "house"),
        ("pot.award", "house"),
    ]


def test_all_ins_are_forgotten_when_the_hand_ends():
    felt = side_pots().run_dealer().deal().everyone("call", "check")
    assert (felt.table.pot.all_in, felt.table.pot.mucked, felt.table.pot.pots()[0].amount) == ((), (), 8)


def test_chips_that_folded_players_left_above_every_all_in_stay_in_the_last_pot():
    felt = Felt("pba", DEEP | {"D": 10, "A": 20}).deal().play("D all-in, A all-in, B raises to 50, C calls")
    felt.table.extend([Folded(0, 1), Folded(0, 2)])
    assert [(pot.amount, pot.eligible) for pot in felt.table.pot.pots()] == [(40, (3, 4)), (90, (4,))]


def test_each_pot_shrinks_as_it_is_paid():
    table = side_pots().table
    table.extend([RakeTaken(0, 0, 5), PotAwarded(0, 1, 1, 100), PotAwarded(0, 7, 1, 1)])
    assert [pot.amount for pot in table.pot.pots()] == [112, 59]


def at_a_showdown_with_a_side_pot():
    felt = Felt("pba", DEEP | {"D": 10}).deal(DRY, B="Kh Kd", C="Qh Qd", D="Ah Ad", A="4h 5h")
    felt.play("D all-in, A raises to 30, B calls, C calls" + ", B checks, C checks, A checks" * 2)
    return felt.until("show", "B checks, C checks, A checks")


def test_whoever_mucks_last_has_already_won_the_side_pot():
    felt = at_a_showdown_with_a_side_pot()
    for command in (c.Muck(1), c.Muck(2), c.Show(3), c.Muck(4)):
        felt.give(command)
    assert awards(felt.run_dealer()) == [(1, 4, 60), (0, 3, 40)]
    assert felt.deal().table.pot.mucked == ()


def test_a_hand_is_beaten_only_by_one_that_can_win_all_its_pots():
    felt = at_a_showdown_with_a_side_pot()
    assert not beaten(felt.table, 2)
    felt.table.apply(CardsShown(0, 3, ("Ah", "Ad")))
    assert not beaten(felt.table, 2)
    felt.give(c.Show(2))
    assert [beaten(felt.table, seat) for seat in (1, 3, 4)] == [False, False, True]
    felt.give(c.Muck(4))
    assert felt.run_dealer("pay").cited(c.PayPot(0, {3: 40, 4: 60})) == ("pot.award", "house")


def test_what_a_wrong_payout_puts_at_stake_and_what_was_really_due():
    felt = side_pots(rake_basis_points=500)
    refusal = felt.refusal(c.PayPot(0, {2: 150, 3: 120, 1: 7}))
    assert (refusal.numbers, refusal.rule) == ({"seat": 2, "at_stake": 153}, "pot.award")
    assert felt.refusal(c.PayPot(0, {1: 150, 3: 117})).numbers["at_stake"] == 10
    greedy = c.PayPot((20, 1), {1: 159, 3: 97})
    assert felt.refusal(greedy).numbers == {"rake": 20, "pot": 117, "most": 5}
    assert lawful(felt.table, greedy).due == {1: 159, 3: 112}
    assert [reckon(felt.table, c.PayPot(rake)).rakes for rake in ((3,), (1, 1, 11), 0, 7)] == [
        [3, 0],
        [5, 8],
        [0, 0],
        [3, 4],
    ]


def test_a_wrong_payout_is_recorded_as_it_was_paid():
    felt = side_pots()
    felt.table.extend(record(felt.table, c.PayPot(0, {1: 100, 2: 50, 3: 127}), 0))
    assert awards(felt) == [(1, 1, 100), (0, 3, 117), (0, 2, 50), (0, 3, 10)]
    assert felt.table.log[-1].stacks == tuple(felt.stacks().values()) == (100, 131, 127, 200)


@pytest.mark.parametrize(
    ("odd_chips", "due", "other_allowed"),
    [("one_each", [3, 3, 2], False), ("first_winner", [4, 2, 2], False), ("as_recorded", [3, 3, 2], True)],
)
def test_a_site_may_give_out_odd_chips_its_own_way(odd_chips, due, other_allowed):
    felt = Felt("standard", DEEP, odd_chips=odd_chips).deal("As Ks Qs Js Ts")
    felt.until(
        "pay",
        "D calls, A calls, B calls, C checks, B checks, C checks, D checks, A folds"
        + ", B checks, C checks, D checks" * 2,
    )
    assert reckon(felt.table, c.PayPot()).due == dict(zip((1, 2, 3), due, strict=True))
    rules = [
        [each.rule for each in judge(felt.table, c.PayPot(0, paid), 0)]
        for paid in ({1: 2, 2: 2, 3: 4}, {1: 8}, {1: 3, 2: 3, 3: 3}, {1: 2, 2: 3, 3: 2, 4: 1})
    ]
    assert rules == [[] if other_allowed else ["pot.odd-chip"], ["pot.award"], ["pot.award"], ["pot.award"]]


def test_a_site_may_take_any_rake_from_any_pot():
    felt = side_pots("standard")
    for paid in ({1: 100, 3: 110}, {1: 160, 3: 17}, {1: 150, 3: 117}):
        assert judge(felt.table, c.PayPot(277 - sum(paid.values()), paid), 0) == []


def test_the_rake_of_each_pot_is_read_from_the_payout_where_pots_share_a_winner():
    felt = Felt("standard", {"B": 100, "C": 200, "D": 40, "A": 60}).deal(
        DRY, D="Ah Ad", B="As Ac", C="Qh Qd", A="Kh Kd"
    )
    felt.until("pay", "D all-in, A all-in, B all-in, C calls")
    assert reckon(felt.table, c.PayPot(70, {3: 50, 1: 180})).rakes == [60, 5, 5]


def test_with_unknown_cards_and_several_boards_only_the_total_can_be_checked():
    felt = Felt("standard", DEEP).deal(D="?? ??", A="?? ??").until("board", "D all-in, A calls, B folds, C folds")
    felt.give(c.AgreeRuns(3))
    felt.run_dealer("pay")
    assert (judge(felt.table, c.PayPot(0, {3: 134, 4: 269}), 0), felt.refusal(c.PayPot(0, {3: 404})).rule) == (
        [],
        "pot.award",
    )


def test_sharing_out_a_rake():
    assert (fill(7, [5, 0, 8, 3]), spread(10, [30, 30, 30]), spread(9, [4, 3]), spread(0, [0])) == (
        [5, 0, 2, 0],
        [4, 3, 3],
        [4, 3],
        [0],
    )
    assert spread(2, [1, 1, 1]) == [1, 1, 0]
