import io
import sys
import zipfile
from hashlib import sha256

import pytest

from support import CASES, ROOT
from support.room import Game, in_process, until
from tallador.db.log.store import Store
from tallador.db.service.batch_queue import SILENCE, BatchQueue, Job
from tallador.events.deck import deck_of
from tallador.web.background.batch_player import play

SHORT_ALL_IN = (CASES / "notes" / "corto.csv").read_bytes()


def played(manager, hands=1, rulebook="standard"):
    table = manager.open(rulebook)
    for _ in range(hands):
        table.do("start_hand")
        table.call_down()
    return table


def upload(caller, path, content, expect=None, **params):
    return caller.send("POST", path, content=content, params=params, expect=expect)


def test_an_upload_is_ruled_on_as_the_command_line_rules_on_it(manager, cli):
    file = ROOT / "examples" / "short-all-in.phh"
    for rulebook in ("pba", "caba"):
        answer = upload(manager, "/api/audits", file.read_bytes(), name=str(file), rulebook=rulebook).json()
        assert answer == {"hands": cli("audit --json --rulebook", rulebook, file).lines, "truncated": False}
    report = upload(manager, "/api/reports", SHORT_ALL_IN, name="<b>.csv", rulebook="pba")
    assert "raise.not-reopened" in report.text and sha256(SHORT_ALL_IN).hexdigest() in report.text
    assert "<b>.csv" not in report.text and "script-src" not in report.headers["content-security-policy"]
    assert manager.get("/api/sessions")["sessions"] == []
    upload(manager, "/api/audits", SHORT_ALL_IN, hand="7", expect=404)
    upload(manager.invite("spectator"), "/api/audits", SHORT_ALL_IN, expect=403)


def test_an_uploaded_archive_is_ruled_on_file_by_file(manager):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("corto.csv", SHORT_ALL_IN)
        archive.writestr("foto.jpg", b"")
    hands = upload(manager, "/api/audits", packed.getvalue(), name="m.zip", rulebook="pba").json()["hands"]
    verdicts = [(each["source"], each["verdict"]) for each in hands]
    assert verdicts == [("m.zip/corto.csv", "violation"), ("m.zip/foto.jpg", "unsupported")]


@pytest.mark.parametrize("nested", ["[" * 200_000, "{a=" * 200_000, "[" * 100_000 + "]" * 100_000], ids=range(3))
def test_a_deeply_nested_phh_upload_is_unreadable_and_the_server_lives_on(manager, nested):
    (hand,) = upload(manager, "/api/audits", f'variant = "NT"\nactions = {nested}\n'.encode()).json()["hands"]
    assert (hand["verdict"], "TOML" in hand["error"]) == ("unreadable", True)
    assert upload(manager, "/api/audits", SHORT_ALL_IN, rulebook="pba").json()["hands"][0]["verdict"] == "violation"


def test_an_uploads_name_opens_no_file(manager):
    name = str(ROOT / "examples" / "short-all-in.phh")
    assert [hand["verdict"] for hand in upload(manager, "/api/audits", b"", name=name).json()["hands"]] == [
        "unreadable"
    ]


def test_an_auditors_export_stops_before_the_hand_in_play_and_verifies(manager, cli, tmp_path):
    table, auditor = played(manager), manager.invite("auditor")
    finished = table.state()["version"]
    table.do("start_hand")
    manager.post(f"{table.path}/disputes", {"hand": 2, "why": "The deal."})
    manager.get(f"{table.path}/export", expect=403)
    export = auditor.send("GET", f"{table.path}/export").content
    (tmp_path / "part.jsonl").write_bytes(export)
    check = cli("verify part.jsonl --json").only
    assert (check["ok"], check["events"]) == (True, finished)
    assert [hand["verdict"] for hand in upload(auditor, "/api/audits", export).json()["hands"]] == ["clean"]
    upload(auditor, "/api/audits", export.replace(b"Ana", b"Ada"), expect=422)
    unchecked = [[hand["unchecked"] for hand in who.get(f"{table.path}/audit")["hands"]] for who in (auditor, manager)]
    assert [["deck" in each for each in hands] for hands in unchecked] == [[False, True], [True, True]]


def test_the_secret_of_a_deck_opens_its_commitment_and_orders_its_cards(manager):
    table = played(manager, hands=2)
    table.do("end")
    events = [entry["event"] for entry in table.events()]
    first, second = manager.get(f"{table.path}/decks")["decks"]
    commitments = [event["commitment"] for event in events if event["type"] == "deck_committed"]
    assert commitments == [sha256(deck["secret"].encode()).hexdigest() for deck in (first, second)]
    dealt = [event["card"] for event in events if event["type"] == "hole_card_dealt"]
    assert dealt == deck_of(first["secret"])[:8] + deck_of(second["secret"])[:8]


def test_refused_attempts_are_kept_apart_from_the_table(location):
    with in_process(location) as manager:
        table = manager.open()
        state = table.do("start_hand")["state"]
        seat, waiting = state["turn"]["still_to_act"][:2]
        table.do("act", table.players[waiting], move="fold", expect=422)
        table.do("act", table.players[waiting], seat=seat, move="fold", expect=403)
        table.do("act", table.players[seat], move="fold", expected_version=1, expect=409)
        first = manager.invite("auditor").get(f"{table.path}/refusals", limit=1, lang="es")
        (turn,), (right,) = first["refusals"], manager.get(f"{table.path}/refusals", after=first["next"])["refusals"]
        assert (turn["rule"], turn["caller"]["seat"], turn["version"]) == ("turn.order", waiting, state["version"])
        assert "turno" in turn["detail"]
        assert (right["code"], right["command"]) == ("forbidden", {"do": "act", "seat": seat, "move": "fold"})
        assert table.state()["version"] == state["version"]
        table.players[seat].get(f"{table.path}/refusals", expect=403)


def test_a_voided_hand_gives_the_chips_back_and_play_goes_on(manager):
    table = manager.open()
    table.do("start_hand")
    for _ in range(3):
        table.move("fold")
    player, disputes = next(iter(table.players.values())), f"{table.path}/disputes"
    opened = [player.post(disputes, {"hand": 1, "why": "A card flashed.", "by": "Boss"}, key="k") for _ in range(2)]
    me = player.get("/api/me")
    assert opened[0] == opened[1] and opened[0]["opened"]["by"] == f"{me['player']} (seat {me['id']})"
    ruling = {"outcome": "void", "why": "It did."}
    player.post(f"{disputes}/1/resolution", ruling, expect=403)
    manager.post(f"{disputes}/2/resolution", ruling, expect=404)
    assert manager.post(f"{disputes}/1/resolution", ruling)["settlement"] == "table"
    manager.post(f"{disputes}/1/resolution", ruling, expect=409)
    assert {seat["stack"] for seat in table.state()["seats"]} == {200}
    assert {line["net"] for line in manager.get(disputes)["ledger"]} == {0}
    table.do("start_hand")
    table.call_down()
    assert [hand["verdict"] for hand in manager.get(f"{table.path}/audit")["hands"]] == ["clean", "clean"]
    assert "It did." in manager.send("GET", f"{table.path}/report").text
    assert manager.get(f"{table.path}/verify")["ok"]


def test_an_audit_reads_the_store_and_not_the_servers_memory(manager, db):
    table = played(manager)
    with Store(db) as store, store.database.writing() as connection:
        connection.exec_driver_sql("DROP TRIGGER commits_no_update")
        connection.exec_driver_sql("UPDATE commits SET payload = replace(payload, 'Ana', 'Ada')")
    assert manager.get(f"{table.path}/audit", expect=409)["code"] == "tampered"
    assert manager.get(f"{table.path}/verify")["breaks"]["first_version"] == 2


def test_a_batch_gives_the_command_lines_digest(location, cli):
    study = {"rulebook": "pba", "sessions": 3, "seed": 5}
    with in_process(location) as manager:
        started = [manager.post("/api/batches", study, key="k", expect=202)["id"] for _ in range(2)]
        manager.post("/api/batches", study | {"seed": 6}, key="k", expect=409)
        path = f"/api/batches/{started[0]}"
        batch = until(lambda: manager.get(path), lambda batch: batch["status"] not in ("queued", "running"))
        assert (batch["status"], batch["done"], batch["total"]) == ("done", 3, 3)
        assert manager.get("/api/batches")["batches"] == [batch] == [manager.post(f"{path}/cancel")]
        results = manager.get(f"{path}/results")
        assert "<svg" in manager.send("GET", f"{path}/report").text
        assert Game(manager, results["last"]).state()["clock"]["end_reason"]
        manager.invite("dealer").get(path, expect=403)
    assert results["digest"] == cli("simulate --rulebook pba --sessions 3 --seed 5 --json").only["digest"]


def test_a_long_batch_lets_tables_play_outlives_its_server_and_can_be_cancelled(db):
    with in_process(db) as manager:
        path = f"/api/batches/{manager.post('/api/batches', {'rulebook': 'caba', 'sessions': 100_000})['id']}"
        stored = until(lambda: manager.get(path)["done"], bool)
        played(manager)
        assert manager.get(path)["status"] == "running"
        manager.get(f"{path}/results", expect=409)
    with in_process(db) as manager:
        until(lambda: manager.get(path), lambda batch: batch["status"] == "running" and batch["done"] > stored)
        assert manager.post(f"{path}/cancel")["status"] == "cancelled"
        until(lambda: manager.http.app.state.runner._playing, lambda playing: playing is None)
        cancelled = manager.get(path)
        assert cancelled["status"] == "cancelled" and cancelled["terms"] == "Blinds 1/2 · CABA · 100,000 sessions a set"
        assert manager.post(f"{path}/resume")["done"] == cancelled["done"]
        until(lambda: manager.get(path), lambda batch: batch["done"] > cancelled["done"])


@pytest.mark.parametrize(
    "study",
    [
        {"mix": {"planted:play": 1}},
        {"settings": {"mix": {"planted:play": 1}}},
        {"sweep": {"mix": [{"planted:play": 1}]}},
        {"compare": [{"mix": {"planted:play": 1}}]},
        {"scheduler": "somewhere"},
        {"db": "other.db"},
        {"sessions": 100_001},
        {"sessions": 5001, "keep": "events"},
    ],
)
def test_a_batch_names_no_code_no_place_and_no_more_than_the_limit(manager, tmp_path, study):
    (tmp_path / "planted.py").write_text("def play(spot): return spot.moves[1]")
    manager.post("/api/batches", {"rulebook": "pba"} | study, expect=422)
    assert "planted" not in sys.modules and manager.get("/api/batches")["batches"] == []


def test_a_stored_player_is_never_imported(manager, db, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    (tmp_path / "kept_player.py").write_text("def play(spot): return spot.moves[1]")
    made = cli("simulate --rulebook pba --sessions 1 --keep summary --json --style kept_player:play --db", db).only
    del sys.modules["kept_player"]
    for route in ("", "/events", "/feed", "/hands", "/audit", "/report", "/export", "/verify", "/disputes", "/decks"):
        assert "--player" in manager.get(f"/api/sessions/{made['first']}{route}", expect=422)["detail"]
    manager.open(players=0).do("seat", player="Bot", style="kept_player:play", expect=422)
    assert "kept_player" not in sys.modules


def test_a_batch_whose_server_fell_silent_is_taken_over_and_the_first_can_no_longer_write(location, monkeypatch):
    with Store(location) as store:
        queue, now = BatchQueue(store.database), [0]
        monkeypatch.setattr("tallador.db.service.batch_queue.wall_clock", lambda: now[0])
        job = Job("a" * 16, "", "{}", "someone", "queued", 0, 5)
        assert (queue.add(job, 1), queue.add(job._replace(id="b" * 16), 1)) == (job, None)
        first = queue.claim()
        now[0] += SILENCE
        assert queue.claim() is None
        assert queue.named(job.id).true_status == "running"
        now[0] += 1
        assert queue.named(job.id).true_status == "queued"
        second = queue.claim()
        assert not queue.report(first, status="done") and queue.report(second, done=3)
        play(store, second)
        (failed,) = queue.listed(0, 10)
        assert (failed.status, failed.done) == ("failed", 3) and "Falta el reglamento" in failed.outcome
