"""What a batch costs its coordinator, beside its workers, on a real Dask cluster and PostgreSQL on loopback.

`python benchmarks/bench_cluster.py --sessions 2000` is a shorter run.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import distributed  # noqa: F401  Imported before the clock starts, like all start-up.
import psutil
from harness import HERE, Figure

from tallador.db.log.read_models import Kept
from tallador.db.log.store import Store
from tallador.simulator.batch.runner import run_study
from tallador.simulator.study.definition import study_from

sys.path.append(str(HERE.parent / "tests"))
from support.dask_node import starting_nodes
from support.postgres import Postgres

SESSIONS = 20_000
WORKERS = 2
_LIFE_SECONDS = 3600


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    """With the children that have ended, as PostgreSQL's have once their worker hangs up."""
    return float(sum(sum(process.cpu_times()[:4]) for process in processes))


def _costs(postgres: Postgres, keep: Kept, sessions: int) -> list[float]:
    """Microseconds of CPU for each session: the workers', the coordinator's, the scheduler's and the database's."""
    with TemporaryDirectory() as folder, starting_nodes(_LIFE_SECONDS, folder) as start:
        scheduler, address = start()
        workers = [psutil.Process(start(address)[0].pid) for _ in range(WORKERS)]
        others = [[psutil.Process(scheduler.pid)], [psutil.Process(postgres.pid)]]

        def spent() -> list[float]:
            return [_cpu_seconds(workers), time.process_time(), *map(_cpu_seconds, others)]

        study = {"rulebook": "caba", "terms": {"small_blind": 500, "big_blind": 1000}}
        with Store(postgres.new_database()) as store:
            run_study(store, study_from(study | {"sessions": 100, "seed": 1}), keep, scheduler=address)  # Imports.
            before = spent()
            run_study(store, study_from(study | {"sessions": sessions}), keep, scheduler=address)
            return [(after - start) / sessions * 1e6 for after, start in zip(spent(), before, strict=True)]


def figures(sessions: int = SESSIONS) -> Iterator[Figure]:
    postgres = Postgres()
    try:
        sizes: dict[Kept, int] = {"summary": sessions, "events": sessions // 4}
        for keep, size in sizes.items():
            workers, coordinator, scheduler, database = _costs(postgres, keep, size)
            measure = f"Dask, {size:,} sessions, `--keep {keep}`: the workers' CPU for each, in µs"
            yield Figure(measure, workers, "the coordinator's", coordinator, 100)
            yield Figure("The same", workers, "the scheduler's", scheduler)
            yield Figure("The same", workers, "PostgreSQL's", database)
    finally:
        postgres.remove()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=SESSIONS)
    for figure in figures(**vars(parser.parse_args())):
        print(figure.row(), flush=True)
