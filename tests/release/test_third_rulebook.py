"""Adding a rulebook takes one entry in `events/opening/rulebooks.py`, and nothing else."""

import subprocess
import sys
from dataclasses import replace

from support import ROOT
from support.felt import Felt
from tallador.events.opening.rulebooks import CABA
from tallador.rules.commands import PayPot, Post, StartHand

WITH_A_THIRD = """
import sys
from tallador.events.opening import rulebooks
from tallador.text.words import Text

rulebooks.RULEBOOKS["costa"] = rulebooks.Rulebook(
    name="costa",
    source=Text("an invented rulebook", "un reglamento inventado"),
    minutes=90,
    max_rake_basis_points=300,
    full_raise="last_raise",
    button="dead",
    text=frozenset({"raise.not-reopened/acted"}),
)
from tallador.cli.main import main

for words in ("simulate --rulebook costa", "audit last", "replay last --html night.html", "compare --sessions 2"):
    assert main(words.split()) == 0, words
assert main("simulate --rulebook costa --rake 4".split()) == 2
assert main(["audit", "--rulebook", "costa", sys.argv[1]]) == 1
"""


def test_a_third_rulebook_is_simulated_replayed_audited_and_cited():
    command = [sys.executable, "-c", WITH_A_THIRD, ROOT / "examples" / "disputa.txt"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr
    assert "raise.not-reopened: text of an invented rulebook" in run.stdout
    assert "at most 3% of a pot, not 4%" in run.stderr


def test_allowing_one_thing_allows_no_other():
    felt = Felt("caba", rake_basis_points=500)
    felt.table.rulebook = replace(CABA, features=frozenset({"straddles"}))
    felt.give(StartHand())
    felt.run_dealer("deal").give(Post(3, "straddle"))
    assert felt.refusal(Post(4, "live")).rule == "feature.not-described"
    felt.run_dealer().until("pay", "P4 raises to 100, P1 folds, P2 folds, P3 folds")
    assert felt.refusal(PayPot(rake=3)).rule == "fee.rake"
