"""The floor at a recorded table, at blinds of 500/1.000. Ana has the button, and Dani is first to act."""

import pytest

from support.room import NAMES

ONE_BIG_CHIP = {"kind": "chips_and_words", "seat": 4, "pushed": 5000, "chips": [5000]}
CHECKS_A_BET = {"kind": "chips_and_words", "seat": 4, "said": "check"}


def seated(manager, rulebook="pba", stacks=(50_000,) * 4, **terms):
    terms = {"small_blind": 500, "big_blind": 1000, "chip": 500} | terms
    table = manager.open(rulebook, players=0, kind="recorded", terms=terms)
    for seat, chips in enumerate(stacks, 1):
        table.seat(NAMES[seat - 1], chips=chips, seat=seat)
    return table


def dealt(manager, *more, **terms):
    table = seated(manager, *more, **terms)
    table.do("start_hand", button=1)
    table.do("deal")
    return table


def console(table):
    return table.dealer.get(f"{table.path}/console", lang="es")


def findings(table):
    return [each for hand in table.dealer.get(f"{table.path}/audit")["hands"] for each in hand["findings"]]


def test_a_ruling_is_read_out_and_applied_and_the_hand_goes_on(manager):
    table, dealer = dealt(manager), manager.invite("dealer")
    state = table.do("call_floor", dealer, incident=ONE_BIG_CHIP)["state"]
    ruling, remedy = state["table"]["ruling"], state["table"]["ruling"]["remedy"]
    assert (state["ask"]["waiting_for"], ruling["rule"], ruling["by"]) == ("floor", "bet.one-chip", "player")
    assert (remedy["authority"], remedy["source"], remedy["returned"]) == ("house", "TDA 2024, 44", 4000)
    assert remedy["text"] == "It is a call: Dani is in for 1,000. Give back 4,000."
    assert table.do("act", seat=4, move="fold", expect=422)["rule"] == "floor.remedy"
    assert table.do("apply_remedy", kind="raise", expect=422)["rule"] == "floor.remedy"
    state = table.do("apply_remedy", dealer)["state"]
    assert (state["table"]["ruling"], state["ask"]["to_act"], state["seats"][3]["bet"]) == (None, 1, 1000)


def test_only_a_manager_makes_the_floors_choice_signs_it_and_takes_it_back(manager):
    table, dealer = dealt(manager), manager.invite("dealer")
    state = table.do("call_floor", dealer, incident=CHECKS_A_BET)["state"]
    assert [choice["kind"] for choice in state["table"]["ruling"]["remedy"]["choices"]] == ["call", "dead_hand"]
    assert "apply_remedy" not in state["table"]["may"]
    path, choice = (
        f"{table.path}/commands",
        {"do": "apply_remedy", "kind": "call", "by": "Marta", "why": "No vio la ciega"},
    )
    for caller in (dealer, manager.invite("auditor"), manager.invite("spectator")):
        caller.post(path, choice, expect=403)
    table.do("apply_remedy", dealer, kind="call", expect=403)
    for blank in ({"kind": None}, {"by": None}, {"by": " "}, {"why": None}):
        assert manager.post(path, choice | blank, expect=422)["rule"] == "floor.remedy"
    manager.post(path, choice)
    (ruled,) = [entry["event"] for entry in table.events() if entry["event"]["type"] == "floor_ruled"]
    assert (ruled["by"], ruled["why"]) == (f"Marta (manager {manager.get('/api/me')['id']})", "No vio la ciega")
    table.move("fold")
    table.do("retract", dealer)
    table.do("retract", dealer, expect=403)
    assert table.do("retract")["state"]["ask"]["waiting_for"] == "floor"


@pytest.mark.parametrize(
    ("incident", "words"),
    [
        (ONE_BIG_CHIP | {"pushed": 100_000, "chips": [100_000]}, "had 50,000 in chips"),
        (ONE_BIG_CHIP | {"chips": [1000]}, "come to 1,000, not 5,000"),
        (ONE_BIG_CHIP | {"seat": 1}, "seat 4"),
        ({"kind": "bad_street", "street": "turn", "fault": "no_burn"}, "not due yet"),
        ({"kind": "hidden_chip", "seat": 1, "amount": 500}, "no all-in"),
        ({"kind": "lost_cards", "seat": 9, "by": "dealer"}, "no live hand"),
        ({"kind": "lost_cards", "seat": 1}, "incident.by is missing"),
        ({"kind": "early_street", "cards": ["1s"]}, "incident.cards.0 must be one of"),
        ({"kind": "gesture"}, "incident.kind must be one of"),
    ],
)
def test_an_act_that_cannot_be_is_refused_with_the_reason_and_appends_nothing(manager, incident, words):
    table = dealt(manager)
    before = table.events()
    assert words in table.do("call_floor", incident=incident, expect=422)["detail"]
    assert table.events() == before


def test_the_floor_is_not_called_where_tallador_deals_nor_between_hands(manager):
    table = manager.open()
    version = table.do("start_hand")["version"]
    assert "Tallador deals" in table.do("call_floor", incident={"kind": "duplicate_card"}, expect=422)["detail"]
    table.do("call_floor", table.players[min(table.players)], incident={"kind": "duplicate_card"}, expect=403)
    table.do("apply_remedy", expect=403)
    assert (console(table)["version"], console(table)["floor"]) == (version, None)
    waiting = seated(manager)
    waiting.do("call_floor", incident={"kind": "duplicate_card"}, expect=422)
    assert console(waiting)["floor"] is None


@pytest.mark.parametrize(
    "incident", [ONE_BIG_CHIP, {"kind": "bad_deal", "fault": "first_card"}, {"kind": "early_street"}]
)
def test_a_ruling_is_taken_back_and_then_the_call(manager, incident):
    table = dealt(manager)
    steps = [table.state(), table.do("call_floor", incident=incident)["state"]]
    table.do("apply_remedy")
    for step in reversed(steps):
        state = table.do("retract")["state"]
        assert [state[key] for key in ("seats", "ask", "pot")] == [step[key] for key in ("seats", "ask", "pot")]
        assert (state["table"]["burn_is_out"], console(table)["ruled"]) == (False, [])
    assert findings(table) == []


@pytest.mark.parametrize(
    ("move", "kind", "to_act"), [({"move": "call"}, "binding", 2), ({"move": "raise", "to": 2000}, "released", 1)]
)
def test_the_dealer_is_told_when_an_early_move_binds_or_is_released(manager, move, kind, to_act):
    table = dealt(manager)
    table.do("call_floor", incident={"kind": "out_of_turn", "moves": [{"seat": 1, "move": "raise", "to": 3000}]})
    table.do("apply_remedy")
    assert table.move(**move)["state"]["ask"]["to_act"] == to_act
    assert [(each["kind"], each["player"]) for each in console(table)["ruled"]] == [(kind, "Ana")]
    table.move("fold")
    assert console(table)["ruled"] == []


def test_the_console_offers_only_what_can_be_and_chips_that_follow_the_blinds(manager):
    table = seated(manager)
    table.do("start_hand", button=1)
    offer = console(table)["floor"]
    assert list(offer["incidents"]) == ["exposed_card", "bad_deal", "misplaced_button", "duplicate_card"]
    assert " ".join(chip["text"] for chip in offer["chips"][:6]) == "500 1.000 2.000 2.500 5.000 10.000"
    table.do("deal")
    table.move("raise", to=2500)
    view = console(table)
    assert [early["seat"] for early in view["floor"]["incidents"]["out_of_turn"]] == [2, 3]
    assert view["floor"]["incidents"].keys().isdisjoint({"bad_street", "hidden_chip"})
    assert view["moves"]["sizes"] == {"least": 4000, "half_pot": 5500, "pot": 9000, "most": 50_000}


def test_a_flop_made_again_by_one_person_does_not_lock_the_other_out(manager):
    table, dealer = dealt(manager), manager.invite("dealer")
    table.call_down()
    four = {"kind": "bad_street", "street": "flop", "fault": "four_cards", "cards": ["2c", "7d", "9h", "Js"]}
    table.do("call_floor", dealer, incident=four)
    state = table.do("apply_remedy", cards=["2c", "7d", "Js"])["state"]
    assert (state["boards"], state["table"]["burn_is_out"]) == ([["2c", "7d", "Js"]], True)
    table.call_down()
    assert not table.do("board", dealer, cards=["3s"])["state"]["table"]["burn_is_out"]


def test_with_unseen_cards_the_winners_are_named_and_paid_after_rake(manager):
    table = dealt(manager, "caba", (50_000, 50_000, 50_000, 11_500), rake_basis_points=500)
    table.move("raise", to=11_500)
    table.move("raise", to=50_000)
    table.call_down()
    while (state := table.state())["ask"]["waiting_for"] != "pay":
        if seat := state["table"]["to_show"]:
            table.do("show", seat=seat)
        else:
            table.do("board", cards=["??"] * state["table"]["board_cards_due"])
    main, side = console(table)["due"]["pots"]
    assert (main["net"], main["rake"], side["net"], side["seats"]) == ("44.000", "2.000", "110.000", [2, 3, 1])
    assert side["shares"] == [["110.000"], ["55.000", "55.000"], ["37.000", "36.500", "36.500"]]
    for wrong in ([[4]], [[4], [4]]):
        table.do("pay", winners=wrong, expect=422)
    state = table.do("pay", winners=[[4], [1, 2, 3]])["state"]
    assert [seat["stack"] for seat in state["seats"]] == [36_500, 37_000, 36_500, 44_000]
    assert findings(table) == []


def test_a_hand_and_its_first_button_are_taken_back_until_the_first_card(manager, db, cli):
    table = seated(manager, seat_fee=2000)
    before = table.state()
    table.do("start_hand", button=3)
    state = table.do("retract")["state"]
    assert [state[key] for key in ("seats", "ledger", "button")] == [
        before[key] for key in ("seats", "ledger", "button")
    ]
    assert (state["hand"], manager.get(f"{table.path}/hands")["hands"]) == (None, [])
    assert (manager.get("/api/sessions")["sessions"][0]["hands"], console(table)["step"]) == (0, "start")
    assert manager.get(f"{table.path}/audit")["hands"] == []
    manager.get(f"{table.path}/reel")

    for number, first in enumerate([{"button": 1}, {}], 1):
        table.do("start_hand", **first)
        table.do("retract")
        began = table.do("start_hand", **first)
        assert (began["state"]["hand"], began["state"]["button"]["seat"]) == (number, number)
        table.do("deal")
        table.do("retract", to_version=began["first_version"] - 1, expect=422)
        for _ in range(3):
            table.move("fold")
        table.do("pay")
    assert [(hand["number"], hand["pot"]) for hand in manager.get(f"{table.path}/hands")["hands"]] == [
        (1, 1000),
        (2, 1000),
    ]
    assert [(hand["hand"], hand["verdict"]) for hand in manager.get(f"{table.path}/audit")["hands"]] == [
        (1, "clean"),
        (2, "clean"),
    ]
    for hand in (1, 2):
        manager.get(f"{table.path}/reel", hand=hand)
    assert manager.get(f"{table.path}/verify")["ok"]
    assert cli("verify last --db", db).code == 0
