import pytest

from support.felt import Felt, on_the_flop
from tallador.rules.commands import Act, Leave, TakeBreak
from tallador.rules.hand.reasons import why_these_options, why_this_turn

SHORT_D = {"B": 200, "C": 200, "D": 25, "A": 200}
DEEP = {"B": 200, "C": 200, "D": 200, "A": 200}


def reasons(felt):
    return [ruling.message.clause for ruling in why_these_options(felt.table, felt.options())]


def test_short_all_in_does_not_reopen_for_the_raiser_under_pba():
    felt = on_the_flop("pba", SHORT_D).play("B bets 10, C raises to 20, D all-in, A folds, B calls")
    assert felt.options().moves == ("fold", "call")
    refusal = felt.refusal("C raises to 60")
    assert (refusal.rule, refusal.authority) == ("raise.not-reopened", "text")
    assert refusal.numbers == {"seat": 2, "growth": 5, "full_raise": 10, "to_call": 5}
    assert refusal.text("en") == (
        "Seat 2 may not raise. The bet has grown by 5 since seat 2 acted, and a full raise is 10. Seat 2 may call 5 "
        "or fold."
    )


def test_the_same_all_in_is_a_full_raise_under_caba():
    felt = on_the_flop("caba", SHORT_D).play("B bets 10, C raises to 20, D all-in, A folds, B calls")
    assert (felt.options().moves, felt.options().least) == (("fold", "call", "raise"), 27)


def test_reopen_status_is_per_seat():
    felt = on_the_flop("pba", SHORT_D).play("B bets 10, C raises to 20, D all-in")
    assert [felt.table.reopen.status(felt.seat_of(name)) for name in "ABC"] == ["not_acted", "reopened", "closed"]
    assert felt.options().least == 35
    assert felt.cited("A raises to 34") == ("raise.minimum", "reading")


def test_under_caba_not_reopening_is_a_house_convention():
    felt = on_the_flop("caba", SHORT_D | {"D": 21}).play("B bets 10, C raises to 20, D all-in, A folds, B calls")
    assert felt.cited("C raises to 60") == ("raise.not-reopened", "house")


def test_a_check_is_acting_and_that_is_a_house_convention():
    felt = on_the_flop("pba", DEEP | {"C": 1}).play("B checks, C all-in")
    assert (felt.options().least, felt.cited("D raises to 2")) == (3, ("raise.minimum", "house"))
    felt.play("D calls, A calls")
    assert felt.cited("B raises to 10") == ("raise.not-reopened", "house")


@pytest.mark.parametrize(("add_up", "moves"), [(True, ("fold", "call", "raise")), (False, ("fold", "call"))])
def test_short_all_ins_add_up_only_by_a_setting_and_the_answer_says_so(add_up, moves):
    felt = on_the_flop("pba", {"B": 200, "C": 15, "D": 20, "A": 200}, short_all_ins_add_up=add_up)
    felt.play("B bets 10, C all-in, D all-in, A calls")
    assert felt.options().moves == moves
    assert "raise.not-reopened/add-up" in reasons(felt)


def test_short_all_ins_one_chip_under_a_full_raise_do_not_reopen():
    felt = on_the_flop("pba", {"B": 200, "C": 15, "D": 19, "A": 200}).play("B bets 10, C all-in, D all-in, A calls")
    assert felt.cited("B raises to 40") == ("raise.not-reopened", "text")


@pytest.mark.parametrize(("rulebook", "least", "authority"), [("pba", 26, "text"), ("caba", 18, "reading")])
def test_a_full_raise(rulebook, least, authority):
    felt = Felt(rulebook, DEEP).deal().play("D raises to 6, A raises to 16")
    assert felt.cited(f"B raises to {least - 1}") == ("raise.minimum", authority)
    assert felt.play(f"B raises to {least}").table.reopen.bet == least


def test_the_least_raise_starts_again_on_each_street():
    felt = Felt("pba", DEEP).deal().play("D raises to 50, A calls, B folds, C folds")
    assert (felt.options().moves, felt.options().least) == (("fold", "check", "bet"), 2)


def test_a_short_big_blind_does_not_lower_the_price():
    felt = Felt("pba", DEEP | {"C": 3}, small_blind=5, big_blind=10).deal()
    assert (felt.options().to_call, felt.options().least) == (10, 20)
    assert felt.cited("D raises to 13") == ("raise.minimum", "house")


def test_the_only_player_with_chips_matches_only_what_was_really_put_in():
    felt = Felt("pba", DEEP | {"C": 7}, small_blind=5, big_blind=10).deal().play("D folds, A folds")
    assert (felt.to_act(), felt.options().to_call, felt.options().moves) == ("B", 2, ("fold", "call"))


def test_the_only_player_with_chips_is_not_asked_when_nothing_is_owed():
    felt = Felt("pba", DEEP | {"C": 3}, small_blind=5, big_blind=10)
    felt.deal("2c 7d 9h Js 3s", B="Ah Ad", C="Kh Kd").play("D folds, A folds")
    assert felt.stacks() == DEEP | {"B": 203, "C": 0}


@pytest.mark.parametrize(
    ("moves", "authority"), [("B all-in, C folds, D folds", "text"), ("B all-in, C all-in, D folds", "house")]
)
def test_no_raise_against_all_ins_alone(moves, authority):
    felt = on_the_flop("pba", DEEP | {"B": 50, "C": 40}).play(moves)
    assert felt.cited("A raises to 120") == ("raise.no-opponent", authority)


def test_a_stack_that_only_covers_the_call_cannot_raise():
    felt = on_the_flop("caba", DEEP | {"C": 10}).play("B bets 10")
    assert (felt.options().moves, reasons(felt)) == (("fold", "call"), ["bet.maximum/stack"])


@pytest.mark.parametrize(
    ("before", "move", "rule", "caba", "pba"),
    [
        ("", "C checks", "turn.order", "text", "text"),
        ("B checks", "D checks", "turn.order", "reading", "reading"),
        ("", "B calls", "move.available", "text", "reading"),
        ("", "B raises to 4", "move.available", "text", "reading"),
        ("B bets 4", "C checks", "move.available", "text", "reading"),
        ("B bets 4", "C bets 10", "move.available", "text", "reading"),
        ("B bets 4", "C calls 3", "move.available", "text", "reading"),
        ("", "B bets 1", "bet.minimum", "text", "text"),
        ("", "B bets 201", "bet.maximum", "text", "text"),
        ("B folds", "B checks", "turn.order", "reading", "reading"),
    ],
)
def test_each_refusal_has_its_rule_and_authority(before, move, rule, caba, pba):
    for rulebook, authority in (("caba", caba), ("pba", pba), ("standard", "house")):
        felt = on_the_flop(rulebook, DEEP)
        assert (felt.play(before) if before else felt).cited(move) == (rule, authority)


def test_the_big_blind_may_check_or_raise_but_not_bet_or_call():
    felt = Felt("caba", DEEP).deal().play("D calls, A calls, B calls")
    assert felt.options().moves == ("fold", "check", "raise")
    assert felt.cited("C bets 4") == felt.cited("C calls") == ("move.available", "reading")


def test_who_opens_and_why():
    felt = Felt("pba", DEEP).deal()
    assert (felt.to_act(), why_this_turn(felt.table, 3).message.clause) == ("D", "turn.order/opens")
    felt.play("D calls, A calls, B folds, C checks")
    assert felt.to_act() == "C"


def test_a_bet_needs_an_amount_and_a_check_takes_none():
    felt = on_the_flop("pba", DEEP)
    assert felt.refusal(Act(1, "bet")).rule == felt.refusal(Act(1, "check", 5)).rule == "record.value"


def test_a_player_on_a_break_posts_blinds_and_checks_or_folds():
    felt = Felt("caba", DEEP)
    felt.give(TakeBreak(2))
    felt.deal().play("D calls, A calls, B calls")
    assert (felt.stacks()["C"], felt.options().moves) == (198, ("fold", "check"))
    felt.play("C checks, B bets 2")
    assert (felt.options().moves, felt.cited("C calls")) == (("fold",), ("move.available", "house"))


def test_who_leaves_folds_at_their_turn():
    felt = on_the_flop("pba", DEEP)
    felt.give(Leave(2))
    assert felt.play("B checks").options().moves == ("fold",)
