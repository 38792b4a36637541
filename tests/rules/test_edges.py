"""One chip, one seat or one millisecond either side of a rule."""

import pytest

from support.felt import HOUR, Felt, on_the_flop
from tallador.events import hand as h
from tallador.events import session as s
from tallador.events.limits import MAX_CHIPS
from tallador.rules import commands as c
from tallador.rules.citation import Refused
from tallador.rules.decide import judge, record
from tallador.rules.hand.options import Options
from tallador.rules.hand.ranking import rank
from tallador.rules.hand.showdown import beaten, next_to_show
from tallador.rules.messages.terms import NOT_HALF
from tallador.rules.pot.rake import spread
from tallador.rules.pot.reckoning import reckon
from tallador.rules.procedure import waiting_for

DEEP = {"B": 200, "C": 200, "D": 200, "A": 200}
DRY = "2c 7d 9h Js 3s"


def start(felt, *placed):
    seats = tuple(felt.table.seats.occupied)
    return c.StartHand(c.Lineup(seats, tuple(felt.stacks().values()), *placed))


def test_one_chip_is_still_a_stack():
    felt = Felt("pba", DEEP | {"B": 2})
    felt.fold_a_hand()
    assert (felt.stacks()["B"], waiting_for(felt.table)) == (1, "start")


def test_each_seat_has_its_own_options_at_one_moment():
    table = Felt("pba", DEEP).deal().table
    assert [Options(table, seat).to_call for seat in (3, 1, 2, 2)] == [2, 1, 0, 0]


def test_a_move_out_of_turn_names_who_was_to_act_and_a_folded_seat_is_told_so():
    felt = Felt("pba", DEEP).deal()
    assert felt.refusal("B calls").numbers == {"seat": 1, "due_seat": 3}
    assert "has folded" in felt.play("D folds").refusal("D calls").text("en")


def test_a_move_that_two_rules_bar_is_one_fault():
    felt = on_the_flop("pba", DEEP | {"B": 50, "A": 40}).play("B all-in, C folds, D folds")
    assert [each.rule for each in judge(felt.table, c.Act(4, "raise", 40), 0)] == ["raise.no-opponent"]


def test_an_overcall_in_a_record_gives_nobody_another_turn():
    felt = on_the_flop("pba", DEEP).play("B bets 10")
    felt.table.extend(record(felt.table, c.Act(2, "call", 12), 0))
    assert felt.table.turn.queue == (3, 4)


def test_a_seat_that_has_not_moved_is_open_and_has_no_growth():
    reopen = on_the_flop("pba", DEEP).play("B checks, C bets 2").table.reopen
    assert [(reopen.status(seat), reopen.growth_since_acting(seat)) for seat in (1, 2, 3)] == [
        ("reopened", 2),
        ("closed", 0),
        ("not_acted", None),
    ]
    reopen = Felt("pba", DEEP).deal().play("D calls").table.reopen
    assert [reopen.growth_since_acting(seat) for seat in (2, 3)] == [None, 0]


def test_a_short_all_in_to_exactly_the_big_blind_is_no_longer_a_small_bet():
    felt = on_the_flop("pba", DEEP | {"B": 1, "C": 2}).play("B all-in, C all-in")
    assert felt.cited("D raises to 3") == ("raise.minimum", "reading")


def test_an_inferred_command_marks_its_events_and_another_does_not():
    felt = Felt("pba").deal()
    assert [felt.give(c.Act(seat, "fold", inferred=seat == 3))[0].inferred for seat in (3, 4)] == [True, False]


def test_time_is_up_once_and_an_ended_session_stays_ended():
    felt = Felt("standard", minutes=1)
    felt.at = 60_000
    felt.fold_a_hand()
    assert (len(felt.events(s.TimeUp)), felt.table.clock.time_up) == (1, True)
    felt = Felt("standard")
    felt.give(c.EndSession())
    assert felt.refusal(c.Tick()).rule == "record.order"


@pytest.mark.parametrize(("at", "half"), [(HOUR, False), (HOUR + 1, True)])
def test_a_half_fee_is_marked_as_such(at, half):
    felt = Felt("pba", seat_fee=10)
    felt.at = at
    assert felt.give(c.SeatPlayer(5, "E"))[-1].half == half


def test_a_busted_player_rebuys_at_the_rebuy_minimum_and_holds_the_ending_until_then():
    felt = Felt("caba", DEEP | {"B": 100}, min_buy_in=100, min_rebuy=20)
    felt.deal(DRY, B="Kh Kd", C="Ah Ad").play("D folds, A folds, B all-in, C calls").give(c.Leave(4))
    assert (waiting_for(felt.table), felt.refusal(c.EndSession()).numbers) == ("rebuy", {"seat": 1})
    felt.give(c.BuyChips(1, 20))
    assert waiting_for(felt.table) == "end"


def test_an_ante_of_one_chip_is_fixed_too():
    felt = Felt("standard", ante=1)
    felt.give(c.StartHand())
    assert felt.refusal(c.Post(1, "ante", 2)).rule == "blind.amounts"


def test_with_exactly_four_to_deal_to_a_newcomer_still_waits():
    felt = Felt("caba", 4, at_seats=[1, 3, 5, 7], button=1)
    felt.fold_a_hand()
    felt.give(c.SeatPlayer(4, "new", 200))
    assert (felt.fold_a_hand(), felt.dealt_in) == ((3, 5, 7), (1, 3, 5, 7))


def test_a_newcomer_who_is_the_big_blind_plays_while_another_waits():
    felt = Felt("standard", 3, at_seats=[1, 3, 5], button=1)
    felt.fold_a_hand()
    for seat in (4, 6):
        felt.give(c.SeatPlayer(seat, f"new{seat}", 200))
    felt.give(c.Leave(1))
    assert (felt.fold_a_hand(), felt.dealt_in) == ((3, 5, 6), (3, 5, 6))


def test_misplaced_blinds_are_named_and_a_small_blind_dead_by_elimination_is_text():
    felt = Felt("caba", {"A": 200, "B": 200, "C": 20, "D": 200, "E": 200}, button=1)
    assert felt.refusal(start(felt, 1, 3, 4)).numbers == {"seat": 3, "seats": [3, 4], "due_seats": [2, 3]}
    felt.deal(DRY, B="Ah Ad", C="Kh Kd").play("D folds, E folds, A folds, B all-in, C calls").give(c.Leave(3))
    assert felt.cited(start(felt, 2, 4, 5)) == ("blind.dead-small", "text")
    felt.give(c.StartHand())
    assert felt.refusal(c.Post(5, "small")).numbers == {"seat": 5, "big_seat": 4}


def test_a_sites_button_is_left_alone_after_an_irregular_hand_or_a_change_of_player():
    felt = Felt("standard", 4, button=1)
    felt.table.terms = type(felt.table.terms)(rulebook="standard", button="as_recorded", minutes=None)
    felt.give(start(felt, 1, None, 3))
    felt.run_dealer().everyone("fold").give(start(felt, 4, 1, 2))
    felt.run_dealer().everyone("fold").give(c.Leave(3))
    felt.give(c.SeatPlayer(3, "new", 200))
    assert judge(felt.table, start(felt, 3, 4, 1), 0) == []


def heads_up_showdown(until="pay"):
    return Felt("pba", DEEP).deal(DRY, D="Ah Ad", A="Kh Kd").until(until, "D all-in, A calls, B folds, C folds")


def test_two_players_also_need_the_whole_board_and_the_best_hand():
    assert heads_up_showdown("board").refusal(c.PayPot(0, {3: 403})).rule == "pot.award"
    assert heads_up_showdown().cited(c.PayPot(0, {4: 403})) == ("pot.award", "text")


def test_one_chip_to_the_wrong_seat_is_found_told_and_recorded():
    felt, payment = heads_up_showdown(), c.PayPot(0, {3: 402, 4: 1, 1: 0})
    refusal = felt.refusal(payment)
    assert (refusal.authority, refusal.numbers) == ("text", {"seat": 4, "at_stake": 1})
    assert "seat 3 is paid 402 and is due 403 and seat 4 is paid 1 and is due 0" in refusal.text("en")
    assert record(felt.table, payment, 0)[:2] == [h.PotAwarded(0, 0, 3, 402), h.PotAwarded(0, 0, 4, 1)]
    assert record(felt.table, c.PayPot(0, {3: 1, 4: 402}), 0)[:2] == [
        h.PotAwarded(0, 0, 3, 1),
        h.PotAwarded(0, 0, 4, 402),
    ]
    assert record(felt.table, c.PayPot(0, {4: 403}), 0)[:-1] == [h.PotAwarded(0, 0, 4, 403)]
    assert "seat 3 is paid 0" in felt.refusal(c.PayPot(0, {4: 403})).text("en")
    assert [felt.refusal(c.PayPot(0, {3: paid})).numbers["at_stake"] for paid in (402, 404)] == [1, 1]
    assert reckon(felt.table, c.PayPot()).differences({4: 403}) == {3: -403, 4: 403}


def test_a_bet_goes_back_only_to_the_seat_that_made_it():
    felt = Felt("pba", DEEP).deal().until("return", "D folds, A folds, B folds")
    assert felt.refusal(c.ReturnBet(1, 1)).numbers == {"seat": 1, "amount": 1, "due": 0}


def test_only_as_many_chips_as_were_odd_count_as_an_odd_chip():
    felt = Felt("pba", DEEP).deal("As Ks Qs Js Ts").until("pay", "D all-in, A calls, B folds, C folds")
    assert [felt.refusal(c.PayPot(0, {3: 202 - n, 4: 201 + n})).rule for n in (1, 2)] == ["pot.odd-chip", "pot.award"]
    felt = Felt("pba", DEEP).deal("As Ks Qs Js Ts").until("pay", "D folds, A folds, B all-in, C calls")
    assert felt.refusal(c.PayPot(0, {1: 199, 2: 201})).rule == "pot.award"
    felt = Felt("pba", DEEP, button=3).deal("As Ks Qs Js Ts").until("pay", "C all-in, D folds, A folds, B calls")
    assert reckon(felt.table, c.PayPot()).due == {1: 201, 2: 200}
    felt = Felt("pba", DEEP, button=1).deal("As Ks Qs Js Ts").until("pay", "A folds, B all-in, C folds, D calls")
    assert reckon(felt.table, c.PayPot()).due == {3: 201, 1: 200}


def test_the_odd_chip_of_a_pot_run_twice_is_an_odd_chip():
    felt = Felt("standard", DEEP).deal(D="Ah Ad", A="Kh Kd").until("board", "D all-in, A calls, B folds, C folds")
    felt.give(c.AgreeRuns(2))
    assert felt.refusal(c.AgreeRuns(2)).rule == "record.order"
    for cards in ("7s 8d 9h", "Js", "Qs", "Ks 8c 9c", "Jd", "6d"):
        felt.give(c.DealBoard(tuple(cards.split())))
    assert felt.refusal(c.PayPot(0, {3: 201, 4: 202})).rule == "pot.odd-chip"


def test_with_one_board_and_unknown_cards_two_winners_must_split_evenly():
    felt = Felt("pba", DEEP).deal(D="?? ??", A="?? ??").until("pay", "D all-in, A calls, B folds, C folds")
    assert felt.refusal(c.PayPot(0, {3: 100, 4: 303})).rule == "pot.award"
    assert reckon(felt.table, c.PayPot(0, {})).due == {3: 403}
    felt = Felt("standard", DEEP).deal(D="?? ??", A="?? ??").until("board", "D all-in, A calls, B folds, C folds")
    felt.give(c.AgreeRuns(2))
    assert judge(felt.run_dealer("pay").table, c.PayPot(0, {3: 100, 4: 303}), 0) == []


def test_the_rake_is_read_from_a_payout_with_three_pots_and_three_winners():
    felt = Felt("standard", {"B": 100, "C": 200, "D": 40, "A": 60}).deal(
        DRY, D="Ah Ad", A="Kh Kd", B="Qh Qd", C="4h 5d"
    )
    felt.until("pay", "D all-in, A all-in, B all-in, C calls")
    assert reckon(felt.table, c.PayPot(31, {3: 160, 4: 30, 1: 79})).rakes == [0, 30, 1]
    assert reckon(felt.table, c.PayPot(1, {3: 160, 4: 60, 1: 79})).rakes == [0, 0, 1]
    assert reckon(felt.table, c.PayPot((0, 2, 3))).rakes == [0, 2, 3]
    assert spread(5, [1, 1, 4]) == [1, 1, 3]


def test_a_whole_deal_can_be_taken_back_and_so_can_the_move_after_it():
    felt = Felt("pba", DEEP).deal().play("D calls")
    dealt = felt.table.version - 1
    felt.give(c.Retract(dealt))
    felt.give(c.Retract(dealt - 8))
    assert (waiting_for(felt.table), felt.refusal(c.Retract(0)).numbers["last"]) == ("deal", dealt + 2)


def test_eight_cards_are_no_hand():
    assert rank(["2c", "3c", "4c", "5c", "6c", "7c", "8c", "9c"]) is None


def test_a_refusal_is_an_error_with_its_cause():
    refusal = Refused(NOT_HALF.of(small=2, big=5), Felt("pba").table.terms)
    assert str(refusal).startswith(refusal.cause.say("en"))


CHECKED_TO_THE_RIVER = "B folds, C folds, D calls, A checks" + ", D checks, A checks" * 2


def on_the_river(board=DRY, **stacks):
    """Two players, with the button on seat 2, so that seat 3 is first."""
    return Felt("pba", DEEP | stacks, button=2).deal(board, D="Ah Ad", A="Kh Kd").play(CHECKED_TO_THE_RIVER)


def test_two_players_with_chips_show_in_order_and_the_second_may_muck():
    felt = on_the_river().until("show", "D checks, A checks")
    assert felt.refusal(c.Show(4)).numbers == {"seat": 4, "due_seat": 3}
    felt.give(c.Show(3))
    assert (beaten(felt.table, 4), judge(felt.table, c.Muck(4), 0)) == (True, [])
    felt = Felt("pba", DEEP, button=3).deal().play("C calls, D calls, A calls, B checks")
    for _ in range(2):
        felt.everyone("check")
    assert next_to_show(felt.until("show", "A checks, B checks, C checks, D checks").table) == 4


def test_a_hand_that_ties_is_not_beaten():
    felt = on_the_river("As Ks Qs Js Ts").until("show", "D checks, A checks")
    felt.give(c.Show(3))
    assert not beaten(felt.table, 4)


def test_after_an_all_in_on_the_river_the_bettor_shows_first_and_the_caller_must_show_too():
    felt = on_the_river(A=50).until("show", "D checks, A all-in, D calls")
    assert felt.refusal(c.Show(3)).numbers == {"seat": 3, "due_seat": 4}
    felt.give(c.Show(4))
    assert felt.refusal(c.Muck(3)).rule == "showdown.order"
    assert judge(heads_up_showdown("show").table, c.Show(4), 0) == []


def test_a_player_who_leaves_with_one_chip_walked_away():
    felt = Felt("pba", DEEP | {"B": 2, "E": 200})
    felt.fold_a_hand()
    assert felt.give(c.Leave(1)) == [s.PlayerLeft(0, 1, 1, "walked_away")]


def test_a_cap_counts_what_was_put_in_on_earlier_streets():
    felt = Felt("standard", DEEP, cap=60).deal().play("D raises to 20, A calls, B folds, C folds")
    assert felt.options().most == 40


def test_terms_at_their_limits_are_allowed():
    felt = Felt("caba", seats=4, small_blind=2, big_blind=2, min_buy_in=200, max_buy_in=200)
    felt.fold_a_hand()
    assert list(felt.stacks().values()) == [198, 202, 200, 200]
    with pytest.raises(Refused, match="odd chips"):
        Felt("pba", odd_chips="first_winner")


def test_a_recorded_hand_may_deal_in_a_stack_of_one_chip():
    felt = Felt("pba", DEEP | {"D": 1})
    assert judge(felt.table, start(felt, 4, 1, 2), 0) == []


def with_side_pots(board=DRY, **holes):
    """Pots of 161 for all, 60 without D, and 80 for B and C."""
    stacks = {"B": 100, "C": 200, "D": 40, "A": 60, "E": 200}
    felt = Felt("standard", stacks, button=4).deal(board, **holes)
    return felt.until("pay", "C raises to 100, D all-in, A all-in, E folds, B all-in")


def test_one_chip_of_a_side_pot_is_recorded_against_that_pot():
    felt = with_side_pots(D="Ah Ad", B="Kh Kd", C="Qh Qd", A="4h 5d")
    assert record(felt.table, c.PayPot(0, {1: 1, 3: 300}), 0)[0] == h.PotAwarded(0, 2, 1, 1)
    assert spread(7, [2, 2, 2, 2]) == [2, 2, 2, 1]


def test_the_main_pots_odd_chip_is_an_odd_chip_whoever_wins_the_side_pots():
    felt = with_side_pots(D="Ah Ad", A="As Ac", B="Kh Kd", C="Qh Qd")
    assert reckon(felt.table, c.PayPot()).due == {1: 80, 3: 81, 4: 140}
    assert felt.refusal(c.PayPot(0, {1: 80, 3: 80, 4: 141})).rule == "pot.odd-chip"
    assert reckon(felt.table, c.PayPot(51, {1: 80, 3: 80, 4: 90})).rakes == [1, 50, 0]
    assert reckon(felt.table, c.PayPot(141, {1: 80, 3: 40, 4: 40})).rakes == [81, 60, 0]


def test_with_unknown_cards_whoever_was_paid_anything_is_taken_to_have_won():
    felt = Felt("pba", DEEP).deal(D="?? ??", A="?? ??").until("pay", "D all-in, A calls, B folds, C folds")
    assert reckon(felt.table, c.PayPot(0, {4: 1})).due == {4: 403}


def test_an_ante_of_one_chip_is_posted():
    assert [event.amount for event in Felt("standard", DEEP, ante=1).deal().events(h.AntePosted)] == [1] * 4


@pytest.mark.parametrize("absence", [c.Leave, c.TakeBreak])
def test_no_raise_is_offered_to_a_player_who_is_away(absence):
    felt = Felt("pba", DEEP).deal()
    felt.give(absence(3))
    assert (felt.options().moves, felt.options().may_raise) == (("fold",), False)


def test_a_player_may_buy_the_most_chips_and_no_more():
    felt = Felt("pba", DEEP)
    felt.give(c.BuyChips(1, MAX_CHIPS - 200))
    assert felt.refusal(c.BuyChips(1, 1)).rule == "record.value"


def test_a_bet_that_goes_back_whole_leaves_nothing_in_front():
    felt = on_the_flop("pba", DEEP).until("pay", "B bets 10, C folds, D folds, A folds")
    assert felt.table.pot.in_front(1) == 0


def test_the_pot_shrinks_by_its_rake():
    table = on_the_flop("caba", DEEP).until("pay", "B folds, C folds, D folds").table
    table.apply(h.RakeTaken(0, 0, 3))
    assert [pile.amount for pile in table.pot.pots()] == [5]


def test_showing_one_card_keeps_the_other():
    felt = Felt("pba", DEEP).deal(D="As Ah", A="Ks Kh").until("show", "D all-in, A calls, B folds, C folds")
    felt.give(c.Show(3, ("As", "??")))
    assert felt.table.cards.hole(3) == ("As", "Ah")


def test_one_unknown_board_of_two_leaves_the_hands_unranked():
    felt = Felt("standard", DEEP).deal(D="As Ah", A="Ks Kh").until("board", "D all-in, A calls, B folds, C folds")
    felt.give(c.AgreeRuns(2))
    for cards in ("9c 9d 9h", "Js", "Jh", "Tc Td Th", "Qs", "??"):
        felt.give(c.DealBoard(tuple(cards.split())))
    assert not felt.table.cards.all_known([3, 4])


def test_a_check_counts_only_in_its_own_round():
    felt = on_the_flop("pba", DEEP).play("B checks")
    assert [felt.table.reopen.only_checked(seat) for seat in (1, 2)] == [True, False]  # C checked before the flop.


def test_three_chips_astray_are_more_than_two_odd_chips():
    felt = Felt("pba", DEEP).deal("As Ks Qs Js Ts").play("D calls, A calls, B calls, C checks, B folds")
    felt.until("pay", ", ".join(["C checks, D checks, A checks"] * 3))
    assert [felt.refusal(c.PayPot(0, paid)).rule for paid in ({2: 1, 3: 3, 4: 4}, {3: 3, 4: 5})] == [
        "pot.odd-chip",
        "pot.award",
    ]


def test_a_loss_by_another_player_is_not_blamed_on_the_returned_bet():
    felt = on_the_flop("pba", DEEP).until("pay", "B bets 10, C folds, D folds, A folds")
    assert [felt.refusal(c.PayPot(0, paid)).rule for paid in ({2: -1, 3: 9}, {1: -1, 3: 9})] == [
        "pot.award",
        "pot.uncalled",
    ]
