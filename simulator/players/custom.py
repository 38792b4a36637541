"""A user's own players, named as `module:name`. Importing one runs its code, so only the user may ask for it."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout
from contextvars import ContextVar
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any, Final

from tallador.simulator.players.styles import STYLES, Style
from tallador.text.errors import BadInput
from tallador.text.words import Text

TRUSTED: Final[ContextVar[frozenset[str]]] = ContextVar("trusted players", default=frozenset())

_NAME: Final = re.compile(r"[^\W\d]\w*(\.[^\W\d]\w*)*:[^\W\d]\w*")

_NO_MODULE = Text(
    "The player {name} cannot be found: there is no {file} in this folder or beside the study, and no such module is "
    "installed.",
    "No se encuentra el jugador {name}: no hay un {file} en esta carpeta ni junto al estudio, ni un módulo instalado "
    "con ese nombre.",
)
_WILL_NOT_LOAD = Text("Importing the player {name} raised {error}", "Importar el jugador {name} lanzó {error}")
_NO_CALLABLE = Text(
    "The module {module} has no function called {function}.",
    "El módulo {module} no tiene ninguna función llamada {function}.",
)


def is_own(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def own_in(mix: Mapping[str, float]) -> list[str]:
    return sorted(name for name, weight in mix.items() if weight and is_own(name))


@contextmanager
def trusting(names: Iterable[str]) -> Iterator[None]:
    """Inside, a stored session may be played again with these players."""
    token = TRUSTED.set(frozenset(names))
    try:
        yield
    finally:
        TRUSTED.reset(token)


def look_in(folder: Path) -> None:
    """Last on the path, so that a stray file there hides no library. Worker processes inherit it."""
    place = str(folder.resolve())
    if place not in sys.path:
        sys.path.append(place)


def styles_for(mix: Mapping[str, float]) -> Mapping[str, Style]:
    return {**STYLES, **{name: Style(_imported(name), hears_moves=True) for name in own_in(mix)}}


def code_of(mix: Mapping[str, float]) -> str:
    """A hash of the files that define the mix's own players. Empty if it has none."""
    sources = []
    for name in own_in(mix):
        _imported(name)
        file = Path(getattr(sys.modules[name.partition(":")[0]], "__file__", None) or "")
        sources.append(file.read_bytes().replace(b"\r\n", b"\n") if file.is_file() else b"")
    return sha256(b"\0".join(sources)).hexdigest()[:16] if sources else ""


def talking_aside(mix: Mapping[str, float]) -> AbstractContextManager[Any]:
    """What a player prints must not land among the results."""
    return redirect_stdout(sys.stderr) if own_in(mix) else nullcontext()


def _imported(name: str) -> Any:
    module, _, function = name.partition(":")
    look_in(Path.cwd())
    try:
        with redirect_stdout(sys.stderr):
            player = getattr(import_module(module), function, None)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise BadInput(_NO_MODULE.of(name=name, file=module.replace(".", "/") + ".py")) from None
        raise BadInput(_WILL_NOT_LOAD.of(name=name, error=repr(error)[:300])) from error
    if not callable(player):
        raise BadInput(_NO_CALLABLE.of(module=module, function=function))
    return player
