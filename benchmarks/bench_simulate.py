"""Hands per CPU-second at nine seats, and events replayed per CPU-second."""

import json
from collections.abc import Iterator

from harness import TALLADOR, Figure, peer, per_cpu_second, timed

COIN = "--style coin --steady"  # As the peers play: nine who never leave, and never look at their cards.
INTERPRETED = ("env", "-u", "PYTHONPATH", *TALLADOR)  # `make bench` puts the compiled build on the path.


def _tallador(keep: str, sessions: int, command: tuple[str, ...] = TALLADOR, players: str = COIN) -> tuple[int, float]:
    flags = f"--rulebook pba {players} --workers 1 --sessions {sessions} --keep {keep} --json"
    run = timed(*command, "simulate", *flags.split())
    return json.loads(run.output)["hands"], run.cpu_seconds


def _playing(script: str, hands: int) -> tuple[int, float]:
    return hands, peer(script, str(hands)).cpu_seconds


def _replaying(script: str, size: int) -> tuple[int, float]:
    events, seconds = peer(script, str(size)).output.split()
    return int(events), float(seconds)


def figures() -> Iterator[Figure]:
    summary, default, events, interpreted, openspiel, pokerkit = per_cpu_second(
        [
            lambda: _tallador("summary", 4000),
            lambda: _tallador("summary", 3000, players=""),
            lambda: _tallador("events", 2000),
            lambda: _tallador("summary", 300, INTERPRETED),
            lambda: _playing("openspiel_play.py", 80_000),
            lambda: _playing("pokerkit_play.py", 2500),
        ]
    )
    yield Figure("Simulating with `--keep summary`: hands per CPU-second", summary, "OpenSpiel", openspiel, 1.2)
    yield Figure("The same", summary, "PokerKit", pokerkit)
    yield Figure("The same with the default players, who come and go", default, "OpenSpiel", openspiel)
    yield Figure("Simulating with every event stored", events, "OpenSpiel", openspiel, 0.65)
    yield Figure("Simulating with `--keep summary`, interpreted", interpreted, "PokerKit", pokerkit)
    ours, theirs = per_cpu_second(
        [lambda: _replaying("tallador_replay.py", 300), lambda: _replaying("eventsourcing_replay.py", 45_000)]
    )
    yield Figure("Reading, verifying and projecting: events per CPU-second", ours, "eventsourcing", theirs, 15)
