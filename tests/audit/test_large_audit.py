"""An audit on several cores says just what one core does."""

import concurrent.futures
import sys
from pathlib import Path

import pytest

from support import CASES
from tallador.cli import large_audit
from tallador.histories.phh.pieces import pieces_of
from tallador.simulator.batch import pool

FAULTS = CASES / "faults.phhs"


@pytest.fixture
def make_large(monkeypatch):
    def change(cores=2):
        monkeypatch.setattr(large_audit, "LARGE_BYTES", 1)
        monkeypatch.setattr(large_audit, "SHARE_BYTES", 700)
        monkeypatch.setattr(pool, "all_cores", lambda: cores)

    return change


@pytest.mark.parametrize("flags", ["--json", "--lang es --rulebook room.toml"])
def test_workers_print_the_same_rulings_in_the_same_order(cli, make_large, flags):
    Path("room.toml").write_text('name = "Sala"\nbase = "pba"\n', "utf-8")
    names = (FAULTS, CASES / "histories", CASES / "notes", FAULTS)
    alone = cli(f"audit {flags}", *names)
    make_large()
    assert len(large_audit.shares_of([str(FAULTS)])) > 2
    assert (alone.code, cli(f"audit {flags}", *names)) == (1, alone)


def test_tampering_stops_the_audit_at_the_same_place(cli, make_large):
    cli("import --rulebook caba", CASES / "notes" / "corto.txt")
    Path("e.jsonl").write_text(cli("export last").out.replace('"to":60', '"to":61'), "utf-8")
    names = (CASES / "histories", "e.jsonl", FAULTS)
    alone = cli("audit --json", *names)
    make_large()
    assert ("e.jsonl, line" in alone.err, cli("audit --json", *names)) == (True, alone)


def test_a_small_audit_starts_no_workers(cli, monkeypatch):
    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", None)
    assert cli("audit --json", FAULTS, CASES / "histories").code == 1


def test_a_terminal_gets_a_progress_bar(cli, make_large, monkeypatch):
    alone = cli("audit --json", FAULTS)
    make_large(cores=1)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run = cli("audit --json", FAULTS)
    assert (run.out, "Auditing" in run.err, "100%" in run.err) == (alone.out, True, True)


@pytest.mark.parametrize("last_line", [b"_session = 'a'", b'_note = """\n[7]\n"""', b"# old\r# line ends"])
def test_a_file_is_not_cut_where_that_could_change_its_reading(last_line):
    assert len(pieces_of(str(FAULTS), 700)) > 2
    Path("a.phhs").write_bytes(FAULTS.read_bytes() + last_line)
    assert pieces_of("a.phhs", 700) == []
