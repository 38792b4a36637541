"""Hands per CPU-second at nine seats in the `coin` style."""

import json
from collections.abc import Iterator

from harness import TALLADOR, Figure, medians, peer, timed

POKERKIT_HANDS = 1500


def _tallador(keep: str, sessions: int) -> float:
    flags = f"--rulebook pba --style coin --steady --workers 1 --sessions {sessions} --keep {keep} --json"
    run = timed(*TALLADOR, "simulate", *flags.split())
    return float(json.loads(run.output)["hands"]) / run.cpu_seconds


def figures() -> Iterator[Figure]:
    ours, pokerkit = medians(
        [
            lambda: _tallador("events", 500),
            lambda: POKERKIT_HANDS / peer("pokerkit_play.py", str(POKERKIT_HANDS)).cpu_seconds,
        ]
    )
    yield Figure("Simulating, every event stored: hands per CPU-second", ours, "PokerKit", pokerkit, 12)
