"""A Dask cluster: sends it jobs, and gives their replies in order. Dask gives a dead worker's jobs to another."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, Final

from tallador.simulator.batch.jobs import Job
from tallador.simulator.batch.tasks import Reply
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text

CONNECT_SECONDS: Final = 10
WORKERLESS_SECONDS: Final = 60
_POLL_SECONDS: Final = 1
_JOBS_AHEAD: Final = 3  # For each worker.

_NO_DASK = Text(
    '--scheduler needs an extra. In the folder you installed from, run: pip install ".[dask]"',
    '--scheduler necesita un extra. En la carpeta desde donde instalaste, ejecutá: pip install ".[dask]"',
)
_NO_SCHEDULER = Text(
    "No Dask scheduler answers at {address}. Give the address that `dask scheduler` prints, such as tcp://HOST:8786.",
    "Ningún planificador de Dask responde en {address}. Usá la dirección que muestra `dask scheduler`, como "
    "tcp://HOST:8786.",
)
_NO_WORKERS = Text(
    "The scheduler at {address} has had no workers for {seconds} seconds. Start one with `dask worker {address}`, and "
    "run the same command again.",
    "El planificador de {address} lleva {seconds} segundos sin procesos de trabajo. Iniciá uno con "
    "`dask worker {address}` y volvé a ejecutar el mismo comando.",
)
_CLUSTER_FAILED = Text(
    "The cluster at {address} failed ({detail}). What was stored is whole; run the same command again to go on.",
    "Falló el clúster de {address} ({detail}). Lo guardado está entero; volvé a ejecutar el mismo comando para seguir.",
)


class Cluster:
    def __init__(self, client: Any, address: str, check: Callable[[], None]) -> None:
        self._client, self._address, self._check = client, address, check
        self._threads, self._counted = 0, -float("inf")

    def threads(self) -> int:
        """Workers may join at any time. With none, it waits for the first."""
        began = time.monotonic()
        if began - self._counted > _POLL_SECONDS:
            self._count()
        while not self._threads:
            if time.monotonic() - began >= WORKERLESS_SECONDS:
                raise TalladorError(_NO_WORKERS.of(address=self._address, seconds=WORKERLESS_SECONDS))
            self._check()
            time.sleep(_POLL_SECONDS / 4)
            self._count()
        return self._threads

    def replies(self, jobs: Iterator[Job | Reply]) -> Iterator[Reply]:
        waiting: deque[Any] = deque()
        try:
            for job in jobs:
                waiting.append(job if isinstance(job, Reply) else self._submit(job))
                while waiting and (isinstance(waiting[0], Reply) or len(waiting) > _JOBS_AHEAD * self._threads):
                    yield self._reply(waiting.popleft())
            while waiting:
                yield self._reply(waiting.popleft())
        finally:
            waiting.clear()  # Dask drops a job that nobody waits for.

    def _submit(self, job: Job) -> Any:
        self.threads()
        with self._explaining():
            return self._client.submit(job, pure=False)

    def _count(self) -> None:
        with self._explaining():
            self._threads, self._counted = int(sum(self._client.nthreads().values())), time.monotonic()

    def _reply(self, future: Any) -> Reply:
        if isinstance(future, Reply):
            return future
        while (reply := self._result(future)) is None:
            self._check()
            self.threads()
        if isinstance(reply, TalladorError):
            raise reply
        return reply

    def _result(self, future: Any) -> Reply | TalladorError | None:
        with self._explaining(), suppress(TimeoutError):
            reply: Reply | TalladorError = future.result(timeout=_POLL_SECONDS)
            return reply
        return None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except (Exception, CancelledError) as error:
            detail = f"{type(error).__name__}: {error}"[:200]
            raise TalladorError(_CLUSTER_FAILED.of(address=self._address, detail=detail)) from None


@contextmanager
def connected(address: str, check: Callable[[], None]) -> Iterator[Cluster]:
    """`check` is called while waiting, and may raise."""
    with _client(address) as client:
        yield Cluster(client, address, check)


def _client(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadInput(_NO_DASK.of()) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs tracebacks of what we explain.
    if address.strip():  # Given nothing, Dask would start a cluster of its own.
        try:
            return distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError):
            pass
    raise BadInput(_NO_SCHEDULER.of(address=address))
