import json

import pytest

from support.rulings import audits, error, faults, only, stacks

CHECKED_DOWN = (
    "p3 cc, p1 cc, p2 cc, d db 2c7dJh, p1 cc, p2 cc, p3 cc, d db 3s, p1 cc, p2 cc, p3 cc, d db 9s, p1 cc, p2 cc, p3 cc"
)


def phh(actions="p3 cbr 6, p1 f, p2 f", **changes):
    fields = {
        "variant": "NT",
        "antes": [0] * 3,
        "blinds_or_straddles": [1, 2, 0],
        "min_bet": 2,
        "starting_stacks": [50] * 3,
    }
    fields |= {"actions": actions.split(", "), **changes}
    return "".join(
        f"{key} = {json.dumps(value).replace('Infinity', 'inf')}\n"
        for key, value in fields.items()
        if value is not None
    )


def ends(text):
    return list(stacks(only(text)).values())


@pytest.mark.parametrize("blinds", [[1, 2], [2, 1]])
def test_heads_up_in_either_order(blinds):
    assert ends(phh("p2 f", antes=[0, 0], blinds_or_straddles=blinds, starting_stacks=[50, 50])) == ["51", "49"]


def test_stacks_that_are_not_given():
    assert ends(phh(starting_stacks=[float("inf"), 50, float("inf")])) == ["None", "48", "None"]


def test_a_newcomers_post_does_not_move_the_first_turn():
    four = {"antes": [0] * 4, "blinds_or_straddles": [1, 2, 0, -2], "starting_stacks": [50] * 4}
    assert ends(phh("p3 f, p4 cbr 6, p1 f, p2 f", **four)) == ["49", "48", "50", "53"]


def test_a_dead_small_blind_and_a_short_big_one():
    assert ends(phh("p2 cbr 6, p3 f, p1 f", blinds_or_straddles=[2, 0, 0])) == ["48", "52", "50"]
    short = only(phh("p3 cbr 3", blinds_or_straddles=[1, 1, 0], starting_stacks=[50, 1, 50]))
    assert faults(short) == ["raise.minimum"]


def test_unknown_cards_shown_are_no_muck():
    audit = only(phh(f"{CHECKED_DOWN}, p1 sm AsAh, p2 sm ????, p3 sm"))
    assert (audit.verdict, audit.finishing_stacks, "winner" in audit.unchecked) == ("clean", None, True)
    assert ends(phh(f"{CHECKED_DOWN}, p1 sm AsAh, p2 sm ????, p3 sm", finishing_stacks=[48, 54, 48])) == [
        "48",
        "54",
        "48",
    ]
    assert faults(only(phh(f"{CHECKED_DOWN}, p1 sm AsAh, p2 sm ????, p3 sm", finishing_stacks=[48, 48, 54]))) == [
        "pot.award"
    ]


def test_a_rake_in_cents_from_a_pot_of_whole_chips():
    text = phh(finishing_stacks=[49, 48, 52.800000000000004])
    assert ends(text) == ["49.00", "48.00", "52.80"]
    assert "fee.rake" in faults(only(text, "pba"))


@pytest.mark.parametrize(
    ("winnings", "rules"), [([0, 0, 5], []), ([0, 0, 9], []), ([0, 0, 0], []), ([5, 0, 0], ["pot.award"])]
)
def test_winnings_with_or_without_the_uncalled_bet(winnings, rules):
    audit = only(phh(winnings=winnings))
    assert (faults(audit), audit.finishing_stacks) == (rules, [49, 48, 53])


def test_players_who_share_a_name_are_told_apart():
    assert list(only(phh(players=["2:" * 40] * 3)).players.values())[1:] == ["2:" * 37 + "2 (2)", "2:" * 37 + "2 (3)"]


def test_a_session_is_checked_from_hand_to_hand():
    def session(seats, second_stacks):
        first = phh(_session="s", seats=[2, 3, 1], players=["B", "C", "A"])
        second = phh(
            _session="s", seats=seats, players=["ABC"[seat - 1] for seat in seats], starting_stacks=second_stacks
        )
        return [faults(audit) for audit in audits(f"[1]\n{first}\n[5]\n{second}")]

    assert session([3, 1, 2], [48, 53, 49]) == [[], []]
    assert session([3, 1, 2], [48, 53, 50]) == [[], ["stack.continuity"]]
    assert session([2, 3, 1], [49, 48, 53]) == [[], ["button.move"]]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (phh(variant=None), 1, "variant is missing"),
        (phh(antes=[0]), 2, "one number for each of the 3"),
        (phh(starting_stacks=[50, 0, 50]), 5, "starting_stacks cannot be"),
        (phh(starting_stacks=[50, -1, 50]), 5, "is negative"),
        (phh(starting_stacks=[50, 10**15, 50]), 5, "is over"),
        (phh("p3 cbr 1e400"), 6, "Action 0"),
        (phh("p3 f, p4 f"), 6, "Action 1, 'p4 f'"),
        (phh("d db 2c7dXx"), 6, "not a list of cards"),
        (phh(", ".join(["p3 cc"] * 2001)), 6, "2,000 steps"),
        (phh(_rulebook="vegas"), 7, "_rulebook cannot be"),
        (phh() + "min_bet = = 2", 7, "not valid TOML"),
        (phh() + "x = " + "[" * 50_000, 7, "not valid TOML"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_an_error_has_its_line_and_cause(text, line, words):
    number, cause = error(only(text))
    assert (number, words in cause) == (line, True)


def test_one_bad_hand_hides_no_other():
    hands = {1: phh(), 2: "variant = ", 4: phh(variant="PO"), 9: phh()}
    rulings = audits("".join(f"[{number}]\n{text}\n" for number, text in hands.items()))
    assert [(audit.hand, audit.verdict) for audit in rulings] == [
        (1, "clean"),
        (2, "unreadable"),
        (4, "unsupported"),
        (9, "clean"),
    ]


def test_a_check_by_the_last_player_with_chips_is_a_note():
    board = "d db 2c7dJh, p1 f, p2 cc, d db 3s, d db 9s, p2 sm KsKh, p3 sm AsAh"
    audit = only(phh(f"p3 cbr 5, p1 cc, p2 cc, {board}", starting_stacks=[50, 50, 5], finishing_stacks=[45, 45, 15]))
    assert list(stacks(audit).values()) == ["45", "45", "15"]
    assert [(each.rule, each.step) for each in audit.findings if each.rule == "turn.order"] == [("turn.order", 5)]
