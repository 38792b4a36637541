import io
import subprocess
import sys
from pathlib import Path

import pytest

from support import CASES, real_data
from support.rulings import audits, error
from tallador.audit.hands.record_audit import audit_records
from tallador.histories.detect import read_stream

NOTES = CASES / "notes"
HAND = "reglamento PBA\nciegas 1/2\nbotón A\nA 50, B 50, C 50, D 50\n"


def violations(rulings):
    return [[(f["rule"], f["text"]) for f in each["findings"] if f["severity"] == "violation"] for each in rulings]


def test_a_folder_is_walked_for_hands_and_not_for_paperwork(cli, tmp_path):
    files = {
        "2.txt": HAND,
        "10.TXT": HAND,
        "in/sheet.csv": (NOTES / "corto.csv").read_text("utf-8"),
        "other-site.txt": "Game #1 Texas Hold'em\nplayer1 <folds>",
        "README.txt": "These are hold'em hands.\nThe flop is three cards.",
        "MIT.txt": "Permission is hereby granted, free of charge",
        "prices.csv": "item,price\ncoffee,2",
        "empty.txt": "",
        ".hidden/3.txt": HAND,
        "notes.md": HAND,
        "reclamo-licenciado-perez.txt": HAND,
    }
    for name, text in files.items():
        (tmp_path / "room" / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / "room" / name).write_text(text, "utf-8")
    run = cli("audit --json --rulebook caba room")
    found = [(Path(each["source"]).name, each["verdict"]) for each in run.lines]
    skipped = [Path(line.partition(": Skipped, since")[0]).name for line in run.err.splitlines()]
    assert sorted(skipped) == [".hidden", "MIT.txt", "README.txt", "empty.txt", "notes.md", "prices.csv"]
    assert sorted(found) == [
        ("10.TXT", "incomplete"),
        ("2.txt", "incomplete"),
        ("other-site.txt", "unreadable"),
        ("reclamo-licenciado-perez.txt", "incomplete"),
        ("sheet.csv", "incomplete"),
    ]
    assert found.index(("2.txt", "incomplete")) < found.index(("10.TXT", "incomplete"))


def test_a_folder_of_licences_holds_no_hands(cli):
    assert "no hand histories" in cli("audit --json", real_data("licences")).only["error"]


@pytest.mark.parametrize("command", ["audit", "import"])
def test_a_folder_with_no_hands_names_each_file_once(cli, tmp_path, command):
    (tmp_path / "room").mkdir()
    (tmp_path / "room" / "foto.jpg").touch()
    run = cli(f"{command} room")
    assert (run.code, run.err.count("foto.jpg"), "no hand histories" in run.out + run.err) == (2, 1, True)


def test_standard_input():
    command = [sys.executable, "-m", "tallador", "audit", "--rulebook", "pba", "-"]
    run = subprocess.run(command, input=(NOTES / "corto.txt").read_text("utf-8").encode("utf-16"), capture_output=True)
    assert (run.returncode, b"raise.not-reopened" in run.stdout) == (1, True)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n\n", "empty"),
        (b"PK\x03\x04sheet", "damaged or cut short"),
        (b"%PDF-1.7", "Save a spreadsheet as .xlsx or CSV"),
        (b"Dear all,\nthe meeting is on Monday.", "does not know this format"),
        (b"x" * 10_000_002, "longer than 10,000,000"),
        (HAND.encode() + b"D folds " * 200, "1,000 characters at most"),
        (HAND.encode() + b"D folds\n" * 2001, "2,000 steps"),
        (HAND.replace("50", "9" * 15).encode(), "is over 100,000,000,000,000 chips"),
        (HAND.replace("D 50", ", ".join(f"P{n} 5" for n in range(8))).encode(), "seats 1 to 10"),
    ],
    ids=["empty", "xlsx", "pdf", "prose", "line", "notes line", "steps", "chips", "players"],
)
def test_what_is_refused(data, words):
    assert words in error(audits(data)[0])[1]


def test_the_first_ruling_comes_before_the_file_has_been_read():
    stream = io.BytesIO((HAND + "todos se tiran\nmesa nueva\n").encode() * 20_000)
    rulings = audit_records(read_stream("big", stream))
    assert next(rulings).verdict == "clean"
    assert stream.tell() < 100_000


def test_importing_twice_adds_nothing_and_the_copy_is_ruled_on_alike(cli):
    faults = CASES / "faults.phhs"
    first = cli("import --json --rulebook pba", faults).lines
    again = cli("import --json --rulebook pba", faults).lines
    assert [(each["id"], False) for each in first] == [(each["id"], each["added"]) for each in again]
    stored = [cli(f"audit --json {each['id']}").only for each in first]
    assert violations(stored) == violations(cli("audit --json --rulebook pba", faults).lines)
    assert any(violations(stored))


NUMBERED = "reglamento PBA\nciegas 1/2\nderecho de asiento 10\nbotón 1\n1 50, 2 50, 3 50, 4 50\n"


@pytest.mark.parametrize(
    "play",
    [
        "4 folds, 1 folds, 4 calls, 2 folds",
        "4 raises to 3, 1 calls, 2 folds, 3 folds, flop 2c 3c 2c",
        "4 raises to 9, all fold, 4 gets back 5, 4 wins 7",
        "4 raises to 9, all fold, flop, 3 wins 12",
        "4 straddles 4, all fold",
        "all fold\nhand 2\nbutton 3\n1 50, 2 60, 3 51, 4 50\nall fold",
        "all fold\nhand 2\n5 sits down with 9\n5 seat fee 3\nblinds 2/4\nall fold",
        "all fold\nhand 2\n1 leaves\nall fold",
    ],
)
def test_illegal_notes_are_stored_with_their_violations_and_replay(cli, tmp_path, play):
    (tmp_path / "n.txt").write_text(NUMBERED + play, "utf-8")
    from_file = violations(cli("audit --json n.txt").lines)
    assert cli("import n.txt").code == 0
    assert any(from_file)
    assert violations(cli("audit --json last").lines) == from_file
    assert (cli("replay last").code, cli("verify last").code) == (0, 0)


@pytest.mark.parametrize("rulebook", ["standard", "caba"])
def test_the_sites_hands_are_stored_with_their_violations(cli, rulebook):
    files = [real_data("ggpoker"), real_data("ohh"), real_data("pokernow", "run-it-twice.csv")]
    files += sorted(real_data("pokerstars", "holdem").glob("*Tests_[C-L]*"))
    heard = [each for each in cli(f"audit --json --rulebook {rulebook}", *files).lines if not each["error"]]
    sessions = cli(f"import --json --rulebook {rulebook}", *files).lines
    stored = [each for session in sessions for each in cli(f"audit --json {session['id']}").lines]
    assert violations(stored) == violations(heard)


def test_notes_with_no_rulebook_are_stored_under_each(cli):
    sessions = cli("import --json", NOTES / "corto.txt").lines
    verdicts = {each["rulebook"]: cli(f"audit --json {each['id']}").only["verdict"] for each in sessions}
    assert verdicts == {"caba": "incomplete", "pba": "violation"}


def test_a_tampered_event_export_is_not_audited(cli, tmp_path):
    cli("import --rulebook caba", NOTES / "corto.txt")
    (tmp_path / "e.jsonl").write_text(cli("export last").out.replace('"to":60', '"to":61'), "utf-8")
    run = cli("audit --json e.jsonl")
    assert (run.code, run.out, "e.jsonl, line" in run.err) == (1, "", True)
