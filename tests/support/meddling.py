"""Editing the record behind the store's back, as someone who owns the database could."""

import sqlalchemy as sa

from tallador.db.log.room_chain import enter
from tallador.db.log.store import Store


def meddle(location, *statements, **values):
    with Store(location) as store, store.database.writing() as connection:
        if store.database.is_sqlite:
            for name in connection.scalars(sa.text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all():
                connection.exec_driver_sql(f"DROP TRIGGER {name}")
        else:
            connection.exec_driver_sql("SET LOCAL session_replication_role = replica")
        for statement in statements:
            assert connection.execute(sa.text(statement), values).rowcount


def query(location, statement, **values):
    with Store(location) as store, store.database.reading() as connection:
        return [tuple(row) for row in connection.execute(sa.text(statement), values)]


def chain_the_room_afresh(location):
    """As it now stands, so that only a seal can tell."""
    meddle(location, "DELETE FROM room_chain")
    ids = [each for (each,) in query(location, "SELECT id FROM streams ORDER BY position")]
    with Store(location) as store, store.database.writing() as connection:
        enter(store.database, connection, ids)
