"""A night with incidents is exported as it stood, and what a format cannot hold is said."""

from functools import cache
from io import BytesIO
from pathlib import Path

import pytest

from support.felt import Felt
from support.incidents import KINDS, Hand
from support.sessions import with_fresh_hashes
from tallador.audit.disputes.corrections import disputed_hand, put_in, voided
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.integrity import Log
from tallador.db.log.store import Store
from tallador.events import incidents as i
from tallador.events.hand import HandEnded
from tallador.histories.detect import read_stream
from tallador.rules.commands import ApplyRemedy, CallFloor
from tallador.text.errors import BadInput
from tallador.views.exporting import export_of

FORMS = pytest.mark.parametrize("form", ["phh", "ohh", "pokerstars", "csv"])
ID = "0123456789abcdef"


def table(book="pba"):
    return Felt(
        book, dict.fromkeys(["Ana", "Beto", "Caro", "Dani"], 50_000), small_blind=500, big_blind=1000, seat_fee=3000
    )


def rule(felt, incident, **remedy):
    felt.give(CallFloor(incident))
    felt.give(ApplyRemedy(**remedy))
    return felt.run_dealer()


def read_back(written):
    return list(audit_records(read_stream("export", BytesIO("".join(written.text).encode()))))


def stacks(audit):
    return [chips for _, chips in sorted(zip(audit.players, audit.stacks, strict=True))]


@cache
def night():
    """Hand 1 is void, 2 misdealt, 3 has an early flop and a replaced card, 4 is plain and 5 has a hand killed early."""
    felt = table()
    rule(felt.deal(), i.DuplicateCard(card="8s"))
    rule(felt.deal(), i.BadDeal(fault="first_card")).everyone("fold")
    felt.deal(Dani="Qh Qd")
    rule(felt, i.ExposedCard(seat=4, nth=2, card="Qd"), cards=("Js",), by="Marta", why='dijo "=1"; lo vi')
    rule(felt, i.EarlyStreet(cards=("As", "Ks", "Ah")))
    while felt.table.turn.in_hand:
        felt.everyone("check", "call")
    felt.fold_a_hand()
    felt.deal()
    rule(felt, i.LostCards(seat=felt.table.turn.queue[1], by="dealer")).everyone("fold")
    return Log(ID, felt.table.log, [])


@FORMS
def test_the_hands_that_stood_read_back_and_the_others_are_named(form):
    written = export_of(night(), form)
    assert written.warnings[0].startswith("Hands 2 and 3 are written as they finally stood.")
    assert written.warnings[1].startswith("Hands 1 and 5 are left out")
    assert "-without-2-hands." in written.file_name
    audits = read_back(written)
    assert [(audit.verdict, audit.findings) for audit in audits] == [("clean", [])] * 3
    ends = [list(event.stacks) for event in night().events if isinstance(event, HandEnded)]
    assert list(map(stacks, audits)) == ends[1:4]
    text = "".join(export_of(night(), form).text)
    for said in ("Hand 1 is left out", "Hand 5 is left out", "The hand is void", "exposes a card", "Marta", "Js"):
        assert said in text


@FORMS
@pytest.mark.parametrize("kind", KINDS)
def test_a_hand_is_written_with_its_stacks_or_refused(kind, form):
    for hand in (Hand(seed).play(kind) for seed in range(6)):
        try:
            written = export_of(Log(ID, hand.table.log, []), form, "es")
        except BadInput as refusal:
            assert "jsonl" in str(refusal)
            assert kind in ("out_of_turn", "hidden_chip", "misplaced_button") or hand.remedy.kind in (
                "void",
                "dead_hand",
            )
        else:
            assert len(written.warnings) == (hand.incident is not None)
            assert list(map(stacks, read_back(written))) == [list(hand.felt.events(HandEnded)[0].stacks)]


def test_jsonl_holds_every_incident_and_is_sealed_and_verified(cli):
    with Store("tallador.db", create=True) as store:
        store.add([with_fresh_hashes(ID, night().events)])
    assert cli("export last -o night.jsonl") == (0, "", "")
    assert cli("import night.jsonl --db other.db").code == 0
    assert cli("export last --db other.db").out == Path("night.jsonl").read_text("utf-8")
    assert cli("replay last --json --db other.db").lines == cli("replay last --json").lines
    assert cli("seal --new-key room.key").code == cli("seal last --key room.key -o night.seal").code == 0
    assert [cli("verify", name).code for name in ("last", "night.jsonl", "night.seal")] == [0, 0, 0]
    Path("forged.jsonl").write_bytes(Path("night.jsonl").read_bytes().replace(b"Marta", b"Mirta"))
    assert cli("verify forged.jsonl").code == 1
    run = cli("export last --format phh --lang es")
    assert (run.code, run.out.count("variant")) == (0, 3)
    assert "Faltan las manos 1 y 5" in run.err


def test_a_dispute_counts_the_chips_that_stood():
    assert put_in(disputed_hand(night(), 2)).total() == 1000
    assert voided(night(), disputed_hand(night(), 1)) == ()
    felt = table().deal().play("Caro raises to 3000, Dani raises to 9000")
    rule(felt, i.ChipsAndWords(seat=1, pushed=2500), kind="dead_hand", by="Marta", why="no quiso").everyone("fold")
    log = Log(ID, felt.table.log, [])
    changes = voided(log, disputed_hand(log, 1))
    assert [(each.player, each.paid, each.due) for each in changes if each.seat == 1] == [("Ana", 0, 3000)]
