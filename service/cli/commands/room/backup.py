"""`backup` and `copy`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import command
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable

if TYPE_CHECKING:
    from tallador.db.copying import Copied

_ONLY_A_FILE = Text(
    "A backup is a file. `tallador copy` moves a room into PostgreSQL.",
    "Una copia de seguridad es un archivo. Para pasar una sala a PostgreSQL está `tallador copy`.",
)
_NO_FOLDER = Text("There is no folder {folder}.", "No existe la carpeta {folder}.")
_CANNOT_WRITE = Text(
    "The backup cannot be written in {folder} ({detail}).",
    "No se puede escribir la copia de seguridad en {folder} ({detail}).",
)
_EQUAL = Text(
    "Copied to {place}, and read back: {rows:# row|# rows}, the same as the original's. Checking the sessions…",
    "Se copió a {place} y se releyó: {rows:# fila|# filas}, igual que en el original. Comprobando las sesiones…",
)
_LEFT_OUT = Text(
    "Not copied, since Tallador did not make {tables:it|them}: the {tables:table|tables} {tables:and}.",
    "No se {tables:copió|copiaron}, porque no {tables:es|son} de Tallador: {tables:la tabla|las tablas} {tables:and}.",
)
_WHOLE = Text(
    "{count:# session|# sessions}, and nothing is broken.", "{count:# sesión|# sesiones}, y no hay nada roto."
)
_BROKEN = Text(
    "The copy is faithful and was kept, but what is listed above is broken in the original too. Keep your earlier "
    "backups.",
    "La copia es fiel y se conservó, pero lo que figura arriba también está roto en el original. Guardá tus copias "
    "anteriores.",
)


@command(
    "backup",
    "Back up the whole room to a new file, and check the copy. Tables may go on playing. Name the file, or a folder "
    "for one with today's date.",
    "Guarda una copia de seguridad de toda la sala en un archivo nuevo, y la comprueba. Las mesas pueden seguir "
    "jugando. Indicá el archivo, o una carpeta para que lleve la fecha de hoy.",
)
@click.argument("name", default=".", metavar="[FILE|FOLDER]")
@db_option
@json_option
def backup(name: str, db: str, as_json: bool) -> int:
    from tallador.db.copying import back_up

    if "://" in name:
        raise BadInput(_ONLY_A_FILE.of())
    path = Path(name)
    if path.is_dir() or name.endswith(("/", "\\")):
        path /= time.strftime("tallador-%Y-%m-%d-%H%M%S.db")
    if not path.parent.is_dir():
        raise BadInput(_NO_FOLDER.of(folder=printable(str(path.parent))))
    with open_store(db) as store:
        try:
            copied = back_up(store.database, path)
        except OSError as error:
            raise BadInput(_CANNOT_WRITE.of(folder=printable(str(path.parent)), detail=error.strerror)) from None
    return _check(str(path), copied, as_json)


@command(
    "copy",
    "Copy the whole room into an empty database, with its open tables and tokens. Each of the two is a SQLite file or "
    "a PostgreSQL URL. Stop the servers first.",
    "Copia toda la sala a una base de datos vacía, con sus mesas abiertas y sus tokens. Cada una es un archivo SQLite "
    "o una URL de PostgreSQL. Antes detené los servidores.",
)
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@json_option
def copy(source: str, target: str, as_json: bool) -> int:
    from tallador.db.copying import copy_room

    with open_store(source) as store:
        copied = copy_room(store.database, target)
    return _check(target, copied, as_json)


def _check(location: str, copied: "Copied", as_json: bool) -> int:
    """The copy has the original's rows. This is `verify` on it: an equal copy of a broken room is no comfort."""
    from tallador.audit.evidence.verification import check_stored

    if copied.left_out:
        print_error(say(_LEFT_OUT, tables=[printable(table) for table in copied.left_out]))
    with open_store(location) as store:
        place = printable(store.database.place)
        if not as_json:
            print_line(say(_EQUAL, place=place, rows=copied.rows))
        broken = [check for check in check_stored(store) if not check.ok]
        count = sum(1 for _ in store.stream_ids())
    for check in broken:
        if check.cause is not None:
            print_error(check.cause.say(LANGUAGE.get()))
    if as_json:
        ids = [printable(check.id) for check in broken]
        print_json({"to": place, "rows": copied.rows, "sessions": count, "broken": ids})
    else:
        print_line(say(_BROKEN) if broken else say(_WHOLE, count=count))
    return int(bool(broken))


COMMANDS = (backup, copy)
