import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import missing
from support.meddling import chain_the_room_afresh, meddle
from support.sessions import with_fresh_hashes
from tallador.audit.evidence.verification import check_file
from tallador.db.log.store import Store
from tallador.db.schema import READ_MODELS
from tallador.simulator.session.from_seed import load

DB = "tallador.db"


@pytest.fixture
def key(cli):
    return cli("seal --new-key room.key --json").only["key"]


@pytest.fixture
def seal(cli, key):
    def sealed(more="", name="proof.seal"):
        assert cli(f"seal last --key room.key {more} -o", name).code == 0
        return Path(name)

    return sealed


def why_not(cli, words):
    run = cli(f"verify --json {words}")
    assert (run.code, run.only["ok"]) == (1, False)
    return run.only["breaks"]


def test_an_evidence_file_is_checked_with_the_public_key_alone(cli, wrong_session, dispute, key):
    dispute(1, "correct")
    made = cli("seal last --key room.key --json").only
    assert made["head"] == cli("sessions --json").only["head"]
    for secret in (DB, "room.key"):
        Path(secret).unlink()
    for pinned in ("room.pub", key, key.upper()):
        check = cli("verify --json", made["file"], "--key", pinned).only
        assert (check["ok"], check["head"], check["disputes"]) == (True, made["head"], 1)
        assert (check["seal"]["key"], check["seal"]["pinned"]) == (key, True)
    assert not Path(DB).exists()
    assert cli("import --json", made["file"]).only["head"] == made["head"]


def test_without_a_key_it_warns_that_anyone_could_have_signed(cli, wrong_session, seal):
    run = cli("verify", seal())
    assert (run.code, "has NOT been checked" in run.out) == (0, True)
    assert cli("verify --json proof.seal").only["seal"]["pinned"] is False


def test_a_forger_cannot_use_another_key_or_take_the_seal_off(cli, wrong_session, seal):
    cli("seal --new-key forger.key")
    cli("seal last --key forger.key -o forged.seal")
    assert "not the key that you gave" in why_not(cli, "forged.seal --key room.pub")["text"]
    assert "not the key that you gave" in why_not(cli, "--seal forged.seal --key room.pub")["text"]
    Path("bare.seal").write_bytes(seal().read_bytes().partition(b"\n")[2])
    assert "has no seal" in why_not(cli, "bare.seal --key room.pub")["text"]


@pytest.mark.parametrize("more", ["", "--head-only"])
def test_every_byte_of_the_seal_is_signed(wrong_session, dispute, seal, more):
    dispute(1)
    path = seal(more)
    whole = path.read_bytes()
    for place in range(whole.index(b"\n")):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        assert [check.ok for check in check_file(str(path))] == [False], place


def test_the_events_under_a_seal_cannot_be_swapped_dropped_or_added_to(cli, game, dispute, seal):
    live = game()
    earlier = cli("export last").out
    live.hand()
    line, _, events = seal().read_text("utf-8").partition("\n")
    dispute(1)
    disputed = cli("export last").out
    live.hand()
    cases = {"": "are gone", earlier: "are gone", disputed: "were added", cli("export last").out: "were added"}
    for below, complaint in (cases | {events * 2: "seal above it"}).items():
        Path("forged.seal").write_text(f"{line}\n{below}", "utf-8")
        assert complaint in why_not(cli, "forged.seal")["text"]


def test_a_seal_of_a_running_session_vouches_for_its_log_so_far(cli, either_database, game, dispute, seal):
    live = game()
    live.hand()
    sealed = cli("verify --json", seal("--head-only")).only["seal"]
    assert (sealed["ended"], sealed["events"]) == (False, live.table.version)
    live.hand()
    dispute(2)
    cli("export last -o later.jsonl")
    for target in ("", "last", live.id[:5], "later.jsonl", seal(name="later.seal")):
        run = cli(f"verify {target} --seal proof.seal --key room.pub")
        assert run.code == 0
        assert f"{live.table.version - sealed['events']} events came later" in run.out


def test_a_seal_of_the_head_alone_shows_no_card(cli, wrong_session, seal):
    assert b"Kc" in seal(name="full.seal").read_bytes()
    assert len(seal("--head-only").read_bytes().splitlines()) == 1
    assert cli("verify --json proof.seal").only["events"] is None
    assert "no events" in cli("import proof.seal").err


def test_a_cut_tail_that_the_chain_cannot_show_is_caught(cli, game, seal):
    live = game()
    live.hand()
    kept = live.table.version
    live.hand()
    seal("--head-only")
    meddle(DB, "DELETE FROM commits WHERE first_version > :kept", "DELETE FROM sessions", kept=kept)
    meddle(DB, "DELETE FROM deck_secrets WHERE hand = 2")
    assert (cli("rebuild").code, cli("verify").code) == (0, 0)
    cli("export last -o cut.jsonl")
    for target in ("", "cut.jsonl"):
        breaks = why_not(cli, f"{target} --seal proof.seal")
        assert (breaks["first_version"], breaks["last_version"]) == (kept + 1, live.table.version)


def test_a_rewritten_chain_and_a_vanished_session_are_caught(cli, wrong_session, seal):
    seal()
    with Store(DB) as store:
        events = load(store, "last").events
    listed = [model.name for model in READ_MODELS if model.name != "dealers"]
    meddle(DB, *(f"DELETE FROM {name}" for name in ("commits", "streams", *listed)))
    assert "are gone" in why_not(cli, "--seal proof.seal")["text"]
    with Store(DB) as store:
        store.add([with_fresh_hashes(wrong_session, events)])
    chain_the_room_afresh(DB)
    assert cli("verify").code == 0
    assert "not the events that were sealed" in why_not(cli, "--seal proof.seal")["text"]


def test_a_resolution_that_was_taken_out_is_caught(cli, wrong_session, dispute, seal):
    resolved = dispute(1, "correct")
    seal()
    meddle(DB, "DELETE FROM commits WHERE stream = :id AND first_version = 2", id=resolved["id"])
    chain_the_room_afresh(DB)
    assert cli("verify").code == 0
    assert why_not(cli, "--seal proof.seal")["dispute"] == resolved["id"]


def test_a_summary_is_sealed_with_all_its_events(cli, seal):
    cli("simulate --rulebook pba --players 4 --keep summary")
    check = cli("verify --json", seal()).only
    assert (check["events"], check["seal"]["ended"]) == (cli("sessions --json").only["version"], True)
    assert cli("verify --seal proof.seal").code == 0


def test_keys_and_seals_never_replace_a_file(cli, wrong_session, seal):
    seal()
    Path("taken.pub").write_text("mine")
    before = {path: path.read_bytes() for path in Path().iterdir() if path.name != DB}
    for words in ("--new-key room.key", "--new-key taken.key", "--new-key new.pub", "last --key room.key -o room.key"):
        assert cli(f"seal {words}").code == 2
    assert {path: path.read_bytes() for path in Path().iterdir() if path.name != DB} == before
    assert os.name != "posix" or Path("room.key").stat().st_mode & 0o077 == 0


def test_a_key_can_have_a_passphrase(cli, wrong_session, monkeypatch):
    monkeypatch.setenv("TALLADOR_KEY", "room.key")
    monkeypatch.setenv("TALLADOR_KEY_PASSPHRASE", "contraseña")
    cli("seal --new-key room.key")
    assert cli("seal last").code == 0
    for wrong in ("other", ""):
        monkeypatch.setenv("TALLADOR_KEY_PASSPHRASE", wrong)
        assert "passphrase of this key is wrong or missing" in cli("seal last").err


def test_a_public_key_survives_notepad(cli, wrong_session, seal):
    Path("mailed.txt").write_bytes(Path("room.pub").read_text().replace("\n", " \r\n").encode("utf-16"))
    assert cli("verify --key mailed.txt", seal()).code == 0


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("seal last", "Give a session and its key"),
        ("seal last --key room.pub", "not an Ed25519 private key"),
        ("seal last --key absent.key", "no such file"),
        ("verify proof.seal --key room.key", "not an Ed25519 public key"),
        ("verify last --key room.pub", "add --seal"),
        ("verify --seal wrong.phh", "not a seal"),
        ("verify last --seal proof.seal", "The seal is of session"),
    ],
)
def test_a_slip_is_bad_input_and_not_tampering(cli, wrong_session, seal, game, words, complaint):
    seal()
    game()
    run = cli(words)
    assert (run.code, complaint in run.err) == (2, True), run.err


def test_openssl_checks_the_signature_as_the_manual_says(wrong_session, seal):
    openssl = shutil.which("openssl") or missing("OpenSSL")
    line = seal().read_text("utf-8").splitlines()[0]
    signature = json.loads(line)["signature"]
    Path("signed").write_bytes(line.replace(signature, "").encode())
    Path("signature").write_bytes(bytes.fromhex(signature))
    words = "pkeyutl -verify -pubin -inkey room.pub -rawin -in signed -sigfile signature"
    assert subprocess.run([openssl, *words.split()], capture_output=True).returncode == 0
