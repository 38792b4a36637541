"""Seeded runs of commands, sensible and not, from two dealers at two servers."""

from random import Random

import pytest

from support.room import Caller, in_process
from tallador.events.cards import DECK

STEPS = 150


def sensible(chance, state):
    ask, table = state["ask"], state["table"]
    if ruling := table["ruling"]:
        choice = chance.choice(ruling["remedy"]["choices"] or [None])
        return {"do": "apply_remedy"} | ({"kind": choice["kind"], "by": "Marta", "why": "Lo vi"} if choice else {})
    if ask["to_act"]:
        move = chance.choice([*ask["moves"], ask["moves"][1], ask["moves"][1]] if ask["moves"][1:] else ask["moves"])
        to = ask[chance.choice(["min_raise_to", "max_raise_to"])] if move in ("bet", "raise") else None
        return {"do": "act", "seat": ask["to_act"], "move": move, "to": to}
    seat = chance.choice(state["seats"] or [{"seat": 1}])["seat"]
    return {
        "deal": {
            "do": "deal",
            "cards": {str(seat): [chance.choice([*DECK, "??"] if n else ["??", "Ah"]) for n in (0, 1)]},
        },
        "board": {
            "do": "board",
            "cards": chance.sample(DECK, table["board_cards_due"] or 1),
            "burn": chance.choice(DECK),
        },
        "show": {"do": "show", "seat": table["to_show"], "cards": chance.choice([None, chance.sample(DECK, 2)])},
        "pay": {"do": "pay", "awards": chance.choice([None, None, {str(seat): state["pot"]["total"]}])},
        "rebuy": {"do": "buy", "seat": seat, "chips": 40},
    }.get(ask["waiting_for"], {"do": "start_hand"})


def any_incident(chance, state):
    seat, late, cards = chance.randint(1, 7), chance.random() < 0.2, chance.sample(DECK, chance.choice([0, 1, 3, 4]))
    said = chance.choice([None, "call", "raise", "check"])
    move = chance.choice([{"move": "fold"}, {"move": "check"}, {"move": "call"}, {"move": "raise", "to": 9}])
    street, fault = chance.choice(["flop", "turn"]), chance.choice(["four_cards", "no_burn", "two_burns"])
    incidents = [
        {"kind": "chips_and_words", "seat": state["ask"]["to_act"] or seat, "said": said, "pushed": seat},
        {"kind": "out_of_turn", "moves": [{"seat": seat, **move}]},
        {"kind": "bad_deal", "fault": "card_count", "seat": seat, "too_late": late},
        {"kind": "exposed_card", "seat": seat, "nth": 2, "card": chance.choice(DECK)},
        {"kind": "misplaced_button", "seat": state["button"]["seat"] or 1, "due": seat},
        {"kind": "early_street", "cards": cards},
        {"kind": "bad_street", "street": street, "fault": fault, "cards": cards},
        {"kind": "lost_cards", "seat": seat, "by": "dealer", "identifiable": late},
        {"kind": "hidden_chip", "seat": seat, "amount": 1},
    ]
    return {"do": "call_floor", "incident": chance.choice(incidents)}


def anything(chance, state):
    seat = chance.randint(1, 7)
    return chance.choice(
        [
            *({"do": do, "seat": seat} for do in ("take_break", "come_back", "come_back", "leave", "muck", "show")),
            *({"do": do} for do in ("retract", "retract", "pay", "deal", "start_hand")),
            {"do": "retract", "to_version": max(0, state["version"] - chance.randint(0, 12))},
            {"do": "seat", "player": f"P{chance.randint(1, 9)}", "chips": chance.choice([0, 30, 30])},
            {"do": "board", "cards": ["??"] * chance.randint(1, 3)},
            {"do": "pay", "rake": chance.randint(0, 3)},
            {"do": "start_hand", "button": seat},
        ]
    )


@pytest.mark.parametrize(
    ("kind", "rulebook", "seed"), [("recorded", "caba", 1), ("recorded", "standard", 2), ("dealt", "pba", 3)]
)
def test_whatever_is_accepted_audits_clean_and_looks_the_same_from_the_log(manager, db, kind, rulebook, seed):
    chance = Random(seed)
    table = manager.open(rulebook, players=6, chips=40, kind=kind, terms={"seats": 7})
    with in_process(db) as elsewhere:
        dealers = [manager.invite("dealer"), manager.invite("dealer")]
        state, accepted = table.state(), 0
        for _ in range(STEPS):
            order = (sensible if chance.random() < 0.75 else anything)(chance, state)
            caller = table.players.get(order["seat"]) if order["do"] == "act" else None
            token = (caller or dealers[chance.random() < 0.1]).token
            answer = Caller(chance.choice([manager, elsewhere]).http, token).send(
                "POST", f"{table.path}/commands", order, expect="any"
            )
            assert answer.status_code in (200, 403, 422), (order, answer.text)
            if answer.is_success:
                state, accepted = answer.json()["state"], accepted + 1
                from_the_log = table.state(Caller(elsewhere.http, token), at=state["version"])
                assert from_the_log == state | {"table": None}, order
                if invite := answer.json()["invite"]:
                    table.players[invite["seat"]] = Caller(manager.http, invite["token"])
    audits = manager.invite("auditor").get(f"{table.path}/audit")["hands"]
    assert accepted > 10
    assert [finding for audit in audits for finding in audit["findings"] if finding["severity"] == "violation"] == []


@pytest.mark.parametrize("seed", [1, 2])
def test_with_the_floor_called_at_any_moment_the_log_still_gives_the_same_table(manager, seed):
    chance = Random(seed)
    table = manager.open("standard", players=5, chips=40, kind="recorded", terms={"seats": 7})
    state, rulings = table.state(), 0
    for _ in range(STEPS):
        order = chance.choices([sensible, any_incident, lambda *_: {"do": "retract"}], [6, 3, 1])[0](chance, state)
        answer = manager.send("POST", f"{table.path}/commands", order, expect="any")
        assert answer.status_code in (200, 422), (order, answer.text)
        if answer.is_success:
            state, rulings = answer.json()["state"], rulings + (order["do"] == "apply_remedy")
            assert table.state(at=state["version"]) == state | {"table": None}, order
        assert manager.get(f"{table.path}/console")["version"] == state["version"]
    assert rulings > 3
    assert manager.get(f"{table.path}/verify")["ok"]
