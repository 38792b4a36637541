"""Sessions, events, imports, comparisons, disputes and tables in memory, from Python."""

import inspect
import subprocess
import sys
from datetime import date

import pytest

import tallador
from support import ROOT
from support.first_release import FORMAT_1
from support.meddling import meddle


def test_sessions_are_found_and_their_events_read_as_the_command_line_has_them(cli):
    (night,) = tallador.import_files(FORMAT_1 / "night.txt")
    assert (night.added, tallador.import_files(FORMAT_1 / "night.txt")[0].added) == (True, False)
    (session,) = tallador.sessions(since=date(2026, 12, 24), until="24/12/2026", table="aldebaran ii")
    listed = cli("sessions --json").only
    assert (session.id, session.head, session.players) == (night.id, listed["head"], listed["players"])
    assert not list(tallador.sessions(since=date(2026, 12, 25)))
    with pytest.raises(tallador.BadInput, match="24/12/2026"):
        list(tallador.sessions(since="navidad"))
    events = tallador.events(session.id[:6])
    assert [(each.version, each.type) for each in events] == [
        (frame["version"], frame["event"]["type"]) for frame in cli("replay last --json").lines
    ]
    assert tallador.events("last", after=5) == events[5:]
    assert next(each for each in events if each.type == "called").fields["all_in"] is False


def test_a_file_that_cannot_be_read_is_never_passed_over_in_silence(tmp_path):
    (tmp_path / "bad.phh").write_text("variant = ", "utf-8")
    with pytest.raises(tallador.BadInput, match=r"bad\.phh"):
        tallador.import_files("bad.phh", FORMAT_1 / "night.txt")
    heard = []
    (night,) = tallador.import_files("bad.phh", "none.txt", FORMAT_1 / "night.txt", on_unread=heard.append)
    assert (night.added, [str(each).split(".")[0] for each in heard]) == (False, ["bad", "none"])


def test_a_comparison_gives_the_command_lines_figures(cli):
    results = tallador.compare("caba", {"rulebook": "pba", "seat_fee": 20}, sessions=1, settings={"players": 4})
    said = cli("compare --terms caba --terms pba,seat_fee=20 --sessions 1 --players 4 --json --db other.db").only
    assert results.as_json()["digest"] == said["digest"]
    for sets in (["caba"], ["caba", {"rulebook": "pba", "seat_fees": 1}], []):
        with pytest.raises(tallador.BadInput):
            tallador.compare(*sets, db="none.db")
    assert len(tallador.compare(study=ROOT / "examples/studies/rulebooks-differ.toml", sessions=1).batches) > 1


def test_a_dispute_is_opened_resolved_once_and_checked_when_it_is_read():
    tallador.import_files(FORMAT_1 / "night.txt")
    opened = tallador.open_dispute("last", 2, by="Rita", why="Claimed")
    voided = tallador.resolve_dispute(opened.id, "void", by="Omar", why="Decided")
    assert (opened.status, voided.settlement, tallador.disputes()) == ("open", "debt", [voided])
    assert isinstance(voided, tallador.Dispute) and any(each.difference for each in voided.changes)
    with pytest.raises(tallador.Conflict):
        tallador.resolve_dispute(opened.id, "uphold", by="Omar", why="Again")
    meddle("tallador.db", "UPDATE commits SET payload = replace(payload, 'Omar', 'Omer')")
    with pytest.raises(tallador.Tampered):
        tallador.disputes("last")


def test_events_is_both_a_function_and_the_package_of_event_types():
    code = (
        "from tallador import events; import tallador.events.hand as hand; assert events.hand is hand; events('last')"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert "NoDatabase" in run.stderr.splitlines()[-1]
    assert "seat" in inspect.signature(tallador.events).parameters


def played(db):
    """What one seat is shown at each turn of two hands."""
    views = []
    with tallador.open_table("pba", db=db, seed=3, clock=lambda: 0) as table:
        mine, *_ = [table.seat(name, 200) for name in "ABCD"]
        for _ in range(2):
            table.start_hand()
            while seat := table.ask().to_act:
                views.append(table.state(mine))
                with pytest.raises(tallador.Refused):
                    table.act(seat, "raise", 1)
                table.act(seat, "check" if not table.ask().to_call else "call")
    return table, mine, views


def test_a_table_in_memory_plays_as_a_stored_one_and_shows_a_seat_only_its_own_cards(tmp_path):
    table, mine, views = played(":memory:")
    assert not list(tmp_path.iterdir())
    stored, _, its_views = played("stored.db")
    assert views == its_views
    assert [each.fields for each in table.events(after=1)] == [each.fields for each in stored.events(after=1)]
    assert stored.events(mine) == tallador.events("last", seat=mine, db="stored.db")
    assert {each["seat"] for view in views for each in view["seats"] if "??" not in each["cards"]} == {mine}
    assert {each.fields["card"] for each in table.events(mine) if each.type == "card_burned"} == {"??"}
    with pytest.raises(tallador.BadInput, match="no seat 11"):
        table.state(11)


def test_in_memory_a_move_sent_again_counts_once():
    table = tallador.open_table("standard", db=":memory:")
    table.seat("Ana", 200), table.seat("Beto", 200)
    table.start_hand()
    seat, version = table.ask().to_act, table.version
    for _ in range(2):
        table.act(seat, "call", command_id="one", expected_version=version)
    assert table.version == version + 1
    for more in ({"command_id": "one"}, {"expected_version": version}):
        with pytest.raises(tallador.Conflict):
            table.act(table.ask().to_act, "check", **more)
