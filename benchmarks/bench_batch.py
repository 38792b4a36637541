"""Two workers against one, and peak memory as a batch grows.

`python benchmarks/bench_batch.py --sessions 5000 --sizes 1000 10000` is a shorter run.
"""

import argparse
import json
from collections.abc import Iterator, Sequence

from harness import TALLADOR, Figure, Run, medians, timed

SESSIONS = 10_000
SIZES = (10_000, 100_000)
MOST_MEGABYTES = 300
MOST_GROWTH = 1.2


def _batch(sessions: int, workers: int) -> Run:
    flags = f"--rulebook pba --style coin --steady --keep summary --json --sessions {sessions} --workers {workers}"
    return timed(*TALLADOR, "simulate", *flags.split())


def _hands_a_second(sessions: int, workers: int) -> float:
    run = _batch(sessions, workers)
    return float(json.loads(run.output)["hands"]) / run.wall_seconds


def figures(sessions: int = SESSIONS, sizes: Sequence[int] = SIZES) -> Iterator[Figure]:
    two, one = medians([lambda: _hands_a_second(sessions, 2), lambda: _hands_a_second(sessions, 1)])
    yield Figure(f"Two workers, {sessions:,} sessions: hands per second", two, "one worker", one, 1.7)
    # The peak is that of the largest process, parent or worker. A figure is met by being large, so the limit leads.
    small, large = (_batch(size, 2).peak_megabytes for size in sizes)
    most = max(small, large)
    yield Figure("Peak memory: the limit for a process, in MB", MOST_MEGABYTES, "the largest process", most, 1)
    measure = f"Peak memory in MB at {sizes[0]:,} sessions"
    yield Figure(measure, small, f"at {sizes[1]:,} sessions", large, round(1 / MOST_GROWTH, 3))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=SESSIONS, help="for two workers against one")
    parser.add_argument("--sizes", type=int, nargs=2, default=SIZES, help="the two batches whose memory is compared")
    for figure in figures(**vars(parser.parse_args())):
        print(figure.row(), flush=True)
