import pytest
from msgspec.structs import replace

from support.felt import Felt
from tallador.rules.commands import Leave, Lineup, Post, SeatPlayer, StartHand

REGULAR = "2/3/4, 3/4/5, 4/5/6"


def after_one_hand(rulebook, leaving=(), seats=range(1, 8), arriving=()):
    felt = Felt(rulebook, len(seats), at_seats=seats, button=seats[0], seats=10)
    felt.fold_a_hand()
    for seat in arriving:
        if seat not in leaving:
            felt.give(SeatPlayer(seat, f"new{seat}", 200))
    for seat in leaving:
        felt.give(Leave(seat))
        if seat in arriving:
            felt.give(SeatPlayer(seat, f"new{seat}", 200))
    return felt


def next_hands(felt, count=3):
    return ", ".join("/".join(str(seat or "none") for seat in felt.fold_a_hand()) for _ in range(count))


@pytest.mark.parametrize(
    ("leaving", "caba", "pba"),
    [
        ((), REGULAR, REGULAR),
        ((1,), REGULAR, REGULAR),
        ((2,), "1/3/4, 3/4/5, 4/5/6", "3/4/5, 4/5/6, 5/6/7"),
        ((3,), "2/none/4, 2/4/5, 4/5/6", "2/4/5, 4/5/6, 5/6/7"),
        ((4,), "2/3/5, 3/5/6, 5/6/7", "2/3/5, 3/5/6, 5/6/7"),
        ((2, 3), "1/none/4, 1/4/5, 4/5/6", "4/5/6, 5/6/7, 6/7/1"),
    ],
)
def test_where_the_button_and_blinds_go_when_players_leave(leaving, caba, pba):
    assert next_hands(after_one_hand("caba", leaving)) == caba
    assert next_hands(after_one_hand("pba", leaving)) == pba


def test_under_caba_a_newcomer_inherits_no_blind_and_waits_for_the_button_to_pass():
    felt = after_one_hand("caba", leaving=[3], arriving=[3])
    seen = [(felt.fold_a_hand(), 3 in felt.dealt_in) for _ in range(3)]
    assert seen == [((2, None, 4), False), ((2, 4, 5), False), ((4, 5, 6), True)]


def test_under_pba_a_newcomer_is_dealt_into_the_next_hand():
    felt = after_one_hand("pba", leaving=[3], arriving=[3])
    assert (felt.fold_a_hand(), 3 in felt.dealt_in) == ((2, 3, 4), True)


def test_under_caba_a_newcomer_may_be_the_next_big_blind():
    felt = after_one_hand("caba", seats=[1, 2, 3, 5, 6], arriving=[4])
    assert felt.fold_a_hand() == (2, 3, 4)


def test_nobody_waits_if_fewer_than_four_would_be_dealt_in():
    felt = after_one_hand("caba", seats=[1, 3, 5, 7], arriving=[4], leaving=[1])
    assert (felt.fold_a_hand(), felt.dealt_in) == ((4, 5, 7), (3, 4, 5, 7))


def test_nobody_waits_if_the_big_blind_would_reach_the_button():
    felt = after_one_hand("caba", seats=[1, 4, 7, 8], arriving=[2, 3], leaving=[4, 8])
    assert (felt.fold_a_hand(), felt.dealt_in) == ((3, 7, 1), (1, 2, 3, 7))


@pytest.mark.parametrize(
    ("rulebook", "leaving", "recorded", "rule", "authority"),
    [
        ("caba", (), (1, 2, 3), "button.move", "text"),
        ("pba", (), (3, 4, 5), "button.move", "reading"),
        ("caba", (2,), (3, 4, 5), "button.dead", "reading"),
        ("pba", (2,), (1, 3, 4), "button.moving", "text"),
        ("caba", (3,), (2, 4, 5), "blind.dead-small", "reading"),
        ("pba", (3,), (2, None, 4), "blind.post", "text"),
    ],
)
def test_a_recorded_hand_with_the_button_or_a_blind_misplaced(rulebook, leaving, recorded, rule, authority):
    felt = after_one_hand(rulebook, leaving)
    seats = tuple(felt.table.seats.occupied)
    lineup = Lineup(seats, tuple(felt.stacks().values()), *recorded)
    assert felt.cited(StartHand(lineup)) == (rule, authority)


def test_a_dead_button_after_an_elimination_is_the_rulebooks_own_text():
    felt = Felt("caba", {"A": 200, "B": 20, "C": 200, "D": 200, "E": 200}, button=1)
    felt.deal("2c 7d 9h Js 3s", B="Kh Kd", C="Ah Ad").play("D folds, E folds, A folds, B all-in, C calls")
    (left,) = felt.give(Leave(2))
    lineup = Lineup((1, 3, 4, 5), tuple(felt.stacks().values()), 3, 4, 5)
    assert (left.how, felt.cited(StartHand(lineup))) == ("eliminated", ("button.dead", "text"))


def test_nobody_may_post_a_dead_small_blind():
    felt = after_one_hand("caba", [3])
    felt.give(StartHand())
    assert felt.cited(Post(4, "small")) == ("blind.dead-small", "reading")


def test_a_stack_that_changed_between_hands():
    felt = after_one_hand("pba")
    lineup = Lineup(tuple(range(1, 8)), (200,) * 7, 2, 3, 4)
    assert felt.refusal(StartHand(lineup)).numbers == {"seat": 2, "stack": 200, "due": 199}


def test_heads_up_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    felt = Felt("standard", {"A": 200, "B": 200}, button=1).deal()
    assert (felt.stacks(), felt.to_act()) == ({"A": 199, "B": 198}, "A")
    assert felt.play("A calls, B checks").to_act() == "B"
    felt.play("B folds")
    assert felt.fold_a_hand() == (2, 2, 1)


def test_going_heads_up_nobody_posts_the_big_blind_twice():
    assert after_one_hand("standard", [1], seats=[1, 2, 3]).fold_a_hand() == (3, 3, 2)


def test_where_a_site_places_its_own_button_it_must_still_move_when_nobody_came_or_went():
    felt = Felt("standard", 4, button=1)
    felt.table.terms = replace(felt.table.terms, button="as_recorded")
    felt.fold_a_hand()
    assert felt.refusal(StartHand(Lineup((1, 2, 3, 4), (200, 199, 201, 200), 3, 4, 1))).rule == "button.move"
    felt.give(Leave(2))
    felt.give(StartHand(Lineup((1, 3, 4), (200, 201, 200), 4, 1, 3)))
