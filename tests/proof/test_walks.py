import pytest
from proof import comings_and_goings, every_line

from tallador.events.opening.rulebooks import RULEBOOKS


@pytest.mark.parametrize(
    ("rulebook", "stacks", "decisions", "hands"),
    [
        ("caba", (1, 3, 8, 9), 3630, 6113),  # Deep enough for the rulebooks to part over the second raise.
        ("pba", (1, 3, 8, 9), 3376, 5697),
        ("pba", (4, 5, 5, 3), 2530, 3697),  # Short all-ins that add up to a full raise.
        *((name, (3, 1, 4, 5), 209, 315) for name in RULEBOOKS),  # A big blind that is all-in for less.
    ],
)
def test_every_line_of_play_agrees_with_the_referee(rulebook, stacks, decisions, hands):
    assert every_line.walk(rulebook, stacks) == (decisions, hands)


def test_the_walk_notices_one_house_setting_changed():
    with pytest.raises(AssertionError):
        every_line.walk("pba", (4, 5, 5, 3), short_all_ins_add_up=False)


@pytest.mark.parametrize(
    ("rulebook", "players", "seats", "most_changes", "arrangements"),
    [
        ("caba", 4, 5, None, 2080),
        ("pba", 4, 5, None, 1200),
        ("caba", 5, 6, 3, 720),
        ("pba", 5, 6, 3, 605),
        ("caba", 6, 7, 3, 1426),
        ("pba", 6, 7, 3, 1201),
        ("caba", 7, 8, 3, 2757),
        ("pba", 7, 8, 3, 2313),
    ],
)
def test_the_button_and_blinds_hold_whoever_comes_and_goes(rulebook, players, seats, most_changes, arrangements):
    assert comings_and_goings.walk(rulebook, players, seats, most_changes) == arrangements


@pytest.mark.parametrize(("rulebook", "other"), [("caba", "pba"), ("pba", "caba")])
def test_each_rulebook_fails_the_others_promise(rulebook, other, monkeypatch):
    monkeypatch.setitem(comings_and_goings.CHECKS, rulebook, comings_and_goings.CHECKS[other])
    with pytest.raises(AssertionError):
        comings_and_goings.walk(rulebook, 5, 5, 1)
