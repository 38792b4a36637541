"""Opening a database and running transactions, on SQLite and on PostgreSQL alike."""

import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Final

import sqlalchemy as sa
from sqlalchemy import exc

from tallador.db import engines, errors, schema
from tallador.text.errors import BadInput

BUSY_SECONDS: Final = 20
_HUNG_SECONDS: Final = 60
_MIGRATION_LOCK: Final = 0x7A11AD02
_LAST_STEPS: Final = "last steps"


class Database:
    def __init__(self, location: str | PathLike[str], *, create: bool) -> None:
        self.location = fspath(location)  # It may hold a password. Messages name `place`.
        url = engines.url_of(self.location)
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.place = str(url.database) if self.is_sqlite else url.set(query={}).render_as_string(hide_password=True)
        if self.is_sqlite:
            path = Path(self.place)
            if not create and not path.exists():
                raise errors.NoDatabase(errors.NO_DATABASE.of(place=self.place))
            self.engine = engines.sqlite_engine(path, BUSY_SECONDS, frozen=engines.is_frozen(path))
            # A reader that later asks for the write lock fails at once instead of waiting for it.
            self._begin_reading, self._begin_writing = "BEGIN", "BEGIN IMMEDIATE"
        else:
            self.engine = engines.postgresql_engine(url, BUSY_SECONDS)
            self._begin_reading, self._begin_writing = _begin("REPEATABLE READ"), _begin("READ COMMITTED")
        self._driver_error = self.engine.dialect.loaded_dbapi.Error
        self._one_writer = threading.RLock()
        self._one_reader = threading.Lock()
        self._reader: sa.Connection | None = None
        self._scratch = ExitStack()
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
        self._scratch.close()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        """One consistent picture, however many statements read it."""
        with self._connected() as connection:
            self.run(connection, self._begin_reading)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Commits at the end, and rolls back on any error. A broken constraint is left for the caller to name."""
        with self._in_turn(), self._connected() as connection:
            self.run(connection, self._begin_writing)
            last_steps: list[Callable[[], None]] = []
            connection.info[_LAST_STEPS] = last_steps
            yield connection
            while last_steps:
                last_steps.pop(0)()
            connection.commit()

    def do_last(self, connection: sa.Connection, step: Callable[[], None]) -> None:
        """Within `writing`: runs once the caller has written all else, just before the commit."""
        connection.info[_LAST_STEPS].append(step)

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

    def allow_pauses(self, connection: sa.Connection) -> None:
        """This transaction will wait on other work, and is not to be taken for one that hangs."""
        if not self.is_sqlite:
            self.run(connection, "SET LOCAL idle_in_transaction_session_timeout = 0")

    def count_on_from_the_last_row(self, connection: sa.Connection, table: sa.Table) -> None:
        """After rows that came with their own numbers. SQLite does so by itself."""
        column = table.autoincrement_column
        if not self.is_sqlite and column is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))).where(column > 0))

    def _bring_up_to_date(self, create: bool) -> None:
        with self.reading() as connection:
            revision = self._revision(connection)
        if revision == schema.REVISION:
            return
        if revision is None and not create:
            raise errors.NoDatabase(errors.NO_DATABASE.of(place=self.place))
        try:
            self._migrate(revision)
        except errors.ReadOnly:
            if revision is None:
                raise
            self._read_a_migrated_copy(revision)

    def _read_a_migrated_copy(self, revision: str) -> None:
        """Evidence that an older Tallador left on a disc must open, and cannot be migrated where it lies."""
        from tempfile import TemporaryDirectory

        path = Path(self._scratch.enter_context(TemporaryDirectory(prefix="tallador-")), "migrated.db")
        with self.reading() as connection:
            copy_pages(connection, path)
        self.engine.dispose()
        self.engine = engines.sqlite_engine(path, BUSY_SECONDS, frozen=False)
        self._migrate(revision)
        self.engine.dispose()
        self.engine = engines.sqlite_engine(path, BUSY_SECONDS, frozen=True)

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


def copy_pages(connection: sa.Connection, path: Path) -> None:
    """A SQLite file as this connection sees it. In one step, or every write by another would start it over."""
    driver: Any = connection.connection.dbapi_connection
    try:
        with closing(sqlite3.connect(path)) as copy:
            driver.backup(copy, pages=-1)
    except sqlite3.Error as failure:
        raise errors.explained(failure, str(path)) from None


def _begin(isolation: str) -> str:
    """For PostgreSQL, in one trip. A Tallador that hangs may not keep a table locked for the others.

    The limits last for the transaction, which PgBouncer allows, and give way to any that the operator has set.
    """
    limits = {"lock_timeout": BUSY_SECONDS, "idle_in_transaction_session_timeout": _HUNG_SECONDS}
    settings = (
        f"CASE current_setting('{name}') WHEN '0' THEN set_config('{name}', '{seconds}s', true) END"
        for name, seconds in limits.items()
    )
    return f"BEGIN ISOLATION LEVEL {isolation}; SELECT {', '.join(settings)}"
