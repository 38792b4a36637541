"""`export` and `import`."""

from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import OneOf, command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.hands import rulebook_option, say_skipped
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line, write_file
from tallador.histories.formats import EXPORTS
from tallador.text.errors import located
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.events.opening.rulebooks import Book

_ADDED = Text(
    "{id}  stored: {hands:# hand|# hands} from {source}, under {book}",
    "{id}  guardada: {hands:# mano|# manos} de {source}, según {book}",
)
_TOTALS = Text(
    "{added:# session|# sessions} stored, {known:count} already there.",
    "{added:# sesión guardada|# sesiones guardadas}, {known:# ya estaba|# ya estaban}.",
)
_STORED_BARE = Text(
    "{source}: an earlier Tallador stored these hands as session {id}, which therefore has no date, table or dealer.",
    "{source}: un Tallador anterior guardó estas manos como la sesión {id}, que por eso no tiene fecha, mesa ni "
    "tallador.",
)
_SESSIONS_SHOWN = 20


@command(
    "export",
    "Write a stored session to a file. Only jsonl restores it with the same id and head.",
    "Escribe una sesión guardada en un archivo. Solo jsonl la restaura con el mismo id y el mismo hash final.",
)
@click.argument("session")
@option(
    "--format",
    "form",
    type=OneOf(*EXPORTS),
    default="jsonl",
    en="The format.",
    es="El formato.",
)
@option(
    "-o",
    "--output",
    metavar="FILE",
    en="The file. By default, standard output.",
    es="El archivo. Por defecto, la salida estándar.",
)
@db_option
def export(session: str, form: str, output: str | None, db: str) -> None:
    from tallador.audit.disputes.cases import load_with_disputes
    from tallador.views.exporting import export_of

    with open_store(db) as store:
        log = load_with_disputes(store, session)
    written = export_of(log, form, LANGUAGE.get())
    write_file(output, written.text)
    for warning in written.warnings:
        print_error(warning)


@command(
    "import",
    "Store exported sessions and hand histories, illegal hands included. Importing twice adds nothing.",
    "Guarda sesiones exportadas e historiales de manos, incluso las ilegales. Importar dos veces no agrega nada.",
)
@click.argument("names", nargs=-1, required=True, metavar="FILE...")
@rulebook_option
@db_option
@json_option
def import_(names: tuple[str, ...], rulebook: "Book | None", db: str, as_json: bool) -> int:
    from tallador.audit.evidence.importing import Imported, import_files
    from tallador.histories.detect import files_named

    added = known = unreadable = 0
    with open_store(db, create=True) as store:
        for outcome in import_files(store, files_named(names, say_skipped), rulebook):
            if not isinstance(outcome, Imported):
                unreadable += outcome.verdict == "unreadable"
                print_error(located(outcome.source, outcome.line, outcome.cause).say(LANGUAGE.get()))
                continue
            row = outcome.session
            added += outcome.added
            known += not outcome.added
            if outcome.lost_its_details:
                print_error(say(_STORED_BARE, source=outcome.source, id=row.id))
            if as_json:
                print_json(
                    {
                        "id": row.id,
                        "source": outcome.source,
                        "rulebook": row.rulebook,
                        "hands": row.hands,
                        "head": row.head,
                        "added": outcome.added,
                    }
                )
            elif outcome.added and added <= _SESSIONS_SHOWN:
                print_line(say(_ADDED, id=row.id, hands=row.hands, source=outcome.source, book=row.rulebook.upper()))
    if not as_json:
        print_line(say(_TOTALS, added=added, known=known), "bold")
    return 2 if unreadable or not added + known else 0


COMMANDS = (export, import_)
