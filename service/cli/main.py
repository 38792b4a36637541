"""The `tallador` command. Each subcommand imports what it needs only when it runs."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from tallador.cli.bilingual import Group, option, usage_problem
from tallador.cli.commands import ask, audit, dispute, files, fit, replay, simulate
from tallador.cli.commands.room import backup, books, demo, leads, seal, serve, sessions, store
from tallador.cli.commands.simulate import player_option
from tallador.cli.common import lang_option
from tallador.cli.language import LANGUAGE, language_for, say
from tallador.cli.output import print_error
from tallador.cli.version import version_line
from tallador.text.errors import TalladorError
from tallador.text.words import Text

# Never `serve`: no request may cause a player to be imported.
_OPEN_A_STORED_SESSION = ("replay", "ask", "audit", "verify", "export", "seal", "account")

_ABOUT = Text(
    "Replay, audit and simulate no-limit Texas Hold'em under the CABA and PBA casino rulebooks.",
    "Reproduce, audita y simula Texas Hold'em sin límite según los reglamentos de casino de CABA y PBA.",
)
_INTERRUPTED = Text("Interrupted. What was stored is whole.", "Interrumpido. Lo que se guardó está entero.")
_SYSTEM = Text("The system refused an operation: {detail}", "El sistema rechazó una operación: {detail}")
_OUR_FAULT = Text(
    "Tallador failed unexpectedly ({detail}). Set TALLADOR_DEBUG=1 to see where, and please report it.",
    "Tallador falló de forma inesperada ({detail}). Con TALLADOR_DEBUG=1 se ve dónde; por favor, reportalo.",
)


@click.group(
    "tallador",
    cls=Group,
    words=_ABOUT,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@lang_option
@option("--version", is_flag=True, en="Show the version.", es="Muestra la versión.")
@click.pass_context
def tallador(context: click.Context, version: bool) -> None:
    if version:
        print(version_line())
        context.exit()
    if context.invoked_subcommand is None:
        print(context.get_help())


for _module in (
    simulate,
    fit,
    replay,
    ask,
    audit,
    dispute,
    leads,
    seal,
    sessions,
    books,
    store,
    files,
    serve,
    backup,
    demo,
):
    for _command in _module.COMMANDS:
        if _command.name in _OPEN_A_STORED_SESSION:
            player_option(_command)
        tallador.add_command(lang_option(_command))
for _command in dispute.dispute.commands.values():
    player_option(_command)


def main(arguments: Sequence[str]) -> int:
    """Returns the exit code: 0 fine, 1 a violation or tampering, 2 bad usage or input, 3 any other failure."""
    LANGUAGE.set(language_for(arguments))
    try:
        try:
            with tallador.make_context("tallador", list(arguments)) as context:
                return int(tallador.invoke(context) or 0)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.UsageError as error:
        return _fail(usage_problem(error).say(LANGUAGE.get()), 2)
    except TalladorError as error:
        return _fail(error.say(LANGUAGE.get()), error.exit_code)
    except KeyboardInterrupt:
        return _fail(say(_INTERRUPTED), 130)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains again as it exits.
        return 3 if isinstance(error, BrokenPipeError) else _fail(say(_SYSTEM, detail=error), 3)
    except Exception as error:
        if os.environ.get("TALLADOR_DEBUG"):
            raise
        return _fail(say(_OUR_FAULT, detail=repr(error)[:300]), 3)


def _fail(message: str, code: int) -> int:
    print_error(message)
    return code


def run() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file in a code page, which lacks most letters. A lost one must not stop a ruling.
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    gc.set_threshold(20_000)  # Hands make few cycles, and looking for them often costs a long batch several percent.
    code = main(sys.argv[1:])
    gc.freeze()  # Or Python searches every library's objects for cycles as it exits.
    sys.exit(code)
