"""Searching and inspecting a year of a room, beside `tallador sessions` on a database of one session.

TALLADOR_BENCH_SESSIONS changes the year's size. TALLADOR_BENCH_ROOM names a file that `room_year.py` has already made.
"""

import asyncio
import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

import httpx
from bench_service import Game, Line, running
from harness import HERE, ROUNDS, TALLADOR, Figure, Run, timed
from room_year import SESSIONS, YEAR

MONTH = ("--from", f"11/{YEAR}", "--to", f"11/{YEAR}")
MOST_MEGABYTES = 300
TABLES = 10
COMMANDS_A_SECOND = 5  # At each table, which is far faster than people play.
SECONDS = 10

# Each with the most that it may take, in times the baseline.
JOBS = {
    "Finding a player's sessions of a month with a dealer": (
        3,
        "sessions",
        *MONTH,
        "--player",
        "pena",
        "--dealer",
        "ines",
    ),
    "Listing a player's sessions of the year": (3, "sessions", "--player", "ana gomez"),
    "Finding the year's hands with a violation": (3, "hands", "--finding", "violation"),
    "Finding a player's largest pots of the year": (3, "hands", "--player", "ana gomez", "--min-pot", "500k"),
    "Looking through the year for a pot that it lacks": (3, "hands", "--min-pot", "100000k"),
    "A month's inspection": (3, "inspect", *MONTH),
    "The same as HTML": (3, "inspect", *MONTH, "--html", "month.html"),
    "The same as xlsx": (3, "inspect", *MONTH, "--xlsx", "month.xlsx"),
    "A month's leads": (30, "leads", *MONTH),
}


def _in_the_terminal(year: Path, one: Path) -> Iterator[Figure]:
    """In CPU time, start-up included. The jobs take turns, so that a noisy minute falls on all of them."""
    commands = [("sessions", "--db", one), *((*words, "--db", year) for _, *words in JOBS.values())]
    timed(*TALLADOR, *commands[1])  # Migrates the file, if it is an older one.
    rounds = [[timed(*TALLADOR, *words) for words in commands] for _ in range(ROUNDS)]
    baseline, *jobs = zip(*rounds, strict=True)
    for (name, (most, *_)), runs in zip(JOBS.items(), jobs, strict=True):
        yield Figure(f"{name}, CPU ms", _cpu_ms(runs), "`sessions` with one stored", _cpu_ms(baseline), most=most)
    peak = max(run.peak_megabytes for runs in jobs for run in runs)
    yield Figure("Their peak memory, MB", peak, "the most allowed", MOST_MEGABYTES, most=1)


def _cpu_ms(runs: tuple[Run, ...]) -> float:
    return 1000 * median(run.cpu_seconds for run in runs)


async def _play(game: Game, until: float, waits: list[float]) -> None:
    line = await Line().open(game.server)
    while (sent := time.perf_counter()) < until:
        await game.step(line)
        waits.append(1000 * (time.perf_counter() - sent))
        await asyncio.sleep(1 / COMMANDS_A_SECOND)
    line.close()


async def _inspect(server: dict[str, str], until: float) -> None:
    """One request after another, with no pause."""
    month = {"from": MONTH[1], "to": MONTH[3]}
    asked = [("inspection", month), ("inspection", month | {"format": "xlsx"}), ("hands", {"finding": "violation"})]
    headers = {"Authorization": f"Bearer {server['token']}"}
    async with httpx.AsyncClient(base_url=server["url"], headers=headers, timeout=60, trust_env=False) as client:
        while time.perf_counter() < until:
            for path, query in asked:
                (await client.get(f"/api/{path}", params=query)).raise_for_status()


async def _at_live_tables(server: dict[str, str]) -> list[Figure]:
    games = [await Game(server).open() for _ in range(TABLES)]
    alone: list[float] = []
    meanwhile: list[float] = []
    for waits in (alone, meanwhile) * 2:
        until = time.perf_counter() + SECONDS
        inspector = [_inspect(server, until)] if waits is meanwhile else []
        await asyncio.gather(*inspector, *(_play(game, until, waits) for game in games))
    measures = {"p50": median, "p99": lambda waits: quantiles(waits, n=100)[98], "longest": max}
    return [
        Figure(
            f"A command's {name} wait at {TABLES} tables while it inspects, ms", of(meanwhile), "undisturbed", of(alone)
        )
        for name, of in measures.items()
    ]


def _stored(path: Path, sessions: int) -> Path:
    timed(sys.executable, HERE / "room_year.py", path, str(sessions))
    return path


def figures() -> Iterator[Figure]:
    """The live tables are added to the year's file, with today's date."""
    with tempfile.TemporaryDirectory() as folder:
        given, size = os.environ.get("TALLADOR_BENCH_ROOM"), int(os.environ.get("TALLADOR_BENCH_SESSIONS", SESSIONS))
        year = Path(given).resolve() if given else _stored(Path(folder, "year.db"), size)
        yield from _in_the_terminal(year, _stored(Path(folder, "one.db"), 1))
        serve = (*TALLADOR, "serve", "--json", "--port", "0", "--rate", "1000000", "--db", str(year))
        token = json.loads(timed(*TALLADOR, "token", "--json", "--db", year).output)["token"]
        with running(folder, *serve) as server:
            yield from asyncio.run(asyncio.wait_for(_at_live_tables(server | {"token": token}), 600))
