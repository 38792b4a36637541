"""The manual's own SQL and commands, run."""

import re
import subprocess

import psycopg
import pytest

from support import ROOT
from support.room import Caller, Game, in_process
from tallador.db.service.server_starts import note_start
from tallador.web import limits

MANUAL = (ROOT / "docs" / "operations.md").read_text(encoding="utf-8")


def run_sql(url, script):
    with psycopg.connect(url, autocommit=True) as connection:
        for statement in script.strip().splitlines():
            connection.execute(statement)


def plays_on(location, table, cli):
    with in_process(location) as manager:
        game = Game(manager, table.id)
        game.players = {seat: Caller(manager.http, player.token) for seat, player in table.players.items()}
        while all(entry["event"]["type"] != "board_dealt" for entry in game.events()):
            game.move()
        game.move("fold")  # Or all might split the pot, and voiding the hand would move no chips.
        game.call_down()
        manager.post(f"{game.path}/disputes", {"hand": 1, "why": "To see."})
        assert manager.post(f"{game.path}/disputes/1/resolution", {"outcome": "void", "why": "To see."})["settlement"]
        manager.open().do("end", expect=200)
    assert cli("verify --db", location).code == 0
    assert cli("audit --json", table.id, "--db", location).only["verdict"] == "clean"


def test_the_roles_let_a_server_play_but_not_edit_and_a_dump_or_a_backup_restores_mid_hand(postgres, cli):
    def url(role, database="tallador"):
        return f"postgresql://{role}@127.0.0.1:{postgres.port}/{database}"

    roles, grants = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
    run_sql(url("tallador", "postgres"), roles)
    assert cli("token --db", url("tallador_owner")).code == 0
    run_sql(url("tallador_owner"), grants)
    with in_process(url("tallador_app")) as manager:
        table = manager.open()
        table.do("start_hand")
        table.do("start_hand", expect=422)
        manager.invite("dealer").post("/api/sign-in")
        note_start(manager.http.app.state.open_sessions.store.database, "http://127.0.0.1:8001", None)
    assert cli("simulate --rulebook pba --sessions 1 --db", url("tallador_app")).code == 0
    run_sql(url("tallador_reports"), "SELECT * FROM results")
    for role, statement in [
        ("tallador_app", "DROP TRIGGER commits_append_only ON commits"),
        ("tallador_app", "DELETE FROM deck_secrets"),
        ("tallador_reports", "SELECT * FROM events"),
    ]:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            run_sql(url(role), statement)

    run_sql(url("tallador", "postgres"), "CREATE DATABASE restored OWNER tallador_owner")
    for program, database in (("pg_dump", "tallador"), ("pg_restore", "restored")):
        words = re.search(rf"^{program} (.*)", MANUAL, re.MULTILINE)[1]
        words = re.sub(r"postgresql://\S+", url("tallador_owner", database), words).split()
        subprocess.run([(postgres._programs / "initdb").resolve().with_name(program), *words], check=True, timeout=120)
    plays_on(url("tallador_app", "restored"), table, cli)

    assert cli("backup backup.db --db", url("tallador_app")).code == 0
    run_sql(url("tallador", "postgres"), "CREATE DATABASE moved OWNER tallador_owner")
    assert cli("copy backup.db", url("tallador_owner", "moved")).code == 0
    run_sql(url("tallador_owner", "moved"), grants)
    plays_on(url("tallador_app", "moved"), table, cli)


def test_the_manual_lists_every_route_and_the_real_limits(manager):
    manual = (ROOT / "docs" / "service.md").read_text(encoding="utf-8")
    for path in manager.http.get("/openapi.json").json()["paths"]:
        assert path.removeprefix("/api").replace("/sessions/{session}", "…") in manual
    stated = {int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", manual.partition("## Limits")[2])}
    for name, limit in vars(limits).items():
        assert not name.isupper() or {limit, limit / 2**10, limit / 2**20} & stated, name
