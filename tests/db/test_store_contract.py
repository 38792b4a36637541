"""Every test here runs on SQLite and on PostgreSQL."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

import tallador
from support.felt import Felt
from support.invariants import state_of
from support.meddling import meddle, query
from support.room import in_process
from support.sessions import with_fresh_hashes
from tallador.db import schema
from tallador.db.log import integrity
from tallador.db.log.store import CommandKey, Repeated, Store
from tallador.events.chain import Chain
from tallador.events.commit import BrokenChain
from tallador.events.session import BreakStarted
from tallador.projections.table import Table
from tallador.text.errors import BadInput, Conflict

SALT = "0" * 32
READ_MODELS = [
    "SELECT * FROM sessions ORDER BY 1",
    "SELECT * FROM hands ORDER BY 1, 2",
    "SELECT * FROM results ORDER BY 1, 2",
]


@pytest.fixture
def store(location):
    with Store(location) as store:
        yield store


class Writer:
    def __init__(self, store, session="a1"):
        self.store = store
        self.chain, self.table = Chain(session), Felt("pba", {"Ñandú'; --": 200, "%s": 200, "C": 200, "D": 200}).table

    def open(self):
        self.append(self.table.log)
        return self

    def rival(self):
        rival = Writer(self.store)
        rival.chain = Chain(self.chain.session, self.chain.version, self.chain.head)
        return rival

    def add(self, seat, key=None):
        self.table.apply(BreakStarted(0, seat))
        return self.append(self.table.log[-1:], key)

    def append(self, events, key=None):
        after = Chain(self.chain.session, self.chain.version, self.chain.head)
        try:
            with self.store.database.writing() as connection:
                receipt = self.store.append(connection, self.chain, after.commit(events, SALT), key, table=self.table)
        except Repeated as repeated:
            return repeated.receipt
        self.chain = after
        return receipt


def at_once(calls):
    """Each call's result, or the conflict that it met."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait()
        try:
            return call()
        except Conflict as conflict:
            return conflict

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))


def test_what_is_appended_is_read_back(store):
    writer = Writer(store).open()
    writer.add(2)
    log = integrity.checked(store.read("a1"))
    assert (log.events, log.head) == (writer.table.log, writer.chain.head)
    assert [result.player for result in store.results("a1")] == ["%s", "C", "D", "Ñandú'; --"]


def test_an_append_names_the_version_it_expects(store):
    writer = Writer(store).open()
    late = writer.rival()
    writer.add(1)
    with pytest.raises(Conflict, match="a1 is at version 15, and this write expected version 14"):
        late.add(2)
    with pytest.raises(Conflict):
        Writer(store).open()
    assert late.chain.version == 14


def test_of_racing_writers_exactly_one_wins(store):
    writer = Writer(store).open()
    outcomes = at_once([lambda seat=seat: writer.rival().add(seat) for seat in (1, 2, 3, 4)])
    assert sum(not isinstance(outcome, Conflict) for outcome in outcomes) == 1
    assert len(integrity.checked(store.read("a1")).events) == 15


def test_a_command_sent_again_gets_its_first_result_whatever_the_version(store):
    writer = Writer(store).open()
    again, key = writer.rival(), CommandKey("ana", "1", "body")
    first = writer.add(1, key)
    writer.add(2)
    assert again.add(1, key) == first._replace(repeated=True)
    with pytest.raises(Conflict, match="already used for a different command"):
        writer.rival().add(3, key._replace(body_hash="other"))
    assert not writer.add(3, key._replace(caller="beto")).repeated


def test_a_command_that_races_itself_counts_once(store):
    writers = [Writer(store, session).open() for session in ("a1", "a2")]
    key = CommandKey("ana", "1", "body")
    receipts = at_once([lambda writer=writer: writer.rival().add(1, key) for writer in writers * 2])
    assert sorted(receipt.repeated for receipt in receipts) == [False, True, True, True]


def test_a_refusal_does_not_use_up_a_command_id(store):
    writer = Writer(store).open()
    late, key = writer.rival(), CommandKey("ana", "1", "body")
    writer.add(1)
    with pytest.raises(Conflict):
        late.add(2, key)
    assert not writer.add(2, key).repeated


def test_several_processes_may_create_the_database_at_once(location):
    at_once([lambda: Store(location).close()] * 4)
    assert query(location, "SELECT version_num FROM alembic_version") == [(schema.REVISION,)]


@pytest.mark.parametrize("table", ["streams", "commits", "commands", "summaries"])
def test_the_log_cannot_be_edited_after_all_migrations(store, location, table):
    tallador.simulate("pba", keep="summary", db=location)
    Writer(store).open().add(1, CommandKey("ana", "1", "body"))
    refused_edits(store, table)


def refused_edits(store, table):
    column = list(schema.metadata.tables[table].columns)[-1].name
    overwrite = (
        f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}"
        if store.database.is_sqlite
        else f"TRUNCATE {table} CASCADE"
    )
    for statement in (f"UPDATE {table} SET {column} = {column}", f"DELETE FROM {table}", overwrite):
        with pytest.raises(sa.exc.IntegrityError, match="append-only"), store.database.writing() as connection:
            connection.exec_driver_sql(statement)


@pytest.mark.parametrize("table", ["deck_secrets", "event_notes", "live_tables", "refusals"])
def test_what_the_service_records_cannot_be_edited_either(store, location, table):
    with in_process(location) as manager:
        game = manager.open()
        game.seat("Bot", style="coin")
        game.do("start_hand")
        game.do("start_hand", expect=422)
        recorded = manager.open(kind="recorded")
        recorded.do("start_hand", button=1)
        recorded.do("deal", cards={"1": ["As", "Kd"]})
    refused_edits(store, table)


def test_a_database_from_before_the_service_is_migrated_with_its_sessions(store, location, cli):
    tallador.simulate("pba", db=location)
    head = cli("sessions --json --db", location).only["head"]
    with store.database.writing() as connection:
        first = {"streams", "commits", "commands", "summaries", "sessions", "hands", "results"}
        for table in reversed(schema.metadata.sorted_tables):
            if table.name not in first:
                table.drop(connection)
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '0001'")
    with in_process(location) as manager:
        assert [row["head"] for row in manager.get("/api/sessions")["sessions"]] == [head]
    assert cli("audit last --db", location).code == 0


def test_the_migrations_lead_to_the_declared_schema(store):
    with store.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_the_events_view_has_one_row_for_each_event(store, location):
    Writer(store).open().add(2)
    rows = query(location, "SELECT stream, version, type, at, body FROM events ORDER BY version")
    assert [row[1] for row in rows] == list(range(1, 16))
    assert (*rows[-1][:4], json.loads(rows[-1][4])) == (
        "a1",
        15,
        "break_started",
        0,
        {"type": "break_started", "at": 0, "seat": 2},
    )


@pytest.mark.parametrize(
    "edit",
    [
        "UPDATE commits SET payload = replace(payload, '\"seat\"\\:2', '\"seat\"\\:3') WHERE first_version = 15",
        "UPDATE commits SET salt = 'f' || substr(salt, 2) WHERE first_version = 15",
        "UPDATE commits SET hash = salt WHERE first_version = 15",
        "UPDATE commits SET format = 2 WHERE first_version = 15",
        "UPDATE commits SET last_version = 16 WHERE first_version = 15",
        "DELETE FROM commits WHERE first_version = 15",
        "DELETE FROM commits WHERE first_version >= 15",
    ],
)
def test_any_edit_breaks_the_chain_at_its_place_and_rebuild_does_not_hide_it(store, location, edit):
    writer = Writer(store).open()
    writer.add(2)
    writer.add(1)
    meddle(location, edit)
    with pytest.raises(BrokenChain):
        integrity.rebuild(store, "a1")
    with pytest.raises(BrokenChain) as broken:
        integrity.checked(store.read("a1"))
    assert broken.value.first == 15


def test_read_models_are_rebuilt_from_the_log(store, location, cli):
    tallador.simulate("caba", db=location)
    tallador.simulate("pba", keep="summary", db=location)
    with tallador.open_table("pba", db=location, seat_fee=5) as table:
        for name in "ABCD":
            table.seat(name, 200)
        for moves in (3, 3, 1):
            table.start_hand()
            for _ in range(moves):
                table.act(table.ask().to_act, "fold")
    before = [query(location, statement) for statement in READ_MODELS]
    meddle(
        location, "DELETE FROM hands", "UPDATE results SET won = 7, session = 'x' || session", "DELETE FROM sessions"
    )
    assert cli("rebuild --json --db", location).only == {"sessions": 3, "broken": []}
    assert [query(location, statement) for statement in READ_MODELS] == before


def test_a_different_session_under_a_known_id_is_refused_with_the_rest_of_its_batch(store):
    Writer(store).open()
    other = Felt("caba").table.log
    with pytest.raises(Conflict, match="different session a1"):
        store.add([with_fresh_hashes("b2", other), with_fresh_hashes("a1", other)])
    assert list(store.stream_ids()) == ["a1"]


def test_a_session_is_named_by_id_prefix_or_last(store):
    for session in ("ab12", "ab", "cd34"):
        Writer(store, session).open()
    assert [store.resolve(name) for name in ("ab", "ab1", "c", "last")] == ["ab", "ab12", "cd34", "cd34"]
    for name in ("a", "zz", "%", "_", "", "\0"):
        with pytest.raises(BadInput):
            store.resolve(name)


def test_the_table_is_replayed_from_the_store_as_it_was_live_at_every_version(store, location):
    chance, live, now = Random(3), {}, [0]
    with tallador.open_table("caba", db=location, seed=3, clock=lambda: now[0], rake_basis_points=500) as table:
        for name in "ABCDEFG":
            table.seat(name, chance.randint(5, 60))
        while (answer := table.ask()).waiting_for != "nothing":
            now[0] += 60_000
            if answer.waiting_for == "rebuy":
                table.buy(next(seat["seat"] for seat in table.state()["seats"] if not seat["stack"]), 30)
            elif answer.to_act is None:
                table.start_hand()
            else:
                move = chance.choice(answer.moves)
                table.act(answer.to_act, move, answer.min_raise_to if move in ("bet", "raise") else None)
            live[table.version] = table.state()
        log = table._croupier.table.log
    replayed = {frame.version: frame.state for frame in tallador.replay(table.id, db=location)}
    assert {version: replayed[version] for version in live} == live
    assert live[max(live)]["clock"]["end_reason"] == "time"
    stored, from_store, from_memory = integrity.checked(store.read(table.id)).events, Table(), Table()
    for read, written in zip(stored, log, strict=True):
        from_store.apply(read)
        from_memory.apply(written)
        assert state_of(from_store) == state_of(from_memory)
