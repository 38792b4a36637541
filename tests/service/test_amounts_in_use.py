"""Amounts and names as a room types and reads them, from the command line."""

import json
from pathlib import Path

import pytest

from tallador.views.wording.reading_words import READ_AS

NOTES = """ciegas 500/1.000
Lucía 50.000, Omar 50k, Inés $ 50.000, Raúl 50 mil
botón Raúl
{play}
"""


def test_flags_read_as_plain_digits_do(cli):
    shared = "simulate --sessions 1 --minutes 120 --keep summary --json"
    for typed, plain in [
        (
            "pba --blinds 500/1.000 --stack 100,000 --seat-fee 5k",
            "pba --blinds 500/1000 --stack 100_000 --seat-fee 5000",
        ),
        ("caba --blinds $500/1k --rake 2,5%", "caba --blinds 500/1000 --rake 2.500"),
    ]:
        first, second = (json.loads(cli(f"{shared} --rulebook {flags}").out) for flags in (typed, plain))
        assert first["digest"] == second["digest"]
        assert first["sets"][0]["terms"]["big_blind"] == 1000
    assert first["sets"][0]["terms"]["rake_basis_points"] == 250


@pytest.mark.parametrize(
    ("flag", "reason"),
    [
        ("--blinds 1.000", "--blinds indica las dos ciegas"),
        ("--blinds 0,5/1", "--blinds: '0,5' se lee como 0,5, y debe ser un número entero"),
        ("--stack 1000.000", "--stack: '1000.000' no es claro"),
        ("--seat-fee mucho", "--seat-fee: 'mucho' no es un monto"),
        ("--rake 101", "--rake: '101' no es un porcentaje"),
    ],
)
def test_a_flag_that_is_not_understood_says_why(cli, flag, reason):
    run = cli(f"simulate --rulebook pba --lang es {flag}")
    assert run.code == 2
    assert reason in run.err


@pytest.mark.parametrize(
    ("play", "lang", "said"),
    [
        ("Inés sube a 1.500", "es", ": Inés no puede subir a 1.500. La apuesta es 1.000"),
        ("Inés sube a 1.500", "en", ": Inés may not raise to 1,500. The bet is 1,000"),
        ("Lucía iguala", "es", ": Es el turno de Inés, no de Lucía."),
        ("Lucía iguala", "en", ": It is Inés's turn, not Lucía's."),
        ("Lucía iguala", "es", "1 dictamen: 0 sin infracciones, 1 con infracción, 0 incompletas"),
    ],
)
def test_a_ruling_names_players_and_groups_thousands(cli, play, lang, said):
    Path("mano.txt").write_text(NOTES.format(play=play), "utf-8")
    told = cli(f"audit mano.txt --rulebook pba --lang {lang}").out
    assert said in told
    ruling = told.partition(READ_AS.say(lang))[0].lower()  # The hand, written out after it, says who sat where.
    assert "asiento" not in ruling
    assert "seat" not in ruling


def test_json_keeps_plain_numbers(cli):
    Path("mano.txt").write_text(NOTES.format(play="Inés sube a 1.500"), "utf-8")
    ruling = json.loads(cli("audit mano.txt --rulebook pba --lang es --json").out)
    assert ruling["findings"][0]["numbers"]["least"] == 2000
