"""Each kind of incident, injected into seeded hands, with each remedy applied."""

from collections import Counter

import pytest

from support import invariants
from support.incidents import KINDS, Hand
from tallador.audit.hands.log_audit import audit_log
from tallador.events import codec
from tallador.projections.table import Table

HANDS = 300  # Of each kind.
REMEDIES = {
    "chips_and_words": {"call", "raise", "check", "dead_hand"},
    "out_of_turn": {"back_up", "binding", "dead_hand"},
    "bad_deal": {"misdeal", "dead_hand", "stands"},
    "exposed_card": {"misdeal", "replace_card", "stands"},
    "duplicate_card": {"void"},
    "misplaced_button": {"misdeal", "stands"},
    "early_street": {"redeal"},
    "bad_street": {"redeal", "scramble", "stands"},
    "lost_cards": {"dead_hand", "stands"},
    "hidden_chip": {"raise", "stands"},
}


def holds(table):
    invariants.chips_are_conserved(table)
    invariants.no_card_appears_twice(table)


@pytest.mark.parametrize("kind", KINDS)
def test_the_hand_goes_on_and_its_audit_finds_the_incident_once_and_nothing_else(kind):
    applied = Counter()
    for seed in range(HANDS):
        hand = Hand(seed, holds).play(kind)
        if hand.incident is None:
            continue
        applied[hand.remedy.kind] += 1
        stored = codec.decode(codec.encode(hand.table.log))
        assert invariants.state_of(Table(stored)) == invariants.state_of(hand.table), seed
        (audit,) = audit_log("stored", stored)
        found = [(finding.rule, finding.by, finding.applied.right) for finding in audit.findings]
        assert found == [(hand.ruling.finding.rule, hand.ruling.by, True)], seed
        assert audit.stacks == [hand.table.seats.stack(seat) for seat in audit.players], seed
        assert audit.as_json("es")["findings"] != audit.as_json("en")["findings"]
    assert set(applied) == REMEDIES[kind]
