"""Opening a database and running transactions. All that differs between SQLite and PostgreSQL is here."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from os import W_OK, PathLike, access, fspath
from pathlib import Path
from typing import Any, Final
from urllib.parse import quote

import sqlalchemy as sa
from sqlalchemy import exc

from tallador.db import errors, schema
from tallador.text.errors import BadInput

BUSY_SECONDS: Final = 20
_MIGRATION_LOCK: Final = 0x7A11AD02
_POOL: Final = {"pool_size": 16, "max_overflow": 0, "pool_timeout": BUSY_SECONDS, "pool_use_lifo": True}


class Database:
    def __init__(self, location: str | PathLike[str], *, create: bool) -> None:
        url = _url_of(fspath(location))
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.place = str(url.database) if self.is_sqlite else url.set(query={}).render_as_string(hide_password=True)
        if self.is_sqlite and not create and not Path(self.place).exists():
            raise errors.NoDatabase(errors.NO_DATABASE.of(place=self.place))
        self.engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)
        self._driver_error = self.engine.dialect.loaded_dbapi.Error
        self._one_writer = threading.RLock()
        self._one_reader = threading.Lock()
        self._reader: sa.Connection | None = None
        try:
            self._bring_up_to_date(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._one_reader:
            if self._reader is not None:
                self._reader.close()
                self._reader = None
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent picture, however many statements read it."""
        with self._connected() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Commits at the end, and rolls back on any error. A broken constraint is left for the caller to name."""
        with self._in_turn(), self._connected() as connection:
            connection.begin()
            if self.is_sqlite:
                # A reader that later asks for the write lock fails at once instead of waiting for it.
                self.run(connection, "BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """SQLite's writers wait by sleeping, up to 100 ms at a time. Those of one process can queue instead."""
        if not self.is_sqlite:
            yield
            return
        if not self._one_writer.acquire(timeout=BUSY_SECONDS):
            raise errors.Unavailable(errors.LOCKED.of(place=self.place))
        try:
            yield
        finally:
            self._one_writer.release()

    def run(self, connection: sa.Connection, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        """For what runs on every command. Straight to the driver, a statement costs a tenth. Write `?` for values."""
        if not connection.in_transaction():
            connection.begin()
        try:
            driver: Any = connection.connection.dbapi_connection
            cursor = driver.execute(sql if self.is_sqlite else sql.replace("?", "%s"), values)
            return cursor.fetchall() if cursor.description else []
        except self._driver_error as failure:
            if self.engine.dialect.is_disconnect(failure, driver, None):
                connection.invalidate()
                self.engine.dispose()  # The other connections went with it.
            raise exc.DBAPIError.instance(None, None, failure, self._driver_error) from None

    def run_together(self, connection: sa.Connection, writes: Sequence[tuple[str, Sequence[Any]]]) -> None:
        """Writes to different tables. PostgreSQL takes them as one statement, and so in one trip."""
        if self.is_sqlite or len(writes) == 1:
            for sql, values in writes:
                self.run(connection, sql, values)
            return
        steps = ", ".join(f"write{number} AS ({sql})" for number, (sql, _) in enumerate(writes[:-1]))
        self.run(connection, f"WITH {steps} {writes[-1][0]}", [value for _, values in writes for value in values])

    def query(self, sql: str, values: Sequence[Any] = ()) -> list[Any]:
        """One statement that reads, by itself."""
        if self.is_sqlite:  # Taking a connection from the pool would cost more than the read.
            with self._explaining(), self._one_reader:
                if self._reader is None or self._reader.invalidated:
                    self._reader = self.engine.connect()
                return self.run(self._reader, sql, values)
        with self._connected() as connection:
            connection.execution_options(isolation_level="AUTOCOMMIT")  # Saves two trips. The pool sets it back.
            return self.run(connection, sql, values)

    @contextmanager
    def _connected(self) -> Iterator[sa.Connection]:
        with self._explaining(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except exc.IntegrityError:
            raise
        except exc.DBAPIError as failure:
            raise errors.explained(failure.orig or failure, self.place) from None
        except exc.TimeoutError as failure:
            raise errors.explained(failure, self.place) from None

    def insert(self, connection: sa.Connection, table: sa.Table, rows: Sequence[Sequence[Any]]) -> None:
        """Rows in the table's column order. The driver gets them as they are, which is twice as fast as Core."""
        if len(rows) == 1:
            self.run(connection, insert_into(table), rows[0])
        elif rows:
            connection.exec_driver_sql(insert_into(table, "?" if self.is_sqlite else "%s"), rows)

    def lock(self, connection: sa.Connection, *names: str) -> None:
        """Holds off other writers of these streams or keys until the transaction ends. SQLite has one writer anyway."""
        if not self.is_sqlite:
            locks = ", ".join(["pg_advisory_xact_lock(hashtextextended(?, 0))"] * len(names))
            self.run(connection, f"SELECT {locks}", names)

    def _bring_up_to_date(self, create: bool) -> None:
        with self.reading() as connection:
            revision = self._revision(connection)
        if revision == schema.REVISION:
            return
        if revision is None and not create:
            raise errors.NoDatabase(errors.NO_DATABASE.of(place=self.place))
        self._migrate(revision)

    def _revision(self, connection: sa.Connection) -> str | None:
        tables = set(sa.inspect(connection).get_table_names())
        if not tables:
            return None
        if not {"alembic_version", "streams", "commits"} <= tables:
            raise BadInput(errors.FOREIGN.of(place=self.place))
        return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())

    def _migrate(self, revision: str | None) -> None:
        from alembic import command, config, script  # Slow to import, and rarely needed.

        settings = config.Config()
        settings.set_main_option("script_location", "tallador.db:migrations")
        known = {step.revision for step in script.ScriptDirectory.from_config(settings).walk_revisions()}
        if revision is not None and revision not in known:
            raise BadInput(errors.NEWER.of(place=self.place, revision=revision))
        if self.is_sqlite:
            self._use_wal()
        with self.writing() as connection:
            if not self.is_sqlite:  # Two processes may start on an empty database at once.
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            settings.attributes["connection"] = connection
            command.upgrade(settings, "head")

    def _use_wal(self) -> None:
        # The mode stays with the file, so it is set only once the file is known to be ours. SQLite does not wait
        # for a rival here; taking the write lock does.
        for attempts_left in range(20, -1, -1):
            try:
                with self._connected() as connection:
                    connection.exec_driver_sql("PRAGMA page_size=8192")  # For a new file. A hand takes about 3 kB.
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                return
            except errors.Unavailable:
                if not attempts_left:
                    raise
                with self.writing():
                    pass


@cache
def insert_into(table: sa.Table, mark: str = "?") -> str:
    columns = [column.name for column in table.columns if column is not table.autoincrement_column]
    return f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({', '.join([mark] * len(columns))})"


def _url_of(location: str) -> sa.URL:
    try:
        url = sa.make_url(location) if "://" in location else sa.URL.create("sqlite", database=location)
    except (exc.ArgumentError, ValueError):
        raise BadInput(errors.BAD_URL.of()) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:") or "\0" in location:
        raise BadInput(errors.BAD_URL.of())
    return sa.URL.create("sqlite", database=url.database)


def _is_frozen(path: Path) -> bool:
    """A copy on a disc or a read-only share. WAL cannot make its index there, and has no need of one."""
    folder = path.resolve().parent
    return path.is_file() and not (access(path, W_OK) or access(folder, W_OK) or Path(f"{path.resolve()}-wal").exists())


def _sqlite_engine(url: sa.URL) -> sa.Engine:
    path, opening = Path(str(url.database)), {}
    if _is_frozen(path):
        uri = f"file:{quote(str(path.resolve()))}?immutable=1"
        opening["creator"] = lambda: sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    engine = sa.create_engine(
        url, connect_args={"timeout": BUSY_SECONDS, "isolation_level": None}, hide_parameters=True, **_POOL, **opening
    )

    @sa.event.listens_for(engine, "connect")
    def set_up(connection: sqlite3.Connection, _: Any) -> None:
        # A changed byte may no longer be UTF-8. It must reach the hash check, which says where it is.
        connection.text_factory = lambda stored: stored.decode(errors="surrogateescape")
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA cache_size=-10000")  # In kB: a batch's transaction fits, and is written once.

    return engine


def _postgresql_engine(url: sa.URL) -> sa.Engine:
    # A server that vanishes without a word must become an error within seconds. The URL may choose otherwise.
    patience = {
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 3,
        "tcp_user_timeout": 20_000,
        # Nor may a Tallador that hangs keep a table locked for the others.
        "options": f"-c lock_timeout={BUSY_SECONDS}s -c idle_in_transaction_session_timeout=60s",
    }
    options = {**{key: value for key, value in patience.items() if key not in url.query}, "client_encoding": "utf8"}
    try:
        return sa.create_engine(url, connect_args=options, hide_parameters=True, **_POOL)
    except ImportError:
        raise BadInput(errors.NO_DRIVER.of()) from None
