from random import Random

import pytest

from support.planting import OPENING, PAYMENT, PLANTERS, Sheet, legal_hands
from support.rulings import audits

EACH = 100
RARE = {"raise_not_reopened": 8, "odd_chip_to_the_other": 8, "wrong_seat_fee": 5}


def hands():
    return legal_hands("caba") + legal_hands("pba")


def test_no_legal_hand_is_accused():
    assert len(hands()) > 1500
    for hand in hands():
        (audit,) = audits(Sheet(hand, None).text())
        assert (audit.verdict, audit.findings) == ("clean", [])


@pytest.mark.parametrize("plant", PLANTERS, ids=lambda plant: plant.__name__)
def test_a_planted_fault_is_found_once_with_its_rule_and_step(plant):
    random = Random(plant.__name__)
    planted = 0
    for hand in random.sample(hands(), len(hands())):
        sheet = Sheet(hand, random)
        row = plant(sheet)
        if row is None:
            continue
        *before, audit = audits(sheet.text())
        found = [(finding.rule, finding.step) for finding in audit.violations]
        assert [each.verdict for each in before] in ([], ["clean"]), sheet.text().decode()
        assert found == [(PLANTERS[plant], sheet.step_of(row))], sheet.text().decode()
        assert row in (OPENING, PAYMENT) or audit.violations[0].line == sheet.place(row) + 1
        planted += 1
        if planted == EACH:
            return
    assert planted >= RARE.get(plant.__name__, 20)
