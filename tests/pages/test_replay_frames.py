import json
import re
from pathlib import Path

import pytest

from support.browser import carried
from support.felt import Felt, on_the_flop
from support.sessions import played
from tallador.events.hand import CardBurned, HandStarted, HoleCardDealt
from tallador.pages import replay_frames as replays
from tallador.pages.console import console_view
from tallador.pages.replay import Replay
from tallador.rules.commands import Act
from tallador.rules.decide import record
from tallador.text.errors import BadInput
from tallador.views.chances import chances
from tallador.views.playback import frames, seen_from


def scenes_of(replay_frames):
    scene = {}
    for changes in replay_frames["frames"]:
        scene = scene | changes
        yield scene


def frames_of(log):
    return Replay("0" * 16, log, None, ()).as_json("en", reasons=True)


def test_every_scene_agrees_with_the_projections():
    log = played("caba", seed=3, terms={"minutes": 60}).table.log
    for scene, frame in zip(scenes_of(frames_of(log)), frames(log, range(1, len(log) + 1), "en"), strict=True):
        state = frame.state
        assert (scene["turn"] or {}).get("seat") == state["turn"]["to_act"]
        assert int(scene["total"] or 0) == state["pot"]["total"]
        assert [scene[f"seat{seat['seat']}"]["stack"] for seat in state["seats"]] == [
            str(seat["stack"]) for seat in state["seats"]
        ]
        if scene["turn"]:
            shown = {seat: group["open"] for group in scene["reopen"] for seat in group["seats"]}
            assert shown == {seat["seat"]: seat["open"] for seat in state["reopen"]}


def test_a_two_hour_file_is_under_two_megabytes(cli):
    cli("simulate --rulebook pba --players 10 --style coin --seed 1 --workers 1")
    assert cli("replay last --html night.html").code == 0
    assert list(scenes_of(carried(Path("night.html"))))[-1]["at"] >= 7_200_000
    assert Path("night.html").stat().st_size < 2_000_000


def test_a_seats_file_holds_nothing_that_the_seat_could_not_see(cli, night):
    cli("dispute open last --hand 3 --by Ana --why secret-cards")
    began = max(place for place, event in enumerate(night) if isinstance(event, HandStarted))
    dealt = [event for event in night[began:] if isinstance(event, CardBurned | HoleCardDealt)]
    hidden = {event.card for event in dealt if getattr(event, "seat", 0) not in (1, 4, 5, 6)} | {"secret"}
    cli("replay last --hand 3 --html all.html")
    cli("replay last --hand 3 --seat 1 --html seat.html")
    for lang in ("es", "en"):
        whole, seen = (carried(Path(name), lang) for name in ("all.html", "seat.html"))
        assert hidden <= set(re.findall(r"\w+", json.dumps(whole)))
        assert not hidden & set(re.findall(r"\w+", json.dumps(seen)))
        assert [mark["kind"] for mark in seen["marks"]] == [mark["kind"] for mark in whole["marks"]]
        first_chance = next(scene for scene in scenes_of(seen) if scene["seat4"]["chance"])
        assert set(first_chance["public"]["cards"]) == {"4", "5", "6"}


def test_hidden_cards_cause_no_finding():
    log = played("pba", seed=5).table.log[:900]
    assert {mark["kind"] for mark in frames_of(seen_from(log, 2))["marks"]} <= {"all_in", "dead_button"}


def short_all_in():
    felt = on_the_flop("pba", {"B": 200, "C": 200, "D": 25, "A": 200})
    return felt.play("B bets 10, C raises to 20, D all-in, A folds, B calls")


def test_a_wrong_raise_is_marked_with_what_the_other_rulebook_allows():
    table = short_all_in().table
    replay_frames = frames_of([*table.log, *record(table, Act(2, "raise", 60), 0)])
    (mark,) = [mark for mark in replay_frames["marks"] if mark["kind"] == "violation"]
    assert (mark["moment"], mark["version"], mark["authority"]) == (table.version, table.version + 1, "text")
    scene = list(scenes_of(replay_frames))[mark["moment"] - 1]
    assert scene["turn"]["ways"] == ["call 5", "fold"]
    assert [(other["rulebook"], other["ways"]) for other in scene["others"]] == [
        ("caba", ["call 5", "raise to between 27 and 200", "fold"])
    ]


def test_the_console_says_why_each_barred_move_is_barred():
    moves = console_view(short_all_in().table.log, "en")["moves"]
    assert {move: why["source"].split(":")[0] for move, why in moves["barred"].items()} == {
        "check": "move.available",
        "raise": "raise.not-reopened",
    }


def all_in(board, streets, **holes):
    felt = Felt("pba", dict.fromkeys("ABCD", 200)).deal(board, **holes).play("C folds, D folds, A calls")
    for _ in range(streets):
        felt.everyone("check")
    return chances(felt.until("show", "A all-in, B calls" if streets else "B all-in, A calls").table)


def test_chances_are_exact_once_there_is_a_flop():
    assert all_in("2c 7d 9h Js 3s", 2, A="As Ah", B="Ks Kh") == ({1: 42 / 44, 2: 2 / 44}, True)
    assert all_in("2c 7d 9h Js 3s", 2, A="As Kh", B="Ah Ks") == ({1: 0.5, 2: 0.5}, True)


def test_chances_before_the_flop_are_sampled_and_say_so():
    shares, exact = all_in("", 0, A="As Ah", B="Ks Kh")
    assert not exact
    assert shares[1] == pytest.approx(0.826, abs=0.02)


def test_there_are_no_chances_while_anyone_can_bet():
    assert chances(short_all_in().table) is None


def test_a_session_too_long_for_a_page_is_refused(cli, night, monkeypatch):
    monkeypatch.setattr(replays, "MAX_EVENTS", 100)
    with pytest.raises(BadInput, match="Choose one hand"):
        frames_of(night)
    assert cli("replay last --hand 1 --html one.html").code == 0
