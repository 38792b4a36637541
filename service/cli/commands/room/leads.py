"""`leads`."""

from dataclasses import replace
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, open_store
from tallador.cli.filters import filter_options
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_error, print_json, print_line
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.audit.room.leads.lead import Lead
    from tallador.db.log.search import Filters

_HAND = Text("{place}, hand {hand}: {what}", "{place}, mano {hand}: {what}")
_MORE = Text("And {n:# hand|# hands} more, which --all lists.", "Y {n:# mano|# manos} más, que se ven con --all.")
_HANDS_SHOWN = 5


@command(
    "leads",
    "Look for chip dumping and soft play between pairs. It reads the files or sessions named, or else the stored "
    "sessions. A lead is a reason to look, never a violation.",
    "Busca pases de fichas y juego blando entre parejas. Lee los archivos o las sesiones que indiques o, si no, las "
    "sesiones guardadas. Un indicio es un motivo para mirar, nunca una infracción.",
)
@click.argument("names", nargs=-1, metavar="[FILE]...")
@filter_options
@option(
    "--simulated",
    is_flag=True,
    en="Look at the simulated play, though there is real play too.",
    es="Revisa el juego simulado, aunque también haya juego real.",
)
@option("--all", "everything", is_flag=True, en="List every hand.", es="Lista todas las manos.")
@db_option
@json_option
def leads(names: tuple[str, ...], filters: "Filters", simulated: bool, everything: bool, db: str, as_json: bool) -> int:
    from tallador.audit.room.leads.files import review_given
    from tallador.audit.room.leads.stored import review_stored
    from tallador.cli.given_logs import Named

    lang, filters, named = LANGUAGE.get(), replace(filters, simulated=simulated or None), Named(names, db)
    if names:
        review = review_given(named, filters)
    else:
        with open_store(db) as store:
            review = review_stored(store, filters)
    for lead in review.leads:
        if as_json:
            print_json(lead.as_json(lang))
        else:
            _print_lead(lead, everything)
    for line in (review.summary(lang), *(note.say(lang) for note in review.notes())):
        (print_error if as_json else print_line)(line)
    if review.flows and not as_json:
        print_line("\n" + "\n  ".join(review.losses(lang)))
    return 1 if review.gathered.broken else named.exit_code


def _print_lead(lead: "Lead", everything: bool) -> None:
    from tallador.views.wording.session_words import where_and_when

    lang, hands = LANGUAGE.get(), lead.cited
    print_line(lead.title(lang), "bold")
    print_line(lead.text(lang))
    for where, _, what in hands if everything else hands[:_HANDS_SHOWN]:
        place = ", ".join(
            filter(None, (where.session or where.source, where_and_when(where.table, where.opened, lang)))
        )
        print_line("  " + say(_HAND, place=place, hand=where.hand, what=what))
    if not everything and len(hands) > _HANDS_SHOWN:
        print_line("  " + say(_MORE, n=len(hands) - _HANDS_SHOWN))
    print_line()


COMMANDS = (leads,)
