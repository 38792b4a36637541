"""Commands at 50 tables at once, on loopback, beside a bare FastAPI route that makes one durable insert.

On SQLite, or on the empty PostgreSQL database that TALLADOR_BENCH_DB names.
"""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from statistics import median, quantiles
from typing import Any

import msgspec
from harness import HERE, ROUNDS, TALLADOR, Figure

TABLES = 50
PLAYERS = 6
SECONDS = 3
LONG_HANDS = 1000  # Some twelve sessions' worth.

_keys = count()


class Line:
    """One kept-alive connection. A full HTTP client would cost more than the servers that it measures."""

    async def open(self, server: dict[str, str]) -> "Line":
        self.token = server.get("token")
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", int(server["url"].rpartition(":")[2]))
        return self

    async def post(self, path: str, body: dict[str, Any], token: str | None = None) -> Any:
        content = msgspec.json.encode(body)
        head = (
            f"POST {path} HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer {token or self.token}\r\n"
            f"Idempotency-Key: {next(_keys)}\r\nContent-Type: application/json\r\nContent-Length: "
            f"{len(content)}\r\n\r\n"
        )
        self._writer.write(head.encode() + content)
        headers = await self._reader.readuntil(b"\r\n\r\n")
        answer = await self._reader.readexactly(int(headers.partition(b"content-length: ")[2].partition(b"\r")[0]))
        if not headers.startswith(b"HTTP/1.1 20"):
            raise SystemExit(f"{path}: {answer!r}")
        return msgspec.json.decode(answer)

    def close(self) -> None:
        self._writer.close()


class Bare:
    def __init__(self, server: dict[str, str]) -> None:
        self.server = server

    async def step(self, line: Line) -> None:
        await line.post("/moves", {"do": "act", "move": "call"})


class Game(Bare):
    """Six people who check and call every hand down, each with their own token."""

    async def open(self, hands_before: int = 0) -> "Game":
        line = await Line().open(self.server)
        self._path = f"/api/sessions/{(await line.post('/api/sessions', {'rulebook': 'standard'}))['id']}/commands"
        if hands_before:
            for number in range(PLAYERS):
                await line.post(self._path, {"do": "seat", "player": f"Bot {number}", "style": "coin"})
            for _ in range(hands_before):
                done = await line.post(self._path, {"do": "start_hand"})
            for seat in done["state"]["seats"]:
                await line.post(self._path, {"do": "leave", "seat": seat["seat"]})
        self._tokens = {}
        for number in range(PLAYERS):
            done = await line.post(self._path, {"do": "seat", "player": f"Player {number}", "chips": 100_000})
            self._tokens[done["invite"]["seat"]] = done["invite"]["token"]
        self._state = done["state"]
        line.close()
        return self

    async def step(self, line: Line) -> None:
        ask = self._state["ask"]
        order = {"do": "act", "move": ask["moves"][1]} if ask["to_act"] else {"do": "start_hand"}
        order["expected_version"] = self._state["version"]
        self._state = (await line.post(self._path, order, self._tokens.get(ask["to_act"])))["state"]


async def _round(clients: Sequence[Bare], seconds: float) -> tuple[float, float, float]:
    """Commands a second, and the p50 and p99 of their latency in milliseconds."""
    lines, waits = [await Line().open(client.server) for client in clients], []
    began = time.perf_counter()

    async def keep_going(client: Bare, line: Line) -> None:
        while (sent := time.perf_counter()) < began + seconds:
            await client.step(line)
            waits.append(1000 * (time.perf_counter() - sent))
        line.close()

    await asyncio.gather(*map(keep_going, clients, lines))
    return len(waits) / (time.perf_counter() - began), median(waits), quantiles(waits, n=100)[98]


async def _in_turns(seconds: float, *contenders: Sequence[Bare]) -> list[list[float]]:
    rounds = [[await _round(clients, seconds) for clients in contenders] for _ in range(ROUNDS)]
    return [[median(figure) for figure in zip(*each, strict=True)] for each in zip(*rounds, strict=True)]


async def _measure(tallador: dict[str, str], bare: dict[str, str]) -> list[Figure]:
    games = [await Game(tallador).open() for _ in range(TABLES)]
    ours, theirs = await _in_turns(SECONDS, games, [Bare(bare)] * TABLES)
    long, new = await _in_turns(1, [await Game(tallador).open(LONG_HANDS)], [await Game(tallador).open(1)])
    peer = "a bare FastAPI route, one durable insert"
    return [
        Figure(f"Commands a second, {TABLES} tables at once", ours[0], peer, theirs[0], 0.5),
        Figure("Their p50 latency, ms (lower is better)", ours[1], peer, theirs[1]),
        Figure("Their p99 latency, ms (lower is better)", ours[2], peer, theirs[2]),
        Figure(
            f"Commands a second at one table after {LONG_HANDS:,} hands",
            long[0],
            "the same after one hand",
            new[0],
            0.9,
        ),
    ]


@contextmanager
def running(folder: str, *command: str) -> Iterator[dict[str, str]]:
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        try:
            yield json.loads(process.stdout.readline())
        finally:
            process.kill()


def figures() -> list[Figure]:
    url = os.environ.get("TALLADOR_BENCH_DB")
    serve = (*TALLADOR, "serve", "--json", "--port", "0", "--rate", "1000000", "--db", url or "bench.db")
    with (
        tempfile.TemporaryDirectory() as folder,
        running(folder, *serve) as tallador,
        running(folder, sys.executable, str(HERE / "peers" / "bare_route.py"), url or "bare.db") as bare,
    ):
        return asyncio.run(asyncio.wait_for(_measure(tallador, bare), 600))
