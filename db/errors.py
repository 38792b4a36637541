"""What can go wrong with a database, in words that say what to do."""

from tallador.text.errors import BadInput, Conflict, TalladorError
from tallador.text.words import Text


class NoDatabase(BadInput):
    """Nothing has been stored there yet."""


class Unavailable(TalladorError):
    """The database cannot be reached or written just now. The same call may work later."""


class ReadOnly(Unavailable):
    """A SQLite file that can be read and not written."""


class Stale(Conflict):
    """Another writer got there first."""

    def __init__(self, stream: str, expected: int, actual: int) -> None:
        super().__init__(STALE.of(stream=stream, expected=expected, actual=actual))
        self.args = (stream, expected, actual)
        self.actual = actual


NO_DATABASE = Text(
    "There is no database at {place}. `tallador simulate` or `tallador import` creates one.",
    "No hay ninguna base de datos en {place}. `tallador simulate` o `tallador import` crean una.",
)
BAD_URL = Text(
    "The database must be a file's path, a sqlite:/// URL or a postgresql:// URL.",
    "La base de datos debe ser la ruta de un archivo, una URL sqlite:/// o una URL postgresql://.",
)
NO_DRIVER = Text(
    'PostgreSQL needs an extra. In the folder you installed from, run: pip install ".[postgres]"',
    'PostgreSQL necesita un extra. En la carpeta desde donde instalaste, ejecutá: pip install ".[postgres]"',
)
FOREIGN = Text(
    "{place} is not a Tallador database, and was left as it is.",
    "{place} no es una base de datos de Tallador, y quedó como estaba.",
)
NEWER = Text(
    "{place} was made by a newer Tallador or by another program (revision {revision}), and was left as it is.",
    "{place} fue creada por un Tallador más nuevo o por otro programa (revisión {revision}), y quedó como estaba.",
)
CANNOT_OPEN = Text(
    "The database {place} cannot be opened. Check that its folder exists and that you may write there.",
    "No se puede abrir la base de datos {place}. Revisá que la carpeta exista y que puedas escribir en ella.",
)
LOCKED = Text(
    "The database {place} is locked by another program. Nothing was changed; try again.",
    "Otro programa tiene bloqueada la base de datos {place}. No se cambió nada; probá de nuevo.",
)
READ_ONLY = Text(
    "The database {place} is read-only. Nothing was changed.",
    "La base de datos {place} es de solo lectura. No se cambió nada.",
)
DISK_FULL = Text(
    "The disk that holds {place} is full or failing. What was stored is whole; free some space and run this again.",
    "El disco de {place} está lleno o falla. Lo ya guardado está entero; liberá espacio y volvé a ejecutar esto.",
)
CORRUPT = Text(
    "The database {place} is damaged. Restore it from a backup.",
    "La base de datos {place} está dañada. Restaurala desde una copia de seguridad.",
)
FAILED = Text("The database {place} failed: {detail}", "Falló la base de datos {place}: {detail}")

NO_SESSION = Text("There is no session {name} in {place}.", "No hay ninguna sesión {name} en {place}.")
NO_SESSIONS = Text("There are no sessions in {place}.", "No hay sesiones en {place}.")
AMBIGUOUS = Text(
    "More than one session starts with {name}, such as {found:and}. Give more of the id.",
    "Más de una sesión empieza con {name}, por ejemplo {found:and}. Escribí más caracteres del id.",
)
STALE = Text(
    "Stream {stream} is at version {actual}, and this write expected version {expected}.",
    "El registro {stream} está en la versión {actual}, y esta escritura esperaba la {expected}.",
)
ID_REUSED = Text(
    "The command id {id} was already used for a different command.",
    "El id de comando {id} ya se usó para un comando distinto.",
)
DIVERGES = Text(
    "The database already holds a different session {stream}. Nothing was changed.",
    "La base de datos ya tiene otra sesión {stream} distinta. No se cambió nada.",
)

_SQLITE: dict[str, tuple[type[TalladorError], Text]] = {
    "SQLITE_BUSY": (Unavailable, LOCKED),
    "SQLITE_LOCKED": (Unavailable, LOCKED),
    "SQLITE_READONLY": (ReadOnly, READ_ONLY),
    "SQLITE_FULL": (Unavailable, DISK_FULL),
    "SQLITE_IOERR": (Unavailable, DISK_FULL),
    "SQLITE_CANTOPEN": (BadInput, CANNOT_OPEN),
    "SQLITE_NOTADB": (BadInput, FOREIGN),
    "SQLITE_CORRUPT": (TalladorError, CORRUPT),
}


def explained(failure: BaseException, place: str) -> TalladorError:
    """`failure` is the driver's own error, whose text holds no statement and so no hidden card."""
    family = "_".join(str(getattr(failure, "sqlite_errorname", "")).split("_")[:2])
    if family in _SQLITE:
        kind, text = _SQLITE[family]
        return kind(text.of(place=place))
    return Unavailable(FAILED.of(place=place, detail=(str(failure).splitlines() or [type(failure).__name__])[0]))
