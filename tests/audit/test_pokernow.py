import csv
import io

import pytest

from support.rulings import audits, error, faults, stacks

ANA, EVA, LUZ, SOL = '"Ana @ a1"', '"all in @ b-2"', '"Luz @ c_3"', '"Luz @ d4"'
GAME = f"""\
The game's big blind was changed from 20 to 2.
-- starting hand #1 (id: x1)  No Limit Texas Hold'em (dealer: {ANA}) --
Player stacks: #1 {ANA} (100) | #3 {EVA} (10) | #6 {LUZ} (100) | #10 {SOL} (100)
Your hand is A♠, A♥
{EVA} posts a small blind of 1
{LUZ} posts a big blind of 2
{SOL} posts a straddle of 4
{ANA} calls 4
{EVA} raises to 10 and go all in
{LUZ} folds
{SOL} folds
{ANA} calls 10
All players in hand choose to run it twice.
{EVA} shows a 10♠, 10♥.
{ANA} shows a A♠, A♥.
Flop:  [2♣, 7♦, J♥]
Turn: 2♣, 7♦, J♥ [3♠]
River: 2♣, 7♦, J♥, 3♠ [9♠]
Flop (second run):  [2♦, 4♦, K♥]
Turn (second run): 2♦, 4♦, K♥ [5♠]
River (second run): 2♦, 4♦, K♥, 5♠ [Q♠]
{ANA} collected 13 from pot with Pair, A's (combination: A♠, A♥, J♥, 9♠, 7♦)
{ANA} collected 13 from pot with Pair, A's on the second run  (combination: A♠, A♥, K♥, Q♠, 5♠)
-- ending hand #1 --
The player {EVA} quits the game with a stack of 0.
-- starting hand #2 (id: x2)  No Limit Texas Hold'em (dead button) --
The admin updated the player {LUZ} stack from 98 to 150.
Player stacks: #1 {ANA} (116) | #6 {LUZ} (150) | #10 {SOL} (96)
Your hand is 2♠, 7♥
{LUZ} posts a small blind of 1
{SOL} posts a big blind of 2
{ANA} posts a missing small blind of 1
{ANA} posts a missed big blind of 2
{ANA} raises to 6
{LUZ} folds
{SOL} folds
Uncalled bet of 4 returned to {ANA}
{ANA} collected 6 from pot
-- ending hand #2 --
{ANA} shows a 2♠.
{LUZ} paid 3 for the 7-2 bounty to {ANA}
{ANA} collected 3 from the 7-2 bounty
Undealt cards:  [3♥, 8♣, 9♣, Q♦, K♦]
"""


def log(game=GAME, newest_first=True, delimiter=","):
    rows = [(entry, "2024-03-09T21:00:00.000Z", "1.71E+14") for entry in game.splitlines()]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([("entry", "at", "order"), *(rows[::-1] if newest_first else rows)])
    return text.getvalue().encode()


@pytest.mark.parametrize(
    "data", [log(), log(newest_first=False), log(delimiter=";")], ids=["as saved", "sorted", "semicolons"]
)
def test_a_session(data):
    first, second = audits(data)
    assert stacks(first) == {"Ana": "116", "all in": "0", "Luz @ c_3": "98", "Luz @ d4": "96"}
    assert stacks(second) == {"Ana": "122", "Luz @ c_3": "146", "Luz @ d4": "94"}
    assert (first.log is second.log, second.findings, second.label) == (True, [], "x2")
    assert {"previous_hand", "lines"}.isdisjoint(second.unchecked)


def test_the_dead_button_rests_where_the_last_small_blind_sat_and_the_owner_keeps_its_cards():
    second = audits(log())[1]
    events = second.log[second.first :]
    assert events[0].seat == 3
    assert [event.card for event in events if getattr(event, "card", "??") != "??"] == ["2s", "7h"]


def test_a_top_up_that_the_log_does_not_hold_is_a_note():
    (finding,) = audits(log(GAME.replace("to 150.", "to 140.")))[1].findings
    assert (finding.rule, finding.severity) == ("stack.continuity", "note")


def test_a_wrong_payout():
    assert faults(audits(log(GAME.replace(f"{ANA} collected 6", f"{SOL} collected 6")))[1]) == ["pot.award"]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("(id: x1)  No Limit Texas Hold'em", "(Pot Limit Omaha Hi)", "unsupported"),
        ("posts a straddle of 4", "posts a bet of 4 (bomb pot bet)", "unsupported"),
        ("Flop (second run)", "Flop (second board)", "unsupported"),
        ("calls 4", "juggles 4", "unreadable"),
    ],
)
def test_one_odd_hand_hides_no_other(old, new, verdict):
    assert [audit.verdict for audit in audits(log(GAME.replace(old, new)))] == [verdict, "clean"]


def test_a_log_that_stops_in_a_hand_or_has_none():
    assert audits(log(GAME.partition("Uncalled")[0]))[1].verdict == "incomplete"
    assert "holds no hand" in error(audits(log(GAME.partition("\n")[0]))[0])[1]
