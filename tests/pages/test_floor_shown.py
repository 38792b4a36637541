"""Remedies, incidents and rulings, wherever they are shown."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.browser import check_looks
from support.felt import Felt
from support.incidents import KINDS, Hand
from support.sessions import with_fresh_hashes
from tallador.audit.hands.log_audit import audit_log
from tallador.db.log.store import Store
from tallador.events import incidents as i
from tallador.events.floor import CardReplaced, FloorCalled, MatterRaised, MoveHeld
from tallador.pages.desk import desk_view
from tallador.pages.replay import Replay
from tallador.reports.audit import Report
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.views.answer import Answer
from tallador.views.chances import chances
from tallador.views.floor_state import seen_to_go
from tallador.views.playback import seen_from
from tallador.views.scene import scene

ID = "0123456789abcdef"
NAMES = ["Ana", "Beto", "Caro", "Dani"]


def dealt(book="pba", **holes):
    return Felt(book, dict.fromkeys(NAMES, 50_000), small_blind=500, big_blind=1000).deal(**holes)


def rule(felt, incident, **remedy):
    felt.give(CallFloor(incident))
    felt.give(ApplyRemedy(**remedy))
    return felt.run_dealer()


def stored(felt):
    with Store("tallador.db", create=True) as store:
        store.add([with_fresh_hashes(ID, felt.table.log)])


def phh(*actions):
    fields = {
        "variant": "NT",
        "antes": [0] * 4,
        "blinds_or_straddles": [500, 1000, 0, 0],
        "min_bet": 1000,
        "starting_stacks": [50_000] * 4,
        "players": NAMES,
        "actions": [*(f"d dh p{n} ????" for n in range(1, 5)), *actions],
    }
    Path("hand.phh").write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items()))
    return "hand.phh"


def test_an_audit_leads_with_the_remedy_and_gives_the_other_rulebooks(cli):
    lines = cli("audit --rulebook pba", phh("p3 cbr 4000", "p4 cbr 4600")).out.splitlines()
    assert lines[1] == "  What the floor does: It is a call: seat 4 is in for 4,000. Give back 600."
    assert lines[2].startswith("    Responsible: Dani (player). Remedy: house convention (TDA 2024, 43-A), not a rule")
    (other,) = [line for line in lines if "CABA rules differently" in line]
    assert "Seat 4 raises to 5,000" in other


def test_the_desk_leads_with_each_rulebooks_remedy():
    view = desk_view("hand.phh", Path(phh("p3 cbr 4000", "p4 cbr 4600")).read_bytes(), None, "es")
    said = {each["terms"]["rulebook"]: each["findings"][0]["remedy"]["text"] for each in view["rulings"]}
    assert "sube a 5.000" in said["caba"]
    assert "solo iguala" in said["pba"]


@pytest.mark.parametrize(
    ("actions", "kind", "to_act", "to_call", "least"),
    [
        (["p3 cbr 4000", "p4 cbr 4600"], "call", 1, 3500, 7000),
        (["p3 cbr 4000", "p4 cbr 4600", "p1 cc"], "raise", 2, 6000, 10_000),
        (["p4 cbr 3000"], "back_up", 3, 1000, 2000),
        (["p4 cbr 3000", "p3 f"], "binding", 1, 2500, 5000),
        (["p3 cc", "p4 cc", "p1 cc", "d db 2c3c4c"], "redeal", 2, 0, 2000),
    ],
)
def test_ask_gives_the_remedy_and_the_turn_after_it(cli, actions, kind, to_act, to_call, least):
    from_file = cli("ask --json --rulebook pba", phh(*actions)).only
    assert cli("import --rulebook pba hand.phh").code == 0
    for answer in (from_file, cli("ask last --json").only):
        assert answer["remedy"]["kind"] == kind
        assert (answer["to_act"], answer["to_call"], answer["min_raise_to"]) == (to_act, to_call, least)
    told = cli("ask last").out
    assert told.index("What the floor does: ") < told.index(f"Turn: seat {to_act}")


def test_a_note_with_a_remedy_is_asked_about_while_the_table_waits(cli):
    felt = dealt()
    felt.give(CallFloor(i.ChipsAndWords(seat=3, pushed=5000, chips=(5000,))))
    answer = Answer(felt.table).as_json()
    assert (answer["waiting_for"], answer["to_act"], answer["remedy"]["returned"]) == ("floor", 4, 4000)
    shown = scene(felt.table, "en")
    assert (shown["turn"], shown["waiting"]) == (None, "Play waits for the floor's ruling.")
    stored(felt)
    assert [each["rule"] for each in cli("ask last --json").only["findings"]] == ["bet.one-chip"]
    assert "Caro (asiento 3) pone una ficha de 5.000 sin hablar." in cli("replay last --lang es").out
    for version in range(1, felt.table.version):  # Half of a deal is no fault.
        assert cli("ask last --json --at", version).only["findings"] == []


def test_nobody_acts_until_the_floor_has_chosen():
    felt = dealt()
    felt.give(CallFloor(i.ChipsAndWords(seat=3, said="check")))
    answer = Answer(felt.table).as_json()
    assert (answer["to_act"], answer["moves"], len(answer["remedy"]["choices"])) == (None, [], 2)


def test_a_ruling_is_told_with_who_and_why_and_judged(cli):
    felt = rule(dealt(), i.ChipsAndWords(seat=3, said="check"), kind="dead_hand", by="Marta", why="lo <vi>")
    assert scene(felt.table, "es")["seat3"]["note"] == "mano muerta"
    stored(felt)
    assert "The floor rules: Caro (seat 3) folds. Decided by Marta. Reason: “lo <vi>”." in cli("replay last").out
    assert "The floor ruled rightly: a dead hand. Decided by Marta." in cli("audit last --html report.html").out
    assert "lo &lt;vi&gt;" in Path("report.html").read_text("utf-8")
    assert "What was due: The floor decides" in cli("dispute open last --hand 1 --by Ana --why no").out


def test_a_matter_that_is_not_covered_is_in_the_headline(cli):
    felt = dealt().everyone("fold")
    felt.table.extend([MatterRaised(0, "gesture")])
    stored(felt)
    assert "under PBA: not covered" in cli("audit last").out.splitlines()[0]


def test_a_replacement_is_seen_only_by_its_seat_and_the_exposed_card_cannot_come():
    felt = rule(dealt(Dani="Qh Qd"), i.ExposedCard(seat=4, nth=2, card="Qd"), cards=("Js",))
    log = felt.table.log
    assert isinstance(log[-1], CardReplaced)
    line = Replay(ID, log, None, []).as_json("en", reasons=True)["frames"][-1]["line"]
    assert (line["owner"], line["public"]["text"]) == (4, "Dani (seat 4) is dealt a card in its place.")
    for seat, sees in ((1, False), (4, True)):
        page = json.dumps(Replay(ID, seen_from(log, seat), None, []).as_json("en", reasons=False))
        assert ("Js" in page, "Qd" in page) == (sees, True)
    assert seen_to_go(felt.table) == {"Qd"}


def test_an_exposed_card_is_no_out():
    felt = dealt(board="2c 7d 9h 3s", Caro="As Ah", Dani="Qh Qd")
    rule(felt, i.ExposedCard(seat=4, nth=2, card="Qd"), cards=("Qs",))
    felt.play("Caro calls, Dani calls, Ana folds, Beto folds, Caro checks, Dani checks")
    assert chances(felt.until("board", "Caro all-in, Dani calls").table).shares[4] == pytest.approx(1 / 43)


@pytest.mark.parametrize("kind", KINDS)
def test_every_incident_is_replayed_marked_and_reported(kind):
    for hand in (Hand(seed).play(kind) for seed in range(3)):
        log = hand.table.log
        marks = Replay(ID, seen_from(log, 1), None, []).as_json("es", reasons=False)["marks"]
        called = [version for version, event in enumerate(log, 1) if isinstance(event, FloorCalled)]
        assert [mark["version"] for mark in marks if mark["kind"] == "incident"] == called
        report = Report("es")
        report.add(next(audit_log(ID, log)))
        assert ("Resuelve la sala" in report.html()) == bool(called)


def test_the_page_steps_through_a_misdeal_and_an_early_move_and_back(cli, visit):
    felt = rule(dealt(Caro="As Ah").play("Caro calls"), i.BadDeal(fault="first_card"))
    rule(felt, i.OutOfTurn(moves=(i.EarlyMove(4, "raise", 30_000),)))
    assert isinstance(felt.table.log[-1], MoveHeld)
    stored(felt)
    assert cli("replay last --lang es --html page.html").code == 0
    page = visit(Path("page.html").resolve().as_uri(), locale="es-AR")
    expect(page.locator(".turn")).to_contain_text("Habla: Caro")
    page.keyboard.press("End")
    expect(page.locator("[data-seat='4'] .held")).to_have_text("fuera de turno: sube a 30.000")
    expect(page.locator("[data-seat='3'] .bet")).to_have_count(0)
    expect(page.locator(".written s").filter(has_text="iguala")).to_have_count(1)
    expect(page.locator(".written s").filter(has_text="sala")).to_have_count(0)
    check_looks(page)
    page.locator(".moments button").filter(has_text="Incidente").first.click()
    expect(page.locator(".remedy")).to_contain_text("Se reparte de nuevo.")
    expect(page.locator("[data-seat='3'] .bet")).to_contain_text("1.000")
    check_looks(page)
