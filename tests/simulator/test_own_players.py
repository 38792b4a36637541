import json
import re
import sys
from pathlib import Path

import pytest

from support.meddling import query
from tallador.db.log.store import Store
from tallador.events import hand as h
from tallador.events.base import type_of
from tallador.projections.table import Table
from tallador.simulator.session.from_seed import load
from tallador.simulator.study.definition import study_from
from tallador.text.errors import BadInput, TalladorError

CALLS = 'def play(spot):\n    return "call" if spot.to_call else "check"\n'
SIMULATE = "simulate --rulebook pba --seed 9 --keep summary --style bots:play"


@pytest.fixture
def bots(monkeypatch):
    """Writes `bots.py`, which leaves a mark when it is imported, and makes Python forget the last one."""
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def write(source):
        Path("bots.py").write_text(f'open("imported", "w").close()\n{source}')
        Path("imported").unlink(missing_ok=True)
        sys.modules.pop("bots", None)

    yield write
    sys.modules.pop("bots", None)


def test_an_own_player_gives_one_digest_in_any_process_and_its_prints_stay_out_of_the_json(bots, cli):
    bots('def play(spot):\n    print("hm", end="")\n    return "fold" if spot.random() < 0.9 else spot.moves[1]\n')
    alone = cli(f"{SIMULATE} --sessions 26 --workers 1 --json")
    assert "hm" in alone.err
    assert cli(f"{SIMULATE} --sessions 26 --workers 2 --json --db other.db").only == alone.only


def test_a_player_that_keeps_state_is_told_so_when_its_batch_runs(bots, cli):
    bots(CALLS)
    assert cli(SIMULATE).err == ""
    bots(
        "turns = []\ndef play(spot):\n    turns.append(1)\n"
        '    return "fold" if spot.to_call and len(turns) < 5 else spot.moves[1] if spot.to_call else "check"\n'
    )
    run = cli(SIMULATE)
    assert run.code == 0 and "bots:play played one seed in two ways" in run.err
    assert "remembers something between calls" in cli("replay last --player bots:play").err


def test_a_player_sees_no_card_but_its_own_and_the_board(bots, cli):
    bots(
        "import json\ndef play(spot):\n"
        "    seen = [getattr(spot, name) for name in dir(spot) if not name.startswith('__')]\n"
        "    print(json.dumps([spot.seat, spot.cards, spot.board, repr(seen)]))\n"
        "    return spot.moves[1]\n"
    )
    views = [json.loads(line) for line in cli(SIMULATE).err.splitlines()]
    with Store("tallador.db") as store:
        dealt = [event for event in load(store, "last", ["bots:play"]).events if isinstance(event, h.HoleCardDealt)]
    assert views[0][1] == [event.card for event in dealt if event.seat == views[0][0]][:2]
    for _, cards, board, everything in views:
        assert set(re.findall(r"'([2-9TJQKA][cdhs])'", everything)) == {*cards, *board}
        assert "Table" not in everything and "Guest" not in everything


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ('("raise", 3)', "(raise.minimum)"),
        ('"check"', "(move.available)"),
        ('("raise", 4.0)', "It answered ('raise', 4.0)."),
        ("None", "It answered None."),
        ("1 / 0", "It raised ZeroDivisionError"),
        ("exit(0)", "It raised SystemExit"),
    ],
)
def test_a_players_fault_names_the_seed_and_hand_and_nothing_is_stored(bots, cli, answer, cause):
    bots(f"def play(spot):\n    return {answer}\n")
    run = cli(SIMULATE)
    assert run.code == 2 and "bots:play failed in session 1 of seed 9, hand 1, seat" in run.err and cause in run.err
    assert query("tallador.db", "SELECT count(*) FROM streams") == [(0,)]


def test_a_fault_in_a_worker_is_told_the_same_way(bots, cli):
    bots('def play(spot):\n    return ("raise", 3)\n')
    assert cli(f"{SIMULATE} --sessions 60 --workers 2") == cli(f"{SIMULATE} --sessions 60 --workers 1")


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        (CALLS, "robots:play", "there is no robots.py"),
        (CALLS, "bots:plays", "no function called plays"),
        ("import no_such_library", "bots:play", "Importing the player bots:play raised ModuleNotFoundError"),
        ("def play(:", "bots:play", "raised SyntaxError"),
    ],
)
def test_a_player_that_cannot_be_imported_is_explained(bots, cli, source, name, message):
    bots(source)
    run = cli("simulate --rulebook pba --style", name)
    assert run.code == 2 and message in run.err


@pytest.mark.parametrize(
    "values",
    [
        {"mix": {"bots:play": 1}},
        {"settings": {"mix": {"bots:play": 1}}},
        {"sweep": {"mix": [{"tight": 1}, {"bots:play": 1}]}},
        {"compare": [{"mix": {"bots:play": 1}}]},
    ],
)
def test_a_study_from_elsewhere_imports_nothing(bots, values):
    bots(CALLS)
    with pytest.raises(BadInput, match="names Python code"):
        study_from({"rulebook": "pba", **values})
    assert not Path("imported").exists()


def test_a_database_cannot_have_a_player_imported_without_the_users_word(bots, cli):
    bots(CALLS)
    cli(SIMULATE)
    bots(CALLS)
    refused = cli("replay last --hand 1")
    assert refused.code == 2 and "--player bots:play" in refused.err
    assert cli("replay last --hand 1 --player bots:other").code == 2
    assert not Path("imported").exists()
    assert cli("replay last --hand 1 --player bots:play").code == 0
    assert cli("replay last --hand 1").code == 2


def test_an_edited_player_makes_new_sessions_and_cannot_stand_in_for_the_old_one(bots, cli):
    bots(CALLS)
    before = cli(f"{SIMULATE} --json").only
    bots(CALLS.replace('"call"', '"fold"'))
    after = cli(f"{SIMULATE} --json").only
    assert before["last"] != after["last"] and before["digest"] != after["digest"]
    with Store("tallador.db") as store, pytest.raises(TalladorError, match="code of bots:play has changed"):
        load(store, before["last"], ["bots:play"])


def test_a_player_is_shown_the_moves_so_far_the_button_and_every_stack(bots, cli):
    bots(
        "import json\ndef play(spot):\n"
        "    print(json.dumps([spot.history, spot.button, list(spot.stacks.items())]))\n"
        "    if spot.min_raise_to and spot.random() < 0.2:\n"
        "        return spot.moves[-1], spot.max_raise_to if spot.random() < 0.1 else spot.min_raise_to\n"
        "    return 'fold' if spot.to_call and spot.random() < 0.3 else spot.moves[1]\n"
    )
    shown = [json.loads(line) for line in cli(SIMULATE, "--keep", "events", "--players", 4).err.splitlines()]
    names = {"folded": "fold", "checked": "check", "called": "call", "bet": "bet", "raised": "raise"}
    due, history, table = [], [], Table()
    with Store("tallador.db") as store:
        for event in load(store, "last").events:
            history = [] if isinstance(event, h.HandStarted) else history
            if type_of(event) in names:
                if event.seat not in table.seats.on_break:
                    due.append([history, table.button.seat, [[n, table.seats.stack(n)] for n in table.turn.dealt_in]])
                amounts = [getattr(event, "to", None), getattr(event, "all_in", False)]
                history = [*history, [table.turn.street, event.seat, names[type_of(event)], *amounts]]
            table.apply(event)
    assert shown[: len(due)] == due
    assert {move[2] for history, _, _ in due for move in history} == set(names.values())
