import pytest

from support.felt import on_the_flop
from tallador.events.incidents import EarlyMove, OutOfTurn
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.rules.floor.calls import ruling_due
from tallador.rules.procedure import dealers_command

pytestmark = pytest.mark.parametrize("book", ["caba", "pba"])
B, C, D, E, A = range(1, 6)


def early(book, before, *moves):
    felt = on_the_flop(book, dict.fromkeys("BCDEA", 9000), small_blind=50, big_blind=100).play(before)
    felt.give(CallFloor(OutOfTurn(moves=tuple(EarlyMove(*move) for move in moves))))
    return felt


def applied(felt):
    remedy = ruling_due(felt.table).remedy
    felt.give(dealers_command(felt.table, None) or ApplyRemedy())
    return remedy.kind, remedy.seat, remedy.source


@pytest.mark.parametrize("skipped", ["C calls", "C folds"])
def test_an_early_raise_waits_and_binds_if_the_bet_does_not_change(book, skipped):
    felt = early(book, "B bets 300", (D, "raise", 800))
    assert applied(felt) == ("back_up", C, "TDA 2024, 53-A")
    assert (felt.to_act(), felt.table.pot.total, felt.options().to_call) == ("C", 800, 300)
    assert felt.play(skipped).refusal("D calls").rule == "floor.remedy"
    assert applied(felt)[:2] == ("binding", D)
    assert (felt.to_act(), felt.options().to_call) == ("E", 800)


def test_a_raise_by_the_skipped_player_releases_it(book):
    felt = early(book, "B bets 300", (D, "raise", 800))
    applied(felt)
    assert ruling_due(felt.play("C raises to 600").table).remedy.returned == 800
    assert applied(felt)[:2] == ("released", D)
    options = felt.options()
    assert (options.seat, options.moves, options.least) == (
        D,
        ("fold", "call", "raise"),
        {"pba": 900, "caba": 700}[book],
    )


def test_an_early_check(book):
    felt = early(book, "B checks, C checks", (E, "check"))
    applied(felt)
    assert (applied(felt.play("D checks"))[0], felt.to_act()) == ("binding", "A")
    felt = early(book, "B checks, C checks", (E, "check"))
    applied(felt)
    assert (applied(felt.play("D bets 300"))[0], felt.options().least) == ("released", {"pba": 600, "caba": 400}[book])


def test_it_waits_for_every_skipped_player(book):
    felt = early(book, "B bets 300", (E, "call"))
    applied(felt)
    assert ruling_due(felt.play("C calls").table) is None
    assert applied(felt.play("D folds"))[:2] == ("binding", E)


def test_an_early_fold_always_binds(book):
    felt = early(book, "B bets 300", (D, "fold"))
    assert applied(felt)[:2] == ("binding", D)
    assert felt.play("C raises to 900").to_act() == "E"


def test_a_short_early_raise_binds_as_a_full_one(book):
    felt = early(book, "B bets 300", (D, "raise", 350))
    applied(felt)
    applied(felt.play("C calls"))
    assert felt.table.reopen.bet == {"pba": 600, "caba": 400}[book]


@pytest.mark.parametrize("moves", [[(D, "call"), (E, "fold")], [(D, "fold"), (E, "fold"), (A, "fold")]])
def test_after_substantial_action_the_floor_kills_the_skipped_hand_or_bars_its_raise(book, moves):
    felt = early(book, "B bets 300", *moves)
    remedy = ruling_due(felt.table).remedy
    assert (remedy.kind, remedy.seat, remedy.source) == ("floor_decides", C, "TDA 2024, 53-B")
    felt.give(ApplyRemedy("back_up", by="Marta", why="no pudo hablar"))
    assert (felt.to_act(), felt.options().moves, E in felt.table.turn.live) == ("C", ("fold", "call"), False)
    assert felt.refusal("C raises to 900").rule == "turn.order"
    felt = early(book, "B bets 300", *moves)
    felt.give(ApplyRemedy("dead_hand", by="Marta", why="dejó pasar"))
    assert C not in felt.table.turn.live


def test_two_checks_are_not_substantial_and_both_wait(book):
    felt = early(book, "B checks", (D, "check"), (E, "check"))
    assert applied(felt)[0] == "back_up"
    felt.play("C checks")
    assert [applied(felt)[:2], applied(felt)[:2], felt.to_act()] == [("binding", D), ("binding", E), "A"]


def test_only_a_player_who_is_waiting_can_be_early(book):
    felt = on_the_flop(book, dict.fromkeys("BCDEA", 9000)).play("B checks")
    for seat in (B, C, 9):
        assert felt.refusal(CallFloor(OutOfTurn(moves=(EarlyMove(seat, "check"),)))).rule == "floor.call"
