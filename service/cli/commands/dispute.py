"""`dispute open`, `dispute list` and `dispute resolve`."""

from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import Group, OneOf, Whole, command, option
from tallador.cli.common import db_option, json_option, lang_option, open_store
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_json, print_line, print_table
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.db.log.integrity import Log
    from tallador.events.dispute import Dispute, Outcome

_ABOUT = Text(
    "Open, list and resolve disputes over a stored hand. The hand itself is never changed.",
    "Abre, lista y resuelve disputas sobre una mano guardada. La mano en sí nunca se modifica.",
)
_NEXT = Text(
    'To resolve it: tallador dispute resolve {id} uphold|correct|void --by NAME --why "..."',
    'Para resolverla: tallador dispute resolve {id} uphold|correct|void --by NOMBRE --why "..."',
)
_NONE = Text("There are no disputes.", "No hay disputas.")
_LEDGER = Text("The ledger of session {id}", "Las cuentas de la sesión {id}")

_by_option = option("--by", required=True, metavar="NAME", en="Who does this.", es="Quién lo hace.")
_why_option = option("--why", required=True, metavar="TEXT", en="The reason.", es="El motivo.")


@click.group("dispute", cls=Group, words=_ABOUT, invoke_without_command=True)
@click.pass_context
def dispute(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        print(context.get_help())


@command("open", "Open a dispute over one hand of a session.", "Abre una disputa sobre una mano de una sesión.")
@click.argument("session")
@option(
    "--hand",
    type=Whole(1),
    required=True,
    en="The hand's number in the session.",
    es="El número de la mano en la sesión.",
)
@_by_option
@_why_option
@db_option
@json_option
def open_(session: str, hand: int, by: str, why: str, db: str, as_json: bool) -> None:
    from tallador.audit.disputes.cases import find_dispute, open_dispute

    with open_store(db) as store:
        opened = open_dispute(store, session, hand, by=by, why=why)
        log, _ = find_dispute(store, opened.id)
    _print(opened, log, as_json)
    if not as_json:
        print_line(say(_NEXT, id=opened.id))


@command(
    "list",
    "List the disputes of every session. Name one session to see its corrected ledger too.",
    "Lista las disputas de todas las sesiones. Indicá una sesión para ver también sus cuentas corregidas.",
)
@click.argument("session", required=False)
@option("--open", "only_open", is_flag=True, en="Only those not yet resolved.", es="Solo las que siguen abiertas.")
@db_option
@json_option
def list_(session: str | None, only_open: bool, db: str, as_json: bool) -> None:
    from tallador.audit.disputes.cases import disputed_logs

    shown = 0
    with open_store(db) as store:
        for log in disputed_logs(store, session):
            for each in log.disputes:
                if each.resolution is None or not only_open:
                    shown += 1
                    _print(each, log, as_json)
            if session is not None and not as_json and any(each.settlement for each in log.disputes):
                _print_ledger(log)
    if not shown and not as_json:
        print_line(say(_NONE))


@command(
    "resolve",
    "Resolve a dispute: uphold the hand, correct its payout, or void it and return the bets.",
    "Resuelve una disputa: confirma la mano (uphold), corrige el pago (correct) o la anula y devuelve las apuestas "
    "(void).",
)
@click.argument("name", metavar="DISPUTE")
@click.argument("outcome", type=OneOf("uphold", "correct", "void"))
@_by_option
@_why_option
@option(
    "--pay",
    multiple=True,
    metavar="WHO=CHIPS",
    en="All that a seat or a player should have taken from the pot. Give one for each winner. By default, what the "
    "audit finds due.",
    es="Todo lo que un asiento o un jugador debió llevarse del pozo. Indicá uno por ganador. Por defecto, lo que "
    "determina la auditoría.",
)
@option(
    "--debt",
    "as_debt",
    is_flag=True,
    en="Record a debt even where the chips could still be moved at the table.",
    es="Anota una deuda aunque todavía se puedan mover las fichas en la mesa.",
)
@db_option
@json_option
def resolve(
    name: str, outcome: "Outcome", by: str, why: str, pay: tuple[str, ...], as_debt: bool, db: str, as_json: bool
) -> None:
    from tallador.audit.disputes.cases import find_dispute, resolve_dispute
    from tallador.audit.disputes.corrections import disputed_hand, payout_in_words

    with open_store(db) as store:
        log, found = find_dispute(store, name)
        payout = payout_in_words(disputed_hand(log, found.hand), pay) if pay else None
        try:
            resolve_dispute(store, found.id, outcome, by=by, why=why, payout=payout, as_debt=as_debt)
        except Conflict as conflict:
            raise (conflict if found.resolution is None else BadInput(conflict.cause)) from None
        log, resolved = find_dispute(store, found.id)
    _print(resolved, log, as_json)
    if resolved.settlement and not as_json:
        _print_ledger(log)


def _print(shown: "Dispute", log: "Log", as_json: bool) -> None:
    from tallador.audit.disputes.cases import dispute_json, terms_of
    from tallador.cli.rulings import print_remedy
    from tallador.views.wording import dispute_words as words
    from tallador.views.wording.remedy_words import remedies_in_dispute
    from tallador.views.wording.ruling_words import PAYOUT_HEADINGS

    scale = terms_of(log).scale
    if as_json:
        print_json(dispute_json(shown, scale))
        return
    lang = LANGUAGE.get()
    print_line(words.title_of(shown, lang), "bold")
    for remedy in remedies_in_dispute(log, shown, lang):
        print_remedy(remedy)
    for line in words.history_of(shown, lang, log.disputes):
        print_line(f"  {line}")
    if shown.settlement is not None:
        print_line(f"  {say(words.SETTLEMENTS[shown.settlement])}")
        print_table(PAYOUT_HEADINGS, words.change_rows(shown, scale, lang), right=(2, 3, 4))
    print_line()


def _print_ledger(log: "Log") -> None:
    from tallador.audit.disputes.corrections import balances
    from tallador.projections.table import Table
    from tallador.views.wording import dispute_words as words

    table = Table(log.events)
    print_line(say(_LEDGER, id=log.id), "bold")
    rows = words.ledger_rows(balances(table, log.disputes), table.terms.scale, LANGUAGE.get())
    print_table(words.LEDGER_HEADINGS, rows, right=(1, 2, 3, 4))
    print_line(say(words.DEBT_SIGNS))


for _command in (open_, list_, resolve):
    dispute.add_command(lang_option(_command))

COMMANDS = (dispute,)
