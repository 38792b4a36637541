from collections import Counter
from pathlib import Path

import pytest

from support import real_data

# Each is a fixture that someone edited, or a log that stops in a hand.
FAULTY_RECORDS = {
    ("ExtraHands_UncontestedWinnerFlash.txt", 1): (
        "pot.award",
        "0.05 + 0.10 + 0.10 is 0.25, and it pays 0.20 with no rake",
    ),
    ("Limits_AnteTable.txt", 1): ("pot.award", "the blinds and six antes make 0.90, and it pays 0.50 with no rake"),
    ("StreetTests_River.txt", 1): ("card.duplicate", "5d is on the flop and in the winner's hand"),
    ("PlayerTests_WithSittingOut.txt", 1): ("unreadable", "the big blind is posted by a name that has no seat"),
    ("GeneralHands_MultiplePosts.txt", 1): ("pot.award", "the bets make 14.30, and the summary's pot is 13.30"),
    ("log4.csv", 73): ("incomplete", "the log ends during the hand"),
}
OTHER_GAMES = {"GameTypeTests_FixedLimitHoldem.txt", "GameTypeTests_PotLimitOmaha.txt", "omaha-cash-game-wpn.ohh"}


def test_every_hand_is_clean_but_the_faulty_records(cli):
    rulings = cli("audit --json", *(real_data(name) for name in ("pokerstars", "ggpoker", "ohh", "pokernow"))).lines
    found = {}
    for ruling in rulings:
        broken = [each["rule"] for each in ruling["findings"] if each["severity"] == "violation"]
        if ruling["verdict"] != "clean":
            found[Path(ruling["source"]).name, ruling["hand"]] = " ".join(broken) or ruling["verdict"]
        assert "lines" not in ruling["unchecked"]
    expected = {hand: fault for hand, (fault, _) in FAULTY_RECORDS.items()} | {
        (name, 1): "unsupported" for name in OTHER_GAMES
    }
    assert found == expected
    folders = Counter(Path(ruling["source"]).relative_to(real_data()).parts[0] for ruling in rulings)
    assert folders == {"pokerstars": 121, "ggpoker": 12, "ohh": 4, "pokernow": 286}


@pytest.mark.parametrize(("name", "hands"), [("log1.csv", 209), ("log4.csv", 73)])
def test_a_pokernow_log_is_one_session_that_replays_with_every_chip_accounted_for(cli, name, hands):
    path = real_data("pokernow", name)
    assert {each["rule"] for ruling in cli("audit --json", path).lines for each in ruling["findings"]} == {
        "showdown.order"
    }
    assert cli("import --json", path).only["hands"] == hands
    stored = cli("audit --json last")
    assert (stored.code, len(stored.lines)) == (0, hands)
    assert cli(f"replay last --json --hand {hands}").code == 0
