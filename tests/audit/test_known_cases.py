import tomllib

import pytest

from support import CASES

BOTH = pytest.mark.parametrize("rulebook", ["caba", "pba"])


def cases(name):
    hands = tomllib.loads((CASES / name).read_text("utf-8"))
    return pytest.mark.parametrize(("number", "case"), hands.items(), ids=[hand["_name"] for hand in hands.values()])


@BOTH
@cases("decisions.phhs")
def test_decision(cli, rulebook, number, case):
    expected = {"min_raise_to": None, "max_raise_to": None, **case[f"_{rulebook}"]}
    reason = expected.pop("reason", None)
    run = cli(f"ask --json --rulebook {rulebook} --hand {number}", CASES / "decisions.phhs")
    assert {key: run.only[key] for key in expected} == expected
    assert reason is None or reason in [each["rule"] for each in run.only["reasons"]]


@BOTH
@cases("faults.phhs")
def test_fault(cli, rulebook, number, case):
    run = cli(f"audit --json --rulebook {rulebook} --hand {number}", CASES / "faults.phhs")
    expected = case[f"_{rulebook}"]
    assert [{"rule": each["rule"], "step": each["step"]} for each in run.only["findings"]] == [expected] * bool(
        expected
    )
    assert (run.code, run.only["verdict"]) == ((1, "violation") if expected else (0, "incomplete"))


@BOTH
@cases("payouts.phhs")
def test_payout_worked_out_from_the_cards_alone(cli, tmp_path, rulebook, number, case):
    unpaid = [line for line in (CASES / "payouts.phhs").read_text("utf-8").splitlines() if "finishing_" not in line]
    (tmp_path / "unpaid.phhs").write_text("\n".join(unpaid), "utf-8")
    for path in (CASES / "payouts.phhs", tmp_path / "unpaid.phhs"):
        ruling = cli(f"audit --json --rulebook {rulebook} --hand {number}", path).only
        assert (ruling["verdict"], ruling["finishing_stacks"]) == ("clean", case["finishing_stacks"])
