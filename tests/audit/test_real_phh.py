from collections import Counter

import rtoml

from support import real_data


def test_every_pluribus_hand_is_clean_under_pba_with_its_finishing_stacks(cli):
    folder = real_data("phh", "pluribus")
    run = cli("audit --json --rulebook pba", folder)
    rulings = run.lines
    assert (run.code, Counter(ruling["verdict"] for ruling in rulings)) == (0, {"clean": 7238})
    files = {str(path): rtoml.load(path) for path in folder.iterdir()}
    for ruling in rulings:
        recorded = files[ruling["source"]][str(ruling["hand"])]["finishing_stacks"]
        split = any(stack % 1 for stack in recorded)
        assert [(each["rule"], each["severity"]) for each in ruling["findings"]] == [("pot.odd-chip", "note")] * split
        assert (
            max(abs(ours - theirs) for ours, theirs in zip(ruling["finishing_stacks"], recorded, strict=True))
            == split / 2
        )


def test_televised_hands_are_clean_under_standard_and_their_antes_are_not_under_pba(cli):
    folder = real_data("phh", "televised")
    assert [ruling["verdict"] for ruling in cli("audit --json", folder).lines] == ["clean"] * 12
    for ruling in cli("audit --json --rulebook pba", folder).lines:
        assert {each["rule"] for each in ruling["findings"]} - {"table.size"} == {"feature.not-described"}


def test_other_games_are_unsupported(cli):
    run = cli("audit --json", real_data("phh", "other-games"))
    assert (run.code, [ruling["verdict"] for ruling in run.lines]) == (2, ["unsupported"] * 3)
