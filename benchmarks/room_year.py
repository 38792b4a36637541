"""`python benchmarks/room_year.py FILE [SESSIONS]` stores a year of a room, with every event, as real tables would.

Playing and auditing each session would take many times longer than all the benchmarks. So a hundred nights are
played and audited, and each is stored many times with another date, table, dealers and players. A sample is then
verified, which shows that its rows are those that Tallador would have written.
"""

import random
import sys
from datetime import datetime, timedelta, timezone
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tallador.audit.evidence.verification import check_stored
from tallador.audit.room.catch_up import this_tallador
from tallador.audit.room.entries import books_of
from tallador.audit.room.tellings import play_of
from tallador.db.log.books import Books, write_books
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import Details, WholeSession, whole_session
from tallador.db.log.store import Store
from tallador.events.base import Event
from tallador.events.chain import Chain, derived_salts
from tallador.events.commit import Commit
from tallador.events.hand import HandEnded, HandStarted
from tallador.events.session import DealerChanged, Origin, PlayerSeated, SeatDrawn
from tallador.projections.table import Table
from tallador.simulator.session.play import SimulatedSession
from tallador.simulator.study.plan import plan_batch
from tallador.text.dates import stored_moment

YEAR = 2026
SESSIONS = 10_000
NIGHTS_PLAYED = 100
TABLES = 14
AT_ONCE = 50
TERMS = {"small_blind": 500, "big_blind": 1000, "chip": 100, "rake_basis_points": 500, "rake_cap": 20_000}

_GIVEN = "Ana Beto Carla Darío Elena Fabián Gisela Hernán Inés Julián Karina Lucía Matías Nora Omar Paula"
_FAMILY = "Acuña Benítez Castro Díaz Etcheverry Ferrari Gómez Herrera Ibáñez Juárez Ledesma Muñoz Núñez Ortiz Peña Ríos"
PLAYERS = [f"{given} {family}" for given in _GIVEN.split() for family in _FAMILY.split()]
DEALERS = [f"{given} Sosa" for given in _GIVEN.split()]
_SHIFTS = ("first dealer", "second dealer")


class Night(NamedTuple):
    log: list[Event]
    named: list[int]  # The places of the events that hold a name.
    ends: list[int]  # Of the commits: one for each hand.
    whole: WholeSession
    books: Books


def played(index: int) -> Night:
    """One night in twenty has a lower cap than the dealer applied, so that there is something to find."""
    session = SimulatedSession(plan_batch("caba", 1, YEAR, TERMS, {}).recipe(index))
    session.play()
    opening, *log = session.table.log
    terms = opening.terms if index % 20 else replace(opening.terms, rake_cap=10_000)
    starts = [place for place, event in enumerate(log) if type(event) is HandStarted]
    relief = starts[len(starts) // 2]
    log.insert(relief, DealerChanged(log[relief - 1].at, _SHIFTS[1]))
    log = [replace(opening, terms=terms, origin=Origin("recorded")), DealerChanged(0, _SHIFTS[0]), *log]
    named = [place for place, event in enumerate(log) if type(event) in (DealerChanged, PlayerSeated, SeatDrawn)]
    ends = sorted({1, len(log), *(version for version, event in enumerate(log, 1) if type(event) is HandEnded)})
    commits = _committed("", log, ends)
    return Night(log, named, ends, whole_session("", Table(log), commits), books_of(Log("", log, commits), ""))


def _committed(session: str, log: list[Event], ends: list[int]) -> list[Commit]:
    chain, salts = Chain(session), derived_salts(session)
    return [chain.commit(log[chain.version : end], next(salts)) for end in ends]


def told_again(night: Night, number: int, opened: str) -> tuple[WholeSession, Books]:
    session, table = sha256(f"room {number}".encode()).hexdigest()[:16], f"Mesa {number % TABLES + 1}"
    lot, whole = random.Random(number), night.whole
    dealers = tuple(lot.sample(DEALERS, len(_SHIFTS)))
    names = dict(zip([row.player for row in whole.results], lot.sample(PLAYERS, len(whole.results)), strict=True))
    names |= dict(zip(_SHIFTS, dealers, strict=True))
    log = [replace(night.log[0], opened=opened, table=table), *night.log[1:]]
    for place in night.named:
        field = "dealer" if type(log[place]) is DealerChanged else "player"
        log[place] = replace(log[place], **{field: names[getattr(log[place], field)]})
    commits = _committed(session, log, night.ends)
    head, results = commits[-1].hash, [replace(row, player=names[row.player]) for row in whole.results]
    row = replace(whole.session, id=session, head=head)
    books = Books(
        [night.books.covers[0]._replace(head=head, judged_by=this_tallador(), play=play_of(log))],
        [hand._replace(dealer=names[hand.dealer]) for hand in night.books.hands],
        [seat._replace(player=names[seat.player]) for seat in night.books.seats],
        [finding._replace(player=names.get(finding.player)) for finding in night.books.findings],
    )
    return WholeSession(row, results, whole.hands, commits, details=Details(opened, table, 0, dealers)), books


def store_a_year(path: str | Path, sessions: int = SESSIONS) -> None:
    nights = [played(index) for index in range(1, min(NIGHTS_PLAYED, sessions) + 1)]
    new_year = datetime(YEAR, 1, 1, tzinfo=timezone(timedelta(hours=-3)))
    with Store(path) as store:
        for first in range(0, sessions, AT_ONCE):
            made = [
                told_again(nights[n % len(nights)], n, stored_moment(new_year + timedelta(days=365) * n / sessions))
                for n in range(first, min(first + AT_ONCE, sessions))
            ]
            store.add([whole for whole, _ in made])
            write_books(store, {whole.session.id: books for whole, books in made})
        for whole, _ in made[-20:]:
            for check in check_stored(store, whole.session.id):
                if not check.ok:
                    raise SystemExit(str(check.as_json()))


if __name__ == "__main__":
    store_a_year(sys.argv[1], *map(int, sys.argv[2:]))
