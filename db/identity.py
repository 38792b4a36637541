"""Telling PostgreSQL databases apart. An address cannot: `localhost` is another server on each machine."""

from typing import Final

from sqlalchemy import exc

from tallador.db import engines, errors
from tallador.db.database import BUSY_SECONDS

_WHICH: Final = "SELECT extract(epoch FROM pg_postmaster_start_time()), current_database(), current_schema()"


def server_at(location: str) -> str:
    """It changes nothing there, whereas opening a database may migrate it."""
    url = engines.url_of(location)
    engine = engines.postgresql_engine(url, BUSY_SECONDS)
    try:
        with engine.connect() as connection:
            return " ".join(map(str, connection.exec_driver_sql(_WHICH).one()))
    except exc.DBAPIError as failure:
        raise errors.explained(failure.orig or failure, str(url.host)) from None
    finally:
        engine.dispose()
