import pytest

from support.felt import HOUR, Felt
from tallador.events.hand import HandStarted
from tallador.events.session import FeePaid, TimeUp
from tallador.rules import commands as c
from tallador.rules.citation import Refused
from tallador.rules.procedure import waiting_for
from tallador.rules.session.validation import terms_from

BOTH = pytest.mark.parametrize("rulebook", ["caba", "pba"])


@pytest.mark.parametrize(
    ("rulebook", "terms", "rule", "authority"),
    [
        ("caba", {"seats": 3}, "table.size", "text"),
        ("pba", {"seats": 3}, "table.size", "text"),
        ("caba", {"seats": 11}, "table.size", "text"),
        ("pba", {"seats": 11}, "table.size", "reading"),
        ("standard", {"seats": 1}, "table.size", "house"),
        ("caba", {"rake_basis_points": 501}, "fee.rake", "text"),
        ("pba", {"rake_basis_points": 100}, "fee.rake", "house"),
        ("caba", {"seat_fee": 10}, "fee.seat", "house"),
        ("caba", {"minutes": 59}, "session.duration", "text"),
        ("caba", {"minutes": None}, "session.duration", "text"),
        ("pba", {"minutes": 90}, "session.duration", "reading"),
        ("pba", {"small_blind": 2, "big_blind": 5}, "blind.amounts", "reading"),
        ("caba", {"small_blind": 3, "big_blind": 2}, "blind.amounts", "reading"),
        ("caba", {"small_blind": 0}, "blind.amounts", "reading"),
        ("caba", {"min_buy_in": 100, "max_buy_in": 99}, "buy-in.limits", "text"),
        ("pba", {"full_raise": "big_blind"}, "raise.minimum", "text"),
        ("caba", {"button": "moving"}, "button.move", "text"),
        ("caba", {"ante": 1}, "feature.not-described", "house"),
        ("pba", {"cap": 100}, "feature.not-described", "house"),
    ],
)
def test_forbidden_terms(rulebook, terms, rule, authority):
    with pytest.raises(Refused) as refusal:
        terms_from(rulebook, terms)
    assert (refusal.value.rule, refusal.value.authority) == (rule, authority)
    assert rule in refusal.value.say("es")


def test_terms_at_the_edge_of_what_caba_allows():
    terms = terms_from("caba", {"seats": 10, "minutes": 60, "rake_basis_points": 500, "small_blind": 2, "big_blind": 5})
    assert (terms.full_raise, terms.button) == ("big_blind", "dead")


def hands_played(felt):
    return [(event.at, event.extra) for event in felt.events(HandStarted)]


@BOTH
def test_a_hand_that_starts_just_in_time_is_followed_by_the_extra_hand(rulebook):
    felt = Felt(rulebook)
    felt.at = 2 * HOUR - 1
    felt.deal()
    felt.at += 30_000
    felt.everyone("fold")
    assert (felt.table.clock.extra_hand, felt.refusal(c.EndSession()).rule) == ("owed", "session.extra-hand")
    assert felt.deal().table.clock.extra_hand == "in_play"
    felt.everyone("fold")
    assert felt.cited(c.StartHand()) == ("session.extra-hand", "text" if rulebook == "caba" else "reading")
    assert felt.give(c.EndSession())[0].reason == "time"
    assert hands_played(felt) == [(2 * HOUR - 1, False), (2 * HOUR + 29_999, True)]
    assert [event.at for event in felt.events(TimeUp)] == [2 * HOUR]


@pytest.mark.parametrize("late", [0, 1, HOUR])
def test_if_time_runs_out_between_hands_the_next_is_the_extra_one(late):
    felt = Felt("pba")
    felt.fold_a_hand()
    felt.at = 2 * HOUR + late
    felt.fold_a_hand()
    assert (hands_played(felt)[-1], waiting_for(felt.table)) == ((2 * HOUR + late, True), "end")


def test_time_is_up_at_two_hours_exactly_even_if_nobody_moves():
    felt = Felt("caba")
    felt.at = 2 * HOUR - 1
    assert felt.give(c.Tick()) == []
    felt.at += 1
    assert (felt.give(c.Tick()), felt.give(c.Tick()), felt.table.clock.time_left) == ([TimeUp(2 * HOUR)], [], 0)


def test_the_session_cannot_end_early_and_the_clock_cannot_go_back():
    felt = Felt("caba")
    felt.at = HOUR
    felt.fold_a_hand()
    assert felt.cited(c.EndSession()) == ("session.duration", "text")
    felt.at -= 1
    assert felt.refusal(c.StartHand()).rule == "record.order"


@BOTH
def test_three_players_end_the_session_even_with_the_extra_hand_owed(rulebook):
    felt = Felt(rulebook).deal()
    felt.at = 2 * HOUR
    felt.everyone("fold").give(c.Leave(1))
    assert felt.table.clock.extra_hand == "owed"
    assert (
        felt.refusal(c.StartHand()).rule == felt.refusal(c.SeatPlayer(1, "Late", 200)).rule == "session.three-players"
    )
    assert felt.refusal(c.EndSession("time")).rule == "record.value"
    assert felt.give(c.EndSession())[0].reason == "three_players"
    assert felt.refusal(c.Tick()).rule == "record.order"


def test_players_are_counted_after_those_without_chips_rebuy_or_leave():
    felt = Felt("caba", {"B": 20, "C": 200, "D": 200, "A": 200})
    felt.deal("2c 7d 9h Js 3s", B="Kh Kd", C="Ah Ad").play("D folds, A folds, B all-in, C calls")
    assert (waiting_for(felt.table), felt.refusal(c.StartHand()).rule) == ("rebuy", "buy-in.timing")
    felt.give(c.BuyChips(1, 50))
    assert waiting_for(felt.table) == "start"


def test_who_leaves_during_a_hand_goes_when_it_ends_and_an_all_in_hand_stays_live():
    felt = Felt("pba", {"B": 200, "C": 200, "D": 20, "A": 200, "E": 200})
    felt.deal("2c 7d 9h Js 3s", C="Kh Kd", D="Ah Ad").play("D all-in")
    felt.give(c.Leave(3))
    felt.play("A folds, E folds, B folds, C calls")
    assert (waiting_for(felt.table), felt.refusal(c.StartHand()).rule) == ("let_go", "record.order")
    assert felt.give(c.Leave(3))[0].chips == 41


@BOTH
def test_three_players_cannot_start(rulebook):
    assert Felt(rulebook, 3).cited(c.StartHand()) == ("table.size", "text")


@pytest.mark.parametrize(("at", "fee"), [(0, 15), (HOUR, 15), (HOUR + 1, 7)])
def test_half_the_seat_fee_after_the_first_hour_paid_apart_from_the_stack(at, fee):
    felt = Felt("pba", seat_fee=15)
    felt.at = at
    felt.give(c.SeatPlayer(5, "Late", 200))
    assert (felt.events(FeePaid)[-1].amount, felt.stacks()["Late"], felt.table.ledger.fees) == (fee, 200, 60 + fee)


@pytest.mark.parametrize(("rulebook", "authority"), [("caba", "text"), ("pba", "house")])
def test_buy_in_limits(rulebook, authority):
    felt = Felt(rulebook, min_buy_in=100, min_rebuy=50, max_buy_in=300)
    felt.fold_a_hand()
    for command in (c.SeatPlayer(5, "E", 99), c.SeatPlayer(5, "E", 301), c.BuyChips(1, 49), c.BuyChips(1, 101)):
        assert felt.cited(command) == ("buy-in.limits", authority)
    for command in (c.SeatPlayer(5, "E", 100), c.BuyChips(1, 50), c.BuyChips(1, 50), c.Leave(1)):
        felt.give(command)
    assert felt.refusal(c.SeatPlayer(6, "P1", 100)).numbers["bought"] == 300


def test_chips_are_bought_between_hands_but_a_seat_may_be_taken_at_any_time():
    felt = Felt("pba").deal()
    assert felt.cited(c.BuyChips(1, 50)) == felt.cited(c.SeatPlayer(5, "E", 50)) == ("buy-in.timing", "house")
    felt.give(c.SeatPlayer(5, "E"))
    assert felt.table.seats.newcomers == (5,)


@pytest.mark.parametrize(
    ("command", "rule"),
    [
        (c.SeatPlayer(1, "E", 50), "table.seating"),
        (c.SeatPlayer(10, "E", 50), "table.seating"),
        (c.SeatPlayer(5, "P1", 50), "table.seating"),
        (c.SeatPlayer(5, "E", 50, by_lot=False), "table.seating"),
        (c.SeatPlayer(5, " ", 50), "record.value"),
        (c.SeatPlayer(5, "\x1b[2J", 50), "record.value"),
        (c.SeatPlayer(5, "x" * 81, 50), "record.value"),
        (c.BuyChips(5, 50), "table.seating"),
        (c.BuyChips(1, 10**14), "record.value"),
        (c.Leave(5), "table.seating"),
        (c.TakeBreak(5), "table.seating"),
        (c.EndBreak(1), "record.order"),
        (c.DrawButton(1), "table.seating"),
        (c.Act(1, "fold"), "record.order"),
        (c.PayPot(), "record.order"),
    ],
)
def test_commands_that_make_no_sense_between_hands(command, rule):
    assert Felt("pba").refusal(command).rule == rule


def test_a_full_table_seats_nobody_else():
    assert Felt("caba", 10, seats=10).cited(c.SeatPlayer(1, "Eleventh", 200)) == ("table.size", "text")


def test_a_correction_moves_chips_only_between_hands_and_among_those_still_there():
    felt = Felt("pba", 5)
    felt.fold_a_hand()
    felt.give(c.Leave(5))
    for seats, amounts in (((1, 5), (1, -1)), ((1, 2), (202, -202))):
        assert felt.refusal(c.CorrectStacks("d", seats, amounts)).rule == "stack.continuity"
    assert felt.refusal(c.CorrectStacks("d", (1, 1), (1, -1))).rule == "record.value"
    felt.give(c.CorrectStacks("d", (1, 2), (1, -1)))
    assert (set(felt.stacks().values()), felt.table.ledger.accounts["P1"].won) == ({200}, 0)
    felt.give(c.CorrectStacks("d", (1,), (-200,)))
    felt.give(c.CorrectStacks("d", (1,), (199,)))
    assert felt.table.ledger.rake == 1
    assert felt.deal().refusal(c.CorrectStacks("d", (1, 2), (1, -1))).rule == "record.order"
