"""What a player says and pushes, as a move."""

import pytest

from support.felt import Felt, on_the_flop
from tallador.events.incidents import ChipsAndWords, HiddenChip
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.rules.floor.calls import ruling_due

BOTH = pytest.mark.parametrize("book", ["caba", "pba"])
DEEP = {"B": 50_000, "C": 50_000, "D": 50_000, "A": 50_000}


def flop(book, moves="", **stacks):
    felt = on_the_flop(book, DEEP | stacks, small_blind=100, big_blind=200)
    return felt.play(moves) if moves else felt


def ruled(felt, *chips, **act):
    """The rule, the remedy and the total, once checked against what applying it does."""
    seat = felt.table.turn.to_act
    felt.give(CallFloor(ChipsAndWords(seat=seat, chips=chips, **{"pushed": sum(chips)} | act)))
    felt.ruling = ruling = ruling_due(felt.table)
    if not ruling.remedy.choices:
        felt.give(ApplyRemedy())
        assert ruling.remedy.to in (None, felt.table.pot.in_front(seat))
    return ruling.finding.rule, ruling.remedy.kind, ruling.remedy.to


# The last column is what the same chips come to under CABA, where a full raise is one big blind.
@pytest.mark.parametrize(
    ("bet", "chips", "last", "pba", "caba"),
    [
        (1000, (1000, 100, 100, 100, 100), False, ("call", 1000), ("raise", 1400)),
        (1200, (1000, 1000), False, ("call", 1200), ("call", 1200)),
        (1400, (1000, 500, 500, 500), False, ("raise", 2800), ("raise", 2500)),
        (1400, (1000, 500, 500, 500), True, ("raise", 2500), ("raise", 2500)),
        (1400, (1000, 500, 500), False, ("call", 1400), ("raise", 2000)),
        (1400, (1000, 500, 500), True, ("raise", 2000), ("raise", 2000)),
        (1050, (1000, 1000), True, ("call", 1050), ("call", 1050)),
        (325, (500, 25), False, ("raise", 650), ("raise", 525)),
        (300, (500, 500), False, ("raise", 1000), ("raise", 1000)),
    ],
)
def test_several_chips_in_silence(bet, chips, last, pba, caba):
    for book, expected in (("pba", pba), ("caba", caba)):
        felt = flop(book, f"B bets {bet}", C=sum(chips) if last else 50_000)
        assert ruled(felt, *chips) == ("bet.several-chips", *expected)
        assert felt.ruling.finding.message.weight == "note"
        assert (2 in felt.table.pot.all_in) == (last and expected[0] == "raise")


@pytest.mark.parametrize(
    ("chips", "pba", "caba"),
    [
        ((1000, 500), ("call", 1100, 400, 0), ("call", 1100, 400, 0)),
        ((1000, 100, 100, 100, 100, 100), ("raise", 1700, 0, 200), ("raise", 1600, 0, 100)),
        ((1000, 100, 100, 100), ("call", 1100, 200, 0), ("call", 1100, 200, 0)),
    ],
)
def test_several_chips_against_a_raise_before_the_flop(chips, pba, caba):
    for book, expected in (("pba", pba), ("caba", caba)):
        felt = Felt(book, DEEP, small_blind=250, big_blind=500).deal().play("D raises to 1100")
        ruled(felt, *chips)
        remedy = felt.ruling.remedy
        assert (remedy.kind, remedy.to, remedy.returned, remedy.added) == expected


@BOTH
@pytest.mark.parametrize(
    ("moves", "act", "expected", "source"),
    [
        ("B bets 1000", {"said": "call", "pushed": 5000}, ("bet.spoken", "call", 1000), "40, 51-A"),
        ("B bets 1000", {"said": "call_and_raise", "pushed": 5000}, ("bet.spoken", "call", 1000), "40, 51-A"),
        ("B bets 1000", {"said": "call", "pushed": 5000, "chips_first": True}, ("bet.spoken", "raise", 5000), "40"),
        ("B bets 1000", {"said": "raise", "pushed": 1000, "chips_first": True}, ("bet.spoken", "call", 1000), "40"),
        ("B bets 1000", {"said": "raise", "said_to": 6000, "pushed": 3000}, ("bet.spoken", "raise", 6000), "43-B"),
        (
            "B bets 1000",
            {"said": "raise", "said_to": 6000, "pushed": 100, "more": 5900},
            ("bet.spoken", "raise", 6000),
            "43-B",
        ),
        ("B bets 1000", {"said_to": 3000}, ("bet.spoken", "raise", 3000), "40"),
        ("B bets 1000", {"said": "all_in"}, ("bet.spoken", "raise", 50_000), "40"),
        ("B bets 1000", {"said": "fold", "pushed": 1000}, ("bet.spoken", "dead_hand", None), "40"),
        ("B checks", {"said": "call"}, ("bet.spoken", "check", None), "55"),
        ("B checks", {"said": "raise"}, ("bet.spoken", "raise", 200), "55"),
        ("B bets 1000", {"said": "check"}, ("bet.spoken", "floor_decides", None), "55"),
        ("B checks", {"pushed": 100}, ("bet.minimum", "raise", 200), "52-A"),
        ("B bets 8000", {"pushed": 2000}, ("call.short", "call", 8000), "51"),
        ("B bets 2000, C raises to 8000", {"pushed": 2000}, ("call.short", "floor_decides", None), "51"),
        ("B bets 2000, C raises to 8000", {"said": "call", "pushed": 2000}, ("call.short", "call", 8000), "51"),
        ("B bets 2000, C raises to 8000, D folds, A folds", {"pushed": 2000}, ("call.short", "call", 8000), "51"),
    ],
)
def test_words_and_amounts(book, moves, act, expected, source):
    felt = flop(book, moves)
    assert ruled(felt, **act) == expected
    assert (felt.ruling.remedy.source, felt.ruling.by) == (f"TDA 2024, {source}", "player")


@BOTH
def test_one_large_chip(book):
    assert ruled(flop(book, "B bets 300"), 5000) == ("bet.one-chip", "call", 300)
    assert ruled(flop(book, "B bets 300", C=5000), 5000) == ("bet.one-chip", "call", 300)
    assert ruled(Felt(book, DEEP, small_blind=100, big_blind=200).deal(), 5000) == ("bet.one-chip", "call", 200)
    assert ruled(flop(book), 5000) == ("bet.one-chip", "raise", 5000)
    assert ruled(flop(book, "B bets 300"), 5000, said="raise") == ("bet.one-chip", "raise", 5000)
    least = {"pba": 1800, "caba": 1100}[book]
    assert ruled(flop(book, "B bets 900"), 1000, said="raise") == ("bet.one-chip", "raise", least)


@BOTH
def test_only_the_first_motion_of_a_string_bet_counts(book):
    felt = flop(book, "B bets 1000")
    assert ruled(felt, pushed=1000, more=4000) == ("bet.string", "call", 1000)
    assert (felt.ruling.finding.message.weight, felt.ruling.remedy.returned) == ("violation", 4000)
    least = {"pba": 2000, "caba": 1200}[book]
    assert ruled(flop(book, "B bets 1000"), said="raise", pushed=1000, more=4000) == ("bet.string", "raise", least)
    assert ruled(flop(book, "B bets 1000"), pushed=500, more=500)[1:] == ("call", 1000)


@pytest.mark.parametrize(("book", "half", "least"), [("pba", 1500, 2000), ("caba", 1100, 1200)])
def test_the_half_rule_goes_by_the_tables_own_full_raise(book, half, least):
    assert ruled(flop(book, "B bets 1000"), pushed=half) == ("raise.minimum", "raise", least)
    assert ruled(flop(book, "B bets 1000"), pushed=half - 1) == ("raise.minimum", "call", 1000)
    assert ruled(flop(book, "B bets 1000"), said="raise", said_to=half - 1) == ("raise.minimum", "raise", least)
    assert ruled(flop(book, "B bets 1000"), pushed=half - 1, called=True) == ("raise.minimum", "raise", least)
    late = flop(book, "B bets 1000")
    assert ruled(late, pushed=half - 1, called=True, too_late=True) == ("raise.minimum", "stands", None)
    assert late.options().to_call == half - 1


@BOTH
def test_a_barred_raise_is_a_call(book):
    moves = "B bets 1000, C all-in, D folds, A calls"
    assert ruled(flop(book, moves, C=1100), said="raise", said_to=5000) == ("raise.not-reopened", "call", 1100)
    assert ruled(flop(book, moves, C=1100), pushed=4000, too_late=True)[:2] == ("raise.not-reopened", "stands")
    for act, weight in [
        ({"said": "raise", "said_to": 9000}, "violation"),
        ({"said": "all_in"}, "note"),
        ({"pushed": 9000}, "note"),
    ]:
        felt = flop(book, "B all-in, C folds, D folds", B=3000)
        assert ruled(felt, **act) == ("raise.no-opponent", "call", 3000)
        assert felt.ruling.finding.message.weight == weight


@BOTH
def test_the_floors_choice_is_signed_and_a_fold_leaves_the_short_call_in_the_pot(book):
    felt = flop(book, "B bets 2000, C raises to 8000")
    ruled(felt, pushed=2000)
    assert [choice.kind for choice in felt.ruling.remedy.choices] == ["call", "dead_hand"]
    refused = [ApplyRemedy(), ApplyRemedy("dead_hand"), ApplyRemedy("raise", by="M", why="y"), "D calls"]
    assert [felt.refusal(command).rule for command in refused] == ["floor.remedy"] * 4
    ruling, _ = felt.give(ApplyRemedy("dead_hand", by="Marta", why="no vio la subida"))
    assert (ruling.by, ruling.why, ruling.remedy) == ("Marta", "no vio la subida", "dead_hand")
    assert (felt.stacks()["D"], felt.table.pot.total, felt.to_act()) == (48_000, 12_800, "A")


@BOTH
@pytest.mark.parametrize(("choice", "stacks"), [("raise", (6800, 47_000)), ("stands", (6300, 47_500))])
def test_a_hidden_chip_plays_or_wins_nothing(book, choice, stacks):
    felt = Felt(
        book, {name: chips + 200 for name, chips in (DEEP | {"B": 3000}).items()}, small_blind=100, big_blind=200
    )
    felt.deal("2c 7d 9h Js 3s", B="Ah Ad", C="Kh Kd").everyone("check", "call")
    felt.until("show", "B all-in, C calls, D folds, A folds").give(CallFloor(HiddenChip(seat=1, amount=500)))
    assert ruling_due(felt.table).finding.rule == "bet.hidden-chip"
    felt.give(ApplyRemedy(choice, by="Marta", why="estaba tapada"))
    assert (felt.run_dealer().stacks()["B"], felt.stacks()["C"]) == stacks


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        ({"seat": 2, "pushed": 3000, "more": 100}, "had 3,000 in chips"),
        ({"seat": 2, "pushed": 1000, "chips": (500,)}, "come to 500, not 1,000"),
        ({"seat": 3, "pushed": 1000}, "turn"),
        ({"seat": 2}, "said or pushed"),
    ],
)
def test_an_act_that_cannot_be_is_refused_with_the_reason(act, cause):
    refusal = flop("pba", "B bets 1000", C=3000).refusal(CallFloor(ChipsAndWords(**act)))
    assert (refusal.rule, cause in refusal.text("en")) == ("floor.call", True)
