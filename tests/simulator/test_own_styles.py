"""Styles that a study file defines."""

from pathlib import Path

import pytest

from support.sessions import played
from tallador.events.hand import Wager
from tallador.events.session import ChipsBought


def study(text):
    Path("s.toml").write_text(f'rulebook = "caba"\nsessions = 2\nkeep = "summary"\n{text}', "utf-8")
    return "s.toml"


def test_a_style_plays_by_its_numbers_and_its_summary_opens_with_no_file(cli):
    file = study("[styles.roca]\nplays = 3\nraises = 2\n[styles.'el loco']\nplays = 90\n[mix]\nroca = 1\n'el loco' = 1")
    (only,) = cli("simulate --json --workers 1", file).only["sets"]
    vpip = {each["style"]: each["value"] for each in only["figures"] if each["measure"] == "vpip"}
    assert vpip["roca"] < 10 < 55 < vpip["el loco"]
    Path(file).unlink()
    assert cli("audit last").code == 0


def test_a_style_that_changes_nothing_plays_as_the_one_it_is_like():
    twin = played("caba", mix={"twin": 1.0}, styles={"twin": {"like": "loose"}})
    loose = played("caba", mix={"loose": 1.0})
    wagers = [[event for event in night.table.log if isinstance(event, Wager)] for night in (twin, loose)]
    assert wagers[0] == wagers[1] != []


def test_a_style_has_its_own_purchase():
    night = played("caba", mix={"rich": 1.0}, styles={"rich": {"purchase": 250}})
    assert {event.amount for event in night.table.log if isinstance(event, ChipsBought)} == {500}


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("[styles.roca]\nplays = 101", 5, "styles.roca.plays must be at most 100"),
        ("[styles.roca]\nplay = 10", 5, "Did you mean plays?"),
        ("[styles.roca]\nlike = 'coin'", 5, "styles.roca.like must be"),
        ("[styles.roca]\nlike = [1]", 5, "styles.roca.like must be"),
        ("[styles.tight]\nplays = 10", 4, "is none of"),
        ("[styles.a_name_that_goes_on_and_on_and_on]\nplays = 10", 4, "letters, digits"),
        ("[styles]\nplays = 10", 4, "such as [styles.rock]"),
        ("[styles.roca]\nplays = 10\n[mix]\nrocka = 1", 7, "or roca"),
    ],
)
def test_a_bad_style_is_refused_with_its_line(cli, text, line, said):
    run = cli("simulate", study(text))
    assert (run.code, said in run.err) == (2, True), run.err
    assert f"s.toml:{line}" in run.err or f"line {line}" in run.err
