import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from support.meddling import meddle
from tallador.audit.disputes import cases
from tallador.audit.disputes.cases import load_with_disputes, open_dispute, resolve_dispute
from tallador.audit.disputes.corrections import balances
from tallador.db.log.store import CommandKey, Store
from tallador.events.hand import HandEnded, HandStarted
from tallador.projections.table import Table
from tallador.text.errors import Conflict

DB = "tallador.db"
SIGNED = {"by": "Omar", "why": "Decided"}


def stored():
    with Store(DB) as store:
        return load_with_disputes(store, "last")


def ledger():
    log = stored()
    rows = balances(Table(log.events), log.disputes)
    assert [sum(getattr(row, column) for row in rows) for column in ("played", "at_table", "debt")] == [0, 0, 0]
    return {row.player: (row.played, row.at_table, row.debt) for row in rows}


def differences(resolved):
    return {change["player"]: change["difference"] for change in resolved["changes"]}


def stacks():
    return list(map(Table(stored().events).seats.stack, range(1, 5)))


def test_each_step_says_who_when_and_why_and_the_session_keeps_its_head(cli, either_database, wrong_session, dispute):
    before = cli("sessions --json").only
    opened = dispute(1)
    assert (opened["id"], opened["status"], opened["anchor"]) == (f"{wrong_session}-1", "open", before["head"])
    assert cli("dispute list --open --json").only == opened

    resolved = cli("dispute resolve last-1 correct --json --by", "Ñandú Pérez", "--why", "Side\npot").only
    assert (resolved["opened"], resolved["status"]) == (opened["opened"], "corrected")
    assert (resolved["resolved"]["by"], resolved["resolved"]["why"]) == ("Ñandú Pérez", "Side pot")
    assert re.fullmatch(r"20\d\d-\d\d-\d\dT\d\d:\d\d:\d\dZ", resolved["resolved"]["when"])
    assert cli("dispute list --json").only == resolved
    assert cli("dispute list --open --json").out == ""
    assert cli("sessions --json").only == before
    assert cli("verify --json").only["disputes"] == 1


def test_a_correction_pays_what_the_audit_finds_due_and_the_original_stays(cli, wrong_session, dispute):
    resolved = dispute(1, "correct")
    assert resolved["changes"] == [
        {"seat": 1, "player": "Ana", "paid": 0, "due": 70, "difference": 70},
        {"seat": 4, "player": "Dani", "paid": 153, "due": 83, "difference": -70},
    ]
    assert resolved["settlement"] == "debt"
    assert (ledger()["Ana"], ledger()["Dani"]) == ((-62, 0, 70), (126, 0, -70))
    assert re.search(r"Ana +-62 +0 +\+70 +\+8\s", cli("dispute list last").out)
    audit = cli("audit last")
    assert audit.code == 1
    assert f"Dispute {wrong_session}-1, hand 1: payout corrected" in audit.out


def test_upholding_moves_nothing(wrong_session, dispute):
    before = ledger()
    resolved = dispute(1, "uphold")
    assert (resolved["status"], resolved["changes"], resolved["settlement"]) == ("upheld", [], None)
    assert ledger() == before


def test_an_appeal_starts_from_where_the_last_resolution_left_the_hand(cli, wrong_session, dispute):
    dispute(1, "correct")
    assert differences(dispute(1, "void")) == {"Ana": -8, "Beto": 62, "Caro": 2, "Dani": -56}
    assert {sum(row) for row in ledger().values()} == {0}
    assert differences(dispute(1, "correct", "--pay", "beto=100", "--pay", "4=53")) == {
        "Ana": -62,
        "Beto": 38,
        "Caro": -2,
        "Dani": 26,
    }


def test_voiding_hands_of_an_ended_session_returns_every_bet_and_the_rake(cli):
    cli("simulate --rulebook caba --seed 3 --players 4")
    with Store(DB) as store:
        for hand in range(1, 6):
            resolve_dispute(store, open_dispute(store, "last", hand, **SIGNED).id, "void", **SIGNED)
    log = stored()
    ends = [version for version, event in enumerate(log.events, 1) if isinstance(event, HandEnded)]
    after_five = Table(log.events[: ends[4]])
    assert after_five.ledger.rake > 0
    assert {row.net for row in balances(after_five, log.disputes)} == {0}
    assert {row.net for row in balances(Table(log.events[: ends[1] + 3]), log.disputes)} == {0}


def test_a_disputed_summary_keeps_its_events_from_then_on(cli, dispute):
    cli("simulate --rulebook pba --keep summary")
    before = cli("sessions --json").only
    dispute(2)
    assert cli("sessions --json").only == before | {"kept": "events"}
    assert cli("verify").code == 0


def test_a_hand_whose_record_stops_short_can_be_voided_but_not_corrected(cli, wrong_hand, dispute):
    wrong_hand.write_text(wrong_hand.read_text().split('"d db 9d"')[0] + "]")
    cli("import --rulebook pba", wrong_hand)
    dispute(1)
    assert "no payout to correct" in cli("dispute resolve last-1 correct --by a --why b").err
    assert cli("dispute resolve last-1 void --by a --why b --json").only["status"] == "voided"


def test_amounts_are_in_the_sessions_own_units(cli, wrong_hand, dispute):
    wrong_hand.write_text(
        wrong_hand.read_text().replace("[200, 200, 200,", "[200, 200, 200.25,").replace("198", "198.25")
    )
    cli("import --rulebook caba", wrong_hand)
    resolved = dispute(1, "correct", "--pay", "1=70,5", "--pay", "4=82.50")
    assert differences(resolved) == {"Ana": Decimal("70.5"), "Dani": Decimal("-70.5")}


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("open last --hand 2", "has no hand 2"),
        ("resolve last-2 void", "no dispute last-2"),
        ("resolve last void", "no dispute last"),
        ("resolve last-1 cancel", "uphold, correct or void"),
        ("resolve last-1 void --pay 1=153", "Only a correction"),
        ("resolve last-1 correct --pay 1=152", "adds up to 152. The pot was 153"),
        ("resolve last-1 correct --pay 1=154", "adds up to 154"),
        ("resolve last-1 correct --pay 5=153", "Seat 5 was not dealt"),
        ("resolve last-1 correct --pay Eva=153", "1 (Ana), 2 (Beto)"),
        ("resolve last-1 correct --pay 1=70 --pay Ana=83", "once for each winner"),
        ("resolve last-1 correct --pay 1=1.500", "adds up to 1,500"),
        ("resolve last-1 correct --pay 1=-1 --pay 2=154", "less than 0"),
        ("resolve last-1 correct --pay 4=153", "already stands"),
    ],
)
def test_what_cannot_be_recorded_is_refused_and_leaves_the_dispute_open(cli, wrong_session, dispute, words, complaint):
    opened = dispute(1)
    run = cli(f"dispute {words} --by Omar --why Decided")
    assert (run.code, complaint in run.err) == (2, True), run.err
    assert cli("dispute list --json").only == opened


@pytest.mark.parametrize(("by", "why"), [(" ", "x"), ("x", ""), ("x" * 81, "x"), ("x", "x" * 2001), ("\x1b[2J", "x")])
def test_a_step_needs_a_plain_name_and_a_reason(cli, wrong_session, by, why):
    assert cli("dispute open last --hand 1 --by", by, "--why", why).code == 2
    assert cli("dispute list").out == "There are no disputes.\n"


def test_a_dispute_is_resolved_once(cli, wrong_session, dispute):
    dispute(1, "uphold")
    again = cli("dispute resolve last-1 void --by a --why b --lang es")
    assert (again.code, "ya fue resuelta por Omar" in again.err) == (2, True)


def test_the_number_of_disputes_is_limited(cli, wrong_session, dispute, monkeypatch):
    monkeypatch.setattr(cases, "MAX_DISPUTES", 1)
    dispute(1)
    assert "which is the limit" in cli("dispute open last --hand 1 --by a --why b").err


def test_a_step_sent_twice_with_its_key_counts_once(wrong_session):
    with Store(DB) as store:
        opened = [open_dispute(store, "last", 1, **SIGNED, key=CommandKey("me", "1", "a")) for _ in range(2)]
        voided = [resolve_dispute(store, "last-1", "void", **SIGNED, key=CommandKey("me", "2", "b")) for _ in range(2)]
    assert (opened[0], voided[0]) == (opened[1], voided[1])
    assert len(stored().disputes) == 1


def test_racing_managers_open_a_dispute_each_and_correct_the_hand_once(either_database, wrong_session):
    def open_and_void(store):
        opened = open_dispute(store, "last", 1, **SIGNED)
        while True:
            try:
                return resolve_dispute(store, opened.id, "void", **SIGNED)
            except Conflict:
                continue

    with Store(either_database) as store, ThreadPoolExecutor(4) as pool:
        voided = list(pool.map(open_and_void, [store] * 4))
    assert sorted(each.id for each in voided) == [f"{wrong_session}-{number}" for number in (1, 2, 3, 4)]
    assert sum(each.settlement is not None for each in voided) == 1


# At a live table


def test_before_the_next_hand_the_chips_move_and_play_goes_on_with_them(cli, game, dispute):
    live = game("caba", big_blind=20, small_blind=10, rake_basis_points=500)
    live.hand("check", "call")
    played = ledger()
    assert played[None] == (4, 0, 0)
    assert dispute(1, "void")["settlement"] == "table"
    assert stacks() == [200] * 4
    assert ledger() == {player: (won, -won, 0) for player, (won, _, _) in played.items()}
    assert cli("sessions --json").only["rake"] == 0
    live.hand()
    assert [event.stacks for event in stored().events if isinstance(event, HandStarted)] == [(200,) * 4] * 2
    assert [cli(words).code for words in ("verify", "audit last", "replay last", "audit last --html r.html")] == [0] * 4


@pytest.mark.parametrize("what_happened", ["next hand", "winner left", "asked for a debt", "owed already"])
def test_once_play_has_moved_on_it_is_a_debt_and_no_chip_moves(game, dispute, what_happened):
    live = game()
    live.table.seat("Eva", 200, seat=5)
    live.hand()
    (winner,) = [seat for seat in range(1, 11) if Table(stored().events).seats.stack(seat) == 201]
    if what_happened == "next hand":
        live.table.start_hand()
    elif what_happened == "winner left":
        live.table.leave(winner)
    elif what_happened == "owed already":
        dispute(1, "correct", "--pay", f"{winner % 5 + 1}=2", "--debt")
    before = stored().head
    assert dispute(1, "void", *["--debt"][: what_happened == "asked for a debt"])["settlement"] == "debt"
    assert stored().head == before
    assert {sum(row) for row in ledger().values()} == {0}


def test_a_hand_in_play_can_be_disputed_and_is_corrected_once_it_ends(cli, game, dispute):
    table = game().table
    table.start_hand()
    dispute(1)
    assert "still in play" in cli("dispute resolve last-1 void --by a --why b").err
    for _ in range(3):
        table.act(table.ask().to_act, "fold")
    assert "finds no wrong payout" in cli("dispute resolve last-1 correct --by a --why b").err
    assert cli("dispute resolve last-1 void --by a --why b --json").only["settlement"] == "table"


def test_a_hand_dealt_while_the_manager_decides_leaves_nothing_half_done(cli, game, dispute, monkeypatch):
    live = game()
    live.hand()
    dispute(1)
    decided = cases._at_the_table
    monkeypatch.setattr(cases, "_at_the_table", lambda *all: (decided(*all), live.table.start_hand())[0])
    assert cli("dispute resolve last-1 void --by a --why b").code == 3
    assert stored().disputes[0].status == "open"


def test_chips_moved_without_their_dispute_are_caught(cli, game, dispute):
    game().hand()
    voided = dispute(1, "void")
    meddle(DB, "DELETE FROM commits WHERE stream = :id", "DELETE FROM streams WHERE id = :id", id=voided["id"])
    run = cli("verify")
    assert (run.code, "no dispute's resolution says so" in run.out) == (1, True)
