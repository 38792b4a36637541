"""A real Dask scheduler and two workers, each its own process, all on loopback."""

import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec

import pytest

import tallador
from support import missing
from support.batches import Following
from support.dask_node import starting_nodes
from support.meddling import query
from tallador.db.log.store import Store
from tallador.simulator.batch import cluster, jobs
from tallador.simulator.batch.runner import run_study
from tallador.simulator.study.definition import study_from
from tallador.text.errors import TalladorError

STUDY = study_from({"sessions": 200, "settings": {"move_seconds": 120}, "sweep": {"rulebook": ["caba", "pba"]}})


@pytest.fixture
def start():
    if find_spec("distributed") is None:
        missing("Dask")
    with starting_nodes() as node:
        yield node


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed_and_says_what_else_goes_wrong(start, monkeypatch):
    scheduler, address = start()
    (doomed, _), (survivor, _) = start(address), start(address)
    watcher = Following(lambda stretches: stretches == 2 and doomed.kill())
    with Store("here.db") as here, Store("there.db") as there:
        results = run_study(there, STUDY, "events", watcher=watcher, scheduler=address)
        assert results.as_json() == run_study(here, STUDY).as_json()
        assert doomed.poll() is not None and len(watcher.progress) > 10
    assert query("there.db", "SELECT count(*), count(DISTINCT id) FROM sessions") == [(400, 400)]

    with Store("other.db") as store:
        with monkeypatch.context() as patch, pytest.raises(TalladorError, match="plays differently"):
            patch.setattr(jobs, "engine_mark", lambda: "of another engine")
            run_study(store, STUDY, scheduler=address)
        with monkeypatch.context() as patch, pytest.raises(TalladorError, match="has had no workers"):
            patch.setattr(cluster, "WORKERLESS_SECONDS", 0)
            run_study(store, STUDY, watcher=Following(lambda _: survivor.kill()), scheduler=address)
        start(address)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
        with pytest.raises(TalladorError, match=r"The cluster at .* failed"):
            run_study(
                store,
                study_from({"rulebook": "pba", "sessions": 500}),
                watcher=Following(lambda _: scheduler.kill()),
                scheduler=address,
            )


def test_on_postgresql_workers_store_their_own_sessions_and_a_killed_one_loses_and_doubles_none(start, postgres):
    db, (_, address) = postgres.new_database(), start()
    doomed, _ = start(address)
    with Store("here.db") as here, Store(db) as there, ThreadPoolExecutor(1) as aside:
        there.add = None  # The coordinator must have no need of it.
        watcher = Following()
        running = aside.submit(run_study, there, STUDY, "events", watcher=watcher, scheduler=address)
        while not running.done() and query(db, "SELECT count(*) FROM sessions") == [(0,)]:
            time.sleep(0.05)
        doomed.kill()
        assert watcher.progress == []  # It died in the middle of its first job.
        start(address)
        assert running.result().as_json() == run_study(here, STUDY).as_json()
    assert watcher.notices == [] and watcher.progress[-1] == (400, 400)
    assert query(db, "SELECT count(*) FROM sessions") == [(400,)]
    assert {check.ok for check in tallador.verify(db=db)} == {True}


def test_a_worker_whom_the_address_leads_elsewhere_stores_nothing_there(start, postgres, monkeypatch):
    server, _, ours = postgres.new_database().rpartition("/")
    theirs = postgres.new_database()
    Store(theirs).close()
    _, address = start()
    start(address, env=os.environ | {"PGDATABASE": theirs.rpartition("/")[2]})
    monkeypatch.setenv("PGDATABASE", ours)
    watcher = Following()
    with Store(server) as store:
        run_study(store, STUDY.of_size(30), watcher=watcher, scheduler=address)
    assert len(watcher.notices) == 1 and "does not reach" in watcher.notices[0]
    assert [query(db, "SELECT count(*) FROM sessions") for db in (server, theirs)] == [[(60,)], [(0,)]]


def test_a_scheduler_that_does_not_answer_is_named(start, cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("simulate --rulebook pba --scheduler", address)
    assert run.code == 2 and f"No Dask scheduler answers at {address}" in run.err
