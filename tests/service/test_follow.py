"""Every session's events from a saved position: none skipped and none repeated."""

import json
import runpy
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path

import pytest

import tallador
from support import ROOT
from support.first_release import FORMAT_1, as_first_released
from support.meddling import meddle
from support.room import in_process
from support.sessions import with_fresh_hashes
from tallador.db.log import following
from tallador.db.log.store import Store
from tallador.simulator.session.from_seed import load


def play(db, hands=1):
    with tallador.open_table("standard", db=db) as table:
        table.seat("Ana", 200), table.seat("Beto", 200)
        for _ in range(hands):
            table.start_hand()
            table.act(table.ask().to_act, "fold")
    return table.id


def is_every_event_once_and_in_order(followed, db):
    by_session = {}
    for _, event in followed:
        by_session.setdefault(event.session, []).append(event)
    return by_session == {each.id: tallador.events(each.id, db=db) for each in tallador.sessions(db=db)}


def test_it_goes_on_from_any_position_through_a_migration_a_grown_file_and_a_copy(location, cli):
    as_first_released("room.sqlite", location)
    before = list(tallador.follow(db=location))
    assert tallador.import_files(FORMAT_1 / "night.txt", db=location)[0].added  # It has one more hand.
    tallador.open_dispute(play(location), 1, by="Rita", why="Claimed", db=location)
    everything = before + list(tallador.follow(before[-1][0], db=location))
    assert is_every_event_once_and_in_order(everything, location)
    assert cli("backup copy.db --db", location).code == 0
    with Store(location) as store:
        for place in range(0, len(everything) - 1, 7):
            assert next(following.events_after(store, everything[place][0])).position == everything[place + 1][0]
    assert list(tallador.follow(everything[70][0], db="copy.db")) == everything[71:]


def test_a_position_from_elsewhere_is_refused_and_so_is_a_changed_or_missing_commit():
    play("other.db"), play("tallador.db")
    for position in (next(tallador.follow(db="other.db"))[0], "", "7", "1.99.00000000", "99.1.00000000", 7):
        with pytest.raises(tallador.BadInput, match="no position in this database"):
            next(tallador.follow(position))
    meddle("tallador.db", "UPDATE commits SET payload = replace(payload, 'Beto', 'Bety')")
    meddle("other.db", "DELETE FROM commits WHERE first_version > 1")
    for db in ("tallador.db", "other.db"):
        with pytest.raises(tallador.Tampered):
            list(tallador.follow(db=db))


def test_a_writer_that_drew_its_number_first_and_commits_last_is_waited_for(postgres, monkeypatch):
    db = postgres.new_database()
    waiting = threading.Event()
    with Store(db) as store, ThreadPoolExecutor(1) as follower:
        events = load(store, play(db)).events
        start = list(tallador.follow(db=db))
        with store.database.writing() as slow:
            store.add_within(slow, [with_fresh_hashes("0" * 16, events[:5])])
            play(db)
            monkeypatch.setattr(following.time, "sleep", lambda _: waiting.set())
            followed = follower.submit(lambda: list(tallador.follow(start[-1][0], db=db)))
            followed.add_done_callback(lambda _: waiting.set())
            assert waiting.wait(60)
        assert is_every_event_once_and_in_order(start + followed.result(), db)


def test_racing_writers_are_followed_by_a_reader_that_keeps_stopping(location):
    with Store(location) as store:
        events = load(store, play(location)).events

    def store_batches():
        with Store(location) as own:
            for start in range(0, 30, 3):
                own.add([with_fresh_hashes(f"{start + each:016x}", events[:5]) for each in range(3)])

    followed = []
    with ThreadPoolExecutor(4) as pool:
        writers = [pool.submit(store_batches), *(pool.submit(play, location, 8) for _ in range(3))]
        while not all(each.done() for each in writers):
            followed += islice(tallador.follow(followed[-1][0] if followed else None, db=location), 97)
        assert all(each.exception() is None for each in writers)
    followed += tallador.follow(followed[-1][0], db=location)
    assert is_every_event_once_and_in_order(followed, location)


def test_it_can_wait_for_what_comes_next(monkeypatch):
    first, later = play(None), []
    monkeypatch.setattr("tallador.api.time.sleep", lambda _: later.append(play(None)))
    count = len(tallador.events(first))
    followed = list(islice(tallador.follow(wait=True), 2 * count))
    assert Counter(event.session for _, event in followed) == {first: count, later[0]: count}


def test_the_example_projection_reads_each_event_once(capsys):
    for cards in (4, 8):
        play(None)
        runpy.run_path(str(ROOT / "examples" / "projection.py"))
        assert sum(json.loads(Path("cards.json").read_text())[1].values()) == cards


def test_over_http_each_caller_gets_what_a_sessions_own_route_shows_them(location):
    tallador.import_files(FORMAT_1 / "night.txt", db=location)
    with in_process(location) as manager:
        table = manager.open("standard", players=2)
        table.do("start_hand"), table.move("fold"), table.do("start_hand")
        positions = [position for position, _ in tallador.follow(db=location)]
        for role, cards_seen in (("auditor", 4), ("manager", 0), ("dealer", 0), ("spectator", 0)):
            caller, got, page = manager.invite(role), [], {"more": True, "position": ""}
            while page["more"]:
                page = caller.get("/api/events", after=page["position"], limit=50)
                got += page["events"]
            assert [each["position"] for each in got] == positions
            for session in {each["session"] for each in got}:
                own_route = caller.get(f"/api/sessions/{session}/events", limit=1000)["events"]
                assert [each["event"] for each in got if each["session"] == session] == [e["event"] for e in own_route]
            dealt = [each["event"].get("card", "??") for each in got if each["session"] == table.id]
            assert sum(card != "??" for card in dealt) == cards_seen
        nothing_new = {"events": [], "position": positions[-1], "more": False}
        assert manager.get("/api/events", after=positions[-1]) == nothing_new
        manager.get("/api/events", 422, after="1.1.00000000")
        next(iter(table.players.values())).get("/api/events", 403)


def test_a_position_read_back_from_a_file_may_keep_its_line_end():
    play("room.db")
    first, *rest = tallador.follow(db="room.db")
    assert list(tallador.follow(first[0] + "\r\n", db="room.db")) == rest
