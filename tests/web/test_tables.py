import pytest

from support.room import Caller, Game, in_process, messages
from tallador.db.log.store import Store


def types(entries):
    return [entry["event"]["type"] for entry in entries]


def test_a_dealt_hand_is_committed_to_before_its_first_card_and_audits_clean(location, cli):
    with in_process(location) as manager:
        table = manager.open()
        table.do("start_hand")
        table.call_down()
        told = types(table.events())
    assert told.index("deck_committed") < told.index("hole_card_dealt")
    assert told[-1] == "hand_ended"
    audit = cli("audit last --json --db", location).only
    assert (audit["verdict"], audit["unchecked"]) == ("clean", [])
    assert len(cli("replay last --json --db", location).lines) == len(told)


def test_a_refusal_gives_the_rule_its_authority_and_its_numbers_in_the_callers_language(manager):
    table = manager.open()
    state = table.do("start_hand")["state"]
    player = table.players[state["ask"]["to_act"]]
    body = {"do": "act", "move": "raise", "to": 3}
    english = player.send("POST", f"{table.path}/commands", body, expect=422)
    spanish = player.post(f"{table.path}/commands", body, expect=422, headers={"Accept-Language": "en;q=0.5, es-AR"})
    assert english.headers["content-type"] == "application/problem+json"
    assert (spanish["code"], spanish["rule"], spanish["authority"]) == ("refused", "raise.minimum", "text")
    assert {3, 4} <= set(spanish["numbers"].values())
    assert "raise" in english.json()["detail"] and "raise" not in spanish["detail"]
    assert table.state()["version"] == state["version"]


def test_a_seat_acts_only_for_itself_and_nobody_acts_for_it(manager):
    table = manager.open()
    seat = table.do("start_hand")["state"]["ask"]["to_act"]
    other = next(player for number, player in table.players.items() if number != seat)
    for caller in (other, manager, manager.invite("dealer"), manager.invite("auditor"), manager.invite("spectator")):
        table.do("act", caller, seat=seat, move="fold", expect=403)
    assert table.do("act", other, move="fold", expect=422)["rule"] == "turn.order"
    table.do("leave", other, seat=seat, expect=403)
    table.do("start_hand", other, expect=403)
    other.get(manager.open().path, expect=403)


@pytest.mark.parametrize("order", ["deal", "pay", "retract"])
def test_nobody_enters_anything_at_a_dealt_table(manager, order):
    table = manager.open()
    table.do("start_hand")
    table.do(order, expect=403)


def test_a_command_sent_again_counts_once_and_gets_the_same_seat_token(location):
    with in_process(location) as manager:
        opened = [manager.post("/api/sessions", {"rulebook": "caba"}, key="open")["id"] for _ in range(2)]
        table = Game(manager, opened[0])
        first = table.do("seat", player="Ana", key="a", expected_version=1)
        table.seat("Beto")
        again = table.do("seat", player="Ana", key="a", expected_version=1)
        assert opened[0] == opened[1] and len(manager.get("/api/sessions")["sessions"]) == 1
        assert (first["repeated"], again["repeated"]) == (False, True)
        assert (again["version"], again["invite"]) == (first["version"], first["invite"])
        assert table.do("seat", player="Caro", key="a", expect=409)["code"] == "conflict"
        assert manager.open(players=0).do("seat", player="Ana", key="a", expected_version=1, expect=409)
        stale = table.do("seat", player="Caro", key="c", expected_version=1, expect=409)
        assert (stale["code"], stale["version"]) == ("stale", table.state()["version"])
        assert not table.do("seat", player="Caro", key="c")["repeated"]
        assert not table.do("seat", manager.invite("dealer"), player="Dani", key="c")["repeated"]


def test_a_command_that_fails_half_way_leaves_nothing(manager):
    table = manager.open(players=3)
    before = table.state()["version"]
    assert table.do("start_hand", expect=422)["rule"] == "table.size"  # The button had been drawn by then.
    assert table.state()["version"] == before
    table.seat("Dani")
    table.do("start_hand")
    assert types(table.events()).count("button_drawn") == 1


def test_a_player_on_a_break_or_leaving_is_played_for(manager):
    table = manager.open(players=5)
    resting, going = table.do("start_hand")["state"]["turn"]["still_to_act"][:2]
    table.do("leave", table.players[going])
    assert going not in table.do("take_break", table.players[resting])["state"]["turn"]["still_to_act"]
    table.call_down()
    assert going not in [seat["seat"] for seat in table.state()["seats"]]
    table.do("come_back", table.players[resting])
    table.do("buy", table.players[resting], chips=50)
    assert next(seat["stack"] for seat in table.state()["seats"] if seat["seat"] == resting) == 250


def test_simulated_players_play_and_rebuy_also_after_a_restart(db, cli):
    with in_process(db) as manager:
        table = manager.open("caba", players=0)
        for style in manager.get("/api/rulebooks")["styles"]:
            assert table.seat(style, style=style, chips=2) is None
    with in_process(db) as manager:
        table = Game(manager, table.id)
        for _ in range(10):
            assert table.do("start_hand")["state"]["ask"]["waiting_for"] == "start"
        assert types(table.events()).count("chips_bought") > 6
    assert {line["verdict"] for line in cli("audit last --json --db", db).lines} == {"clean"}


def test_a_table_that_deals_by_itself_plays_to_its_extra_hand(manager):
    table = manager.open("caba", players=0, auto_deal=600, clock_speed=3600, terms={"minutes": 60})
    for name in "ABCD":
        table.seat(name, style="tight")
    table.do("start_hand")
    heard = list(messages(manager.send("GET", f"{table.path}/feed").iter_lines()))
    events = [data["event"] for name, _, data in heard if name is None]
    assert [version for name, version, _ in heard if name is None] == list(range(1, len(events) + 1))
    assert [event.get("extra") for event in events if event["type"] == "hand_started"][-1]
    assert (events[-1]["reason"], heard[-2][0], heard[-1][0]) == ("time", "state", "end")
    resumed = manager.send("GET", f"{table.path}/feed?after=1", headers={"Last-Event-ID": "20"})
    assert next(messages(resumed.iter_lines()))[1] == 21
    manager.get(f"{table.path}/feed", after=len(events) + 1, expect=422)


def test_the_clock_survives_a_restart_and_never_runs_backwards(db, wall):
    with in_process(db) as manager:
        table = manager.open(terms={"seat_fee": 10})
    wall(61)
    with in_process(db) as manager:
        table = Game(manager, table.id)
        late = table.state()["table"]["now"]
        assert 61 * 60_000 <= late < 62 * 60_000
        wall(-600)
        table.seat("Eli")
        assert table.events()[-1]["event"]["at"] >= late
        assert table.events()[-2]["event"]["amount"] == 5
    with in_process(db) as manager:
        assert Game(manager, table.id).state()["table"]["now"] >= late


def test_the_state_at_every_version_is_the_one_that_was_live(manager):
    table = manager.open()
    states = [table.do("start_hand")["state"]]
    while states[-1]["ask"]["to_act"]:
        table.move()
        states.append(table.state())
    for state in states:
        assert table.state(at=state["version"]) == state | {"table": None}
    table.state(at=states[-1]["version"] + 1, expect=422)


def recorded(manager, rulebook="caba", **terms):
    table = manager.open(rulebook, kind="recorded", terms=terms)
    assert table.do("start_hand", button=1)["state"]["ask"]["waiting_for"] == "deal"
    return table


def test_a_recorded_hand_is_worked_out_from_the_cards_that_were_seen(manager, db, cli):
    table = recorded(manager, rake_basis_points=500)
    assert table.do("deal", cards={"4": ["As", "Ad"]})["state"]["ask"]["to_act"] == 4
    table.move("raise", to=50)
    for move in ("call", "fold", "fold"):
        table.move(move)
    assert table.do("board", cards=["As", "7d", "2c"], expect=422)["rule"] == "card.duplicate"
    for cards in (["Kh", "7d", "2c"], ["9s"], ["3h"]):
        assert table.state()["table"]["board_cards_due"] == len(cards)
        table.do("board", cards=cards)
        table.call_down()
    assert table.state()["table"]["to_show"] == 4
    table.do("show", seat=4)
    table.do("show", seat=1, cards=["Kd", "Qd"])
    assert [seat["stack"] for seat in table.do("pay")["state"]["seats"]] == [150, 199, 198, 150 + 103 - 5]
    audit = cli("audit last --json --db", db).only
    assert (audit["verdict"], audit["unchecked"]) == ("clean", ["unknown_cards"])


def test_slips_are_taken_back_one_by_one_by_new_events(manager, db, cli):
    table = recorded(manager)
    steps = [table.state(), table.do("deal")["state"], table.move("raise", to=9)["state"]]
    steps += [table.move("fold")["state"] for _ in range(3)]
    assert steps.pop()["ask"]["waiting_for"] == "pay"  # So that even the last fold can be taken back.
    before = table.events()
    with in_process(db) as another_server:
        for step in reversed(steps):
            state = table.do("retract", another_server)["state"]
            assert (state["seats"], state["ask"]) == (step["seats"], step["ask"])
    assert table.events()[: len(before)] == before
    assert types(table.events()[len(before) :]) == ["retracted"] * len(steps)
    table.do("deal")
    for _ in range(3):
        table.move("fold")
    table.do("pay")
    table.do("retract", expect=422)
    assert cli("audit last --json --db", db).only["verdict"] == "clean"


def test_slips_between_hands_are_taken_back_and_leave_no_trace_in_the_books(manager, db, cli):
    table = manager.open(players=5, kind="recorded", terms={"seat_fee": 10})

    def play_a_hand(**first):
        table.do("start_hand", **first)
        table.do("deal")
        for _ in range(4):
            table.move("fold")
        return table.do("pay")["state"]

    before = play_a_hand(button=1)
    table.do("buy", seat=1, chips=5000)
    table.seat("Fede", chips=300, seat=7)
    table.do("leave", seat=2)
    for _ in range(3):
        state = table.do("retract")["state"]
    assert (state["seats"], state["ledger"], state["table"]["undo_to"]) == (before["seats"], before["ledger"], None)
    table.do("retract", expect=422)
    play_a_hand()
    assert [audit["verdict"] for audit in cli("audit last --json --db", db).lines] == ["clean", "clean"]
    assert cli("verify --db", db).code == cli("export last --format phh -o out.phhs --db", db).code == 0
    assert [audit["verdict"] for audit in cli("audit out.phhs --json").lines] == ["clean", "clean"]
    assert cli("replay last --html out.html --db", db).code == cli("replay last --db", db).code == 0
    with Store(db) as store:
        assert [(row.bought, row.fees) for row in store.results(table.id)] == [(200, 10)] * 5


def test_a_simulated_player_seated_during_a_hand_buys_when_it_ends(manager):
    table = manager.open(kind="dealt")
    table.do("start_hand")
    table.do("seat", player="Sim", style="tight")
    assert table.state()["ledger"][-1]["bought"] == 0
    for _ in range(3):
        table.move("fold")
    assert table.state()["ledger"][-1]["bought"] == 200


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"rulebook": "pba", "terms": {"rake_basis_points": 100}}, "rake"),
        ({"rulebook": "pba", "terms": {"big_blind": "2"}}, "terms.big_blind must be a whole number"),
        ({"rulebook": "pba", "terms": {"scale": 2}}, "no field called terms.scale"),
        ({"rulebook": "pba", "kind": "recorded", "clock_speed": 2}, "clock_speed"),
        ({"rulebook": "standard", "auto_deal": 5}, "never stop"),
        ({"rulebook": "pba", "name": "a\0b"}, "control characters"),
        ({}, "rulebook is missing"),
    ],
)
def test_a_table_that_cannot_be_opened_says_why(manager, body, said):
    assert said in manager.post("/api/sessions", body, expect=422)["detail"]
    assert manager.get("/api/sessions")["sessions"] == []


def test_sessions_are_listed_newest_first_and_only_the_services_own_take_commands(location, cli):
    cli("simulate --rulebook caba --sessions 2 --seed 1 --keep summary --db", location)
    with in_process(location) as manager:
        table = manager.open(players=0, name="Mesa 3")
        first = manager.get("/api/sessions", limit=2)
        rest = manager.get("/api/sessions", before=first["next"])
        assert [(row["name"], row["live"]) for row in first["sessions"]] == [("Mesa 3", True), (None, False)]
        assert (len(rest["sessions"]), rest["next"]) == (1, None)
        for only in ({"open": True}, {"rulebook": "pba"}, {"origin": "dealt"}, {"prefix": table.id[:9]}):
            assert [row["id"] for row in manager.get("/api/sessions", **only)["sessions"]] == [table.id]
        simulated = Game(manager, rest["sessions"][0]["id"])
        assert simulated.state()["version"] == rest["sessions"][0]["version"]
        simulated.do("end", expect=409)
        Game(manager, "0" * 16).state(expect=404)


def test_a_link_opens_once_and_a_token_is_stored_only_as_its_hash(manager, db):
    made = manager.post("/api/tokens", {"role": "dealer", "label": "Mesa 1"})
    link = Caller(manager.http, made["link"].removeprefix("/#token="))
    dealer = Caller(manager.http, link.post("/api/sign-in")["token"])
    link.post("/api/sign-in", expect=401)
    assert dealer.get("/api/me")["label"] == "Mesa 1"
    for role in ("manager", "dealer", "auditor"):
        dealer.post("/api/tokens", {"role": role}, expect=403)
    dealer.send("DELETE", f"/api/tokens/{manager.get('/api/me')['id']}", expect=403)
    with open(db, "rb") as main, open(f"{db}-wal", "rb") as wal:  # noqa: PTH123
        stored = main.read() + wal.read()
    assert made["id"].encode() in stored and dealer.token.encode() not in stored
    with in_process(db) as another_server:
        another_server.send("DELETE", f"/api/tokens/{made['id']}")
    dealer.get("/api/me", expect=401)
