"""`export --format jsonl`, and `import` and `verify` of what it writes."""

import json
import shutil
from pathlib import Path

import pytest

from support.meddling import query
from tallador.audit.evidence.verification import check_file

COPY = "--db copy.db"


def export(cli, name="out.jsonl"):
    assert cli("export last -o", name).code == 0
    return Path(name)


def all_about(cli, db=""):
    return [cli(f"{words} {db}").out for words in ("sessions --json", "dispute list --json", "export last")]


@pytest.fixture
def eventful(game, dispute):
    """A dealt hand, voided at the table, and a second dispute that is still open."""
    live = game()
    live.hand()
    dispute(1, "void")
    dispute(1)
    return live


def test_an_export_restores_the_same_id_head_disputes_and_decks(cli, location, eventful):
    path = export(cli)
    assert cli("import --json --db", location, path).only["added"] is True
    assert all_about(cli, f"--db {location}") == all_about(cli)
    assert cli("verify --json --db", location).only == cli("verify --json", path).only == cli("verify --json").only
    assert "deck" not in cli("audit last --json --db", location).only["unchecked"]
    assert cli("import --json --db", location, path).only["added"] is False


def test_only_the_sessions_events_have_a_time_and_they_are_numbered_from_one(cli, eventful):
    lines = cli("export last").lines
    events = [line for line in lines if "at" in line]
    assert [event["version"] for event in events] == list(range(1, cli("sessions --json").only["version"] + 1))
    others = {line["type"] for line in lines if "at" not in line}
    assert others == {"tallador_export", "commit", "dispute_opened", "hand_voided", "deck_secret"}


def test_the_deck_of_a_hand_in_play_stays_secret(cli, eventful):
    eventful.resumed().start_hand()
    (_, (in_play,)) = query("tallador.db", "SELECT secret FROM deck_secrets ORDER BY hand")
    assert in_play not in export(cli).read_text("utf-8")


@pytest.mark.parametrize("keep", ["events", "summary"])
def test_a_simulated_session_round_trips_however_it_was_kept(cli, keep):
    cli(f"simulate --rulebook caba --players 5 --keep {keep}")
    row, path = cli("sessions --json").only, export(cli)
    cli(f"import {COPY}", path)
    assert cli(f"sessions --json {COPY}").only == row | {"kept": "events"}
    assert cli("import --json", path).only["added"] is (keep == "summary")
    assert cli("verify --json").only == cli(f"verify --json {COPY}").only


def test_any_name_survives(cli, game):
    game().table.seat('Ñ\ufeff"\\ 牌🂡', 200, seat=5)
    cli(f"import {COPY}", export(cli))
    assert all_about(cli, COPY) == all_about(cli)


def test_a_later_export_extends_an_earlier_one_and_an_earlier_one_adds_nothing(cli, eventful):
    earlier = export(cli, "earlier.jsonl")
    cli("dispute resolve last-2 uphold --by a --why b")
    only_a_resolution = export(cli, "resolved.jsonl")
    eventful.hand()
    later = export(cli, "later.jsonl")
    order = (earlier, only_a_resolution, later, earlier)
    assert [cli(f"import --json {COPY}", path).only["added"] for path in order] == [True, True, True, False]
    assert all_about(cli, COPY) == all_about(cli)
    assert cli(f"verify {COPY}").code == 0


@pytest.mark.parametrize("parting", ["play", "dispute"])
def test_an_export_that_parts_from_what_is_stored_changes_nothing(cli, game, dispute, monkeypatch, parting):
    live = game()
    live.hand()
    live.table.close()
    shutil.copy("tallador.db", "copy.db")
    for db, move in (("copy.db", "fold"), ("tallador.db", "call")):
        monkeypatch.setenv("TALLADOR_DB", db)
        if parting == "dispute":
            dispute(1)
        if parting == "play" or db == "tallador.db":
            live.hand(move)
    before = all_about(cli, COPY)
    run = cli(f"import {COPY}", export(cli))
    assert (run.code, "already holds a different" in run.err) == (3, True)
    assert all_about(cli, COPY) == before


def test_every_changed_byte_is_caught_at_its_line_or_its_commit(cli, eventful):
    path = export(cli)
    whole = path.read_bytes()
    first_line = whole.index(b"\n")
    in_the_id = range(whole.index(eventful.id.encode()) - 1, whole.index(eventful.id.encode()) + 17)
    for place in [*range(first_line + 2), *range(first_line, len(whole), 11)]:
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        checks = list(check_file(str(path)))
        if place == len(whole) - 1:
            continue  # The last line's end.
        assert not checks[-1].ok, place
        assert checks[-1].line >= whole.count(b"\n", 0, place) + 1, place
        assert checks[-1].id == eventful.id or place in in_the_id, place


def test_a_changed_export_names_the_session_and_the_line_and_is_not_imported(cli, wrong_session):
    path = export(cli)
    path.write_text(path.read_text("utf-8").replace('"amount":83', '"amount":84'), "utf-8")
    lines = len(path.read_text("utf-8").splitlines())
    for words in ("verify", f"import {COPY}"):
        run = cli(words, path)
        assert run.code == 1
        assert f"line {lines}: Session {wrong_session} is broken at versions 1 to 48" in run.out + run.err
    assert cli(f"sessions --json {COPY}").out == ""


def test_an_export_cut_or_missing_any_line_is_caught(cli, eventful):
    path = export(cli)
    lines = path.read_text("utf-8").splitlines(keepends=True)
    for place in range(1, len(lines)):
        for left in (lines[:place], lines[:place] + lines[place + 1 :]):
            path.write_text("".join(left), "utf-8")
            assert [check.ok for check in check_file(str(path))] == [False], place


def test_an_export_survives_windows_and_being_joined_to_another(cli, wrong_session, dispute):
    dispute(1, "void")
    first = export(cli).read_text("utf-8")
    cli("simulate --rulebook pba --players 4")
    spaced = "".join(json.dumps(json.loads(line)) + "\n" for line in cli("export last").out.splitlines())
    Path("both.jsonl").write_bytes((first + "\n" + spaced).replace("\n", "\r\n").encode("utf-16"))
    assert cli("verify --json both.jsonl").lines == cli("verify --json").lines


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "empty"),
        ("variant = 'NT'\n", "not the first line"),
        ('{"type":"tallador_export","format":2,"more":1}\n', "Install a newer"),
        ('{"type":"tallador_seal","format":2,"more":1}\n', "Install a newer"),
    ],
)
def test_another_kind_of_file_is_bad_input_and_not_tampering(cli, content, complaint):
    Path("other.txt").write_text(content)
    run = cli("verify other.txt")
    assert (run.code, complaint in run.err) == (2, True)
