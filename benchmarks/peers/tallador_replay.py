"""Tallador stores N sessions on SQLite, and prints the CPU-seconds to read, verify and project them."""

import sys
import time

import tallador
from tallador.db.log.integrity import checked
from tallador.db.log.store import Store
from tallador.projections.table import Table


def main(sessions: int) -> None:
    tallador.simulate("pba", sessions=sessions, style="coin", settings={"steady": True}, db="own.db")
    with Store("own.db") as store:
        began = time.process_time()
        replayed = sum(Table(checked(store.read(session)).events).version for session in store.stream_ids())
        print(replayed, time.process_time() - began)


if __name__ == "__main__":
    main(int(sys.argv[1]))
