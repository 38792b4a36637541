import pytest
from proof.second_opinion import Unexplained, compare

THREE_SHORT_ALL_INS = 7558  # A seed that shows the rarest difference.


def test_short_stacked_hands_differ_from_pokerkit_only_by_its_known_causes():
    tally = compare([*range(600), THREE_SHORT_ALL_INS])
    assert tally["hands compared to the last chip"] > 570
    assert set(tally) - {"hands", "hands compared to the last chip", "decisions"} == {
        "short big blind",
        "reopens after an all-in under one big blind",
        "three short all-ins close its betting",
        "refuses a raise that no opponent could match",
        "asks the last player with chips to check",
        "odd chips",
    }


def test_a_rule_that_really_differs_is_not_explained_away():
    with pytest.raises(Unexplained):
        compare(range(600), short_all_ins_add_up=False)
