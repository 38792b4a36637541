"""Evidence on a disc or a read-only share."""

import json
import os
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

import tallador
from support import ROOT
from tallador.db.log.store import Store

FORMAT_1 = ROOT / "tests" / "release" / "format1"
NOBODY = 65534

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a folder's POSIX permissions")


@pytest.fixture
def folder():
    with tempfile.TemporaryDirectory(suffix=" evidence #1 100%") as name:  # pytest's own is closed to other users.
        yield Path(name)


@contextmanager
def permitted(folder, folder_mode, file_mode):
    """Permissions bind root only once it acts as someone else. `os.access` then still says yes, as Windows does."""
    for file in folder.iterdir():
        file.chmod(file_mode)
    folder.chmod(folder_mode)
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_copy_in_a_read_only_folder_is_read_and_left_alone(folder, file_mode, cli):
    copy = folder / "copy.db"
    tallador.simulate("pba", db=copy)
    head = cli("verify --json --db", copy).only["head"]
    write = "dispute open last --hand 1 --by a --why b --db"
    assert cli(write, copy).code == 0
    with permitted(folder, 0o555, file_mode):
        assert cli("verify --json --db", copy).only["head"] == head
        assert "read-only" in cli(write, copy).err
    assert list(folder.iterdir()) == [copy]


def test_commits_that_lie_beside_the_copy_are_never_passed_over(folder, cli):
    with Store("live.db"):
        tallador.simulate("pba", db="live.db")
        shutil.copy("live.db", folder)
        shutil.copy("live.db-wal", folder)
    with permitted(folder, 0o555, 0o444):
        run = cli("sessions --db", folder / "live.db")
    assert (run.code, "cannot be opened" in run.err) == (2, True)


@pytest.mark.parametrize("folder_mode", [0o555, 0o777])
def test_a_read_only_database_of_the_first_release_opens_without_being_migrated(folder, folder_mode, cli):
    original = FORMAT_1 / "database.sqlite"
    heads = {each["head"] for each in json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))}
    write = "dispute open last --hand 1 --by a --why b --db"
    for words in ("verify --db", write):  # Loads the modules, which another user may be unable to read.
        assert cli(words, shutil.copy(original, "writable.db")).code == 0
    copy = Path(shutil.copy(original, folder))
    with permitted(folder, folder_mode, 0o444):
        run = cli("verify --json --db", copy)
        assert (run.code, {line["head"] for line in run.lines}) == (0, heads)
        assert "read-only" in cli(write, copy).err
    assert copy.read_bytes() == original.read_bytes()


def test_a_read_only_room_whose_books_are_behind_is_inspected(folder, cli):
    copy = folder / "copy.db"
    with tallador.open_table("pba", db=copy) as table:
        table.seat("Ana", 200)
    cli("inspect --json --db", shutil.copy(copy, "writable.db"))  # Whoever reads next may not be able to import.
    with permitted(folder, 0o555, 0o444):
        assert cli("inspect --json --db", copy).only["sessions"] == 1
