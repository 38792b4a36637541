"""PostgreSQL through a real PgBouncer, and under the operator's own settings."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.room import in_process
from tallador.db.log.store import Store

LIMITS = "SELECT current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout')"


@pytest.fixture(params=[("session", 40), ("transaction", 3)], ids=lambda pool: pool[0])
def pooled(request, postgres):
    with postgres.pgbouncer(*request.param) as through:
        yield through(postgres.new_database())


def test_a_room_is_created_and_played_through_the_pool(pooled, cli):
    def play(table):
        table.do("start_hand")
        table.call_down()

    with in_process(pooled) as manager, ThreadPoolExecutor(3) as threads:
        list(threads.map(play, [manager.open() for _ in range(3)]))
    assert cli("simulate --rulebook pba --sessions 2 --db", pooled).code == 0
    checks = cli("verify --json --db", pooled).lines
    assert [check["ok"] for check in checks] == [True] * 5


def test_through_the_pool_a_locked_table_still_answers_503_and_no_setting_reaches_other_programs(pooled, monkeypatch):
    monkeypatch.setattr("tallador.db.database.BUSY_SECONDS", 0.2)
    with Store(pooled) as other, in_process(pooled) as manager:
        table = manager.open()
        with other.database.writing() as connection:
            other.database.lock(connection, table.id)
            table.do("start_hand", expect=503)
        assert table.do("start_hand")["state"]["hand"] == 1
        with psycopg.connect(pooled, autocommit=True, prepare_threshold=None) as neighbour:
            assert {neighbour.execute(LIMITS).fetchone() for _ in range(6)} == {("0", "0")}


def test_pgoptions_holds_and_replaces_only_the_limit_that_it_names(postgres, monkeypatch):
    url = postgres.new_database()
    monkeypatch.setenv("PGOPTIONS", "-c lock_timeout=7s -c work_mem=9MB")
    with Store(url) as store:
        for transaction in (store.database.reading, store.database.writing):
            with transaction() as connection:
                found = connection.exec_driver_sql(f"{LIMITS}, current_setting('work_mem')").one()
                assert tuple(found) == ("7s", "1min", "9MB")
