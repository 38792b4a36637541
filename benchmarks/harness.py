"""Timing whole processes, and reporting each figure as a ratio to a peer measured in the same run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from threading import Event

HERE = Path(__file__).resolve().parent
ROUNDS = 5
TALLADOR = (sys.executable, "-m", "tallador")


@dataclass(frozen=True)
class Run:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    output: str


@dataclass(frozen=True)
class Figure:
    measure: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None  # The least ratio that we aim for.
    most: float | None = None  # Or the largest, where less is better.

    def row(self) -> str:
        ratio = self.ours / self.theirs
        aim = "" if self.target is None else f"{self.target:g} ({'met' if ratio >= self.target else 'MISSED'})"
        if self.most is not None:
            aim = f"at most {self.most:g} ({'met' if ratio <= self.most else 'MISSED'})"
        return f"| {self.measure} | {self.ours:,.0f} | {self.peer} | {self.theirs:,.0f} | {ratio:.2f} | {aim} |"


def timed(*command: str | Path) -> Run:
    """Runs in an empty folder, start-up included. Its notices would break the table, so only a failure shows them."""
    with TemporaryDirectory() as folder, TemporaryFile("w+") as output, TemporaryFile("w+") as notices:
        began = time.perf_counter()
        environment = {**os.environ, "TALLADOR_DB": "bench.db"}
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=notices, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        wall = time.perf_counter() - began
        if process.returncode:
            notices.seek(0)
            raise SystemExit(f"{notices.read()}{command} exited with {process.returncode}")
        output.seek(0)
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Run(usage.ru_utime + usage.ru_stime, wall, megabytes, output.read())


def peer(script: str, *arguments: str | Path) -> Run:
    return timed(sys.executable, HERE / "peers" / script, *arguments)


def medians(rates: Sequence[Callable[[], float]]) -> list[float]:
    """For rates by the wall clock. The contenders take turns, so that a noisy minute falls on all of them."""
    rounds = [[rate() for rate in rates] for _ in range(ROUNDS)]
    return [median(column) for column in zip(*rounds, strict=True)]


def per_cpu_second(contenders: Sequence[Callable[[], tuple[int, float]]]) -> list[float]:
    """Each contender returns its work and its CPU-seconds. All repeat, sharing one core, until each has run `ROUNDS`.

    A shared machine's speed can halve for seconds at a time. Turns of a few milliseconds make that fall on all alike.
    """
    runs: list[list[tuple[int, float]]] = [[] for _ in contenders]
    stopping = Event()

    def repeat(place: int) -> None:
        if sys.platform == "linux":  # Binds this thread and its children.
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        try:
            while not stopping.is_set() and min(map(len, runs)) < ROUNDS:
                run = contenders[place]()
                if not stopping.is_set():  # One that outlasts the others had the core to itself.
                    runs[place].append(run)
        finally:
            stopping.set()  # Or the others would wait for ever on one that failed.

    with ThreadPoolExecutor(len(contenders)) as threads:
        list(threads.map(repeat, range(len(contenders))))
    return [sum(work for work, _ in own) / sum(seconds for _, seconds in own) for own in runs]
