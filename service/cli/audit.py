"""`audit`."""

from collections import Counter

import click

from tallador.cli.bilingual import command
from tallador.cli.common import db_option, json_option
from tallador.cli.hands import audited, hand_option, rulebook_option
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_json, print_line
from tallador.events.words import Text

_TOTALS = Text(
    "{count} ruling(s): {clean} clean, {violation} with a violation, {incomplete} incomplete, "
    "{unsupported} unsupported, {unreadable} unreadable.",
    "{count} dictamen(es): {clean} sin infracciones, {violation} con infracción, {incomplete} incompleta(s), "
    "{unsupported} no admitida(s), {unreadable} ilegible(s).",
)
_VERDICTS = ("clean", "violation", "incomplete", "unsupported", "unreadable")


@command(
    "audit",
    "Judge every hand in files, folders or a stored session. Exits with 1 if any breaks a rule.",
    "Juzga cada mano de archivos, carpetas o una sesión guardada. Sale con 1 si alguna infringe una regla.",
)
@click.argument("names", nargs=-1, required=True, metavar="FILE...|SESSION")
@hand_option
@rulebook_option
@db_option
@json_option
def audit(names: tuple[str, ...], hand: str | None, rulebook: str | None, db: str, as_json: bool) -> int:
    from tallador.cli.rulings import print_ruling

    verdicts: Counter[str] = Counter()
    for ruling in audited(names, rulebook, hand, db):
        verdicts[ruling.verdict] += 1
        if as_json:
            print_json(ruling.as_json(LANGUAGE.get()))
        elif ruling.verdict != "clean" or ruling.findings or ruling.other is not None or hand is not None:
            print_ruling(ruling)
            print_line()
    if not as_json:
        print_line(say(_TOTALS, count=verdicts.total(), **{name: verdicts[name] for name in _VERDICTS}), "bold")
    return exit_code(verdicts)


def exit_code(verdicts: Counter[str]) -> int:
    if verdicts["violation"]:
        return 1
    return 2 if verdicts["unreadable"] or not (verdicts["clean"] or verdicts["incomplete"]) else 0


COMMANDS = (audit,)
