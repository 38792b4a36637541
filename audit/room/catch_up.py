"""Bringing the books up to the log, and checking them against it.

A command at a live table never waits for an audit. Whoever reads the books catches them up first.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, TypeVar

import sqlalchemy as sa

from tallador.db.database import copy_pages
from tallador.db.errors import ReadOnly, Unavailable
from tallador.db.log.books import Books, behind, stored_books, write_books
from tallador.db.log.deck_secrets import with_deck_secrets
from tallador.db.log.integrity import Log, checked
from tallador.db.log.store import Store
from tallador.db.schema import sessions
from tallador.events.commit import BrokenChain
from tallador.events.session import SessionOpened
from tallador.text.errors import TalladorError
from tallador.text.words import Text

_T = TypeVar("_T")

_EVENTS_PER_WRITE: Final = 5000  # Few enough that a live table does not notice the lock.

_BOOKS_DIFFER = Text(
    "its listed findings, dealers or players do not agree with the record (`tallador rebuild` writes them again)",
    "sus hallazgos, talladores o jugadores listados no coinciden con el registro (`tallador rebuild` los vuelve a "
    "escribir)",
)


@cache
def this_tallador() -> str:
    return version("tallador")


def sessions_behind(store: Store, *where: sa.ColumnElement[bool]) -> list[str]:
    """`where` is as `search.conditions` gives it."""
    return behind(store, this_tallador(), where)


def at_rest() -> sa.ColumnElement[bool]:
    """The sessions that no command will change."""
    return sa.or_(sessions.c.end_reason.is_not(None), sessions.c.origin == "imported")


def catch_up(store: Store, ids: Iterable[str] | None = None) -> dict[str, TalladorError]:
    """Writes the books of these sessions, or of all that are behind. Returns those that cannot be read, and why."""
    return dict(_rewritten(store, sessions_behind(store) if ids is None else ids))


def on_a_copy_if_read_only(store: Store, read: Callable[[Store], _T]) -> _T:
    """Evidence on a disc cannot be caught up where it lies. `read` must catch up before it does anything else."""
    try:
        return read(store)
    except ReadOnly:
        if not store.database.is_sqlite:
            raise
    with TemporaryDirectory(prefix="tallador-") as folder:
        with store.database.reading() as connection:
            copy_pages(connection, Path(folder, "books.db"))
        with Store(Path(folder, "books.db"), create=False) as copy:
            return read(copy)


def _rewritten(store: Store, ids: Iterable[str]) -> Iterator[tuple[str, TalladorError]]:
    made: dict[str, Books] = {}
    events = 0
    for session in ids:
        try:
            log = checked(store.read(session))
            if _has_books(log):
                made[session] = _books_of(store, log)
                events += len(log.events)
        except Unavailable:
            raise
        except TalladorError as error:
            yield session, error
        if events >= _EVENTS_PER_WRITE:
            write_books(store, made)
            made, events = {}, 0
    write_books(store, made)


def check_books(store: Store, log: Log) -> None:
    """Raises `BrokenChain` unless the books say just what the log said where they stop. Being behind is no fault."""
    if not _books_agree(store, log):
        raise BrokenChain(log.id, 1, len(log.events), _BOOKS_DIFFER)


def _books_agree(store: Store, log: Log) -> bool:
    stored = stored_books(store, log.id)
    if not stored.covers or not _has_books(log):
        return not any(stored)
    (cover,) = stored.covers
    if cover.judged_by != this_tallador():  # No search reads them, and the next one replaces them.
        return True
    hashes = [commit.hash for commit in log.commits]
    if cover.head not in hashes:  # A live table may have gone on since its log was read.
        return any(commit.hash == cover.head for commit in store.commits_after(log.id, len(log.events)))
    commits = log.commits[: hashes.index(cover.head) + 1]
    return stored == _books_of(store, Log(log.id, log.events[: commits[-1].last], commits))


def _has_books(log: Log) -> bool:
    opening = log.events[0]
    return isinstance(opening, SessionOpened) and opening.origin.kind != "simulated"


def _books_of(store: Store, log: Log) -> Books:
    from tallador.audit.room.entries import books_of  # The auditor is slow to import, and a search seldom needs it.

    return books_of(with_deck_secrets(store, log), this_tallador())
