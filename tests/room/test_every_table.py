"""A row of every table is edited, deleted and inserted. What `verify` lets pass must be just what the manual lists."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

import tallador
from support import ROOT
from support.room import in_process
from tallador.audit.disputes.cases import open_dispute, resolve_dispute
from tallador.audit.evidence.importing import import_files
from tallador.audit.evidence.verification import check_stored
from tallador.audit.room.catch_up import catch_up
from tallador.db.log.store import Store
from tallador.db.schema import metadata
from tallador.db.service.batch_queue import BatchQueue, Job
from tallador.db.service.server_starts import note_start
from tallador.events.opening.rulebooks import PBA


def play_two_tables(manager):
    dealt = manager.open("standard", players=2, name="Mesa 3", dealer="Carla")
    dealt.do("start_hand", key="once")
    dealt.do("start_hand", expect=422)
    dealt.move("fold")
    dealt.do("end")
    recorded = manager.open("standard", players=2, kind="recorded")
    recorded.do("start_hand", button=1)
    recorded.do("deal", cards={"1": ["As", "Ad"]})
    recorded.move("fold")
    recorded.do("pay")
    recorded.do("end")


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    """It has a row in every table, and no trigger."""
    path = str(tmp_path_factory.mktemp("every") / "room.db")
    with in_process(path) as manager:
        play_two_tables(manager)
    with Store(path) as store:
        (imported,) = import_files(store, [ROOT / "examples" / "short-all-in.phh"], PBA)
        dispute = open_dispute(store, imported.session.id, 1, by="Rita", why="Claimed")
        resolve_dispute(store, dispute.id, "uphold", by="Omar", why="Decided")
        assert not catch_up(store)
        note_start(store.database, "http://127.0.0.1:8000", None)
        BatchQueue(store.database).add(Job("0" * 16, "A study", "{}", "someone", "cancelled", 1, 1), 1)
    tallador.simulate("pba", players=4, style="coin", keep="summary", db=path)
    with closing(sqlite3.connect(path, isolation_level=None)) as meddler:
        for (trigger,) in meddler.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            meddler.execute(f"DROP TRIGGER {trigger}")
    assert passes(path)
    return path


def passes(path):
    with Store(path) as store:
        return all(check.ok for check in check_stored(store))


def another(value):
    return value + 1000 if isinstance(value, int) else "~" + (value or "")[1:]


def changes(table, row):
    """Each is a name, a statement and its values."""
    its = f"WHERE rowid = (SELECT min(rowid) FROM {table.name})"
    for column, value in row.items():
        yield column, f"UPDATE {table.name} SET {column} = ? {its}", [another(value)]
    yield "a deleted row", f"DELETE FROM {table.name} {its}", []
    unique = {column.name for column in table.c if column.unique}
    for key in table.primary_key:  # Another row of the same session, and one of none.
        copy = [another(value) if column in {key.name, *unique} else value for column, value in row.items()]
        yield "an inserted row", f"INSERT INTO {table.name} VALUES ({', '.join('?' * len(copy))})", copy


def listed_as_not_covered(table, every_change):
    section = (ROOT / "docs" / "seals.md").read_text("utf-8").split("### Not covered")[1].split("\n#")[0]
    for tables, what in re.findall(r"^\| (`.*?) \| (.*?) \|", section, re.MULTILINE):
        if f"`{table}`" in tables:
            return every_change if what == "Any" else set(re.findall(r"`(\w+)`", what))
    return set()


@pytest.mark.parametrize("table", metadata.sorted_tables, ids=str)
def test_a_change_is_caught_or_the_manual_says_that_it_is_not(room, table):
    with closing(sqlite3.connect(room)) as reader:
        found = reader.execute(f"SELECT * FROM {table.name} ORDER BY rowid")
        first = found.fetchone()
        assert first, "give the room above a row in this table"
        row = dict(zip([column[0] for column in found.description], first, strict=True))
    tried, passed = set(), set()
    for name, statement, values in changes(table, row):
        shutil.copy(room, "changed.db")
        with closing(sqlite3.connect("changed.db")) as meddler, meddler:
            assert meddler.execute(statement, values).rowcount == 1
        tried.add(name)
        if passes("changed.db"):
            passed.add(name)
    assert passed == listed_as_not_covered(table.name, tried)
