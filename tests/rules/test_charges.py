"""The charges that rooms compare: a rake in steps, a cap by the number of players, and a charge by the half hour."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from support.felt import Felt
from support.room import in_process
from support.sessions import played
from tallador.audit.hands.log_audit import audit_log
from tallador.db.log.store import Store
from tallador.events.hand import RakeTaken
from tallador.events.session import FeePaid
from tallador.histories.notes.from_log import notes_of_hand
from tallador.histories.room.reader import read_rulebook
from tallador.rules.citation import Refused
from tallador.rules.commands import Leave, SeatPlayer
from tallador.rules.session.validation import terms_from
from tallador.simulator.session.from_seed import load
from tallador.text.errors import BadInput

MINUTE = 60_000


def rake_of(pot_each, players=4, **terms):
    """Two players put in this much, and the rest fold."""
    felt = Felt("standard", {f"P{seat}": 10_000 for seat in range(1, players + 1)}, rake_basis_points=500, **terms)
    felt.deal()
    while felt.to_act() != "P1":
        felt.play(f"{felt.to_act()} folds")
    felt.play(f"P1 raises to {pot_each}, P2 calls")
    while felt.table.turn.in_hand:
        felt.everyone("check")
    return sum(event.amount for event in felt.events(RakeTaken))


@pytest.mark.parametrize(("each", "rake"), [(99, 0), (100, 10), (199, 10), (200, 20)])
def test_only_whole_steps_of_the_pot_are_raked(each, rake):
    assert rake_of(each, rake_step=200) == rake


@pytest.mark.parametrize(("players", "rake"), [(3, 10), (4, 20), (5, 20), (6, 30)])
def test_the_cap_goes_by_the_players_dealt_in(players, rake):
    assert rake_of(1000, players, rake_caps="5:20/3:10", rake_cap=30) == rake


def test_the_table_cap_holds_at_a_short_table_too():
    assert rake_of(1000, 3, rake_caps="3:50", rake_cap=30) == 30


@pytest.mark.parametrize("typed", ["", "3", "1:5", "11:5", "3:5/3:6", "3:-5", "3:cinco pesos y pico", 7, {"3": 5}])
def test_caps_that_cannot_be_read_are_refused_by_name(typed):
    with pytest.raises(BadInput, match="rake_caps"):
        terms_from("caba", {"rake_caps": typed})


def charges(felt):
    return [(event.seat, event.half_hour) for event in felt.events(FeePaid)]


def test_each_player_pays_once_for_each_half_hour_in_which_they_are_dealt_in():
    felt = Felt("standard", 3, time_charge=7)
    for minute in (0, 29):
        felt.at = minute * MINUTE
        felt.deal().everyone("fold")
    assert charges(felt) == [(1, 1), (2, 1), (3, 1)]
    felt.give(Leave(3))
    felt.at = 95 * MINUTE
    felt.deal().everyone("fold")
    assert charges(felt)[3:] == [(1, 4), (2, 4)]
    assert (felt.table.ledger.fees, felt.table.ledger.accounts["P3"].fees) == (35, 7)


def test_one_who_gets_up_and_sits_down_again_does_not_pay_twice():
    felt = Felt("standard", 3, time_charge=7)
    felt.deal().everyone("fold")
    felt.give(Leave(3))
    felt.give(SeatPlayer(5, "P3", 200))
    for _ in range(3):
        felt.deal().everyone("fold")
    assert felt.table.ledger.accounts["P3"].hands > 1
    assert felt.table.ledger.fees == 21


def test_the_extra_hand_starts_no_new_half_hour():
    night = played("standard", terms={"time_charge": 3, "minutes": 60}, players=4, steady=True)
    assert night.table.ledger.fees == 4 * 2 * 3


@pytest.mark.parametrize("base", ["caba", "pba"])
def test_a_charge_by_time_needs_standard_or_a_room_that_sets_one(base):
    with pytest.raises(Refused, match="by the half hour"):
        terms_from(base, {"time_charge": 5})
    room = read_rulebook(
        "s.toml", f'nombre = "S"\nbase = "{base}"\n[condiciones]\ncobro_por_media_hora = "2k"'.encode()
    )
    assert terms_from(room, {}).time_charge == 2000


def test_a_rooms_caps_follow_the_scale():
    text = 'nombre = "S"\nbase = "caba"\n[condiciones]\ntopes_por_jugadores = "5: 2 mil / 4:1.000"'
    assert terms_from(read_rulebook("s.toml", text.encode()), {"scale": 2}).rake_caps == "4:100000/5:200000"


@pytest.mark.parametrize("wrong", [lambda fee: [], lambda fee: [replace(fee, amount=9)], lambda fee: [fee, fee]])
def test_an_audit_catches_a_charge_that_is_missing_wrong_or_doubled(wrong):
    felt = Felt("standard", 3, time_charge=7)
    felt.deal().everyone("fold")
    *before, fee, ended = felt.table.log

    def broken(log):
        return [finding.rule for audit in audit_log("-", log) for finding in audit.findings]

    assert broken(felt.table.log) == []
    assert broken([*before, *wrong(fee), ended]) == ["fee.seat"]


@pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "csv", "jsonl"])
def test_an_export_comes_back_with_the_same_charges(cli, form):
    terms = 'minutes = 40\nrake_basis_points = 500\nrake_step = 20\nrake_caps = "4:2"\ntime_charge = 3\nseat_fee = 4'
    Path("s.toml").write_text(f'rulebook = "standard"\n[terms]\n{terms}\n[settings]\nplayers = 4', "utf-8")
    assert cli("simulate s.toml").code == cli("audit last").code == 0
    assert cli("export last -o night --format", form).code == cli("import night --db copy.db").code == 0
    ours, copy = (cli("sessions --json --db", db).only for db in ("tallador.db", "copy.db"))
    assert (copy["rake"], copy["fees"]) == (ours["rake"], ours["fees"])
    assert ours["fees"] > 4 * 7
    assert "for half hour 2" in cli("replay last").out


def test_a_served_table_charges_by_time_and_its_hand_reads_back_as_notes(cli):
    with in_process("tallador.db") as manager:
        terms = {"time_charge": 7, "rake_basis_points": 500, "rake_step": 2, "rake_caps": "4:1000"}
        table = manager.open("standard", terms=terms)
        table.do("start_hand")
        table.call_down()
    assert (cli("sessions --json").only["fees"], cli("audit last").code, cli("verify").code) == (28, 0, 0)
    with Store("tallador.db") as store:
        Path("hand.txt").write_text(notes_of_hand(load(store, "last").events), "utf-8")
    assert cli("audit --json hand.txt").only["verdict"] == "clean"
