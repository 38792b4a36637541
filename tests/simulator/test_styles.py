import re
from itertools import pairwise
from runpy import run_path
from types import SimpleNamespace

import pytest

from support import ROOT, real_data
from tallador.simulator.players.strength import holding, top_percent
from tallador.simulator.study.wording.real_play import REAL_PLAY

script = SimpleNamespace(**run_path(str(ROOT / "benchmarks" / "real_play.py")))


@pytest.mark.parametrize("folder", ["phh/pluribus", "pokernow"])
def test_the_figures_shown_for_real_play_are_those_of_the_hands(folder):
    counts, (name, *rates) = script.real(real_data(folder)), REAL_PLAY[folder.rpartition("/")[2]]
    assert script.rates(counts) == tuple(rates)
    assert all(f" {counts['hands']} " in re.sub("[.,]", "", words) for words in name)


def test_the_styles_live_up_to_their_names_and_together_play_like_a_real_table():
    rates = {name: script.rates(counts) for name, counts in script.simulated(players=8, sessions=40).items()}
    assert rates.pop("all styles") == pytest.approx(REAL_PLAY["pokernow"][1:], abs=5)
    vpip, raises, showdown = ({name: each[place] for name, each in rates.items()} for place in range(3))
    assert vpip["tight"] < vpip["aggressive"] < vpip["loose"] < vpip["calling"]
    assert (max(raises, key=raises.get), min(raises, key=raises.get)) == ("aggressive", "calling")
    assert max(showdown, key=showdown.get) == "calling"


@pytest.mark.parametrize(
    ("cards", "board", "worth"),
    [
        ("Ad 2c", "3h 4s 5d", 93),
        ("Kh 2h", "9h 4h Jh", 93),
        ("9s 9d", "9h 4s 4d", 93),
        ("9s 2d", "9h 9c 9d", 93),
        ("9s 2d", "9h 2c Kd Ks 9d", 93),
        ("2s 2d", "9h Tc Jd Qs Kd", 45),
        ("9s 2d", "9h 2c Kd Ks 4d", 82),
        ("Kh 2c", "9h 4h Jh", 46),
        ("Ks 2c", "9h 4h Jh 7h", 8),
        ("8s 2c", "9h Td Jc", 46),
        ("4s 2c", "9h Td Jc Qs", 8),
        ("8s 2c", "9h Td Jc 4s Ah", 8),
        ("Qs Kc", "Kh 7d 2c", 68),
        ("Qs 7c", "Kh 7d 2c", 39),
    ],
)
def test_made_hands_and_draws_count_only_where_the_hole_cards_play(cards, board, worth):
    assert holding(tuple(cards.split()), tuple(board.split())) == worth


def test_better_cards_are_thought_better():
    starts = [("As", "Ah"), ("As", "Ks"), ("8s", "8h"), ("9s", "8s"), ("Kd", "4c"), ("7s", "2h")]
    assert all(better < worse for better, worse in pairwise(map(top_percent, starts)))
    on_the_flop = [("9s", "9d"), ("Kd", "9c"), ("Ad", "Kc"), ("Ah", "3h"), ("9c", "8d"), ("Ac", "Qd"), ("7c", "2d")]
    held = [holding(cards, ("Kh", "9h", "4s")) for cards in on_the_flop]
    assert all(better > worse for better, worse in pairwise(held))
