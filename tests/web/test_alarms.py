"""Tables that deal by themselves: what they cost while nobody plays, and that they still wake. Beats are by hand."""

import time

import pytest

from support.room import in_process
from tallador.db.log.store import Store
from tallador.web import open_sessions
from tallador.web.served_session import ServedSession


async def _no_beats(_):
    pass


@pytest.fixture
def server(db, monkeypatch):
    """Another server on the same database, with room in its memory for two tables."""
    monkeypatch.setattr(open_sessions, "_HELD", 2)
    monkeypatch.setattr(open_sessions.OpenSessions, "keep_time", _no_beats)
    sessions = open_sessions.OpenSessions(Store(db))
    yield sessions
    sessions.close()


@pytest.fixture
def tables(server, db):
    """Five, each waiting for a person's first move."""
    with in_process(db) as manager:
        opened = [manager.open(auto_deal=600) for _ in range(5)]
        for table in opened:
            table.do("start_hand")
        yield opened


def rounds(server, count=3):
    for _ in range(count):
        server._beat([], True)
        server._beat([], False)


def times_up(table):
    return [entry["event"]["type"] for entry in table.events()].count("time_up")


def test_abandoned_tables_are_read_once_and_then_only_when_their_time_runs_out(server, tables, wall, monkeypatch):
    looks, due = [], ServedSession.due
    monkeypatch.setattr(ServedSession, "due", lambda served: looks.append(served.croupier.id) or due(served))
    rounds(server)
    assert sorted(looks) == sorted(table.id for table in tables)
    wall(119)
    rounds(server)
    assert [times_up(table) for table in tables] == [0] * 5
    wall(2)
    rounds(server)
    assert [times_up(table) for table in tables] == [1] * 5
    looks.clear()
    wall(600)
    rounds(server)
    assert looks == []


def test_a_table_out_of_memory_deals_on_time_once_its_hand_ends_at_another_server(server, tables, wall):
    table = tables[0]
    rounds(server)
    table.call_down()
    rounds(server)
    for other in tables[1:]:
        server.served(other.id)
    wall(9)
    rounds(server)
    assert table.state()["ask"]["waiting_for"] == "start"
    wall(1)
    server._beat([], False)
    assert table.state()["hand"] == 2


def test_a_table_deals_on_time_though_the_systems_clock_was_set_back(server, db, wall, monkeypatch):
    with in_process(db) as manager:
        table = manager.open(auto_deal=600)
        table.do("start_hand")
        table.call_down()
        rounds(server)
        wall(-600)
        rounds(server)
        assert table.state()["ask"]["waiting_for"] == "start"
        real = time.monotonic
        with monkeypatch.context() as later:
            later.setattr(time, "monotonic", lambda: real() + 601)
            server._beat([], False)
        assert table.state()["hand"] == 2
