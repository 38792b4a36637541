"""The options that many commands share."""

import os
import re
from typing import TYPE_CHECKING, Any

import click

from tallador.cli.bilingual import OneOf, option
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.db.log.store import Store

_OR_A_FILE = Text(
    "{cause} A room's own rulebook is a file whose name ends in .toml.",
    "{cause} El reglamento propio de una sala es un archivo terminado en .toml.",
)


class RulebookOrFile(OneOf):
    """The rulebooks bring msgspec with them, so they are not loaded just to list the commands."""

    @property
    def choices(self) -> tuple[str, ...]:
        from tallador.events.opening.rulebooks import RULEBOOKS

        return self._choices or tuple(RULEBOOKS)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return "|".join([*self.choices, "FILE.toml"])

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        """A name stays a name, and a room's file becomes its rulebook."""
        from tallador.events.opening.rulebooks import names_a_file

        if names_a_file(value):
            from tallador.histories.room.reader import chosen_rulebook

            return chosen_rulebook(value)
        try:
            return super().convert(value, param, ctx)
        except BadInput as fault:
            raise BadInput(_OR_A_FILE.of(cause=fault.cause)) from None


RULEBOOK = RulebookOrFile()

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


def db_flag(db: str, store: "Store") -> str:
    """What a suggested command needs to find this database. A URL is given without its password."""
    if db == (os.environ.get("TALLADOR_DB") or "tallador.db"):
        return ""
    place = store.database.place
    return f" --db {place}" if re.fullmatch(r"[\w./:@-]+", place) else f' --db "{place}"'


def names_a_session(name: str) -> bool:
    """Anything that could be a session's id and is not a file."""
    could_be = name == "last" or (0 < len(name) <= 16 and all(digit in "0123456789abcdef" for digit in name))
    return could_be and not os.path.exists(name)  # noqa: PTH110
