"""What is sent to a Dask worker: a few sessions to play and send back, or many to play and store by itself."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Final

from tallador.db.identity import server_at
from tallador.db.log.read_models import Kept
from tallador.db.log.store import Store
from tallador.events.opening.terms import Terms
from tallador.simulator.batch.stored import SESSIONS_PER_TASK, indexes_for, tasks_for
from tallador.simulator.batch.tasks import Reply, Task, play_session, play_task
from tallador.simulator.players.custom import code_of
from tallador.simulator.session.settings import Recipe, Settings
from tallador.simulator.study.definition import Study
from tallador.simulator.study.totals import Totals
from tallador.text.errors import TalladorError
from tallador.text.words import Text

# A job costs the coordinator the same whatever its size, so jobs grow with the cluster.
LEAST_SESSIONS_TO_STORE: Final = 500
SESSIONS_FOR_EACH_WORKER: Final = 5
_JOBS_LEFT_FOR_EACH_WORKER: Final = 2  # They shrink toward the end, so that the workers finish together.

_OUT_OF_REACH = Text(
    "A Dask worker does not reach {place}, so this process stores the sessions, which is slower. Give --db an address "
    "that is the same on every machine.",
    "Un proceso de Dask no llega a {place}, así que las sesiones las guarda este proceso, que es más lento. Indicá en "
    "--db una dirección que sea la misma en todas las máquinas.",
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


class OutOfReach(TalladorError):
    """The database's address leads a worker to no database, or to another one."""


class Job:
    """Dask looks inside tuples and partials for tasks of its own, and leaves an object alone."""

    def __init__(self, study: Study, work: Callable[[], Reply]) -> None:
        self._study, self._work, self._mark = study, work, engine_mark()

    def __call__(self) -> Reply | TalladorError:
        """An error of ours is returned, since Dask would log a raised one as a crash."""
        plans = [variant.plan for variant in self._study.variants]
        try:
            if self._mark != engine_mark() or any(code_of(plan.settings.mix) != plan.code for plan in plans):
                return TalladorError(_OTHER_CODE.of())
            return self._work()
        except TalladorError as error:
            return error


def playing_jobs(tasks: Iterator[Task]) -> Iterator[Job | Reply]:
    """A task with nothing to play is only added up, here."""
    for task in tasks:
        yield Job(task.study, partial(play_task, task)) if task.recipes else play_task(task)


def storing_jobs(store: Store, study: Study, indexes: range, keep: Kept, workers: Callable[[], int]) -> Iterator[Job]:
    database = store.database
    server = server_at(database.location)
    while indexes:
        count = workers()
        most = indexes_for(study, max(LEAST_SESSIONS_TO_STORE, SESSIONS_FOR_EACH_WORKER * count))
        share = len(indexes) // (_JOBS_LEFT_FOR_EACH_WORKER * count)
        size = min(most, max(share, indexes_for(study, SESSIONS_PER_TASK)))
        yield Job(
            study, partial(_play_and_store, database.location, database.place, server, study, indexes[:size], keep)
        )
        indexes = indexes[size:]


def _play_and_store(location: str, place: str, server: str, study: Study, indexes: range, keep: Kept) -> Reply:
    """Safe to run twice, as Dask does when a worker dies: what is stored is read, and not played."""
    try:
        reached = server_at(location) == server
    except TalladorError:
        reached = False
    if not reached:
        raise OutOfReach(_OUT_OF_REACH.of(place=place))
    whole = Reply(Totals.before(study), [""] * len(study.variants))
    with Store(location, create=False) as store:
        for reply in map(play_task, tasks_for(store, study, indexes, keep)):
            if reply.made:
                store.add(reply.made)
            whole.merge(reply)
    return whole
