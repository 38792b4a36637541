"""Fitting a study to a room's hands."""

from collections import Counter
from pathlib import Path

import pytest

from support.felt import Felt
from support.sessions import played
from tallador.simulator.fit import fitting, tuning
from tallador.simulator.fit.groups import groups_in
from tallador.simulator.fit.observed import Observed, hands_seen
from tallador.simulator.fit.room_terms import Stakes
from tallador.simulator.fit.words import remarks


@pytest.fixture
def hastily(monkeypatch):
    monkeypatch.setattr(tuning, "ROUNDS", ((300, 1.0), (400, 0.8), (400, 0.6)))
    monkeypatch.setattr(fitting, "HANDS_TO_CHECK", 500)


@pytest.fixture
def barely(monkeypatch):
    monkeypatch.setattr(tuning, "ROUNDS", ((1, 0.1),))
    monkeypatch.setattr(fitting, "HANDS_TO_CHECK", 1)


def observed(nights, parts=2, **settings):
    room = Observed(parts)
    for index in range(1, nights + 1):
        room.add(played("caba", 7, index, {"small_blind": 500, "big_blind": 1000, "chip": 100}, **settings).table.log)
    return room


def test_a_hand_is_measured_from_its_events():
    felt = Felt("caba", {"A": 200, "B": 200, "C": 200, "D": 200}, rake_basis_points=500)
    felt.deal().play("C calls, D raises to 10, A folds, B calls, C folds, B bets 10, D calls")
    felt.play("B checks, D checks, B checks, D checks").deal()
    (hand,) = hands_seen(felt.table.log)
    assert hand.habits == {"played": {"B", "C", "D"}, "raised": {"D"}, "flops": {"B", "D"}, "showdowns": {"B", "D"}}
    assert (hand.pot, hand.rake) == (43, 2)


def test_the_events_give_what_the_dealer_counted():
    night, room = played("caba", steady=True), Observed()
    room.add(night.table.log)
    counted = Counter()
    for habits in night.tally.styles.values():
        counted.update(dealt=sum(habits.hands), played=habits.played, raised=habits.raised, flops=habits.flops)
        counted.update(showdowns=habits.showdowns)
    assert room.parts[0].habits == counted


def test_players_are_sorted_into_styles_that_add_up_to_the_room():
    (play,) = observed(6, 1, mix={"tight": 1.0, "calling": 1.0}).parts
    groups = groups_in(play)
    assert sum(each.dealt * each.played for each in groups) == pytest.approx(play.habits["played"])
    assert groups[0].played < 0.33 < groups[-1].played


def test_a_room_unlike_the_default_one_is_recovered(hastily):
    room = observed(10, mix={"calling": 1.0}, players=6, stack=50_000, move_seconds=3.5, deal_seconds=12.5)
    fit = fitting.fit(room, "en")
    settings, errors = fit.study["settings"], {each.measure: each for each in fit.errors}
    assert errors["vpip"].real > 50
    assert (errors["vpip"].close, errors["showdown"].close) == (True, True)
    assert (settings["stack"], settings["move_seconds"]) == (50_000, pytest.approx(3.5, rel=0.25))
    assert settings["arrivals_per_hour"] == pytest.approx(2.4, rel=0.6)
    assert fit.study["compare"] == [{"name": "As it is", "rulebook": "caba", "rake_basis_points": 500}]


def test_the_half_that_checks_the_fit_has_no_say_in_its_styles(barely):
    room = observed(4)
    honest = fitting.fit(room, "en")
    for counts in room.parts[1].players.values():
        counts["played"] = counts["dealt"]
    skewed = fitting.fit(room, "en")
    assert skewed.study == honest.study
    assert (skewed.errors[0].real, skewed.errors[0].close) == (100, False)
    assert remarks(skewed, "en")[0].startswith("Not within 15%: VPIP")


def test_the_study_that_it_writes_plays_and_compares(cli, barely):
    assert cli("simulate --rulebook caba --sessions 4 --blinds 500/1.000 --chip 100 --workers 1").code == 0
    run = cli("fit --lang es -o sala.toml")
    assert (run.code, "La otra mitad" in run.out, "simuladas" in run.err) == (0, True, True)
    assert cli("fit --lang es").out == Path("sala.toml").read_text("utf-8")
    compared = cli("compare sala.toml --terms caba --terms pba --sessions 1 --price-sensitivity 0 --json").only
    assert [each["terms"]["big_blind"] for each in compared["sets"]] == [1000, 1000]


def test_at_other_stakes_every_amount_keeps_its_size_in_big_blinds(barely):
    room, in_cents = Observed(2), {"small_blind": 100, "big_blind": 200, "scale": 2, "rake_cap": 800}
    for index in range(1, 5):
        room.add(played("caba", 7, index, in_cents | {"rake_caps": "4:410"}, stack=12_000).table.log)
    assert any("blinds are 1.00/2.00" in each for each in remarks(fitting.fit(room, "en"), "en"))
    study = fitting.fit(room, "en", Stakes(500, 1000, 100)).study
    assert study["terms"] == {"small_blind": 500, "big_blind": 1000, "seats": 9, "chip": 100}
    (charges,) = study["compare"]
    assert (study["settings"]["stack"], charges["rake_cap"], charges["rake_caps"]) == (60_000, 4000, "4:2000")


def test_too_few_hands_are_refused_and_nothing_is_written(cli):
    assert cli("simulate --rulebook caba").code == cli("export last --format pokerstars -o night.txt").code == 0
    for source in ("", "night.txt", "--table 9"):
        run = cli(f"fit {source} -o sala.toml")
        assert (run.code, "needs at least 200 whole hands" in run.err) == (2, True)
    assert not Path("sala.toml").exists()
    assert (cli("fit night.txt -o night.txt").code, "PokerStars" in Path("night.txt").read_text("utf-8")) == (2, True)
