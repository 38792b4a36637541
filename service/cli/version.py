"""`--version`."""

from tallador import __version__
from tallador.cli.language import say
from tallador.events.words import Text

_COMPILED = Text("tallador {version}, compiled engine", "tallador {version}, motor compilado")
_INTERPRETED = Text("tallador {version}, interpreted engine", "tallador {version}, motor interpretado")


def version_line() -> str:
    from tallador.projections import ring

    return say(_INTERPRETED if str(ring.__file__).endswith(".py") else _COMPILED, version=__version__)
