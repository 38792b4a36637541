"""`demo`."""

import os
import sys
from pathlib import Path

import click

from tallador.cli.bilingual import command
from tallador.cli.common import open_store
from tallador.cli.language import say
from tallador.cli.output import print_line
from tallador.text.errors import BadInput
from tallador.text.words import Text, printable

_ONLY_A_NEW_FILE = Text(
    "The demo room is made up, so it only goes into a new file, and {path} is not one. Choose another name.",
    "La sala de muestra es inventada, así que solo va en un archivo nuevo, y {path} no lo es. Elegí otro nombre.",
)
_MADE = Text(
    "{path} holds a made-up room, with a few nights and an open dispute. To see it in your browser, run:",
    "En {path} hay una sala inventada, con algunas noches y una disputa abierta. Para verla en el navegador, ejecutá:",
)


@command(
    "demo",
    "Make a room to try things in, with a few made-up nights and a dispute. By default, in demo.db.",
    "Crea una sala para hacer pruebas, con algunas noches inventadas y una disputa. Por defecto, en demo.db.",
)
@click.argument("name", default="demo.db", metavar="[FILE]")
def demo(name: str) -> None:
    from tallador.live.demo_room import fill

    path = printable(name)
    if "://" in name or os.path.lexists(name):
        raise BadInput(_ONLY_A_NEW_FILE.of(path=path))
    with open_store(name, create=True) as store:
        fill(store)
    print_line(f"{say(_MADE, path=path)}\n\n  {_as_it_was_run()} serve --open --db {_quoted(path)}\n")


def _as_it_was_run() -> str:
    """On Windows, `tallador` by itself is often not found."""
    program = Path(sys.argv[0])
    return f"{_quoted(sys.orig_argv[0])} -m tallador" if program.name == "__main__.py" else _quoted(str(program))


def _quoted(word: str) -> str:
    return f'"{word}"' if " " in word else word


COMMANDS = (demo,)
