"""The `eventsourcing` library stores N events like a hand's on SQLite, and prints the CPU-seconds to replay them."""

import sys
import time
from typing import Any

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

EVENTS_PER_SESSION = 3000


class Session(Aggregate):
    def __init__(self) -> None:
        self.put = [0] * 11

    @event("Called")
    def call(self, at: int, seat: int, added: int) -> None:
        self.put[seat] += added


def main(events: int) -> None:
    room: Any = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": "peer.db"})
    ids = []
    for _ in range(events // EVENTS_PER_SESSION):
        session = Session()
        for step in range(EVENTS_PER_SESSION - 1):
            session.call(step, step % 9 + 1, 2)
        room.save(session)
        ids.append(session.id)
    began = time.process_time()
    replayed = sum(room.repository.get(session_id).version for session_id in ids)
    print(replayed, time.process_time() - began)


if __name__ == "__main__":
    main(int(sys.argv[1]))
