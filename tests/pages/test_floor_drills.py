"""The fifth level of practice."""

from functools import cache
from pathlib import Path

import pytest

from support import ROOT
from tallador.events.floor import FloorRuled
from tallador.histories.room.reader import read_rulebook
from tallador.practice.floor_mistakes import FLOOR_MISTAKES
from tallador.practice.lesson import drill_json, lesson, lesson_json
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.rules.decide import decide

SWITCHED = read_rulebook(
    "-",
    b'name = "S"\nbase = "pba"\n[terms]\nshort_all_ins_add_up = false\nblinds = "500/1.000"\n'
    b"[conventions]\nhalf_rule = false\nearly_move_binds = false\nsubstantial_moves = 4",
)
BOOKS = ["pba", "caba", SWITCHED]


@cache
def levels(book):
    return [lesson(book, seed)[4] for seed in range(12)]


def answer(drill):
    return next(choice.claim for choice in drill.choices if choice.mistake is None)


@pytest.mark.parametrize("book", BOOKS, ids=["pba", "caba", "room"])
def test_a_table_applies_the_answer_and_refuses_every_other_option(book):
    for drill in (drill for level in levels(book) for drill in level):
        table = drill.table.copy()
        if drill.incident is not None:
            table.extend(decide(table, CallFloor(drill.incident), 0))
        assert 3 <= len(drill.choices) <= 4
        for (kind, to), _, mistake in drill.choices:
            if kind != "ask":
                outcome = decide(table, ApplyRemedy(kind=kind, to=to), 0)
                assert (isinstance(outcome, list) and isinstance(outcome[0], FloorRuled)) == (mistake is None)


def test_the_same_chips_get_each_rulebooks_own_ruling():
    for pba, caba, room in zip(*map(levels, BOOKS), strict=True):
        assert answer(pba[2]) == ("raise", 2 * pba[2].table.reopen.bet)
        assert answer(caba[2]) == ("raise", caba[2].incident.pushed)
        assert answer(caba[3]) == ("raise", caba[3].table.reopen.bet + 2)
        assert answer(pba[3]) == answer(room[2]) == ("call", None)
        assert answer(room[6]) == ("released", None)


def test_every_mistake_is_offered_and_every_ruling_is_marked_as_a_convention():
    every = [drill for book in BOOKS for level in levels(book) for drill in level]
    assert {choice.mistake for drill in every for choice in drill.choices} == {None, *FLOOR_MISTAKES}
    for drill in every[::3]:
        for lang in ("es", "en"):
            shown = drill_json(drill, lang)
            assert shown["convention"]
            assert shown["sources"][-1]["authority"] == "house"
            assert (drill.remedy.source or "floor.remedy") in shown["sources"][-1]["source"]


def test_a_seed_keeps_the_first_releases_drills_and_so_its_saved_progress():
    assert {book: lesson_json(book, 9, "es")["edition"] for book in ("pba", "caba")} == {
        "pba": "7f73a28ff6f1ec74",
        "caba": "587ecde27f4f1f07",
    }


def test_practice_under_a_rooms_rulebook(cli):
    drills = cli("practice --json --seed 1 --rulebook", ROOT / "examples" / "sala.toml").lines
    assert "Reglamento interno de ejemplo, punto 12" in drills[1]["sources"][0]["source"]
    Path("sala.toml").write_text('name = "S"\nbase = "standard"')
    assert "under CABA or PBA" in cli("practice --json --rulebook sala.toml").err
