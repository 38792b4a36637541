import re
from pathlib import Path

import pytest

from tallador.events.opening.terms import Terms
from tallador.simulator.session.settings import Settings
from tallador.simulator.study.wording.term_words import TERMS

QUICK = """sessions = 4
show = ["{show}"]
[terms]
small_blind = 500
big_blind = 1000
[settings]
move_seconds = 120
[[compare]]
rulebook = "caba"
rake_cap = 8000
[[compare]]
rulebook = "pba"
"""


def report(cli, show):
    Path("study.toml").write_text(QUICK.format(show=show))
    results = cli("--lang es compare study.toml --json --html report.html").only
    return results, Path("report.html").read_text("utf-8").partition("<main>")[2]


def answers(page):
    return re.findall('class="answer">(.*?)<', page)


def test_every_term_and_setting_has_its_words():
    said_otherwise = {"rulebook", "room", "rules_version", "scale", "site_history"}
    assert set(TERMS) == {*Terms.__struct_fields__, *Settings.__struct_fields__} - said_otherwise


def test_the_report_opens_with_its_terms_and_answers_the_question_that_was_asked(cli):
    results, page = report(cli, "hands_that_differ")
    assert answers(page)[0].startswith("Manos con opciones distintas según el reglamento: ")
    assert not any("equilibrio" in each for each in answers(page)) and "equilibrio" in page
    assert page.index("Ciega grande: 1.000") < page.index('class="answer"')
    assert results["sets"][0]["name"] == "CABA rake_cap=8000" and "«CABA, tope de comisión: 8.000»" in page
    words = re.sub("<[^>]*>", " ", page)
    assert re.findall(r"\w+_\w+|\b(?:tight|loose|calling|true|false)\b", words) == []

    _, page = report(cli, "house_take")
    assert answers(page)[0].startswith("Recaudación por sesión: ") and "equilibrio" in answers(page)[1]


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        ("--stack 200", "The usual buy-in of 200 is under 10 big blinds of 1,000"),
        ("--seat-fee 1.000.000", "The seat fee of 1,000,000 is over half the usual buy-in of 100,000"),
        ("--seat-fee 5", "The seat fee of 5 is next to nothing"),
    ],
)
def test_absurd_terms_are_played_with_a_warning(cli, flags, warning):
    run = cli(f"simulate --rulebook pba --blinds 500/1.000 --players 4 --html report.html {flags}")
    assert run.code == 0 and warning in run.err and warning in Path("report.html").read_text("utf-8")
