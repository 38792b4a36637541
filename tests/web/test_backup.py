"""`tallador backup` and `tallador copy`, on both databases."""

import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from support.meddling import meddle, query
from support.room import Caller, Game, in_process
from tallador.db import copying
from tallador.db.schema import metadata


def rows_of(location):
    return {name: sorted(query(location, f"SELECT * FROM {name}"), key=repr) for name in metadata.tables}


def heads(cli, location):
    run = cli("verify --json --db", location)
    assert run.code == 0
    return [(check["id"], check["head"]) for check in run.lines]


def fill(location, cli):
    """A simulated session, and a table that is in its second hand with a dispute open. Returns that table."""
    assert cli("simulate --rulebook pba --db", location).code == 0
    with in_process(location) as manager:
        table = manager.open(name="Mesa «Ñandú» 100%", chips=5000)  # More than the simulated player can win.
        table.seat("Łukasz", style="tight")
        table.do("start_hand", key="first")
        table.call_down()
        manager.post(f"{table.path}/disputes", {"hand": 1, "why": "To see."})
        table.do("start_hand")
        table.do("start_hand", expect=422)
        manager.invite("dealer", label="Carla").post("/api/sign-in")
    return table


def plays_on(location, table, cli):
    """With the tokens of before, from the same deck. A new table must find its place in the list, too."""
    with in_process(location) as manager:
        game = Game(Caller(manager.http, table.dealer.token), table.id)
        game.players = {seat: Caller(manager.http, player.token) for seat, player in table.players.items()}
        assert game.state()["ask"]["to_act"]
        game.call_down()
        newest = manager.open().id
    assert heads(cli, location)[-1][0] == newest
    assert {ruling["verdict"] for ruling in cli("audit --json", table.id, "--db", location).lines} == {"clean"}


def test_a_backup_ends_while_a_table_plays_between_its_every_step_and_restores_mid_hand(location, cli, monkeypatch):
    table, read = fill(location, cli), copying._read
    before = heads(cli, location)
    with in_process(location) as manager:
        busy = manager.open("standard", players=0)
        for name in "AB":
            busy.seat(name, style="calling")

        def read_as_play_goes_on(*arguments):
            rows = read(*arguments)
            busy.do("start_hand")
            return rows

        monkeypatch.setattr(copying, "_read", read_as_play_goes_on)
        made = cli("backup backup.db --json --db", location)
        monkeypatch.setattr(copying, "_read", read)
    assert (made.code, made.only["to"], made.only["sessions"], made.only["broken"]) == (0, "backup.db", 3, [])
    assert [path.name for path in Path().glob("*backup*")] == ["backup.db"]
    assert heads(cli, "backup.db")[:2] == before and heads(cli, "backup.db")[2] != heads(cli, location)[2]
    assert query("backup.db", "PRAGMA journal_mode") == [("wal",)]  # Or, once restored, a reader would stop play.
    assert sys.platform == "win32" or Path("backup.db").stat().st_mode & 0o077 == 0
    plays_on("backup.db", table, cli)


def test_a_backup_ends_under_a_writer_that_never_rests(db, cli):
    cli("simulate --rulebook pba --sessions 3 --keep events --db", db)
    started, done = threading.Event(), threading.Event()

    def write():
        with closing(sqlite3.connect(db, isolation_level=None)) as writer:
            while not done.is_set():
                writer.execute("INSERT INTO server_starts (url) VALUES ('here')")
                started.set()

    with ThreadPoolExecutor(1) as threads:
        writing = threads.submit(write)
        try:
            assert started.wait(60) and cli("backup backup.db --db", db).code == 0
        finally:
            done.set()
        writing.result()
    assert 0 < len(rows_of("backup.db")["server_starts"]) < len(rows_of(db)["server_starts"])


def test_a_backup_in_a_folder_takes_the_date_and_overwrites_nothing(cli):
    assert (cli("backup").code, list(Path().iterdir())) == (2, [])
    cli("simulate --rulebook pba")
    Path("copias").mkdir()
    assert "1 sesión, y no hay nada roto" in cli("backup copias --lang es").out
    (made,) = Path("copias").iterdir()
    assert made.match("tallador-2???-??-??-??????.db")
    Path("old.db-wal").write_bytes(b"of another database")
    before = made.read_bytes()
    for name, complaint in [
        (made, "already exists"),
        ("tallador.db", "already exists"),
        ("old.db", "old.db-wal already exists"),
        ("nowhere/", "no folder nowhere"),
        ("nowhere/backup.db", "no folder nowhere"),
        ("postgresql://127.0.0.1/room", "tallador copy"),
    ]:
        run = cli("backup", name)
        assert (run.code, complaint in run.err) == (2, True), run.err
    assert made.read_bytes() == before


def test_a_copy_that_differs_from_the_original_is_not_kept(cli, monkeypatch):
    cli("simulate --rulebook pba")
    copy_pages = copying.copy_pages

    def onto_a_bad_disk(connection, path):
        copy_pages(connection, path)
        meddle(path, "UPDATE results SET won = won + 1")

    monkeypatch.setattr(copying, "copy_pages", onto_a_bad_disk)
    run = cli("backup backup.db")
    assert (run.code, "results differs" in run.err, list(Path().glob("*backup*"))) == (3, True, [])


def test_a_broken_room_is_backed_up_as_it_is_and_called_broken(location, cli):
    cli("simulate --rulebook pba --db", location)
    ((session, _),) = heads(cli, location)
    meddle(location, "UPDATE commits SET salt = :salt WHERE first_version = 1", salt="1" * 32)
    run = cli("backup backup.db --json --db", location)
    assert (run.code, run.only["broken"]) == (1, [session])
    assert cli("verify --db backup.db").code == 1


def test_a_room_moves_to_postgresql_and_back_with_every_row_and_plays_on(db, postgres, cli):
    table, there = fill(db, cli), postgres.new_database()
    with postgres.pgbouncer("transaction", 3) as through:
        assert cli("copy", db, through(there)).code == 0
        back = cli("copy --json", through(there), "back.db")
    original = rows_of(db)
    assert original == rows_of(there) == rows_of("back.db")
    assert (back.code, back.only["rows"]) == (0, sum(map(len, original.values())))
    assert heads(cli, db) == heads(cli, there) == heads(cli, "back.db")
    for location in (there, "back.db"):
        plays_on(location, table, cli)


def test_a_target_that_holds_so_much_as_a_token_is_refused(location, cli):
    cli("simulate --rulebook pba")
    cli("token --create --db", location)
    before = rows_of(location)
    for target in (location, "tallador.db"):
        run = cli("copy tallador.db", target)
        assert (run.code, "is not empty" in run.err) == (2, True)
    assert rows_of(location) == before
    assert (cli("copy nothing.db new.db").code, Path("new.db").exists()) == (2, False)


def test_a_room_that_is_still_in_use_is_not_moved_and_can_be_once_it_rests(manager, db, location, cli, monkeypatch):
    table, must_match = manager.open(), copying._must_match
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(copying, "_must_match", lambda *given: (table.do("start_hand"), must_match(*given)))
        run = cli("copy", db, location)
    assert (run.code, "Stop its servers" in run.err, any(rows_of(location).values())) == (3, True, False)
    assert cli("copy", db, location).code == 0


@pytest.mark.parametrize("value", ["'many'", "CAST(x'ff' AS TEXT)", "99999999999", "1.5"])
def test_a_row_that_postgresql_cannot_hold_as_it_is_stops_the_copy(postgres, cli, value):
    cli("simulate --rulebook pba")
    meddle("tallador.db", f"UPDATE results SET hands = {value}")
    there = postgres.new_database()
    run = cli("copy tallador.db", there)
    assert (run.code, "table results" in run.err, any(rows_of(there).values())) == (3, True, False), run.err


def test_a_table_that_is_not_talladors_is_named_as_left_out(cli):
    cli("simulate --rulebook pba")
    meddle("tallador.db", "CREATE TABLE propinas (pesos INTEGER)")
    run = cli("copy tallador.db new.db --lang es")
    assert (run.code, run.err) == (0, "No se copió, porque no es de Tallador: la tabla propinas.\n")
