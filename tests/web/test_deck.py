from collections import Counter
from hashlib import sha256

import pytest
from msgspec.structs import replace

import tallador
from tallador.audit.hands.log_audit import audit_log
from tallador.db.log.store import Store
from tallador.events.cards import DECK
from tallador.events.deck import below, deck_of, shuffled
from tallador.events.hand import CardBurned, DeckCommitted, HoleCardDealt
from tallador.simulator.session.from_seed import load


@pytest.mark.parametrize("bound", range(2, 53))
def test_every_draw_is_exactly_fair(bound):
    noise = iter([*range(256), None])
    drawn = Counter(below(bound, noise) for _ in range(256 - 256 % bound))
    assert drawn == dict.fromkeys(range(bound), 256 // bound)
    assert below(bound, iter([*range(256 - 256 % bound, 256), 1])) == 1


def test_each_order_of_the_last_cards_comes_from_one_run_of_draws():
    orders = {tuple(shuffled(iter([0] * 48 + [a, b, c]))[48:]) for a in range(4) for b in range(3) for c in range(2)}
    assert len(orders) == 24


def test_a_secret_gives_the_deck_that_the_manual_describes():
    secret, deck = "0" * 64, [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
    noise = iter(b"".join(sha256(f"deck/{block}/{secret}".encode()).digest() for block in range(9)))
    for place in range(51):
        left = 52 - place
        while (byte := next(noise)) >= 256 // left * left:
            pass
        deck[place], deck[place + byte % left] = deck[place + byte % left], deck[place]
    assert deck_of(secret) == deck and sorted(deck) == sorted(DECK)


@pytest.fixture
def hand(db):
    with tallador.open_table("pba", db=db, seed=1) as table:
        for name in "ABCD":
            table.seat(name, 200)
        table.start_hand()
        while (answer := table.ask()).to_act:
            table.act(answer.to_act, answer.moves[1])
    with Store(db) as store:
        return load(store, table.id).events, store.deck_secrets(table.id)


def findings(log, secrets):
    (audit,) = audit_log("test", log, None, secrets)
    return [(each.citation.ruling.message.clause, each.step, each.citation.numbers) for each in audit.violations]


def place_of(log, kind):
    return next(place for place, event in enumerate(log) if type(event) is kind)


def test_a_card_that_the_deck_did_not_hold_there_is_found_and_not_named(hand):
    log, secrets = hand
    assert findings(log, secrets) == []
    burn = place_of(log, CardBurned)
    log[burn] = replace(log[burn], card=deck_of(secrets[1])[-1])
    assert findings(log, secrets) == [("deal.commitment/kept", burn + 1, {"position": 9})]
    assert findings(log, None) == [] and next(audit_log("test", log)).unchecked == ["deck"]


def test_another_secret_or_a_missing_commitment_is_found(hand):
    log, secrets = hand
    commitment = place_of(log, DeckCommitted)
    assert commitment < place_of(log, HoleCardDealt)
    assert findings(log, {1: "0" * 64}) == [("deal.commitment/kept", commitment + 1, {})]
    del log[commitment]
    assert [clause for clause, _, _ in findings(log, secrets)] == ["deal.commitment/kept"]


def test_each_hand_takes_256_fresh_bits_from_the_system(manager, db, monkeypatch):
    import random

    table, asked, urandom = manager.open("standard", players=2), [], random._urandom
    monkeypatch.setattr(random, "_urandom", lambda size: asked.append(urandom(size)) or asked[-1])
    for _ in range(3):
        table.do("start_hand")
        table.move("fold")
    with Store(db) as store:
        assert sorted(store.deck_secrets(table.id).values()) == sorted(each.hex() for each in asked if len(each) == 32)
