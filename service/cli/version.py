"""`--version`."""

from tallador import __version__
from tallador.cli.language import say
from tallador.text.words import Text

_COMPILED = Text("tallador {version}, compiled engine", "tallador {version}, motor compilado")
_INTERPRETED = Text("tallador {version}, interpreted engine", "tallador {version}, motor interpretado")


def version_line() -> str:
    from tallador.projections import seat_order

    return say(_INTERPRETED if str(seat_order.__file__).endswith(".py") else _COMPILED, version=__version__)
