import io
from functools import cache

import pytest

from tallador.practice.lesson import drill_json, lesson, lesson_json
from tallador.practice.mistakes import MISTAKES
from tallador.rules.commands import Act, Lineup, StartHand
from tallador.rules.decide import judge


@cache
def drills(book):
    return [drill for seed in range(30) for part in lesson(book, seed) for drill in part if not drill.remedy]


def holds(drill, claim):
    """Whether the claim is true, found only by offering moves to the rules."""
    table = drill.table

    def allowed(command):
        return not judge(table, command, 0)

    def wager(to):
        return allowed(Act(drill.you, "raise" if table.reopen.bet else "bet", to))

    def stays_for(chips):
        return allowed(
            Act(drill.you, "call", table.pot.in_front(drill.you) + chips) if chips else Act(drill.you, "check")
        )

    match drill.asks:
        case "to_act":
            return allowed(Act(claim, "fold"))
        case "least":
            return wager(claim) and not wager(claim - 1)
        case "most":
            return wager(claim) and not wager(claim + 1)
        case "to_call":
            return stays_for(claim)
        case "moves":
            return stays_for(claim[0]) and claim[1] == next(filter(wager, range(1, 320)), None)
    seats = tuple(table.seats.occupied)
    return allowed(StartHand(Lineup(seats, tuple(table.seats.stack(seat) for seat in seats), *claim)))


@pytest.mark.parametrize("book", ["pba", "caba"])
def test_the_rules_bear_out_the_answer_and_no_other_option(book):
    for drill in drills(book):
        assert 3 <= len(drill.choices) <= 4
        assert [holds(drill, choice.claim) for choice in drill.choices] == [c.mistake is None for c in drill.choices]


def test_every_named_mistake_is_offered_and_explained():
    every = [*drills("pba"), *drills("caba")]
    assert {choice.mistake for drill in every for choice in drill.choices} == {None, *MISTAKES}
    for drill in every[::5]:
        for lang in ("es", "en"):
            assert all(c["why"] and "None" not in c["why"] for c in drill_json(drill, lang)["choices"] if c["mistake"])


@pytest.mark.parametrize(
    ("book", "on_a_convention"),
    [("pba", ["1.6", "3.5"]), ("caba", ["1.6", "3.1", "3.2", "3.4", "3.5", "4.5"])],
)
def test_a_drill_that_rests_on_a_house_convention_says_so(book, on_a_convention):
    for seed in range(5):
        levels = enumerate(lesson_json(book, seed, "en")["levels"], 1)
        flagged = [f"{n}.{m}" for n, level in levels for m, d in enumerate(level["drills"], 1) if d["convention"]]
        assert flagged == [*on_a_convention, *(f"5.{n}" for n in range(1, 11))]


def test_a_seed_gives_the_same_lesson_and_another_seed_another(cli):
    first, again, other = (cli("practice --json --seed", seed).lines for seed in (1, 1, 2))
    assert first == again
    assert [drill["story"] for drill in first] != [drill["story"] for drill in other]
    assert {(drill["rulebook"], drill["level"]) for drill in first} == {("pba", level) for level in (1, 2, 3, 4, 5)}
    assert lesson_json("pba", 1, "es")["edition"] == lesson_json("pba", 1, "en")["edition"]


def test_the_terminal_drill_names_a_mistake_and_keeps_count(cli, monkeypatch):
    first, second = (drill["choices"] for drill in cli("practice --json --seed 4").lines[:2])
    right = next(n for n, choice in enumerate(first, 1) if not choice["mistake"])
    wrong = next(n for n, choice in enumerate(second, 1) if choice["mistake"])
    monkeypatch.setattr("sys.stdin", io.StringIO(f"what\n{right}\n{wrong}\n"))
    run = cli("practice --seed 4")
    assert f"No. {second[wrong - 1]['mistake']}." in run.out
    assert "1 of 2 right" in run.out
