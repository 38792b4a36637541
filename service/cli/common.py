"""The options that many commands share."""

import os
from typing import TYPE_CHECKING

from tallador.cli.bilingual import OneOf, option

if TYPE_CHECKING:
    from tallador.db.log.store import Store


class _Rulebook(OneOf):
    """The rulebooks bring msgspec with them, so they are not loaded just to list the commands."""

    @property
    def choices(self) -> tuple[str, ...]:
        from tallador.events.rulebooks import RULEBOOKS

        return tuple(RULEBOOKS)


RULEBOOK = _Rulebook()

lang_option = option(
    "--lang",
    type=OneOf("es", "en"),
    expose_value=False,
    en="Language. By default, the system's.",
    es="Idioma. Por defecto, el del sistema.",
)
db_option = option(
    "--db",
    envvar="TALLADOR_DB",
    default="tallador.db",
    metavar="PATH_OR_URL",
    en="A SQLite file or a PostgreSQL URL. Also TALLADOR_DB.",
    es="Un archivo SQLite o una URL de PostgreSQL. También TALLADOR_DB.",
)
json_option = option("--json", "as_json", is_flag=True, en="Print JSON Lines.", es="Escribe JSON Lines.")


def open_store(db: str, *, create: bool = False) -> "Store":
    from tallador.db.log.store import Store

    return Store(db, create=create)


def names_a_session(name: str) -> bool:
    """Anything that could be a session's id and is not a file."""
    could_be = name == "last" or (0 < len(name) <= 16 and all(digit in "0123456789abcdef" for digit in name))
    return could_be and not os.path.exists(name)  # noqa: PTH110
