from pathlib import Path

import pytest

from support import CASES
from support.room import in_process
from tallador.web import limits
from tallador.web.wire.whatif import WhatIf

CARDS = {"1": ["As", "Ah"], "2": ["Ks", "Kh"], "3": ["2c", "7c"], "4": ["3d", "8d"]}


@pytest.fixture
def manager(tmp_path):
    with in_process(str(tmp_path / "room.db")) as caller:
        yield caller


def told(caller, table, **query):
    answer = caller.get(f"{table.path}/whatif", samples=100, move="all-in", **query)
    WhatIf.model_validate(answer)
    return str(answer).replace(table.id, "")


def dealt_with(dealer, cards):
    table = dealer.open("pba", kind="recorded")
    table.do("start_hand", button=4)
    table.do("deal", cards=cards)
    return table


def test_changing_a_card_that_the_reader_may_not_see_leaves_the_answer_the_same(manager):
    dealer = manager.invite("dealer")
    one, other = (dealt_with(dealer, cards) for cards in (CARDS, CARDS | {"1": ["4s", "Ah"]}))
    assert told(dealer, one) != told(dealer, other)  # The dealer entered them.
    for reader in (manager, manager.invite("auditor"), manager.invite("spectator"), manager.invite("dealer")):
        assert told(reader, one) == told(reader, other)
    assert told(manager, one, seat=1) == told(manager, other, seat=1)
    assert told(dealer, one, seat=2) == told(dealer, other, seat=2)
    assert told(dealer, one, seat=1) != told(dealer, other, seat=1)


def test_a_player_gets_their_own_hand_and_no_other(manager):
    table = manager.open()
    table.do("start_hand")
    version = table.state()["version"]
    for player in table.players.values():
        rests_on = player.get(f"{table.path}/whatif", samples=100)["rests_on"]
        assert f"Hands used: those of {player.get('/api/me')['player']}." in rests_on
    assert table.state()["version"] == version
    table.players.popitem()[1].get(f"{manager.open().path}/whatif", expect=403)


def test_typed_notes_get_the_terminals_answer_and_only_staff_may_send_them(manager, cli):
    notes = (CASES / "notes" / "corto.txt").read_bytes()
    Path("corto.txt").write_bytes(notes)
    path = "/api/whatif?name=corto.txt&samples=100"
    answer = manager.send("POST", path, content=notes).json()
    assert answer["citation"] == cli("whatif corto.txt --samples 100 --json").only["citation"]
    assert manager.get("/api/sessions")["sessions"] == []
    manager.invite("spectator").send("POST", path, content=notes, expect=403)
    for broken in (b"", b"\0\1", notes[:20]):
        manager.send("POST", path, content=broken, expect=422)


def test_the_server_gives_up_when_its_time_is_up(manager, monkeypatch):
    table = manager.open()
    table.do("start_hand")
    monkeypatch.setattr(limits, "WHAT_IF_SECONDS", 0)
    assert "could not be worked out" in manager.get(f"{table.path}/whatif", expect=422)["detail"]
