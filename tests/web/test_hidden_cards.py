"""Every route, with every role. The two hands here share no card, so any card found names its hand."""

import json
import logging
import re
from itertools import count, product
from random import Random

import pytest

from support.room import Caller
from tallador.db.log.store import Store
from tallador.events.deck import deck_of

SUITS = dict(zip("♣♦♥♠", "cdhs", strict=True))
QUERIES = ["", "hand=1&lang=es", "hand=2&rulebook=caba&seat=2&at=9:00:00"]
FORMATS = [f"format={form}" for form in ("phh", "ohh", "pokerstars", "csv")]


def cards_in(text):
    text = re.sub(r"<style.*?</style>|<[^>]*>", lambda tag: "" if "span" in tag[0] else " ", text, flags=re.S)
    runs = re.findall(r"(?<![\w-])(?:[2-9TJQKA][cdhs])+(?![\w-])", text)
    drawn = re.findall(r"(10|[2-9TJQKA])([♣♦♥♠])", text)
    return {run[n : n + 2] for run in runs for n in range(0, len(run), 2)} | {
        rank.replace("10", "T") + SUITS[suit] for rank, suit in drawn
    }


@pytest.fixture
def two_decks_apart(monkeypatch):
    def used(number):
        return set(deck_of(f"{number:064x}")[:16])

    numbers = (Random(seed).getrandbits(256) for seed in count())
    first = next(number for number in numbers if "As" not in used(number))  # That one is also a word.
    draws = [first, next(number for number in numbers if not used(number) & (used(first) | {"As"}))]

    class Rigged(Random):
        def getrandbits(self, bits):
            return draws.pop(0) if bits == 256 else super().getrandbits(bits)

    monkeypatch.setattr("tallador.live.croupier.SystemRandom", lambda: Rigged(1))


def routes_of(router):
    for route in router.routes:
        inner = getattr(route, "original_router", None)
        yield from routes_of(inner) if inner else ((method, route.path) for method in route.methods - {"HEAD"})


def api_routes(caller):
    found = [(method, path) for method, path in routes_of(caller.http.app) if path.startswith("/api")]
    documented = caller.http.get("/openapi.json").json()["paths"]
    assert {path for _, path in found} >= documented.keys() - {"/healthz"}
    return found


def everything_told(caller, table, feed_text):
    """What each route answers this caller, by route, short of changing the table."""
    told = {}
    for method, route in api_routes(caller):
        path = re.sub(r"{\w+}", "1", route.replace("{session}", table.id))
        if route.endswith("/feed"):
            told[route] = feed_text(caller, table)
        elif method == "GET":
            extra = FORMATS if route.endswith("/export") else []
            queries = [*QUERIES, *extra] if "{session}" in route else [""]
            queries = [f"{query}&samples=100" for query in queries] if route.endswith("/whatif") else queries
            told[route] = "\n".join(caller.send("GET", f"{path}?{query}", expect="any").text for query in queries)
        elif route != "/api/sign-in":
            bodies = [{}, {"do": "act", "move": "raise", "to": 1}, {"do": "show", "seat": 1}, {"do": "start_hand"}]
            bodies += [{"hand": 2, "why": "?"}, {"outcome": "correct", "why": "?", "as_debt": True}]
            told[method + route] = "\n".join(caller.send(method, path, body, expect="any").text for body in bodies)
    return told


@pytest.fixture
def feed_text(manager):
    """The test client waits for a stream's end, so the feeds are told to end once they have sent what there is."""

    def read(caller, table):
        open_sessions = manager.http.app.state.open_sessions
        open_sessions.closing = True
        try:
            return caller.send("GET", f"{table.path}/feed", expect="any").text
        finally:
            open_sessions.closing = False

    return read


class Record:
    """What is really in the store."""

    def __init__(self, db, table):
        with Store(db) as store:
            commits, self.secrets = store.read(table.id).commits, store.deck_secrets(table.id)
        self.dealt, self.public, self.salts, hand = {}, set(), {}, 0
        for commit in commits:
            for event in json.loads(commit.payload):
                hand = event["number"] if event["type"] == "hand_started" else hand
                if event["type"] in ("hole_card_dealt", "card_burned") and event["card"] != "??":
                    self.dealt[event["card"]] = (hand, event.get("seat"))
                self.public |= set(event.get("cards", ()))
            self.salts[commit.salt] = hand

    def cards(self, hands, seat="any"):
        return {card for card, (hand, to) in self.dealt.items() if hand in hands and seat in ("any", to)}

    def check(self, told, own=frozenset(), open_hands=()):
        allowed = self.public | set(own) | self.cards(open_hands)
        assert allowed < set(self.dealt) | self.public  # There is something to hide.
        words = [word for word, hand in self.salts.items() if hand not in open_hands]
        words += [secret for hand, secret in self.secrets.items() if hand not in open_hands]
        for route, text in told.items():
            assert cards_in(text) - {"As"} <= allowed, route
            assert not [word for word in words if word in text], route
        # The search does find what may be seen.
        for route in ("/api/sessions/{session}/events", "/api/sessions/{session}/feed"):
            assert cards_in(told[route]) - {"As"} == allowed, route


def test_no_route_shows_any_role_a_card_a_salt_or_a_secret_before_its_time(
    two_decks_apart, manager, db, feed_text, caplog
):
    caplog.set_level(logging.DEBUG, "tallador")
    table = manager.open("standard", players=4, terms={"seats": 4})
    staff = {role: manager.invite(role) for role in ("dealer", "auditor", "spectator")} | {"manager": manager}
    gone = table.do("start_hand")["state"]["ask"]["to_act"]
    table.move("fold")
    table.call_down()
    assert "cards_mucked" in [entry["event"]["type"] for entry in table.events()]
    earlier = table.players[gone]
    table.do("leave", earlier)
    assert table.seat("Ana" if earlier.get("/api/me")["player"] == "Ana" else "Eli")["seat"] == gone
    table.do("start_hand")
    while not table.state()["boards"][0]:
        table.move()
    table.move("fold")

    record = Record(db, table)
    for role, caller in staff.items():
        told = everything_told(caller, table, feed_text)
        record.check(told, open_hands=(0, 1) if role == "auditor" else ())
        if role == "auditor":
            for route in ("export", "report"):
                assert cards_in(told[f"/api/sessions/{{session}}/{route}"]) & (record.cards([1]) - record.public), route
    for seat, player in table.players.items():
        record.check(everything_told(player, table, feed_text), record.cards([2] if seat == gone else [1, 2], seat))
    record.check(everything_told(earlier, table, feed_text), record.cards([1], gone))
    table.do("leave", earlier, expect=403)

    table.call_down()
    table.do("end")
    record = Record(db, table)
    for role, caller in staff.items():
        if role in ("manager", "auditor"):
            told = everything_told(caller, table, feed_text)
            assert cards_in(told["/api/sessions/{session}/events"]) >= set(record.dealt)
            assert all(secret in told["/api/sessions/{session}/decks"] for secret in record.secrets.values())
        else:
            record.check(everything_told(caller, table, feed_text))
    assert not cards_in(caplog.text) - {"As"}


def test_a_recording_dealer_sees_only_the_cards_that_they_entered(manager, db, feed_text):
    table = manager.open("caba", kind="recorded")
    dealer, relief, auditor = (manager.invite(role) for role in ("dealer", "dealer", "auditor"))
    hands = {"1": ["Kh", "Kd"], "2": ["9c", "8c"]}
    table.do("deal", dealer, cards=hands, expect=422)  # Too soon, and so kept among the refusals.
    table.do("buy", seat=1, chips=10)
    before_the_deal = table.do("start_hand", button=1)["version"]
    table.do("deal", dealer, cards=hands)
    table.call_down()
    table.do("board", dealer, cards=["Kh", "2d", "3d"], expect=422)
    guesses = [table.do("board", relief, cards=[card, "2d", "3d"], expect=403) for card in ("Kh", "Qh")]
    assert guesses[0] == guesses[1]
    table.do("board", dealer, cards=["4s", "2d", "3d"], burn="Jc")
    record = Record(db, table)
    for caller in (relief, auditor, manager, manager.invite("spectator")):
        record.check(everything_told(caller, table, feed_text), open_hands=(0,) if caller is auditor else ())
    assert cards_in(str(table.events(dealer))) == {"Kh", "Kd", "9c", "8c", "4s", "2d", "3d", "Jc"}
    assert table.state(dealer)["seats"][0]["cards"] == ["Kh", "Kd"]

    table.do("retract", relief, to_version=before_the_deal)
    assert [seat["cards"][0] for seat in table.do("deal", relief, cards={"2": ["7h", "7s"]})["state"]["seats"][:2]] == [
        "??",
        "7h",
    ]
    assert table.state(dealer)["seats"][1]["cards"] == ["??", "??"]
    for _ in range(3):
        table.move("fold")
    table.do("pay")
    refusals = auditor.get(f"{table.path}/refusals")["refusals"]
    assert (refusals[0]["command"]["cards"], refusals[1]["numbers"]) == (hands, {"card": "Kh"})


def test_no_route_shows_a_misdealt_replaced_or_returned_card_to_anyone_who_did_not_see_it(manager, feed_text):
    table = manager.open("caba", kind="recorded")
    dealer, relief, auditor, rail = (manager.invite(role) for role in ("dealer", "dealer", "auditor", "spectator"))

    def rule(incident, **remedy):
        table.do("call_floor", dealer, incident=incident)
        return table.do("apply_remedy", dealer, **remedy)["state"]

    def check(callers, face_up):
        for caller in callers:
            told = everything_told(caller, table, feed_text)
            for route, text in told.items():
                assert cards_in(text) - {"As"} <= face_up, route
            assert cards_in(told["/api/sessions/{session}/events"]) == face_up

    table.do("start_hand", button=1)
    table.do("deal", dealer, cards={"1": ["Kh", "Kd"]})
    rule({"kind": "bad_deal", "fault": "first_card"})
    table.do("deal", dealer, cards={"1": ["9c", "8c"]})
    rule({"kind": "exposed_card", "seat": 1, "nth": 2}, cards=["7c"])  # Nobody noted it, so 8c stays hidden.
    rule({"kind": "bad_deal", "fault": "dealt_out"})
    table.do("deal", dealer, cards={"2": ["6h", "5h"]})
    state = rule({"kind": "exposed_card", "seat": 4, "nth": 2, "card": "2s"}, cards=["Qd"])
    assert [seat["cards"] for seat in state["seats"]] == [["??", "??"], ["6h", "5h"], ["??", "??"], ["??", "Qd"]]
    early = {"kind": "early_street", "cards": ["Qd", "3d", "4d"]}
    assert table.do("call_floor", dealer, incident=early, expect=422)["rule"] == "floor.call"
    table.do("call_floor", relief, incident=early, expect=403)
    rule(early | {"cards": ["2d", "3d", "4d"]})
    face_up = {"2s", "2d", "3d", "4d"}
    check([relief, auditor, manager, rail], face_up)
    assert cards_in(str(table.events(dealer))) == face_up | {"Kh", "Kd", "9c", "8c", "7c", "6h", "5h", "Qd"}

    rule({"kind": "duplicate_card"})
    assert table.state()["ask"]["waiting_for"] == "start"
    check([manager.invite("spectator")], face_up)


def test_cards_entered_under_a_start_that_was_taken_back_stay_hidden_from_the_auditor(manager, feed_text):
    table, auditor = manager.open(kind="recorded"), manager.invite("auditor")
    table.do("start_hand", button=1)
    table.do("deal", cards={"1": ["Kh", "Kd"]})
    for order in ({"what": "retract"}, {"what": "retract"}, {"what": "start_hand", "button": 2}):
        table.do(**order)
        assert not cards_in(str(table.events(auditor)))
    assert not cards_in(str(everything_told(auditor, table, feed_text))) - {"As"}


def test_a_new_seat_token_revokes_the_old_and_shows_no_card_dealt_before_it(manager):
    table = manager.open()
    seat = table.do("start_hand")["state"]["ask"]["to_act"]
    old, table.players[seat] = table.players[seat], manager.invite("seat", session=table.id, seat=seat)
    table.state(old, expect=401)
    assert not cards_in(str([table.state(table.players[seat]), table.events(table.players[seat])]))
    table.call_down()
    table.do("start_hand")
    assert len(cards_in(str(table.state(table.players[seat])))) == 2


def test_a_simulated_sessions_seed_is_as_hidden_as_its_cards(manager, db, cli):
    session = cli("simulate --rulebook pba --sessions 1 --seed 987654321 --json --db", db).only["first"]
    for role in ("spectator", "dealer", "auditor"):
        opening = manager.invite(role).get(f"/api/sessions/{session}/events", limit=1)
        assert ("987654321" in str(opening)) == (role == "auditor")


def test_nothing_under_api_works_without_a_token(manager):
    revoked = manager.invite("manager")
    manager.send("DELETE", f"/api/tokens/{revoked.get('/api/me')['id']}")
    routes = [*api_routes(manager), ("GET", "/api"), ("GET", "/api/nothing")]
    for (method, route), token in product(routes, ("", "x", "0" * 64, revoked.token)):
        refusal = Caller(manager.http, token).send(method, re.sub(r"{\w+}", "0" * 16, route), expect="any")
        assert refusal.status_code == 401 or (refusal.status_code, len(token)) == (429, 64), route
    assert manager.get("/api/me")["role"] == "manager"  # Whatever the strangers have used up.


def test_an_unexpected_failure_tells_neither_the_caller_nor_the_log_what_it_held(manager, monkeypatch, caplog):
    table = manager.open()

    def fail(table):
        raise KeyError("K" + "h")

    monkeypatch.setattr("tallador.web.served_session.snapshot", fail)
    assert "Kh" not in str(table.state(expect=500)) + caplog.text
    assert "KeyError" in caplog.text and "_state_of" in caplog.text
