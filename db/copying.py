"""A whole room into a backup file or into another database. It goes by the schema's tables, and names none."""

import os
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import Any, Final, NamedTuple

import sqlalchemy as sa
from sqlalchemy import exc

from tallador.db.database import Database, copy_pages
from tallador.db.schema import metadata
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text

_ROWS_AT_ONCE: Final = 500

_EXISTS = Text(
    "{path} already exists, and a backup overwrites nothing. Choose another name.",
    "{path} ya existe, y una copia de seguridad no sobrescribe nada. Elegí otro nombre.",
)
_NOT_EMPTY = Text(
    "{place} is not empty: its table {table} has rows. Nothing was copied. A room is copied into a new database, "
    "before any server or token is started on it.",
    "{place} no está vacía: su tabla {table} tiene filas. No se copió nada. Una sala se copia a una base de datos "
    "nueva, antes de iniciar un servidor o crear un token en ella.",
)
_STILL_IN_USE = Text(
    "{place} changed while it was being copied, so the copy was undone. Stop its servers, and run this again.",
    "{place} cambió mientras se copiaba, así que se deshizo la copia. Detené sus servidores y volvé a ejecutar esto.",
)
_BAD_ROW = Text(
    "The table {table} of {place} holds a row that Tallador cannot have written. Nothing was copied. Run `tallador "
    "verify` on it.",
    "La tabla {table} de {place} tiene una fila que Tallador no pudo haber escrito. No se copió nada. Revisala con "
    "`tallador verify`.",
)
_DIFFERS = Text(
    "The copy of the table {table} differs from the original, so the copy was not kept.",
    "La copia de la tabla {table} difiere del original, así que no se conservó la copia.",
)
_UNSOUND = Text(
    "The copy of {place} failed SQLite's own check, and was not kept: {detail}",
    "La copia de {place} no pasó el control de SQLite, y no se conservó: {detail}",
)


class Copied(NamedTuple):
    rows: int
    left_out: list[str]  # Tables that someone else added to the original.


class _Tally(NamedTuple):
    """Of one table. The digest is a sum, since two databases may sort the same rows differently."""

    rows: int
    digest: int


def back_up(source: Database, path: Path) -> Copied:
    """One moment of the room, as a SQLite file. It takes its name only once it has been read back and found equal."""
    for taken in _with_its_companions(path):  # SQLite would take an old -wal file for a part of the new one.
        if taken.exists():
            raise BadInput(_EXISTS.of(path=str(taken)))
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    partial.touch(0o600, exist_ok=False)  # It will hold the decks of hands in play.
    try:
        copied = _by_pages(source, partial) if source.is_sqlite else _by_rows(source, partial, must_stand_still=False)
        partial.rename(path)
    finally:
        for leftover in _with_its_companions(partial):
            leftover.unlink(missing_ok=True)
    return copied


def copy_room(source: Database, target: str) -> Copied:
    """All of it or none, into a database that holds nothing."""
    return _by_rows(source, target, must_stand_still=True)


def _with_its_companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + ending) for ending in ("", "-wal", "-shm", "-journal")]


def _by_pages(source: Database, path: Path) -> Copied:
    """Byte for byte, so that even what was meddled with is kept as it is."""
    with source.reading() as original:
        tallies = _tallies(original)
        copy_pages(original, path)
    with closing(Database(path, create=False)) as backup, backup.reading() as copy:
        verdict = copy.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
        if verdict != "ok":
            raise TalladorError(_UNSOUND.of(place=source.place, detail=" ".join(str(verdict).split())))
        _must_match(copy, tallies)
    return Copied(sum(tally.rows for tally in tallies.values()), [])


def _by_rows(source: Database, location: str | Path, *, must_stand_still: bool) -> Copied:
    with closing(Database(location, create=True)) as target, target.writing() as copy:
        target.allow_pauses(copy)
        for table in metadata.sorted_tables:
            if copy.execute(sa.select(table).limit(1)).first() is not None:
                raise BadInput(_NOT_EMPTY.of(place=target.place, table=table.name))
        with source.reading() as original:
            tallies = _tallies(original)
            left_out = sorted({*sa.inspect(original).get_table_names()} - {*metadata.tables, "alembic_version"})
            for table in metadata.sorted_tables:  # Each after those that it refers to.
                try:
                    for rows in _read(original, sa.select(table).order_by(*table.primary_key)).partitions():
                        copy.execute(sa.insert(table), [row._asdict() for row in rows])
                except (exc.IntegrityError, exc.DataError, UnicodeError):
                    raise TalladorError(_BAD_ROW.of(table=table.name, place=source.place)) from None
                target.count_on_from_the_last_row(copy, table)
        _must_match(copy, tallies)
        if must_stand_still:
            with source.reading() as original:
                if _tallies(original) != tallies:
                    raise TalladorError(_STILL_IN_USE.of(place=source.place))
    return Copied(sum(tally.rows for tally in tallies.values()), left_out)


def _read(connection: sa.Connection, query: sa.Executable) -> sa.Result[Any]:
    return connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE})


def _tallies(connection: sa.Connection) -> dict[str, _Tally]:
    tallies = {}
    for table in metadata.sorted_tables:
        rows = digest = 0
        for row in _read(connection, sa.select(table)):
            rows += 1
            digest += int.from_bytes(sha256(repr(tuple(row)).encode()).digest())
        tallies[table.name] = _Tally(rows, digest)
    return tallies


def _must_match(copy: sa.Connection, tallies: dict[str, _Tally]) -> None:
    for table, tally in _tallies(copy).items():
        if tally != tallies[table]:
            raise TalladorError(_DIFFERS.of(table=table))
