"""One seal for the day, against a forger who covers every other track."""

import json
from pathlib import Path

import pytest

import tallador
from support import ROOT
from support.meddling import meddle, query
from tallador.db.log.room_chain import all_entries
from tallador.db.log.store import Store
from tallador.db.schema import metadata, room_chain
from tallador.events.chain import GENESIS

DB = "tallador.db"
CHECK = "verify --seal day.seal --key room.pub"


def a_table(name):
    with tallador.open_table("standard", seed=1, name=name) as table:
        table.seat("Ana", 200), table.seat("Beto", 200)
        table.start_hand()
        table.act(table.ask().to_act, "fold")
    return table.id


@pytest.fixture
def day(cli):
    """Three open tables and a dispute on the last, sealed."""
    ids = [a_table(f"Mesa {number}") for number in (1, 2, 3)]
    cli("dispute open last --hand 1 --by Rita --why Claimed")
    cli("seal --new-key room.key")
    made = cli("seal --room --key room.key -o day.seal --json").only
    assert (made["sessions"], made["disputes"]) == (3, 1)
    return ids


def erase(stream):
    for table in reversed(metadata.sorted_tables):
        for column in {"id", "stream", "session", "dispute"} & set(table.c.keys()):
            if query(DB, f"SELECT 1 FROM {table.name} WHERE {column} = :id", id=stream):
                meddle(DB, f"DELETE FROM {table.name} WHERE {column} = :id", id=stream)


def rechained(change):
    """Gives every entry its right hash again, after `change` has had the list of them."""
    with Store(DB) as store:
        entries, previous, rows = change(list(all_entries(store.database))), GENESIS, []
    for number, entry in enumerate(entries, 1):
        previous = entry._replace(number=number).hash_after(previous)
        rows.append(entry._replace(number=number, hash=previous))
    meddle(DB, "DELETE FROM room_chain")
    with Store(DB) as store, store.database.writing() as connection:
        store.database.insert(connection, room_chain, rows)


def named(cli):
    run = cli(f"{CHECK} --json")
    *sessions, room = run.lines
    assert (run.code, room["id"], room["ok"]) == (1, "room", False)
    return {check["id"]: check["breaks"]["text"] for check in sessions if not check["ok"]}


def test_the_seal_holds_while_the_room_goes_on_and_says_what_came_later(cli, day):
    assert not any(word in Path("day.seal").read_text("utf-8") for word in ("Ana", "Mesa", "Rita"))
    with tallador.resume_table(day[0]) as table:
        table.end()
    later = cli("import --json", ROOT / "tests" / "release" / "format1" / "night.txt").only["id"]
    a_table("Mesa 4")
    run = cli(f"{CHECK} --json")
    since = run.lines[-1]["seal"]["since"]
    assert (run.code, since) == (0, {"sessions": 2, "disputes": 0, "dated_before": [later]})
    assert f"1 tiene fecha anterior al sello, como puede pasar con un historial importado: {later}" in " ".join(
        cli(f"{CHECK} --lang es").out.split()
    )


def test_a_deleted_session_leaves_a_gap_and_if_the_gap_is_closed_the_seal_names_it(cli, day):
    erase(day[1])
    run = cli("verify")
    assert (run.code, "broken at entry 2: it is missing" in run.out) == (1, True)
    assert cli("seal --room --key room.key").code == 1
    rechained(list)
    assert cli("verify").code == 0
    assert named(cli)[day[1]] == f"Session {day[1]} was sealed, and is gone."


def test_a_deleted_dispute_is_missed(cli, day):
    dispute = f"{day[2]}-1"
    meddle(DB, "DELETE FROM commits WHERE stream = :id", "DELETE FROM streams WHERE id = :id", id=dispute)
    assert cli("verify --json last").only["breaks"]["dispute"] == dispute


def test_the_newest_dispute_erased_with_its_entry_is_named(cli, day):
    erase(f"{day[2]}-1")
    rechained(list)
    assert cli("verify").code == 0
    assert named(cli) == {day[2]: f"Dispute {day[2]}-1 was sealed, and is gone."}


def test_sessions_that_changed_places_are_named(cli, day):
    rechained(lambda entries: [entries[1], entries[0], *entries[2:]])
    assert cli("verify").code == 0
    assert named(cli) == {each: f"Session {each} is not in the place where it was sealed." for each in day[:2]}


def test_a_session_put_in_among_the_sealed_ones_is_named(cli, day):
    added = a_table("Mesa 4")
    rechained(lambda entries: [entries[-1], *entries[:-1]])
    assert cli("verify").code == 0
    assert named(cli) == {added: f"Session {added} was put in among the sealed ones."}


def test_an_open_table_is_sealed_as_far_as_it_has_played(cli, day):
    meddle(DB, "DELETE FROM commits WHERE stream = :id AND first_version > 1", id=day[0])
    meddle(DB, "DELETE FROM sessions WHERE id = :id", "DELETE FROM deck_secrets WHERE session = :id", id=day[0])
    assert cli("rebuild").code == 0
    assert "they are gone" in cli("verify --json", day[0]).only["breaks"]["text"]
    rechained(lambda entries: [each for each in entries if each.session != day[0] or each.version == 1])
    assert cli("verify").code == 0
    assert named(cli) == {day[0]: f"Session {day[0]} is not as it was sealed."}


def test_a_changed_seal_or_another_key_fails_and_a_misuse_is_explained(cli, day):
    alone = cli("verify day.seal --key room.pub")
    assert (alone.code, "No session was checked" in alone.out, "whole" in alone.out) == (0, True, False)
    cli("seal --new-key other.key")
    assert cli("verify day.seal --key other.pub").code == cli("verify --seal day.seal --key other.pub").code == 1
    for words in ("verify last --seal day.seal", "verify day.seal --seal day.seal", "seal last --room --key room.key"):
        assert cli(words).code == 2
    seal = json.loads(Path("day.seal").read_text("utf-8"))
    for field, value in (("entries", 1), ("latest", []), ("sealed_at", "2020-01-01T00:00:00Z")):
        Path("changed.seal").write_text(json.dumps(seal | {field: value}), "utf-8")
        assert "room's seal was changed" in cli("verify --json --seal changed.seal").only["breaks"]["text"]
