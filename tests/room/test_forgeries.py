"""What someone who can write to the database might try, before and after it is migrated."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import tallador
from support.first_release import FORMAT_1, as_first_released
from support.meddling import meddle, query
from support.room import in_process
from support.sessions import with_fresh_hashes
from tallador.audit.disputes.cases import open_dispute
from tallador.db.log.read_models import Summary
from tallador.db.log.room_chain import enter_open_tables
from tallador.db.log.store import Store
from tallador.db.service.tables import keep_refusal
from tallador.live.croupier import Croupier
from tallador.rules.commands import Leave
from tallador.simulator.session.from_seed import load

DEALT, IMPORTED = "75f07079aa64229a", "95a1a287099a89d0"  # In room.sqlite.


@pytest.fixture
def db(location, monkeypatch):
    monkeypatch.setenv("TALLADOR_DB", location)
    return location


def failures(cli, words=""):
    run = cli(f"verify --json {words}")
    found = {check["id"]: check["breaks"]["text"] for check in run.lines if not check["ok"]}
    assert run.code == bool(found)
    return found


def one_hand(db=None):
    with tallador.open_table("standard", seed=1, db=db) as table:
        table.seat("Ana", 200), table.seat("Beto", 200)
        table.start_hand()
        table.act(table.ask().to_act, "fold")
    return table.id


@pytest.mark.parametrize("name", ["database.sqlite", "room.sqlite"])
def test_a_database_of_the_first_release_migrates_with_every_head_unchanged(cli, db, name):
    as_first_released(name, db)
    with closing(sqlite3.connect(f"{(FORMAT_1 / name).as_uri()}?immutable=1", uri=True)) as old:
        heads = dict(old.execute("SELECT id, head FROM sessions"))
        commits = old.execute("SELECT * FROM commits ORDER BY 1, 2").fetchall()
    assert {check["id"]: check["head"] for check in cli("verify --json").lines} == heads
    assert sorted(query(db, "SELECT * FROM commits")) == commits
    one_hand()
    assert cli("seal --new-key k.key").code == cli("seal --room --key k.key -o day.seal").code == 0
    assert cli("verify --seal day.seal --key k.pub").code == 0


def as_a_summary():
    as_first_released("room.sqlite", "honest.db")
    with Store("honest.db") as store:
        row = replace(store.read(DEALT).row, kept="summary", rake=77)
        body = json.dumps(to_builtins(Summary(row, store.results(DEALT)))).replace(":", ": ")
    return [
        f"DELETE FROM commits WHERE stream = '{DEALT}' AND first_version > 1",
        f"DELETE FROM hands WHERE session = '{DEALT}'",
        f"UPDATE sessions SET kept = 'summary', rake = 77 WHERE id = '{DEALT}'",
        f"INSERT INTO summaries VALUES ('{DEALT}', '{body}')",
    ]


KNOWN_FROM_THE_LOG = {
    "only a simulated session": as_a_summary,
    "out of its place": lambda: [f"UPDATE streams SET position = 0 WHERE id = '{DEALT}'"],
    "table results has rows": lambda: ["INSERT INTO results VALUES ('ffffffffffffffff', 'Nadie', 1, 0, 0, 9, 9)"],
    "table hands has rows": lambda: ["INSERT INTO hands VALUES ('ffffffffffffffff', 1, 1, 2, 0, 2, 9, 9)"],
    "deck is missing": lambda: ["DELETE FROM deck_secrets"],
    "date, name or settings": lambda: [f"UPDATE live_tables SET clock_speed = 9 WHERE session = '{DEALT}'"],
}


@pytest.mark.parametrize("why", KNOWN_FROM_THE_LOG)
def test_a_forgery_made_before_the_migration_is_caught(cli, why):
    as_first_released("room.sqlite", "tallador.db", *KNOWN_FROM_THE_LOG[why]())
    (text,) = failures(cli).values()
    assert why in text


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE live_tables SET opened_at = opened_at - 86400000",
        "UPDATE live_tables SET name = 'Mesa 1'",
        "DELETE FROM live_tables",
        "DELETE FROM event_notes",
        "DELETE FROM deck_secrets",
    ],
)
def test_what_the_first_release_kept_beside_its_log_holds_even_after_a_rebuild(cli, db, change):
    as_first_released("room.sqlite", db)
    meddle(db, change)
    cli("rebuild")
    assert DEALT in failures(cli)
    assert DEALT in failures(cli, DEALT)


def test_a_session_slipped_in_at_position_0_is_listed_and_fails(cli, db):
    session = one_hand("other.db")
    one_hand()
    with Store("other.db") as other, Store(db) as store, store.database.writing() as connection:
        log = load(other, session)
        store.database.run(connection, "INSERT INTO streams VALUES (0, ?, 'session')", (session,))
        for each in log.commits:
            row = (session, each.first, each.last, each.format, each.salt, each.payload.decode(), each.hash)
            store.database.run(connection, "INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    assert cli("rebuild --json").only["sessions"] == len(cli("sessions --json").lines) == 2
    assert "without an entry" in failures(cli)[session]


def test_a_tables_row_must_agree_with_its_opening_event_even_if_the_chain_has_it(cli, monkeypatch):
    monkeypatch.setattr("tallador.web.routes.tables.stored_moment", lambda _: "2026-01-01T00:00:00-03:00")
    with in_process("tallador.db") as manager:
        table = manager.open(players=0)
    assert "date, name or settings" in failures(cli)[table.id]


def test_moves_that_the_first_release_added_to_an_import_are_named_in_the_database_and_its_export(cli, monkeypatch):
    as_first_released("room.sqlite", "tallador.db")
    monkeypatch.setattr(Croupier, "require_a_live_table", lambda _: None)  # As it was.
    with Store("tallador.db") as store:
        Croupier(store, IMPORTED).run(lambda: [Leave(4)], lambda: 0)
        enter_open_tables(store.database)
    assert "without an entry" in failures(cli)[IMPORTED]  # A seal does not make them good.
    assert (cli("seal --new-key k.key").code, cli("seal --key k.key", IMPORTED).code) == (0, 1)
    cli("export --format jsonl -o added.jsonl", IMPORTED)
    cli("import added.jsonl --db again.db")
    for words in ("added.jsonl", "--db again.db"):
        assert "these events were added after it was imported" in failures(cli, words)[IMPORTED]


def test_a_simulated_sessions_figures_and_events_cannot_be_changed(cli):
    tallador.simulate("pba", sessions=2, players=4, style="coin")
    first, last = [row["id"] for row in cli("sessions --json").lines]
    meddle(
        "tallador.db",
        f"UPDATE summaries SET body = replace(body, 'figures', 'forgotten') WHERE stream = '{first}'",
        f"DELETE FROM commits WHERE stream = '{last}' AND first_version > 1",
        f"DELETE FROM hands WHERE session = '{last}'",
        f"UPDATE sessions SET kept = 'summary' WHERE id = '{last}'",
    )
    assert list(failures(cli)) == [first, last]


def test_an_export_without_its_secrets_verifies_but_does_not_excuse_deleted_ones(cli):
    session = one_hand()
    meddle("tallador.db", "DELETE FROM deck_secrets")
    cli("export last --format jsonl -o bare.jsonl")
    assert cli("import bare.jsonl --db other.db").code == cli("verify --db other.db").code == 0
    with tallador.resume_table(session, db="other.db") as table:
        table.end()
    cli("export last --format jsonl -o longer.jsonl --db other.db")
    assert cli("import longer.jsonl --json").only["added"]
    assert "deck is missing" in failures(cli)[session]


def test_a_refusal_that_loses_the_race_with_the_end_raises_no_alarm(cli):
    with tallador.resume_table(one_hand()) as table:
        table.end()
    with Store("tallador.db") as store:
        keep_refusal(store.database, table.id, 1, "{}")
    assert not failures(cli)


def test_racing_writers_make_one_chain(cli, db):
    with Store(db) as store:
        events = load(store, one_hand()).events
    made = [with_fresh_hashes(f"{number:016x}", events[:5]) for number in range(40)]

    def write(writer):
        with Store(db) as store:
            for start in range(0, len(made), 4):
                store.add(made[start : start + 4 + writer][:: -1 if writer % 2 else 1])  # They overlap.
            session = one_hand(db)
            open_dispute(store, session, 1, by="Rita", why="Claimed")
            enter_open_tables(store.database)

    with ThreadPoolExecutor(4) as writers:
        list(writers.map(write, range(4)))
    assert not failures(cli)
    assert query(db, "SELECT count(*) FROM room_chain WHERE session LIKE '00000000%'") == [(len(made),)]
