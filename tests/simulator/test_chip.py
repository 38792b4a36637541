"""Simulated play in real chips."""

import pytest

from support.sessions import played
from tallador.audit.hands.log_audit import audit_log
from tallador.events.hand import HandEnded, PotAwarded, RakeTaken, Wager
from tallador.events.session import ChipsBought

TERMS = {"small_blind": 500, "big_blind": 1000, "chip": 500, "min_buy_in": 20_100, "max_buy_in": 150_250}


@pytest.mark.parametrize(("book", "more"), [("caba", {"rake_cap": 2_750}), ("pba", {})])
def test_every_bet_split_rake_and_purchase_is_in_whole_chips(book, more):
    log = played(book, terms=TERMS | more, stack=101_500, steady=True, mix={"short-stack": 1.0, "loose": 1.0}).table.log
    moved = [event.amount for event in log if isinstance(event, PotAwarded | RakeTaken | ChipsBought)]
    moved += [event.to for event in log if isinstance(event, Wager)]
    stacks = [stack for event in log if isinstance(event, HandEnded) for stack in event.stacks]
    assert {chips % 500 for chips in moved + stacks} == {0}
    bought = [event.amount for event in log if isinstance(event, ChipsBought)]
    assert 20_500 in bought
    assert {audit.verdict for audit in audit_log("-", log)} == {"clean"}


def test_the_chip_is_an_option_of_simulate_and_compare(cli):
    options = "--blinds 500/1.000 --chip 500 --sessions 1 --players 4 --workers 1 --json"
    for command in ("simulate --rulebook caba", "compare"):
        assert {each["terms"]["chip"] for each in cli(command, *options.split()).lines[0]["sets"]} == {500}
    assert "chips of 500" in cli("simulate --rulebook caba --stack 50.250", *options.split()).err
    assert cli("simulate --rulebook caba --chip 500").code == 2
