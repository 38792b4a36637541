"""Auditing the Pluribus hands, against PokerKit's loading and replaying them."""

import sys
from collections.abc import Iterator

from harness import HERE, TALLADOR, Figure, Run, peer, per_cpu_second, timed

PLURIBUS = HERE.parent.parent / "shared" / "data" / "phh" / "pluribus"


def _audit(times: int) -> Run:
    return timed(*TALLADOR, "audit", "--json", *[PLURIBUS] * times)


def _tallador() -> tuple[int, float]:
    run = _audit(1)
    return run.output.count('"verdict":"clean"'), run.cpu_seconds


def _pokerkit() -> tuple[int, float]:
    run = peer("pokerkit_audit.py", PLURIBUS)
    return int(run.output), run.cpu_seconds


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
