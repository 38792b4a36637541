"""The Python API. `db` is a path or a URL; left out, it is `TALLADOR_DB` or else `tallador.db`.

`rulebook` is a name, or the path of a room's own `.toml` file.
"""

import os
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, Final

from tallador.audit.disputes import cases
from tallador.audit.evidence import importing
from tallador.audit.evidence.verification import Check, check_stored
from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.following import events_after
from tallador.db.log.read_models import Kept
from tallador.db.log.search import find_sessions, typed_filters
from tallador.db.log.store import Store
from tallador.events.dispute import Dispute, Outcome
from tallador.events.session import Origin
from tallador.histories.detect import read_files
from tallador.histories.record import Unread
from tallador.histories.room.reader import chosen_rulebook
from tallador.live.table import LiveTable
from tallador.rules.commands import OpenSession
from tallador.rules.session.validation import terms_from
from tallador.simulator.batch.runner import MAX_WORKERS, Batch, run_batch, run_study
from tallador.simulator.session.from_seed import load
from tallador.simulator.study.definition import study_from
from tallador.simulator.study.plan import check_range, plan_batch
from tallador.simulator.study.results import Results
from tallador.simulator.study.toml_file import read_study
from tallador.text.dates import now
from tallador.text.errors import BadInput, located
from tallador.text.words import Lang, Text
from tallador.views.for_programs import Event, Imported, Session, event_of, events_of, session_of
from tallador.views.playback import Frame, frames, seen_from, span

Location = str | os.PathLike[str]

IN_MEMORY: Final = ":memory:"
_POLL_SECONDS: Final = 0.2
_USUAL_SESSIONS: Final = 200

_ONLY_ONE = Text(
    "There is only one set of terms to compare. Give two or more, or a study that has them.",
    "Hay una sola variante para comparar. Indicá dos o más, o un estudio que las tenga.",
)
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
    """Opens a session at the table `name`. `seed` makes the draws repeatable, and `clock` gives its milliseconds.

    With `db=":memory:"` nothing is stored.
    """
    opening = OpenSession(terms_from(chosen_rulebook(rulebook), terms), Origin("dealt"), now(), name)
    store = None if db == IN_MEMORY else _store(db, create=True)
    table = LiveTable(store, secrets.token_hex(8), seed, clock)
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
    """Plays and stores a batch. With several workers, call it under `if __name__ == "__main__":`.

    `style` is a built-in one, or a player of your own as "module:function": see `Spot`. `terms` and `settings` take
    a study's keys, such as `{"small_blind": 500, "big_blind": 1000}` and `{"stack": 50_000}`.
    """
    check_range("workers", workers, 1, MAX_WORKERS)
    if keep not in ("events", "summary"):
        raise BadInput(_BAD_KEEP.of(keep=keep))
    chosen = {"players": players, **({} if style is None else {"mix": {style: 1.0}}), **(settings or {})}
    plan = plan_batch(chosen_rulebook(rulebook), sessions, seed, terms or {}, chosen)
    with _store(db, create=True) as store:
        return run_batch(store, plan, keep, workers)


def compare(
    *sets: Location | Mapping[str, Any],
    study: Location | None = None,
    sessions: int | None = None,
    seed: int | None = None,
    terms: Mapping[str, Any] | None = None,
    settings: Mapping[str, Any] | None = None,
    workers: int = 1,
    db: Location | None = None,
) -> Results:
    """Plays each set on the same seats and decks. A set is a rulebook, or one with changes: `{"rulebook": "pba", ...}`.

    The first is the baseline. With a `study` file, each argument that is given replaces the key of its name.
    """
    check_range("workers", workers, 1, MAX_WORKERS)
    listed = [dict(each) if isinstance(each, Mapping) else {"rulebook": os.fspath(each)} for each in sets]
    shared = {"terms": terms and dict(terms), "settings": settings and dict(settings)}
    given = {"compare": listed or None, "sessions": sessions, "seed": seed, **shared}
    top: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
    if study is None:
        planned = study_from({"sessions": _USUAL_SESSIONS} | top, own_players=True, folder=Path())
    else:
        planned = read_study(study, top)
    if len(planned.variants) < 2:
        raise BadInput(_ONLY_ONE.of())
    with _store(db, create=True) as store:
        return run_study(store, planned, planned.keep or "summary", workers)


def import_files(
    *paths: Location,
    rulebook: Location | None = None,
    on_unread: Callable[[BadInput], object] | None = None,
    db: Location | None = None,
) -> list[Imported]:
    """Stores the histories, notes and exports in these files and folders. Importing twice adds nothing.

    `on_unread` hears of each hand or file that cannot be read. Without it, the first is raised once the rest is stored.
    """
    book = None if rulebook is None else chosen_rulebook(rulebook)
    imported: list[Imported] = []
    unread: list[BadInput] = []
    with _store(db, create=True) as store:
        for each in importing.import_files(store, paths, book):
            if isinstance(each, Unread):
                (on_unread or unread.append)(BadInput(located(each.source, each.line, each.cause)))
            else:
                imported.append(Imported(each.session.id, each.source, each.session.hands, each.added))
    if unread:
        raise unread[0]
    return imported


def sessions(
    *,
    since: date | str | None = None,
    until: date | str | None = None,
    table: str | None = None,
    dealer: str | None = None,
    player: str | None = None,
    rulebook: str | None = None,
    db: Location | None = None,
) -> Iterator[Session]:
    """Oldest first. Both days are included, and names match whatever their case and accents."""
    first, last = (f"{day:%Y-%m-%d}" if isinstance(day, date) else day for day in (since, until))
    filters = typed_filters(first, last, table=table, dealer=dealer, player=player, rulebook=rulebook)
    with _store(db) as store:
        yield from map(session_of, find_sessions(store, filters))


def events(session: str, *, after: int = 0, seat: int | None = None, db: Location | None = None) -> list[Event]:
    """A session's events after a version, once its chain is checked: with every card, or as one seat saw them."""
    with _store(db) as store:
        log = load(store, session)
    return events_of(log.id, seen_from(log.events, seat), after)


def follow(after: str | None = None, *, wait: bool = False, db: Location | None = None) -> Iterator[tuple[str, Event]]:
    """Every session's stored events, each once and with its position. Save that, and give it back as `after`.

    It stops at the last that is stored, unless it is to `wait` for more. A simulation kept as a summary, as `compare`
    keeps them, gives only its opening event: `events` plays it again.
    """
    with _store(db) as store:
        while True:
            for each in events_after(store, after):
                after = each.position
                yield after, event_of(each.session, each.version, each.event)
            if not wait:
                return
            time.sleep(_POLL_SECONDS)


def disputes(session: str | None = None, *, db: Location | None = None) -> list[Dispute]:
    """Of one session, or of all."""
    with _store(db) as store:
        return [dispute for log in cases.disputed_logs(store, session) for dispute in log.disputes]


def open_dispute(session: str, hand: int, *, by: str, why: str, db: Location | None = None) -> Dispute:
    """On any hand that has begun."""
    with _store(db) as store:
        return cases.open_dispute(store, session, hand, by=by, why=why)


def resolve_dispute(
    dispute: str,
    outcome: Outcome,
    *,
    by: str,
    why: str,
    payout: Mapping[int, int] | None = None,
    as_debt: bool = False,
    db: Location | None = None,
) -> Dispute:
    """`payout` is in chips by seat. A correction moves the stacks while it still can, unless `as_debt`."""
    with _store(db) as store:
        return cases.resolve_dispute(store, dispute, outcome, by=by, why=why, payout=payout, as_debt=as_debt)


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
