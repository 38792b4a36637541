"""A real Dask scheduler and two workers, each its own process, all on loopback."""

import socket
import subprocess
import sys
from importlib.util import find_spec

import pytest

from support import missing
from support.meddling import query
from tallador.db.log.store import Store
from tallador.simulator.batch import cluster
from tallador.simulator.batch.runner import run_study
from tallador.simulator.study.definition import study_from
from tallador.text.errors import TalladorError

STUDY = study_from({"sessions": 200, "settings": {"move_seconds": 120}, "sweep": {"rulebook": ["caba", "pba"]}})

NODE = """
import asyncio, sys

def stay_on_loopback(event, details):
    if event in ("socket.bind", "socket.connect", "socket.sendto") and isinstance(details[1], tuple):
        if details[1][0] != "127.0.0.1":
            raise OSError(f"not loopback: {details[1]}")

sys.addaudithook(stay_on_loopback)
from distributed import Scheduler, Worker

async def main(scheduler=None):
    place = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0")
    node = Worker(scheduler, nthreads=1, local_directory=".", **place) if scheduler else Scheduler(port=0, **place)
    async with node:
        print(node.address, flush=True)
        await asyncio.wait_for(node.finished(), 300)

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture
def start():
    if find_spec("distributed") is None:
        missing("Dask")
    nodes = []

    def node(*arguments):
        command = [sys.executable, "-c", NODE, *arguments]
        nodes.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True))
        address = nodes[-1].stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        return nodes[-1], address

    yield node
    for each in nodes:
        each.kill()
        each.communicate()


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed_and_says_what_else_goes_wrong(start, monkeypatch):
    scheduler, address = start()
    (doomed, _), (survivor, _) = start(address), start(address)
    stored = []

    def kill_early(count):
        stored.append(count)
        if len(stored) == 2:
            doomed.kill()

    with Store("here.db") as here, Store("there.db") as there:
        results = run_study(there, STUDY, "events", advance=kill_early, scheduler=address)
        assert results.as_json() == run_study(here, STUDY).as_json()
        assert doomed.poll() is not None and len(stored) > 10
    assert query("there.db", "SELECT count(*), count(DISTINCT id) FROM sessions") == [(400, 400)]

    with Store("other.db") as store:
        with monkeypatch.context() as patch, pytest.raises(TalladorError, match="plays differently"):
            patch.setattr(cluster, "engine_mark", lambda: "of another engine")
            run_study(store, STUDY, scheduler=address)
        with monkeypatch.context() as patch, pytest.raises(TalladorError, match="has had no workers"):
            patch.setattr(cluster, "WORKERLESS_SECONDS", 0)
            run_study(store, STUDY, advance=lambda _: survivor.kill(), scheduler=address)
        start(address)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 2)
        with pytest.raises(TalladorError, match=r"The cluster at .* failed"):
            run_study(
                store,
                study_from({"rulebook": "pba", "sessions": 500}),
                advance=lambda _: scheduler.kill(),
                scheduler=address,
            )


def test_a_scheduler_that_does_not_answer_is_named(start, cli, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # Held, and not listening.
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        run = cli("simulate --rulebook pba --scheduler", address)
    assert run.code == 2 and f"No Dask scheduler answers at {address}" in run.err
