"""`sessions`, `verify` and `rebuild`."""

import sqlite3
from contextlib import closing

import pytest

from support.meddling import meddle, query
from support.sessions import with_fresh_hashes
from tallador.db.log.store import Store
from tallador.simulator.session.from_seed import load

DB = "tallador.db"
LISTS = [f"SELECT * FROM {name} ORDER BY 1, 2" for name in ("sessions", "hands", "results")]


@pytest.fixture
def two(cli):
    """A session to leave alone, and the last one."""

    def simulated(more=""):
        cli(f"simulate --rulebook pba --sessions 2 --players 4 --style coin {more}")
        return [row["id"] for row in cli("sessions --json").lines]

    return simulated


def failures(cli, words=""):
    run = cli(f"verify --json {words}")
    found = {check["id"]: check["breaks"] for check in run.lines if not check["ok"]}
    assert run.code == bool(found)
    return found


def test_with_no_database_there_is_nothing_to_list_and_none_is_made(cli, tmp_path):
    assert cli("sessions --json") == (0, "", "")
    assert [cli(words).code for words in ("verify", "rebuild", "dispute list")] == [2, 2, 2]
    assert not list(tmp_path.iterdir())


def test_sessions_are_listed_oldest_first_and_verify_finds_the_same_heads(cli, either_database, two):
    first, last = two()
    rows = cli("sessions --json").lines
    assert [(row["rulebook"], row["end_reason"] in ("time", "three_players")) for row in rows] == [("pba", True)] * 2
    assert [(c["id"], c["ok"], c["head"]) for c in cli("verify --json").lines] == [
        (row["id"], True, row["head"]) for row in rows
    ]
    assert (cli("verify --json last").only["id"], cli("verify --json", first[:6]).only["id"]) == (last, first)
    assert "Reglamento" in cli("sessions --lang es").out


def test_one_changed_byte_names_the_session_and_the_versions(cli, either_database, two):
    _, last = two()
    ((first, end),) = query(
        either_database,
        "SELECT first_version, last_version FROM commits WHERE stream = :id ORDER BY 1 LIMIT 1 OFFSET 3",
        id=last,
    )
    change = "UPDATE commits SET payload = substr(payload, 1, 30) || '~' || substr(payload, 32)"
    meddle(either_database, f"{change} WHERE stream = :id AND first_version = :first", id=last, first=first)
    ((session, breaks),) = failures(cli).items()
    assert (session, breaks["first_version"], breaks["last_version"]) == (last, first, end)
    assert f"Session {last} is broken at versions {first} to {end}" in cli("verify").out
    for words in ("audit last", "replay last", "export last", "rebuild", "dispute open last --hand 1 --by a --why b"):
        assert cli(words).code == 1


def columns(table):
    return [row[1] for row in query(DB, f"PRAGMA table_info({table})") if row[1] != "position"]


@pytest.mark.parametrize("table", ["streams", "commits", "sessions", "hands", "results"])
def test_a_change_to_any_column_of_a_session_or_a_dispute_is_caught(cli, tmp_path, wrong_session, dispute, table):
    dispute(1, "correct")
    whole = (tmp_path / DB).read_bytes()
    cases = [(row, column) for (row,) in query(DB, f"SELECT rowid FROM {table}") for column in columns(table)]
    for row, column in cases:
        with closing(sqlite3.connect(DB)) as meddler, meddler:
            for (trigger,) in meddler.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
                meddler.execute(f"DROP TRIGGER {trigger}")
            (value,) = meddler.execute(f"SELECT {column} FROM {table} WHERE rowid = ?", (row,)).fetchone()
            changed = value + 7 if isinstance(value, int) else "~" + (value or "")[1:]
            meddler.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))
        assert failures(cli), (row, column)
        (tmp_path / DB).write_bytes(whole)
    assert not failures(cli)


def test_a_byte_that_is_no_longer_text_is_tampering_too(cli, tmp_path, wrong_session):
    path = tmp_path / DB
    path.write_bytes(path.read_bytes().replace(b'"player":"Beto"', b'"player":"B\xffto"'))
    assert list(failures(cli)) == [wrong_session]


def test_a_changed_dispute_is_named(cli, either_database, wrong_session, dispute):
    resolved = dispute(1, "correct")
    meddle(either_database, "UPDATE commits SET payload = replace(payload, 'Omar', 'Omer')")
    for words in ("", "last"):
        breaks = failures(cli, words)[wrong_session]
        assert (breaks["dispute"], breaks["first_version"]) == (resolved["id"], 2)
    assert cli("dispute list").code == 1


def test_a_dispute_taken_out_from_before_another_leaves_a_gap(cli, wrong_session, dispute):
    first, _ = dispute(1), dispute(1)
    meddle(DB, "DELETE FROM commits WHERE stream = :id", "DELETE FROM streams WHERE id = :id", id=first["id"])
    assert failures(cli)[wrong_session]["dispute"] == first["id"]


def test_a_disputed_hand_cannot_be_rewritten_with_fresh_hashes(cli, wrong_session, dispute):
    dispute(1)
    with Store(DB) as store:
        events = load(store, "last").events
    gone = [f"DELETE FROM {name} = :id" for name in ("commits WHERE stream", "streams WHERE id", "sessions WHERE id")]
    meddle(DB, *gone, *(f"DELETE FROM {name}" for name in ("hands", "results", "session_details")), id=wrong_session)
    with Store(DB) as store:
        store.add([with_fresh_hashes(wrong_session, events)])
    assert "no longer holds the hand" in failures(cli)[wrong_session]["text"]


def test_a_changed_deck_secret_is_caught(cli, game):
    live = game()
    live.hand()
    meddle(DB, "UPDATE deck_secrets SET secret = 'x' || substr(secret, 2)")
    assert "deck's secret" in failures(cli)[live.id]["text"]


def test_a_cut_tail_is_caught_and_rebuild_does_not_hide_it(cli, either_database, game):
    live = game()
    live.hand()
    meddle(either_database, "DELETE FROM commits WHERE last_version = :end", end=live.table.version)
    assert failures(cli)[live.id]["last_version"] == live.table.version
    rebuilt = cli("rebuild --json")
    assert (rebuilt.code, rebuilt.only) == (1, {"sessions": 0, "broken": [live.id]})
    assert failures(cli)


def test_a_session_taken_out_of_the_record_is_missed_even_after_a_rebuild(cli, wrong_session):
    meddle(DB, "DELETE FROM commits", "DELETE FROM streams")
    assert cli("rebuild --json").only["broken"] == list(failures(cli)) == [wrong_session]


@pytest.mark.parametrize("keep", ["events", "summary"])
def test_rebuild_writes_the_same_read_models_again(cli, either_database, two, keep):
    sessions = two(f"--keep {keep}")
    before = [query(either_database, each) for each in LISTS]
    meddle(either_database, "DELETE FROM sessions", "UPDATE results SET won = won + 1")
    assert list(failures(cli)) == sessions
    assert cli("rebuild --json").only == {"sessions": 2, "broken": []}
    assert [query(either_database, each) for each in LISTS] == before
    assert not failures(cli)


def test_a_live_tables_read_models_agree_with_its_record_after_every_command(cli, game):
    table = game(seat_fee=10).table
    table.start_hand()
    while table.ask().to_act:
        assert not failures(cli)
        table.act(table.ask().to_act, "fold")
    table.buy(1, 50)
    assert not failures(cli)


def test_a_summary_is_played_again_only_when_it_is_named(cli, two):
    _, last = two("--keep summary")
    assert [check["summary_only"] for check in cli("verify --json").lines] == [True, True]
    assert "2 sessions are kept as summaries" in cli("verify").out
    named = cli("verify --json last").only
    assert (named["summary_only"], named["head"]) == (False, cli("sessions --json").lines[1]["head"])

    meddle(DB, "UPDATE summaries SET body = replace(body, 'P1-coin', 'P1-corn') WHERE stream = :id", id=last)
    assert list(failures(cli)) == [last]
    cli("rebuild")  # The lists now repeat the false summary, and only its seed can show it up.
    assert "summary does not agree" in failures(cli, "last")[last]["text"]
