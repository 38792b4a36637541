"""What Windows does differently, tried on every system."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

NOTES = "reglamento PBA\nciegas 500/1.000\nbotón Łukasz\nŁukasz 9.000, B 9.000, C 9.000, D 9.000\nD paga, Łukasz pasa\n"


def redirected(*words, **environment):
    """With an encoding that lacks most letters, as a Windows code page does."""
    narrow = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    command = [sys.executable, "-m", "tallador", *words]
    return subprocess.run(command, capture_output=True, env=os.environ | narrow | environment, timeout=120)


def test_redirected_output_keeps_every_letter_unless_an_encoding_is_asked_for():
    Path("mano.txt").write_text(NOTES, "utf-8")
    assert "Łukasz".encode() in redirected("audit", "mano.txt").stdout
    assert "Mirá".encode() in redirected("sessions", "--nada", "--lang", "es").stderr
    assert b"?ukasz" in redirected("audit", "mano.txt", PYTHONIOENCODING="cp1252").stdout


@pytest.mark.parametrize("words", ["*.seal", "noche-?.seal", "noche-1.seal noche-2.seal"])
def test_verify_takes_many_seals_whether_or_not_the_shell_expands_them(cli, words):
    cli("seal --new-key sala.key")
    for seed in (1, 2):
        cli(f"simulate --rulebook pba --players 4 --workers 1 --seed {seed}")
        cli(f"seal last --key sala.key -o noche-{seed}.seal")
    run = cli(f"verify {words} --key sala.pub")
    assert (run.code, run.out.endswith("2 of 2 sessions whole.\n")) == (0, True), run.err
    first = Path("noche-1.seal")
    first.write_bytes(first.read_bytes().replace(b'"seat":1', b'"seat":2', 1))
    run = cli(f"verify {words} --key sala.pub --json")
    assert (run.code, [check["ok"] for check in run.lines]) == (1, [False, True])


def test_a_pattern_that_matches_nothing_is_an_error(cli):
    run = cli("verify *.seal")
    assert (run.code, "*.seal" in run.err) == (2, True)
    assert "--seal takes one seal" in cli("verify --seal a.seal b.seal c.seal").err


def test_a_bracket_in_a_pattern_is_only_a_bracket(cli):
    Path("mesa [1]").mkdir()
    Path("mesa [1]/mano.txt").write_text(NOTES, "utf-8")
    assert cli("audit --json", "mesa [1]/*.txt").only["verdict"] == "violation"
