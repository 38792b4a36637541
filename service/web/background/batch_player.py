"""The process that plays one batch, so that the server's own is left to the tables. Its orders come on stdin."""

import json
import os
import sys
import threading
from typing import Final

from tallador.db.errors import Unavailable
from tallador.db.log.store import Store
from tallador.db.service.batch_queue import BatchQueue, Job
from tallador.events.codec import to_json
from tallador.simulator.batch.runner import Watcher, run_study
from tallador.simulator.study.definition import study_from
from tallador.text.errors import TalladorError

TRY_AGAIN: Final = 75  # Its exit code when the database is away.


def failure_json(error: TalladorError, place: str) -> str:
    return json.dumps(
        {"en": error.say("en").replace(place, "tallador"), "es": error.say("es").replace(place, "tallador")}
    )


class _Reporter(Watcher):
    def __init__(self, queue: BatchQueue, job: Job) -> None:
        self._queue, self._job = queue, job

    def advance(self, done: int, total: int) -> None:
        self._queue.count(self._job, done, total)


def play(store: Store, job: Job) -> None:
    queue = BatchQueue(store.database)
    try:
        study = study_from(json.loads(job.study))
        results = run_study(store, study, study.keep or "summary", watcher=_Reporter(queue, job))
    except Unavailable:
        raise
    except TalladorError as error:
        queue.report(job, status="failed", outcome=failure_json(error, store.database.place))
    else:
        queue.report(job, status="done", outcome=to_json(results.as_json()).decode())


def _die_with_the_server() -> None:
    while os.read(0, 1):  # Not through `sys.stdin`, whose lock Python needs in order to exit.
        pass
    os._exit(TRY_AGAIN)


def main() -> int:
    location, job = json.loads(sys.stdin.buffer.readline())
    if sys.platform != "win32":
        os.nice(5)
    try:
        with Store(location, create=False) as store:
            threading.Thread(target=_die_with_the_server, daemon=True).start()
            play(store, Job(*job))
    except (Unavailable, KeyboardInterrupt):
        return TRY_AGAIN
    return 0


if __name__ == "__main__":
    sys.exit(main())
