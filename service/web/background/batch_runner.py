"""Plays the queued batches one at a time, each in a process of its own."""

import asyncio
import json
import subprocess
import sys
import threading
from contextlib import suppress
from typing import Final

from tallador.db.service.batch_queue import BatchQueue, Job
from tallador.web.background import batch_player
from tallador.web.open_sessions import OpenSessions
from tallador.web.wire.problems import FAILED

_BEAT_SECONDS: Final = 1
_PRIORITY: Final = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)  # Elsewhere than Windows it lowers its own.


class BatchRunner:
    def __init__(self, open_sessions: OpenSessions, location: str) -> None:
        self.queue = BatchQueue(open_sessions.store.database)
        self.wake = asyncio.Event()
        self._open_sessions = open_sessions
        self._location = location
        self._playing: tuple[Job, subprocess.Popen[bytes]] | None = None
        self._stopped = False
        self._lock = threading.Lock()

    async def keep_running(self) -> None:
        while True:
            self.wake.clear()
            await self._open_sessions.quickly(self._beat)
            with suppress(TimeoutError):
                async with asyncio.timeout(_BEAT_SECONDS):
                    await self.wake.wait()

    def stop(self) -> None:
        """What was stored stays, and the next server goes on from there."""
        with self._lock, self._open_sessions.unattended():
            self._stopped = True
            if self._playing is not None:
                self.queue.report(self._end(), status="queued")

    def _beat(self) -> None:
        with self._lock, self._open_sessions.unattended():
            if self._playing is not None:
                self._look_in(*self._playing)
            if self._playing is None and not self._stopped and (job := self.queue.claim()) is not None:
                self._start(job)

    def _look_in(self, job: Job, process: "subprocess.Popen[bytes]") -> None:
        code = process.poll()
        if code == batch_player.TRY_AGAIN:
            self.queue.report(job, status="queued")
        elif code is not None:  # If it finished, it has said so, and this changes nothing.
            self.queue.report(job, status="failed", outcome=json.dumps(FAILED._asdict()))
        if code is not None or not self.queue.report(job):
            self._end()

    def _start(self, job: Job) -> None:
        # -P keeps the current folder off its path. The database's URL may hold a password, so it is no argument.
        command = [sys.executable, "-P", "-m", batch_player.__name__]
        process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, creationflags=_PRIORITY)
        self._playing = (job, process)
        assert process.stdin is not None
        process.stdin.write(json.dumps([self._location, job]).encode() + b"\n")
        process.stdin.flush()

    def _end(self) -> Job:
        assert self._playing is not None
        (job, process), self._playing = self._playing, None
        with process:
            process.kill()
        return job
