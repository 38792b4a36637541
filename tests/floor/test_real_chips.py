import pytest

from support.felt import Felt
from tallador import Refused
from tallador.audit.hands.log_audit import audit_log
from tallador.events.hand import PotAwarded, RakeTaken
from tallador.rules.commands import PayPot
from tallador.rules.decide import judge

BLINDS = {"small_blind": 500, "big_blind": 1000}
CHECKED_DOWN = "D raises to 3000, A calls, B folds, C folds" + ", D checks, A checks" * 3


def tied(book, **terms):
    felt = Felt(book, dict.fromkeys("BCDA", 50_000), **BLINDS, **terms)
    return felt.deal("As Ad Kc Kh Qs", D="Jd Jc", A="5h 5c").until("pay", CHECKED_DOWN)


def paid(felt):
    return [(event.pot, event.seat, event.amount) for event in felt.events(PotAwarded)]


@pytest.mark.parametrize("book", ["caba", "pba"])
def test_a_pot_is_split_in_whole_chips_from_the_buttons_left(book):
    assert paid(tied(book, chip=500).run_dealer()) == [(0, 3, 4000), (0, 4, 3500)]
    assert tied(book, chip=500).cited(PayPot(awards={3: 3500, 4: 4000})) == ("pot.odd-chip", "house")


def test_with_no_chip_named_an_ordinary_one_explains_the_split_or_its_fault():
    (note,) = judge(tied("pba").table, PayPot(awards={3: 4000, 4: 3500}), 0)
    assert (note.rule, note.message.weight, note.numbers) == ("pot.odd-chip", "note", {"chip": 500})
    assert tied("pba").cited(PayPot(awards={3: 3500, 4: 4000})) == ("pot.odd-chip", "house")
    assert tied("pba").cited(PayPot(awards={3: 5000, 4: 2500}))[0] == "pot.award"


def test_rake_is_rounded_down_to_whole_chips_and_less_is_never_a_fault():
    felt = tied("caba", chip=100, rake_basis_points=500)
    assert [felt.cited(PayPot(rake)) for rake in (375, 400)] == [("fee.rake", "house"), ("fee.rake", "text")]
    assert judge(felt.table, PayPot(100), 0) == []
    assert [event.amount for event in felt.run_dealer().events(RakeTaken)] == [300]


def test_only_rake_past_the_rulebooks_own_rate_breaks_its_text():
    felt = tied("caba", rake_basis_points=200)
    assert [felt.cited(PayPot(rake)) for rake in (151, 375, 376)] == [("fee.rake", "house")] * 2 + [
        ("fee.rake", "text")
    ]


def test_bets_are_whole_chips_but_for_an_all_in():
    felt = Felt("pba", {"B": 50_000, "C": 50_000, "D": 1250, "A": 50_000}, chip=500, **BLINDS).deal().play("D all-in")
    assert (felt.options().least, felt.refusal("A raises to 2750").rule) == (2500, "bet.whole-chips")
    assert felt.play("A calls").table.pot.in_front(4) == 1250
    with pytest.raises(Refused, match="cannot be paid with it"):
        Felt("pba", chip=200, **BLINDS)


def unseen():
    felt = Felt("caba", {"B": 60_000, "C": 60_000, "D": 15_000, "A": 260}, rake_basis_points=500, **BLINDS)
    felt.deal("2c 7d 9h Js 3s", **dict.fromkeys("BCDA", "?? ??"))
    return felt.until("pay", "D all-in, A folds, B all-in, C calls")


@pytest.mark.parametrize(
    ("winners", "awards"),
    [
        (((3,), (1,)), [(1, 1, 85_500), (0, 3, 42_750)]),
        (((2,), (2,)), [(1, 2, 85_500), (0, 2, 42_750)]),
        (((3,), (1, 2)), [(1, 1, 42_750), (1, 2, 42_750), (0, 3, 42_750)]),
        (((2, 3), (2,)), [(1, 2, 85_500), (0, 2, 21_375), (0, 3, 21_375)]),
    ],
)
def test_with_unseen_cards_each_pots_winners_give_the_amounts_and_the_audit_agrees(winners, awards):
    felt = unseen()
    felt.give(PayPot(winners=winners))
    assert paid(felt) == awards
    assert [audit.violations for audit in audit_log("stored", felt.table.log)] == [[]]


def test_with_unseen_cards_a_refusal_invents_no_amounts():
    refusal = unseen().refusal(PayPot(awards={1: 45_000, 2: 90_000}))
    assert "they hold 42,750 and 85,500" in refusal.text("en")
    assert [unseen().refusal(PayPot(winners=each)).rule for each in (((3,), (3,)), ((1,),), ((1,), (2,)))] == [
        "pot.award"
    ] * 3
