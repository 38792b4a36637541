"""A database as the first release left it, on SQLite or on PostgreSQL."""

import shutil
import sqlite3
from contextlib import closing

import sqlalchemy as sa
from alembic import command, config

from support import ROOT
from tallador.db import engines

FORMAT_1 = ROOT / "tests" / "release" / "format1"


def as_first_released(name, location, *meddling):
    """Puts that frozen database, not yet migrated, at `location`. `meddling` is SQL that is run on it first."""
    path = "first-release.db" if "://" in location else location
    shutil.copy(FORMAT_1 / name, path)
    with closing(sqlite3.connect(path, isolation_level=None)) as old:
        triggers = old.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall()
        for (trigger,) in triggers if meddling else ():
            old.execute(f"DROP TRIGGER {trigger}")
        for statement in meddling:
            assert old.execute(statement).rowcount
        if path != location:
            _into_postgresql(old, location)


def _into_postgresql(old, url):
    engine, settings, tables = engines.postgresql_engine(engines.url_of(url), 20), config.Config(), sa.MetaData()
    settings.set_main_option("script_location", "tallador.db:migrations")
    with engine.connect() as connection:
        settings.attributes["connection"] = connection
        command.upgrade(settings, old.execute("SELECT version_num FROM alembic_version").fetchone()[0])
        tables.reflect(connection)
        for table in tables.sorted_tables:
            rows = old.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name}").fetchall()
            if rows and table.name != "alembic_version":
                connection.execute(sa.insert(table).values(rows))
        connection.exec_driver_sql("SELECT setval('streams_position_seq', max(position)) FROM streams")
    engine.dispose()
