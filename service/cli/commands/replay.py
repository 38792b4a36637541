"""`replay`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import Whole, command, option
from tallador.cli.commands.practice import practice, write_page
from tallador.cli.commands.whatif import whatif
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.language import LANGUAGE
from tallador.cli.output import print_json, print_line
from tallador.text.words import clock_text

if TYPE_CHECKING:
    from tallador.db.log.integrity import Log
    from tallador.events.base import Event
    from tallador.projections.table import Table

at_option = option(
    "--at",
    metavar="VERSION|H:MM:SS",
    en="Stop at this version, or at this time since the table opened.",
    es="Se detiene en esta versión, o a este tiempo desde que abrió la mesa.",
)


@command(
    "replay",
    "Tell a stored session as the dealer would. It ends with the pot, the turn, who may raise and the clock. "
    "SESSION is an id, its first characters, or `last`.",
    "Cuenta una sesión guardada como lo haría el tallador. Termina con el pozo, el turno, quién puede subir y el "
    "reloj. "
    "SESSION es un id, sus primeros caracteres o `last`.",
)
@click.argument("session")
@option("--hand", type=Whole(1), en="Only this hand.", es="Solo esta mano.")
@at_option
@option("--seat", type=Whole(1), en="Only what this seat could see.", es="Solo lo que pudo ver este asiento.")
@option(
    "--html",
    metavar="FILE",
    en="Write a page that needs no server. With --at, it opens at that moment.",
    es="Escribe una página que no necesita servidor. Con --at, se abre en ese momento.",
)
@db_option
@json_option
def replay(
    session: str, hand: int | None, at: str | None, seat: int | None, html: str | None, db: str, as_json: bool
) -> None:
    from tallador.audit.disputes.cases import load_with_disputes
    from tallador.projections.table import Table
    from tallador.views.playback import frames, seen_from, span

    with open_store(db) as store:
        stored = load_with_disputes(store, session)
    log = seen_from(stored.events, seat)
    versions = span(log, hand, at)
    if html is not None:
        page = _page(stored, log, hand, seat, None if at is None else versions[-1])
        write_page(html, page, quietly=as_json)
        if not as_json:
            return
    if as_json:
        for frame in frames(log, versions, LANGUAGE.get()):
            print_json(frame.as_json())
        return
    if at is not None and hand is None:  # The hand in play is all the story that a moment needs.
        versions = range(Table(log[: versions[-1]]).hand_began or 1, versions.stop)
    table = _tell(log, versions)
    if hand is None and at is None:
        from tallador.cli.panels import print_ledger

        print_line()
        print_ledger(table, stored.disputes)


def _page(stored: "Log", seen: "Sequence[Event]", hand: int | None, seat: int | None, start: int | None) -> str:
    from tallador.pages.offline import LANGUAGES, offline_page
    from tallador.pages.replay import Replay

    shown = Replay(stored.id, seen, hand, stored.disputes)
    replays = {lang: shown.as_json(lang, reasons=seat is None) | {"seat": seat, "start": start} for lang in LANGUAGES}
    return offline_page("replay", LANGUAGE.get(), replays)


def _tell(log: "Sequence[Event]", versions: range) -> "Table":
    from tallador.cli import panels
    from tallador.events.hand import BoardDealt, HandStarted
    from tallador.projections.table import Table
    from tallador.views.narration import story

    table = Table(log[: versions.start - 1])
    for event, text in story(table, log[versions.start - 1 : versions[-1]], LANGUAGE.get()):
        if isinstance(event, HandStarted) and table.version > versions.start:
            print_line()
        style = "bold" if isinstance(event, HandStarted | BoardDealt) else None
        print_line(f"{table.version:>5}  {clock_text(event.at)}  {text}", style)
    print_line()
    panels.print_projections(table)
    return table


COMMANDS = (replay, whatif, practice)
