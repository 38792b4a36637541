"""Timing whole processes, and reporting each figure as a ratio to a peer measured in the same run."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile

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

    def row(self) -> str:
        ratio = self.ours / self.theirs
        aim = "" if self.target is None else f"{self.target:g} ({'met' if ratio >= self.target else 'MISSED'})"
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
    """The contenders take turns, so that a noisy minute falls on all of them."""
    rounds = [[rate() for rate in rates] for _ in range(ROUNDS)]
    return [median(column) for column in zip(*rounds, strict=True)]
