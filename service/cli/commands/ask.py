"""`ask`."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import Whole, command
from tallador.cli.commands.audit import exit_code
from tallador.cli.commands.replay import at_option
from tallador.cli.common import db_option, json_option, names_a_session, open_store
from tallador.cli.hands import audited, hand_option, rulebook_option
from tallador.cli.language import LANGUAGE
from tallador.cli.output import print_error, print_json, print_line
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.audit.hands.findings import HandAudit
    from tallador.events.opening.rulebooks import Book
    from tallador.projections.table import Table

_AT_NEEDS_SESSION = Text(
    "--at is for a stored session. A file is asked about where each of its hands stops.",
    "--at es para una sesión guardada. En un archivo se responde por el punto donde termina cada mano.",
)


@command(
    "ask",
    "Say whose turn it is, how much, whether they may raise, and why, after any remedy of the floor. "
    "It answers for where each hand of a file stops, "
    "or for a moment of a stored session.",
    "Dice de quién es el turno, cuánto, si puede subir y por qué, tras la solución que deba aplicar la sala. "
    "Responde por el punto donde termina cada mano de un "
    "archivo, o por un momento de una sesión guardada.",
)
@click.argument("name", metavar="FILE|SESSION")
@at_option
@hand_option
@rulebook_option
@db_option
@json_option
def ask(name: str, at: str | None, hand: str | None, rulebook: "Book | None", db: str, as_json: bool) -> int:
    if names_a_session(name):
        _ask_session(name, at, hand, rulebook, db, as_json)
        return 0
    if at is not None:
        raise BadInput(_AT_NEEDS_SESSION.of())
    from tallador.cli.rulings import why_unread
    from tallador.projections.table import Table

    verdicts: Counter[str] = Counter()
    table, log = Table(), None
    for audit in audited([name], rulebook, hand, db):
        verdicts[audit.verdict] += 1
        if audit.error is not None:
            for line in why_unread(audit):
                print_error(line)
        else:
            if audit.log is not log:  # The hands of one session are played on from one another.
                table, log = Table(), audit.log
            table.extend(audit.log[table.version : audit.last])
            _answer(audit, table, as_json)
    return exit_code(verdicts)


def _ask_session(name: str, at: str | None, hand: str | None, rulebook: "Book | None", db: str, as_json: bool) -> None:
    from tallador.audit.floor.mended import audit_so_far
    from tallador.audit.hands.findings import HandAudit
    from tallador.audit.hands.log_audit import under
    from tallador.projections.table import Table
    from tallador.simulator.session.from_seed import load
    from tallador.views.playback import span

    with open_store(db) as store:
        log = load(store, name)
    versions = span(log.events, None if hand is None else Whole(1).convert(hand, None, None), at)
    events = under(log.events, rulebook)
    table = Table(events[: versions[-1]])
    audit = HandAudit(log.id, table.clock.hand or None, table.terms.rulebook, terms=table.terms)
    if (so_far := audit_so_far(log.id, events, table)) is not None:
        audit.findings, audit.as_played = so_far.findings, so_far.as_played
    _answer(audit, table, as_json)


def _answer(audit: "HandAudit", table: "Table", as_json: bool) -> None:
    from tallador.audit.floor.mended import mended
    from tallador.cli import panels
    from tallador.cli.rulings import print_finding, print_reading, title_of
    from tallador.views.answer import Answer

    mending, lang = mended(table, audit), LANGUAGE.get()
    shown = audit.ruled_on + audit.not_covered
    if as_json:
        answer = Answer(table, audit.seat_names, mending).as_json(lang)
        findings = [finding.as_json(lang, table.terms.scale) for finding in shown]
        print_json({"source": audit.source, "hand": audit.hand, **answer, "findings": findings})
        return
    print_line(title_of(audit), "bold")
    for finding in shown:
        print_finding(audit, finding)
    if all(finding.remedy != mending.remedy for finding in shown):
        panels.print_remedy_due(mending, audit.seat_names)
    panels.print_turn(table, mending, audit.seat_names)
    panels.print_pot(mending.table, audit.seat_names)
    print_line()
    panels.print_seats(mending.table)
    print_reading(audit)
    print_line()


COMMANDS = (ask,)
