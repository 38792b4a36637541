"""Connecting to SQLite and to PostgreSQL. Neither driver begins a transaction by itself: `database.py` does."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote

import sqlalchemy as sa
from sqlalchemy import exc

from tallador.db import errors
from tallador.text.errors import BadInput

_POOL: Final = {"pool_size": 16, "max_overflow": 0, "pool_use_lifo": True}
# A server that vanishes without a word must become an error within seconds. The URL may choose otherwise.
_PATIENCE: Final = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 3, "tcp_user_timeout": 20_000}


def url_of(location: str) -> sa.URL:
    try:
        url = sa.make_url(location) if "://" in location else sa.URL.create("sqlite", database=location)
    except (exc.ArgumentError, ValueError):
        raise BadInput(errors.BAD_URL.of()) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:") or "\0" in location:
        raise BadInput(errors.BAD_URL.of())
    return sa.URL.create("sqlite", database=url.database)


def is_frozen(path: Path) -> bool:
    """A copy on a disc or a read-only share. WAL cannot make its index there, and has no need of one.

    Only trying tells: Windows calls every folder writable.
    """
    if not path.is_file() or Path(f"{path.resolve()}-wal").exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as trial:
            trial.execute("PRAGMA schema_version")
    except sqlite3.Error as failure:
        return failure.sqlite_errorname.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY"))
    return False


def sqlite_engine(path: Path, busy_seconds: float, *, frozen: bool) -> sa.Engine:
    opening = {}
    if frozen:
        uri = f"file:{quote(str(path.resolve()))}?immutable=1"
        opening["creator"] = lambda: sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path.absolute())),
        connect_args={"timeout": busy_seconds, "isolation_level": None},
        hide_parameters=True,
        pool_timeout=busy_seconds,
        **_POOL,
        **opening,
    )

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: Any) -> None:
        # A changed byte may no longer be UTF-8. It must reach the hash check, which says where it is.
        connection.text_factory = lambda stored: stored.decode(errors="surrogateescape")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA cache_size=-10000")  # In kB: a batch's transaction fits, and is written once.

    return engine


def postgresql_engine(url: sa.URL, busy_seconds: float) -> sa.Engine:
    """Behind PgBouncer each transaction may get another connection, so nothing is set or prepared on one."""
    patience = {key: value for key, value in _PATIENCE.items() if key not in url.query}
    try:
        return sa.create_engine(
            url,
            connect_args={**patience, "client_encoding": "utf8", "prepare_threshold": None},
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            pool_timeout=busy_seconds,
            **_POOL,
        )
    except ImportError:
        raise BadInput(errors.NO_DRIVER.of()) from None
