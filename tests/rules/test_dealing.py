import pytest

from support.felt import Felt, on_the_flop
from support.invariants import state_of
from tallador.events.base import type_of
from tallador.events.cards import DECK
from tallador.events.hand import HoleCardDealt, PotAwarded
from tallador.projections.table import Table
from tallador.rules import commands as c
from tallador.rules.decide import judge, record

DEEP = {"B": 200, "C": 200, "D": 200, "A": 200}


def blinds_in(rulebook, stacks=DEEP, **terms):
    felt = Felt(rulebook, stacks, **terms)
    felt.give(c.StartHand())
    return felt.run_dealer("deal")


def test_a_hand_is_one_event_for_each_thing_that_happens():
    felt = Felt("caba", DEEP, rake_basis_points=500)
    before = felt.table.version
    felt.deal().play("D raises to 20, A calls, B folds, C folds, D checks, A bets 10, D folds")
    assert [type_of(event) for event in felt.table.log[before:]] == [
        *["hand_started", "button_moved", "blind_posted", "blind_posted"],
        *["hole_card_dealt"] * 8,
        *["raised", "called", "folded", "folded", "card_burned", "board_dealt", "checked", "bet", "folded"],
        *["bet_returned", "rake_taken", "pot_awarded", "hand_ended"],
    ]
    assert [event.seat for event in felt.events(HoleCardDealt)] == [1, 2, 3, 4, 1, 2, 3, 4]


@pytest.mark.parametrize(("seats", "caba"), [((2, 3, 4, 1, 2, 3, 4, 1), "text"), ((1, 1, 2, 2, 3, 3, 4, 4), "reading")])
def test_cards_go_one_at_a_time_from_the_buttons_left(seats, caba):
    assert blinds_in("caba").cited(c.DealHoleCards(DECK[:8], seats)) == ("deal.order", caba)
    assert blinds_in("pba").cited(c.DealHoleCards(DECK[:8], seats)) == ("deal.order", "text")


def test_no_card_before_the_blinds():
    felt = Felt("caba", DEEP)
    felt.give(c.StartHand())
    assert felt.cited(c.DealHoleCards(DECK[:8])) == ("blind.post", "reading")
    assert felt.cited(c.Post(2, "small")) == ("blind.post", "text")
    assert felt.cited(c.Post(1, "small", 2)) == ("blind.amounts", "text")


def test_no_card_appears_twice_but_unknown_cards_may():
    felt = blinds_in("pba")
    assert felt.cited(c.DealHoleCards(("As", *DECK[:6], "As"))) == ("card.duplicate", "house")
    felt.give(c.DealHoleCards(("As", *["??"] * 7)))
    felt.until("board", "D calls, A calls, B calls, C checks")
    for flop in (
        c.DealBoard(("As", "2c", "3c")),
        c.DealBoard(("2c", "3c", "4c"), "As"),
        c.DealBoard(("2c", "2c", "3c")),
    ):
        assert felt.refusal(flop).rule == "card.duplicate"


def test_the_board_needs_its_burn_its_count_and_a_finished_round():
    felt = Felt("pba", DEEP).deal().play("D calls, A calls, B calls")
    assert felt.cited(c.DealBoard(("As", "Ks", "Qs"))) == ("turn.order", "reading")
    felt.until("board", "C checks")
    assert (
        felt.cited(c.DealBoard(("As", "Ks", "Qs"), None)) == felt.cited(c.DealBoard(("As",))) == ("deal.burn", "text")
    )


@pytest.mark.parametrize("kind", ["ante", "table_ante", "straddle", "live", "dead"])
def test_neither_argentine_rulebook_describes_other_forced_bets(kind):
    assert blinds_in("caba").cited(c.Post(3, kind, 4)) == ("feature.not-described", "house")


@pytest.mark.parametrize(("sets_raise", "least"), [(True, 8), (False, 6)])
def test_a_straddle_moves_the_turn_and_keeps_an_option(sets_raise, least):
    felt = blinds_in("standard", straddle_sets_raise=sets_raise)
    felt.give(c.Post(3, "straddle"))
    assert (felt.run_dealer().to_act(), felt.options().to_call, felt.options().least) == ("A", 4, least)
    assert felt.play("A calls, B calls, C calls").options().moves == ("fold", "check", "raise")


def test_a_live_post_counts_toward_the_call_and_a_dead_one_does_not():
    felt = blinds_in("standard")
    felt.give(c.Post(3, "live"))
    felt.give(c.Post(4, "dead"))
    assert felt.run_dealer().options().moves == ("fold", "check", "raise")
    assert (felt.play("D checks").options().to_call, felt.table.pot.total) == (2, 6)


def test_a_stack_short_of_the_ante_wins_only_that_much_from_each():
    felt = Felt("standard", DEEP | {"D": 3}, ante=5).deal()
    assert [(pot.amount, pot.eligible) for pot in felt.table.pot.pots()] == [(12, (1, 2, 3, 4)), (9, (1, 2, 4))]


def test_a_cap_is_an_all_in_with_chips_behind():
    felt = Felt("standard", DEEP, cap=60).deal("2c 7d 9h Js 3s", D="Ah Ad", A="Kh Kd")
    assert felt.refusal("D raises to 61").rule == "bet.maximum"
    assert felt.play("D raises to 60, A calls, B folds, C folds").stacks() == {"B": 199, "C": 198, "D": 263, "A": 140}


def test_running_it_twice_splits_the_pot_between_the_boards():
    felt = Felt("standard", DEEP).deal(D="Ah Ad", A="Kh Kd").until("board", "D all-in, A calls, B folds, C folds")
    felt.give(c.AgreeRuns(2))
    for cards in ("7s 8d 9h", "Js", "Qs", "Ks 8c 9c", "Jd", "6d"):
        felt.give(c.DealBoard(tuple(cards.split())))
    felt.run_dealer()
    assert [(award.run, award.seat, award.amount) for award in felt.events(PotAwarded)] == [(1, 3, 202), (2, 4, 201)]


def test_an_illegal_move_can_be_recorded_apart_from_its_judging():
    felt = on_the_flop("pba", DEEP)
    bet = felt.move("C bets 1")
    assert [ruling.rule for ruling in judge(felt.table, bet, 0)] == ["turn.order", "bet.minimum"]
    assert [(type_of(event), event.to) for event in record(felt.table, bet, 0)] == [("bet", 1)]


def test_a_retraction_returns_to_a_version_and_erases_nothing():
    felt = on_the_flop("pba", DEEP).play("B bets 10")
    version, before = felt.table.version, state_of(felt.table)
    felt.play("C raises to 50, D folds, A folds, B calls")
    felt.give(c.Retract(version))
    assert state_of(felt.table) == before == state_of(Table(felt.table.log))
    assert (felt.table.version, felt.to_act()) == (version + 7, "C")


def test_a_retraction_stays_within_the_hand_and_takes_whole_steps():
    felt = on_the_flop("pba", DEEP)
    began, now = felt.table.hand_began, felt.table.version
    for version in (began, began + 5, now - 1, now, now + 1):
        assert felt.refusal(c.Retract(version)).rule == "record.retraction"
    felt.give(c.Retract(began + 1))
    assert felt.table.pot.total == 0


def test_a_slip_between_hands_is_taken_back_as_far_as_the_last_payment():
    felt = Felt("pba", DEEP).deal().everyone("fold")
    paid, before = felt.table.version, state_of(felt.table)
    assert "nothing to take back" in felt.refusal(c.Retract(paid - 1)).ruling.message.text.en
    felt.give(c.BuyChips(1, 5000))
    assert felt.refusal(c.Retract(paid - 1)).numbers == {"version": paid - 1, "first": paid, "last": paid}
    felt.give(c.Retract(paid))
    assert state_of(felt.table) == before


def test_neither_the_opening_nor_a_disputes_correction_is_taken_back():
    felt = Felt("pba", DEEP)
    assert felt.refusal(c.Retract(0)).numbers["first"] == 1
    felt.deal().everyone("fold").give(c.CorrectStacks("d", (1, 2), (1, -1)))
    corrected = felt.table.version
    felt.give(c.TakeBreak(1))
    assert felt.refusal(c.Retract(corrected - 1)).numbers["first"] == corrected


def test_a_retraction_does_not_take_back_time():
    felt = on_the_flop("pba", DEEP)
    version, felt.at = felt.table.version, 7_200_000
    felt.play("B bets 10").give(c.Retract(version))
    assert (felt.table.clock.extra_hand, felt.table.reopen.bet) == ("owed", 0)
