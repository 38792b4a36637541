from collections import Counter
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

from support import CASES
from support.felt import Felt, on_the_flop
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.events.cards import DECK
from tallador.events.dispute import MAX_REASON
from tallador.events.incidents import BadStreet, ChipsAndWords, DuplicateCard, HiddenChip
from tallador.rules.commands import AgreeRuns, ApplyRemedy, CallFloor, Leave
from tallador.rules.hand.ranking import rank
from tallador.text.errors import BadInput
from tallador.whatif.answer import what_if
from tallador.whatif.question import Question, TimeLimit, stored_hand
from tallador.whatif.run_outs import endings

TABLE = "PBA, blinds 500/1000\nbutton Ana\nAna 100000, Beto 80000, Caro 60000, Dani 27000\n"
ACES_AND_KINGS = f"{TABLE}Dani has As Ah\nBeto has Ks Kd\n"
ON_THE_TURN = (
    f"{ACES_AND_KINGS}Dani calls, Ana folds, Beto calls, Caro folds\nflop 2c 7d 9h\nBeto checks, Dani checks\n"
    "turn Js\nBeto bets 26000\nDani calls\n"
)


def asked(cli, notes, *more):
    Path("hand.txt").write_text(notes, "utf-8")
    run = cli("whatif hand.txt --json --samples 100", *more)
    assert run.code == 0, run.err
    return run.only


def of_felt(felt, limit=None, **question):
    hand = stored_hand("0123456789abcdef", felt.table.log, None, None, None)
    return what_if(hand, Question(**{"samples": 100} | question), "en", limit)


def figures(branch, key="chips"):
    return {each["player"]: float(each[key]["value"]) for each in branch["players"]}


@pytest.mark.parametrize("seed", range(12))
def test_counting_by_ranks_agrees_with_dealing_every_board(seed):
    """Decks of few ranks or few suits make flushes, ties and paired boards common."""
    luck = Random(seed)
    cards = luck.sample([DECK, DECK[:28], [card for card in DECK if card[1] in "hs"]][seed % 3], 22)
    holes, board = [tuple(cards[n : n + 2]) for n in (0, 2, 4)], tuple(cards[6 : 6 + (0, 0, 3, 4)[seed % 4]])
    deck = cards[6 + len(board) :]

    def order(to_come):
        strengths = [rank((*hole, *board, *to_come)) for hole in holes]
        return tuple(sum(other < mine for other in strengths) for mine in strengths)

    counted = {order(to_come): ways for to_come, ways in endings(holes, board, deck, TimeLimit())}
    assert counted == Counter(map(order, combinations(deck, 5 - len(board))))


def test_an_all_in_before_the_flop_is_exact(cli):
    answer = asked(cli, f"{ACES_AND_KINGS}Dani all-in, Ana folds, Beto calls, Caro folds")
    (branch,) = answer["branches"]
    assert (answer["estimate"], answer["samples"], branch["exact"], branch["boards"]) == (False, 0, True, 1_712_304)
    assert figures(branch)["Dani"] / 55_000 == pytest.approx(0.8195, abs=0.00005)
    assert all(each["net"]["low"] == each["net"]["high"] for each in branch["players"])


def test_a_finished_hand_is_taken_from_its_last_move_and_the_river_that_came_plays_no_part(cli):
    answer = asked(cli, f"{ON_THE_TURN}river Kc\nBeto wins", "--move", "se retira")
    called, folded = answer["branches"]
    assert called["text"].startswith("As played: Dani calls 26,000") and called["boards"] == 44
    assert figures(called)["Dani"] == pytest.approx(55_000 * 42 / 44)  # Two kings are left.
    assert figures(folded, "net") == {"Ana": 0, "Beto": 2000, "Caro": -1000, "Dani": -1000}
    assert figures(folded, "difference")["Dani"] == pytest.approx(26_000 - 52_500)


def test_hands_shown_later_count_but_not_from_a_seat(cli):
    notes = ON_THE_TURN.replace("Beto has Ks Kd\n", "") + "river 3c\nBeto shows Ks Kd\nDani shows As Ah\nDani wins"
    whole = asked(cli, notes)
    assert whole["branches"][0]["boards"] == 44
    seat = whole["turn"]["to_act"]
    seen = asked(cli, notes, "--seat", seat)
    assert seen["estimate"] and not seen["assumes_players"]
    assert asked(cli, notes.replace("Ks Kd", "Qs Qd"), "--seat", seat) == seen


def test_side_pots_rake_and_known_dead_cards_go_through_the_engine():
    felt = Felt("caba", {"A": 300, "B": 300, "C": 100, "D": 300}, rake_basis_points=500)
    felt.deal("2c 7d 9h Js", A="Ks Kh", B="Qs Qh", C="As Ah", D="Kd Kc").play("C calls, D folds, A calls, B checks")
    felt.everyone("check").until("show", "A all-in, B calls, C calls")
    (branch,) = of_felt(felt)["branches"]
    assert branch["boards"] == 52 - 8 - 4 - 2  # Four hands, the board and two burns. No king can come.
    main, side, queens = 285, 380, 2 / 38
    due = {"A": side * (1 - queens), "B": (main + side) * queens, "C": main * (1 - queens), "D": 300}
    assert figures(branch) == pytest.approx(due, abs=0.001)
    assert branch["rake"]["value"] == 35


def test_the_interval_holds_the_exact_answer_as_often_as_it_says():
    """Dealt twice, the board is sampled, and each player's mean is the same as when it is dealt once."""
    felt = Felt("standard", {"A": 200, "B": 200}).deal("2h 7h 9c", A="Ah Kh", B="9s 9d").everyone("check", "call")
    felt.until("board", "A all-in, B calls")
    exact = figures(of_felt(felt)["branches"][0])["A"]
    felt.give(AgreeRuns(2))
    found = [of_felt(felt, seed=seed)["branches"][0]["players"][0]["chips"] for seed in range(30)]
    assert sum(each["low"] <= exact <= each["high"] for each in found) >= 25  # Fewer has one chance in 300.
    assert all(10 < each["high"] - each["low"] < 60 for each in found)


def test_the_other_rulebook_allows_the_raise_that_this_one_bars(cli):
    notes = (CASES / "notes" / "corto.txt").read_text("utf-8")
    answer = asked(cli, notes, "--rulebook", "pba", "--other-rulebook", "--move", "raise to 80")
    kinds = [(branch["rulebook"], branch["kind"]) for branch in answer["branches"]]
    assert kinds == [("pba", "floor"), ("pba", "as_played"), ("caba", "as_played"), ("caba", "move")]
    assert [(each["rulebook"], "raise.not-reopened" in each["why"]) for each in answer["refused"]] == [("pba", True)]
    assert answer["assumes_players"] and "estimate that rests on assumed players" in answer["caution"]
    for branch in answer["branches"]:
        assert sum(figures(branch, "net").values()) + float(branch["rake"]["value"]) == pytest.approx(0, abs=0.01)
    assert {branch["rulebook"] for branch in asked(cli, notes)["branches"]} == {"caba", "pba"}


def short_call():
    felt = on_the_flop("pba", dict.fromkeys("BCDA", 50_000), small_blind=500, big_blind=1000)
    felt.play("B bets 2000, C raises to 8000").give(CallFloor(ChipsAndWords(seat=3, pushed=2000)))
    return felt


def test_each_of_the_floors_choices_is_played_whether_or_not_it_has_chosen():
    felt = short_call()
    call, fold = of_felt(felt)["branches"]
    assert (call["kind"], fold["kind"]) == ("floor", "floor")
    assert fold["players"][2]["net"] == {"value": -3000, "low": -3000, "high": -3000}
    assert call["players"][2]["net"]["low"] < call["players"][2]["net"]["high"]
    felt.give(ApplyRemedy("call", by="Marta", why="She meant to call."))
    assert of_felt(felt)["branches"] == [call, fold]
    felt.play("A folds, B folds").everyone("fold")
    assert of_felt(felt)["branches"] == [call, fold]


def test_a_scrambled_flop_is_made_of_the_cards_on_the_table():
    felt = Felt("standard", {"A": 100, "B": 100}).deal(A="Ks Kh", B="As Ah").until("board", "B all-in, A calls")
    felt.give(CallFloor(BadStreet(street="flop", fault="four_cards", cards=("Kd", "Kc", "7d", "8c"))))
    (branch,) = of_felt(felt)["branches"]
    assert (branch["exact"], branch["boards"]) == (True, 4 * 44 * 43 // 2)
    assert 180 < figures(branch)["A"] < 200


def test_a_void_hand_gives_every_bet_back_and_uncounted_chips_are_not_guessed_at():
    felt = on_the_flop("pba", dict.fromkeys("BCDA", 200))
    felt.give(CallFloor(DuplicateCard(card="As")))
    assert set(figures(of_felt(felt)["branches"][0], "net").values()) == {0}
    felt = on_the_flop("pba", {"B": 50, "C": 200, "D": 200, "A": 200}).play("B all-in, C calls")
    felt.give(CallFloor(HiddenChip(seat=1, amount=10, counted=False)))
    answer = of_felt(felt)
    assert (len(answer["branches"]), len(answer["refused"])) == (1, 1)


def test_the_other_rulebook_does_not_call_a_dead_button_a_misdeal():
    felt = Felt("caba", 6)
    felt.fold_a_hand()
    felt.give(Leave(1))
    branches = of_felt(felt.deal(), other_rulebook=True)["branches"]
    assert [(each["rulebook"], each["kind"]) for each in branches] == [("caba", "as_played"), ("pba", "as_played")]


def test_a_fold_needs_no_cards_though_the_board_was_not_recorded(cli):
    notes = f"{TABLE}Dani calls, Ana folds, Beto folds, Caro checks\nflop\nCaro bets 2000\nDani folds"
    (branch,) = asked(cli, notes)["branches"]
    assert branch["exact"] and figures(branch, "net") == {"Ana": 0, "Beto": -500, "Caro": 1500, "Dani": -1000}


class Ticking(TimeLimit):
    """Its time is up after so many readings."""

    def __init__(self, readings):
        super().__init__(8)
        self.readings = readings

    @property
    def is_up(self):
        self.readings -= 1
        return self.readings < 0


def test_an_answer_that_time_cut_short_says_so_and_can_be_repeated():
    felt = short_call()
    cut = of_felt(felt, Ticking(130), samples=100_000)
    assert 100 <= cut["samples"] < 130 and any("Time ran out" in words for words in cut["rests_on"])
    assert of_felt(felt, samples=cut["samples"])["branches"] == cut["branches"]
    with pytest.raises(BadInput, match="in 8 seconds"):
        of_felt(felt, Ticking(50))


def test_moments_of_a_simulated_hand_can_be_asked_about_under_both_rulebooks(cli):
    cli("simulate --rulebook caba --sessions 1 --seed 3 --minutes 60 --workers 1")
    moments = cli("whatif last --hand 2 --moments --json").lines
    assert len(moments) > 8
    for moment in moments[::4]:
        answer = cli(f"whatif last --at {moment['at']} --other-rulebook --samples 100 --json").only
        assert (answer["hand"], answer["at"]) == (2, moment["at"])
        assert {branch["rulebook"] for branch in answer["branches"]} == {"caba", "pba"}


def test_nothing_is_stored_and_a_dispute_can_cite_it(cli):
    with Store("tallador.db", create=True) as store:
        store.add([with_fresh_hashes("0123456789abcdef", short_call().table.log)])
    before = Path("tallador.db").read_bytes()
    citation = cli("whatif last --samples 100 --json --other-rulebook --lang es").only["citation"]
    assert citation in cli("whatif last --samples 100 --other-rulebook --lang es").out
    assert Path("tallador.db").read_bytes() == before
    assert len(citation) < MAX_REASON
    assert all(words in citation for words in ("0123456789abcdef", "jugadores supuestos", "Semilla 0", "D -3.000"))
    assert cli("dispute open last --hand 1 --by Marta --why", citation).code == 0
    assert citation in cli("dispute list --json").out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--move", "dance"], "is not a move"),
        (["--move", "raise by 2000"], "is not a move"),
        (["--move", "call 5"], "is not a move"),
        (["--move", "raise to 1500"], "raise.minimum"),
        (["--move", "check"], "move.available"),
        (["--move", "fold"] * 5, "at most 4"),
        (["--at", "2"], "not in this hand"),
        (["--at", "999"], "not in this hand"),
        (["--hand", "7"], "no hand 7"),
        (["--seat", "11"], "no seat 11"),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused(cli, words, said):
    Path("hand.txt").write_text(f"{TABLE}Dani calls")
    run = cli("whatif hand.txt", *words)
    assert (run.code, run.out) == (2, "") and said in run.err


def test_a_file_of_several_hands_needs_one_named_and_unknown_stacks_are_not_shown(cli):
    assert "several hands" in cli("whatif", CASES / "faults.phhs").err
    answer = asked(cli, "PBA, blinds 500/1000\nbutton A\nplayers A, B, C, D\nD raises to 3000")
    assert {each["chips"] for each in answer["branches"][0]["players"]} == {None}
    assert any("No stack is given" in words for words in answer["rests_on"])
