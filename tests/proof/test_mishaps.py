"""A database or an output that cannot be used gives one clear line and the right exit code, and nothing is damaged."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from support.meddling import meddle
from tallador.db import database
from tallador.events import codec

DB = Path("tallador.db")
SIMULATE = "simulate --rulebook pba --players 4 --style coin"
READERS = ("sessions", "verify", "replay last", "audit last", "export last", "dispute list")
WRITERS = (f"{SIMULATE} --seed 2", "import other.jsonl", "rebuild", "dispute open last --hand 1 --by a --why b")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and devices")


@pytest.fixture(scope="module")
def made():
    return {}


@pytest.fixture(autouse=True)
def a_stored_session(cli, made, own_folder):
    if not made:
        cli(f"{SIMULATE} --seed 9 --db other.db")
        cli("export last --db other.db -o other.jsonl")
        cli(SIMULATE)
        made.update({path: path.read_bytes() for path in (DB, Path("other.jsonl"))})
    for path, content in made.items():
        path.write_bytes(content)


def refused(cli, commands, code, complaint):
    before = DB.read_bytes()
    for words in commands:
        run = cli(words)
        assert (run.code, complaint in run.err, run.err.count("\n")) == (code, True, 1), (words, run.err)
        assert cli(f"{words} --lang es").err != run.err
    assert DB.read_bytes() == before


def in_a_process(words, **settings):
    command = [sys.executable, "-B", "-m", "tallador", *words.split()]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=120, **settings)


def test_a_locked_database_can_be_read_and_is_written_once_it_is_free(cli, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with closing(sqlite3.connect(DB, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        for words in WRITERS:
            run = cli(words)
            assert (run.code, "is locked by another program" in run.err) == (3, True), words
        assert [cli(words).code for words in READERS] == [0] * len(READERS)
    assert len(cli("sessions --json").lines) == 1
    assert [cli(words).code for words in WRITERS] == [0] * len(WRITERS)


def test_a_read_only_database_is_read_and_never_written(cli):
    # Permissions do not bind root. SQLite opens a file read-only for anyone if its header says so.
    content = bytearray(DB.read_bytes())
    content[18] = 3
    DB.write_bytes(content)
    refused(cli, WRITERS, 3, "is read-only")
    assert [cli(words).code for words in READERS] == [0] * len(READERS)


@pytest.mark.parametrize("harm", ["cut in half", "pages overwritten"])
def test_a_corrupt_database(cli, harm):
    content = DB.read_bytes()
    DB.write_bytes(
        content[: len(content) // 2] if harm == "cut in half" else content[:200].ljust(len(content), b"\xa5")
    )
    refused(cli, READERS + WRITERS, 3, "is damaged")


def test_a_file_that_is_no_database(cli):
    DB.write_text("Mesa 4, planilla de la noche\n" * 100)
    refused(cli, READERS + WRITERS, 2, "is not a Tallador database")


def test_another_programs_database(cli):
    DB.unlink()
    with closing(sqlite3.connect(DB)) as theirs:
        theirs.execute("CREATE TABLE sessions (id)")
    refused(cli, READERS + WRITERS, 2, "is not a Tallador database")


def test_a_database_made_by_a_newer_tallador(cli):
    meddle(DB, "UPDATE alembic_version SET version_num = '9999'")
    refused(cli, READERS + WRITERS, 2, "made by a newer Tallador")


def test_events_in_a_newer_format_are_not_taken_for_tampering(cli, monkeypatch):
    DB.unlink()
    with monkeypatch.context() as newer:
        newer.setattr(codec, "FORMAT", codec.FORMAT + 1)
        cli("import --rulebook caba", Path(__file__).parents[2] / "examples" / "short-all-in.phh")
    refused(cli, ("verify", "replay last", "audit last", "export last", "rebuild"), 3, "Install a newer Tallador")


def test_a_folder_that_does_not_exist(cli):
    run = cli(f"{SIMULATE} --db nowhere/tallador.db")
    assert (run.code, "Check that its folder exists" in run.err) == (2, True)


def test_a_read_only_postgresql_database(cli, postgres):
    url = postgres.new_database()
    cli("import other.jsonl --db", url)
    url += "?options=-c%20default_transaction_read_only%3Don"
    run = cli("dispute open last --hand 1 --by a --why b --db", url)
    assert (run.code, "read-only" in run.err, run.err.count("\n")) == (3, True, 1)
    assert cli("verify --db", url).code == 0


def no_file_past(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@posix_only
def test_a_full_disk_keeps_what_was_stored_and_the_batch_can_be_run_again(cli):
    words = f"{SIMULATE} --seed 2 --sessions 8 --json"
    run = in_a_process(words, preexec_fn=no_file_past(DB.stat().st_size + 50_000), stdout=subprocess.PIPE)
    assert (run.returncode, "is full or failing" in run.stderr, run.stderr.count("\n")) == (3, True, 1), run.stderr
    assert cli("verify").code == 0
    assert 1 <= len(cli("sessions --json").lines) < 9
    assert cli(words).only["digest"] == cli(f"{words} --db fresh.db").only["digest"]
    assert [check["ok"] for check in cli("verify --json").lines] == [True] * 9


@posix_only
def test_a_full_disk_leaves_an_earlier_export_as_it_was(cli):
    cli("simulate --rulebook pba --style coin")  # Its export is longer than the database's working files.
    Path("out.jsonl").write_text("earlier")
    before = set(Path().iterdir())
    run = in_a_process("export last -o out.jsonl", preexec_fn=no_file_past(40_000))
    assert (run.returncode, run.stderr.startswith("out.jsonl cannot be written")) == (3, True), run.stderr
    assert (Path("out.jsonl").read_text(), set(Path().iterdir())) == ("earlier", before)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_standard_output():
    with Path("/dev/full").open("wb") as full:
        run = in_a_process("export last", stdout=full)
    assert (run.returncode, "No space left" in run.stderr, run.stderr.count("\n")) == (3, True, 1), run.stderr


@posix_only
@pytest.mark.parametrize("words", ["replay last", "export last", "sessions", "verify --json"])
def test_a_closed_pipe_ends_quietly_and_never_with_the_code_for_tampering(words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        run = in_a_process(words, stdout=pipe)
    assert (run.returncode, run.stderr) == (3, "")
