"""Worker processes on this machine.

Each has a pipe of its own. The standard pools share one, and wait for ever on a worker killed halfway through a reply.
"""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, resource_tracker
from multiprocessing.connection import wait
from typing import Any, Final

from tallador.simulator.batch.tasks import Reply, Task, play_task
from tallador.text.errors import TalladorError
from tallador.text.words import Text

MAX_WORKERS: Final = 61  # What Windows can wait on.
POLL_SECONDS: Final = 0.2

_WORKER_DIED = Text(
    "A worker process was killed. What was stored is whole; run the same command again to go on.",
    "Un proceso de trabajo fue interrumpido. Lo guardado está entero; volvé a ejecutar el mismo comando para seguir.",
)


def all_cores() -> int:
    usable = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def played_by_workers(tasks: Iterator[Task], workers: int, check: Callable[[], None]) -> Iterator[Reply]:
    """In the tasks' order. `check` is called while waiting, and may raise."""
    pool = _Pool(tasks, workers)
    try:
        while pool.hand_out():
            while pool.turn not in pool.replies:
                check()
                pool.collect()
                pool.hand_out()
            reply = pool.replies.pop(pool.turn)
            pool.turn += 1
            if isinstance(reply, Exception):
                raise reply
            yield reply
    except (EOFError, ConnectionError):
        raise TalladorError(_WORKER_DIED.of()) from None
    finally:
        pool.close()


class _Pool:
    def __init__(self, tasks: Iterator[Task], workers: int) -> None:
        self.replies: dict[int, Reply | Exception] = {}
        self.turn = 0  # The task whose reply is due.
        self._tasks = tasks
        self._workers = workers
        self._taken = 0
        self._unsent: deque[tuple[int, Task]] = deque()
        self._processes: dict[Any, Any] = {}  # By pipe.
        self._idle: list[Any] = []
        self._busy: dict[Any, int] = {}

    def hand_out(self) -> bool:
        """False once every reply has been taken. Few tasks are ever ahead, so memory does not grow with the batch."""
        while self._taken - self.turn < 3 * self._workers and (task := next(self._tasks, None)) is not None:
            if task.recipes:
                self._unsent.append((self._taken, task))
            else:
                self.replies[self._taken] = play_task(task)
            self._taken += 1
        while self._idle and self._unsent:
            pipe = self._idle.pop()
            self._busy[pipe], task = self._unsent.popleft()
            pipe.send(task)
        while len(self._processes) < min(self._workers, len(self._busy) + len(self._unsent)):
            self._start()
        return self._taken > self.turn

    def collect(self) -> None:
        """A worker first says that it is ready. On Windows the pipe of one that dies before that never ends."""
        ready: list[Any] = wait([pipe for pipe in self._processes if pipe not in self._idle], POLL_SECONDS)
        if not all(process.is_alive() for process in self._processes.values()):
            raise EOFError
        for pipe in ready:
            try:
                reply = pipe.recv()
            except OSError:  # Cut off in the middle.
                raise EOFError from None
            if pipe in self._busy:
                self.replies[self._busy.pop(pipe)] = reply
            self._idle.append(pipe)

    def _start(self) -> None:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        with _deaf_to_ctrl_c():
            process.start()
            self._processes[ours] = process
        theirs.close()

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()  # Workers store nothing, so nothing is left half done.
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    if sys.platform == "win32":
        yield
    else:
        resource_tracker.ensure_running()  # Starting it would lift the block.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The batch has gone.
        pipe.send(None)
        while True:
            task = pipe.recv()
            try:
                reply: object = play_task(task)
            except Exception as error:
                reply = error
            pipe.send(reply)
