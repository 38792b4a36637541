"""The same tasks on a Dask cluster. Workers play and send sessions back; only this process stores them."""

import logging
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from functools import cache
from typing import Any, Final

from tallador.db.log.read_models import WholeSession
from tallador.events.terms import Terms
from tallador.simulator.batch.tasks import Task, play_session, play_task
from tallador.simulator.players.custom import code_of
from tallador.simulator.session.settings import Recipe, Settings
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text

CONNECT_SECONDS: Final = 10
WORKERLESS_SECONDS: Final = 60
_POLL_SECONDS: Final = 1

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
_OTHER_CODE = Text(
    "A Dask worker plays differently from this machine. Install the same Tallador, and the same files of your own "
    "players, on every machine.",
    "Un proceso de Dask juega distinto que esta máquina. Instalá el mismo Tallador, y los mismos archivos de tus "
    "jugadores, en todas las máquinas.",
)


@cache
def engine_mark() -> str:
    """The outcome of one fixed session. It tells engines apart where a version number would not."""
    terms = Terms(rulebook="caba", full_raise="big_blind", rake_basis_points=500)
    return str(play_session(Recipe(terms, Settings(), 0, 1), "summary").summary)


def play_checked(task: Task, mark: str) -> list[WholeSession] | TalladorError:
    """An error of ours is returned, since Dask would log a raised one as a crash."""
    try:
        if mark != engine_mark() or any(code_of(recipe.settings.mix) != recipe.code for recipe in task.recipes):
            return TalladorError(_OTHER_CODE.of())
        return play_task(task)
    except TalladorError as error:
        return error


class _Job:
    """Dask looks inside tuples for tasks of its own, and leaves an object alone."""

    def __init__(self, task: Task) -> None:
        self.task = task
        self.mark = engine_mark()

    def __call__(self) -> list[WholeSession] | TalladorError:
        return play_checked(self.task, self.mark)


def played_by_cluster(tasks: Iterator[Task], address: str, check: Callable[[], None]) -> Iterator[list[WholeSession]]:
    """In the tasks' order. Dask gives a dead worker's tasks to another."""
    waiting: deque[Any] = deque()
    with _connected(address) as client:
        threads, counted = 0, -float("inf")
        for task in tasks:
            if time.monotonic() - counted > _POLL_SECONDS:  # Workers may join at any time.
                threads, counted = _threads(client, address), time.monotonic()
            waiting.append(client.submit(_Job(task), pure=False) if task.recipes else None)
            while len(waiting) > 3 * threads:
                yield _reply(client, waiting.popleft(), address, check)
        while waiting:
            yield _reply(client, waiting.popleft(), address, check)


def _connected(address: str) -> Any:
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


def _threads(client: Any, address: str) -> int:
    try:
        return int(sum(client.nthreads().values()))
    except Exception as error:
        raise _failure(address, error) from None


def _reply(client: Any, future: Any, address: str, check: Callable[[], None]) -> list[WholeSession]:
    if future is None:
        return []
    staffed = time.monotonic()
    while True:
        try:
            reply: list[WholeSession] | TalladorError = future.result(timeout=_POLL_SECONDS)
            break
        except TimeoutError:
            check()
        except (Exception, CancelledError) as error:
            raise _failure(address, error) from None
        if _threads(client, address):
            staffed = time.monotonic()
        elif time.monotonic() - staffed > WORKERLESS_SECONDS:
            raise TalladorError(_NO_WORKERS.of(address=address, seconds=WORKERLESS_SECONDS))
    if isinstance(reply, TalladorError):
        raise reply
    return reply


def _failure(address: str, error: BaseException) -> TalladorError:
    return TalladorError(_CLUSTER_FAILED.of(address=address, detail=f"{type(error).__name__}: {error}"[:200]))
