"""Auditing the Pluribus hands, against PokerKit's loading and replaying them."""

import os
import sys
from collections.abc import Iterator
from functools import partial

from harness import HERE, TALLADOR, Figure, Run, medians, peer, per_cpu_second, timed

PLURIBUS = HERE.parent.parent / "shared" / "data" / "phh" / "pluribus"


def _audit(times: int) -> Run:
    return timed(*TALLADOR, "audit", "--json", *[PLURIBUS] * times)


def _tallador() -> tuple[int, float]:
    run = _audit(1)
    return run.output.count('"verdict":"clean"'), run.cpu_seconds


def _pokerkit() -> tuple[int, float]:
    run = peer("pokerkit_audit.py", PLURIBUS)
    return int(run.output), run.cpu_seconds


def _on_cores(cores: list[int]) -> float:
    """Hands per second by the wall clock, over twenty sets. The audit takes the cores that it may run on."""
    assert sys.platform == "linux"
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        run = _audit(20)
    finally:
        os.sched_setaffinity(0, allowed)
    return run.output.count("\n") / run.wall_seconds


def two_cores_against_one() -> Iterator[Figure]:
    cores = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
    if len(cores) < 2:
        print("Skipping the audit on two cores: it needs Linux, and two cores.", file=sys.stderr)
        return
    two, one = medians([partial(_on_cores, cores[:2]), partial(_on_cores, cores[:1])])
    yield Figure("Auditing on two cores: hands per second", two, "Tallador, one core", one, 1.7)


def figures() -> Iterator[Figure]:
    if not PLURIBUS.exists():
        print(f"Skipping the audit: {PLURIBUS} is absent.", file=sys.stderr)
        return
    # First, while this process is small: on Linux a child's peak memory starts from its parent's.
    once = _audit(1).peak_megabytes
    yield Figure(
        "Auditing: peak megabytes for one set of files", once, "Tallador, five sets", _audit(5).peak_megabytes, 0.95
    )
    ours, pokerkit = per_cpu_second([_tallador, _pokerkit])
    yield Figure("Auditing the Pluribus set: hands per CPU-second", ours, "PokerKit", pokerkit, 7)
    yield from two_cores_against_one()
