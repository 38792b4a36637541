import json

import pytest

from support.rulings import audits, error, faults, only, stacks

AFTER = {"Ana": "105.70", "Eva": "49.50", "Luz": "0.00"}


def act(player, action, amount=None, **more):
    return {"player_id": player, "action": action, **({} if amount is None else {"amount": amount}), **more}


def hand(**changes):
    preflop = [act(1, "Post SB", 0.5), act(2, "Post BB", 1), act(0, "Dealt Cards", cards=["As", "Ah"])]
    preflop += [act(0, "Raise", 3), act(1, "Fold"), act(2, "Raise", 4.5, is_allin=True), act(0, "Call", 2.5)]
    fields = {
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": 0},
        "currency": "USD",
        "game_number": "42",
        "dealer_seat": 1,
        "small_blind_amount": 0.5,
        "big_blind_amount": "1.00",
        "players": [
            {"id": 0, "seat": 1, "name": "Ana", "starting_stack": 100},
            {"id": 1, "seat": "2", "name": "Eva", "starting_stack": 50},
            {"id": 3, "seat": 3, "name": "Away", "starting_stack": 80},
            {"id": 2, "seat": 5, "name": "Luz", "starting_stack": 5.5},
        ],
        "rounds": [
            {"street": "Preflop", "cards": "", "actions": preflop},
            {"street": "Flop", "cards": ["2c", "7d", "Jh"], "actions": []},
            {"street": "Turn", "cards": ["3s"]},
            {"street": "River", "cards": ["9s"]},
            {"street": "Showdown", "actions": [act(2, "Shows Cards", cards=["Ks", "Kh"]), act(0, "Shows Cards")]},
        ],
        "pots": [{"amount": 11.5, "rake": 0.1 + 0.2, "player_wins": [{"player_id": 0, "win_amount": 11.2}]}],
    }
    return {"ohh": fields | changes}


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(hand(), indent=2) + "\n\n" + json.dumps(hand(), indent=2),
        json.dumps(hand()) + "\n" + json.dumps(hand()),
        json.dumps([hand(), hand()]),
        json.dumps({"hands": [hand(), hand()]}, indent=1),
    ],
    ids=["apart", "lines", "list", "wrapped"],
)
def test_several_hands(text):
    assert [(stacks(audit), audit.label) for audit in audits(text)] == [(AFTER, "42")] * 2


def test_a_player_who_never_acts_is_owned_up_to_unless_marked():
    marked = hand()
    marked["ohh"]["players"][2]["is_sitting_out"] = True
    assert ["idle_players" in only(json.dumps(each)).unchecked for each in (hand(), marked)] == [True, False]


def test_a_raise_given_as_its_total_is_told_by_the_pot():
    assert stacks(only(json.dumps(hand()).replace('"amount": 4.5', '"amount": 5.5'))) == AFTER


@pytest.mark.parametrize(("all_in", "broken"), [(True, []), (False, ["move.available"])])
def test_an_all_in_that_opens_the_betting_may_be_called_a_raise(all_in, broken):
    shoved = hand()
    preflop, flop = shoved["ohh"]["rounds"][:2]
    preflop["actions"][-2:] = [act(2, "Call", 2)]
    flop["actions"] = [act(2, "Raise", 2.5, is_allin=all_in), act(0, "Call", 2.5)]
    audit = only(json.dumps(shoved))
    assert faults(audit) == broken
    assert broken or stacks(audit) == AFTER


@pytest.mark.parametrize(("cards", "broken"), [(["Qs", "Qh"], []), (["Js", "Jd"], ["pot.award"])])
def test_cards_listed_with_the_players_decide_the_winner(cards, broken):
    listed = hand()
    listed["ohh"]["rounds"].pop()
    listed["ohh"]["players"][2]["cards"] = []
    listed["ohh"]["players"][3]["cards"] = cards
    audit = only(json.dumps(listed))
    assert (faults(audit), "winner" in audit.unchecked) == (broken, False)


def test_a_second_run_out_and_a_cash_out():
    twice = hand()
    twice["ohh"]["rounds"].insert(4, {"street": "River", "cards": ["Kd"]})
    assert faults(only(json.dumps(twice))) == ["pot.award"]
    twice["ohh"]["pots"][0]["player_wins"] = [
        {"player_id": 0, "win_amount": 5.6, "cashout_amount": 9, "cashout_fee": 0.1},
        {"player_id": 2, "win_amount": 5.6},
    ]
    assert stacks(only(json.dumps(twice))) == {"Ana": "103.40", "Eva": "49.50", "Luz": "5.60"}


def test_a_fault_has_its_line():
    text = json.dumps(hand(), indent=1).replace('"amount": 3\n', '"amount": 1.5\n')
    first = only(text).violations[0]
    assert (first.rule, text.splitlines()[first.line].strip()) == ("raise.minimum", '"amount": 1.5')


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": None}, "players is missing"),
        ({"dealer_seat": 99}, "dealer_seat cannot be 99"),
        ({"big_blind_amount": "1e999999"}, "big_blind_amount cannot be"),
        ({"small_blind_amount": -1}, "small_blind_amount cannot be -1"),
        ({"rounds": [{"actions": [act(9, "Fold")]}]}, "player_id cannot be 9"),
        ({"rounds": [{"actions": [act(0, "Dance")]}]}, "action cannot be Dance"),
        ({"tallador": {"session": 3}}, "damaged"),
    ],
)
def test_a_bad_field_is_named(changes, words):
    assert words in error(only(json.dumps(hand(**changes))))[1]


def test_one_bad_hand_hides_no_other():
    good = json.dumps(hand())
    texts = [
        good[:200],
        json.dumps(hand(game_type="Omaha")),
        '{"ohh": ' + "[" * 100_000,
        json.dumps(hand(pots=[])),
        good,
    ]
    rulings = audits("\n".join(texts))
    assert [ruling.verdict for ruling in rulings] == ["unreadable", "unsupported", "unreadable", "incomplete", "clean"]
    assert [ruling.line for ruling in rulings[1:]] == [2, 3, 4, 5]
