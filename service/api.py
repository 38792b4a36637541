"""The Python API. `db` is a path or a URL; left out, it is `TALLADOR_DB` or else `tallador.db`.

`rulebook` is a name, or the path of a room's own `.toml` file.
"""

import os
import secrets
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from tallador.audit.evidence.verification import Check, check_stored
from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.read_models import Kept
from tallador.db.log.store import Store
from tallador.events.session import Origin
from tallador.histories.detect import read_files
from tallador.histories.room.reader import chosen_rulebook
from tallador.live.table import LiveTable
from tallador.rules.commands import OpenSession
from tallador.rules.session.validation import terms_from
from tallador.simulator.batch.runner import MAX_WORKERS, Batch, run_batch
from tallador.simulator.session.from_seed import load
from tallador.simulator.study.plan import check_range, plan_batch
from tallador.text.dates import now
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text
from tallador.views.playback import Frame, frames, seen_from, span

Location = str | os.PathLike[str]

_BAD_KEEP = Text(
    'keep must be "events" or "summary", not {keep!r}.', 'keep debe ser "events" o "summary", no {keep!r}.'
)


def _store(db: Location | None, *, create: bool = False) -> Store:
    return Store(db or os.environ.get("TALLADOR_DB") or "tallador.db", create=create)


def open_table(
    rulebook: Location,
    *,
    db: Location | None = None,
    seed: int | None = None,
    clock: Callable[[], int] | None = None,
    name: str | None = None,
    **terms: Any,
) -> LiveTable:
    """Opens a session at the table `name`. `seed` makes the draws repeatable, and `clock` gives its milliseconds."""
    opening = OpenSession(terms_from(chosen_rulebook(rulebook), terms), Origin("dealt"), now(), name)
    table = LiveTable(_store(db, create=True), secrets.token_hex(8), seed, clock)
    table._run(opening)
    return table


def resume_table(
    session: str, *, db: Location | None = None, seed: int | None = None, clock: Callable[[], int] | None = None
) -> LiveTable:
    """Goes on with a stored session, unless it was imported or simulated. Its clock runs on from its last event."""
    store = _store(db)
    try:
        table = LiveTable(store, store.resolve(session), seed, clock)
        table._catch_up()
    except BaseException:
        store.close()
        raise
    return table


def simulate(
    rulebook: Location,
    *,
    sessions: int = 1,
    seed: int = 0,
    players: int = 9,
    style: str | None = None,
    workers: int = 1,
    keep: Kept = "events",
    db: Location | None = None,
    terms: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
) -> Batch:
    """Plays and stores a batch. With several workers, call it under `if __name__ == "__main__":`."""
    check_range("workers", workers, 1, MAX_WORKERS)
    if keep not in ("events", "summary"):
        raise BadInput(_BAD_KEEP.of(keep=keep))
    chosen = {"players": players, **({} if style is None else {"mix": {style: 1.0}}), **(settings or {})}
    plan = plan_batch(chosen_rulebook(rulebook), sessions, seed, terms or {}, chosen)
    with _store(db, create=True) as store:
        return run_batch(store, plan, keep, workers)


def replay(
    session: str,
    *,
    hand: int | None = None,
    at: int | str | None = None,
    seat: int | None = None,
    lang: Lang = "en",
    db: Location | None = None,
) -> Iterator[Frame]:
    """The session or one hand, up to a version or a time such as "1:05:00", as everyone or one seat saw it."""
    with _store(db) as store:
        log = load(store, session).events
    return frames(seen_from(log, seat), span(log, hand, at), lang)


def verify(session: str | None = None, *, db: Location | None = None) -> list[Check]:
    """Checks one session's hash chain, or every session's."""
    with _store(db) as store:
        return list(check_stored(store, session))


def audit_file(*paths: Location, rulebook: Location | None = None) -> Iterator[HandAudit]:
    """Judges each hand in these files and folders."""
    return audit_records(read_files(paths), None if rulebook is None else chosen_rulebook(rulebook))


def audit_session(session: str, *, rulebook: Location | None = None, db: Location | None = None) -> Iterator[HandAudit]:
    """Checks a stored session's chain, then judges every event again."""
    book = None if rulebook is None else chosen_rulebook(rulebook)
    with _store(db) as store:
        log = load(store, session)
        return audit_log(log.id, log.events, book, store.deck_secrets(log.id))
