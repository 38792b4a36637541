"""Notes as floor staff write them. The samples in `cases/` are model-written and model-labelled."""

import tomllib

import pytest

from support import CASES
from support.rulings import only


def cases(*names):
    return [case for name in names for case in tomllib.loads((CASES / f"{name}.toml").read_text("utf-8"))["case"]]


LABELLED = cases("disputes", "misread")


def ruling(audit):
    """All of it that does not depend on how the hand was worded."""
    said = audit.as_json()
    assert said["error"] is None, said["error"]
    findings = [{key: each[key] for key in ("rule", "severity", "seat", "remedy", "text")} for each in said["findings"]]
    return said["verdict"], findings, said["payout"], said["finishing_stacks"]


@pytest.mark.parametrize("case", LABELLED, ids=lambda case: case["name"])
def test_a_labelled_dispute_gets_its_remedy(case):
    _, findings, payout, _ = ruling(only(case["text"], case["rulebook"]))
    remedies = [each["remedy"] for each in findings if each["remedy"]]
    assert [each["kind"] for each in remedies] == ([] if case["remedy"] == "none" else [case["remedy"]])
    for key in {"player", "to"} & set(case):
        assert str(remedies[0][key]).lower() == str(case[key]).lower()
    assert {row["player"]: row["difference"] for row in payout if row["difference"]} == case.get("owed", {})


@pytest.mark.parametrize("case", LABELLED, ids=lambda case: case["name"])
def test_the_hand_as_it_was_read_gets_the_same_ruling(case):
    audit = only(case["text"], case["rulebook"])
    for lang in ("es", "en"):
        assert ruling(only(audit.read_as(lang), case["rulebook"])) == ruling(audit)
