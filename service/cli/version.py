"""`--version`."""

from tallador import __version__


def version_line() -> str:
    return f"tallador {__version__}"
