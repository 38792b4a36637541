"""`audit`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallador.cli.bilingual import command, option
from tallador.cli.common import db_option, json_option, names_a_session, open_store
from tallador.cli.hands import audited, hand_option, rulebook_option, say_skipped
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import print_json, print_line, write_file
from tallador.text.errors import BadInput
from tallador.text.words import Text

if TYPE_CHECKING:
    from tallador.audit.hands.findings import HandAudit
    from tallador.events.opening.rulebooks import Book
    from tallador.reports.audit import Report

_TOTALS = Text(
    "{count:# ruling|# rulings}: {clean:count} clean, {doubtful}{violation:count} with a violation, "
    "{incomplete:count} incomplete, {unsupported:count} unsupported, {unreadable:count} unreadable.",
    "{count:# dictamen|# dictámenes}: {clean:count} sin infracciones, {doubtful}{violation:count} con infracción, "
    "{incomplete:# incompleta|# incompletas}, {unsupported:# no admitida|# no admitidas}, "
    "{unreadable:# ilegible|# ilegibles}.",
)
_UNCHECKED = Text("{count:count} with the payout unchecked, ", "{count:count} con el pago sin verificar, ")
_WRITTEN = Text("The report is in {path}.", "El informe está en {path}.")
_NOT_A_REPORT = Text(
    "{path} exists and is not a web page, so the report will not replace it. Give --html another name.",
    "{path} existe y no es una página web, así que el informe no lo va a reemplazar. Dale otro nombre a --html.",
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
@option(
    "--html",
    metavar="FILE",
    en="Also write a report to print and sign, as one file.",
    es="Escribe además un informe para imprimir y firmar, en un solo archivo.",
)
@db_option
@json_option
def audit(
    names: tuple[str, ...], hand: str | None, rulebook: "Book | None", html: str | None, db: str, as_json: bool
) -> int:
    report = None if html is None else _report_for(html, names, db)
    quiet = html == "-"
    if report is None and hand is None and not any(map(names_a_session, names)):
        verdicts = _audit_files(names, rulebook, as_json)
    else:
        rulings = audited(names, rulebook, hand, db)
        verdicts = _print_rulings(rulings, as_json, every=hand is not None, report=report, quiet=quiet)
    if report is not None:
        write_file(html, [report.html(_digests(report.files))])
    if not as_json and not quiet:
        _print_disputes(names, hand, db)
        doubtful = _UNCHECKED.of(count=verdicts["unchecked"]) if verdicts["unchecked"] else ""
        counts = {name: verdicts[name] for name in _VERDICTS}
        print_line(say(_TOTALS, count=verdicts.total(), doubtful=doubtful, **counts), "bold")
        if html is not None:
            print_line(say(_WRITTEN, path=html))
    return exit_code(verdicts)


def _audit_files(names: Sequence[str], rulebook: "Book | None", as_json: bool) -> Counter[str]:
    from tallador.audit.hands.record_audit import audit_records
    from tallador.cli.large_audit import audit_shares, shares_of
    from tallador.histories.detect import read_files
    from tallador.histories.files.walking import files_on_disk

    files = list(files_on_disk(names, say_skipped))
    printer = partial(_print_rulings, as_json=as_json)
    if shares := shares_of(files):
        return audit_shares(shares, rulebook, printer, as_json)
    return printer(ruling for name in files for ruling in audit_records(read_files([name], say_skipped), rulebook))


def _print_rulings(
    rulings: "Iterable[HandAudit]",
    as_json: bool,
    every: bool = False,
    report: "Report | None" = None,
    quiet: bool = False,
) -> Counter[str]:
    from tallador.cli.rulings import print_ruling

    verdicts: Counter[str] = Counter()
    for ruling in rulings:
        verdicts[ruling.tone] += 1
        if report is not None:
            report.add(ruling)
        if quiet:
            continue
        if as_json:
            print_json(ruling.as_json(LANGUAGE.get()))
        elif every or _worth_printing(ruling):
            print_ruling(ruling)
            print_line()
    return verdicts


def _worth_printing(ruling: "HandAudit") -> bool:
    """Whoever typed a hand in wants its ruling. A history's clean hands are only counted."""
    typed = ruling.seat_names is not None
    return typed or ruling.verdict != "clean" or bool(ruling.findings) or ruling.other is not None


def _report_for(html: str, names: Sequence[str], db: str) -> "Report":
    from tallador.audit.disputes.cases import load_with_disputes
    from tallador.reports.audit import Report

    # `audit --html a.txt b.txt` is an easy slip, and would destroy the evidence.
    if html != "-" and Path(html).is_file():
        with Path(html).open("rb") as old:
            if old.read(14).lower() not in (b"", b"<!doctype html"):
                raise BadInput(_NOT_A_REPORT.of(path=html))
    logs = []
    for name in filter(names_a_session, names):
        with open_store(db) as store:
            logs.append(load_with_disputes(store, name))
    return Report(LANGUAGE.get(), logs)


def _digests(names: Sequence[str]) -> dict[str, str]:
    from hashlib import file_digest

    digests = {}
    for name in names:
        with suppress(OSError, ValueError):  # The report already says that it cannot be read.
            if name != "-" and Path(name).is_file():
                with Path(name).open("rb") as source:
                    digests[name] = file_digest(source, "sha256").hexdigest()
    return digests


def _print_disputes(names: Sequence[str], hand: str | None, db: str) -> None:
    for name in filter(names_a_session, names):
        from tallador.db.log.disputes import disputes_of
        from tallador.views.wording.dispute_words import title_of

        with open_store(db) as store:
            for dispute in disputes_of(store, store.resolve(name)):
                if hand in (None, str(dispute.hand)):
                    print_line(title_of(dispute, LANGUAGE.get()))


def exit_code(verdicts: Counter[str]) -> int:
    if verdicts["violation"]:
        return 1
    return (
        2 if verdicts["unreadable"] or not (verdicts["clean"] or verdicts["unchecked"] or verdicts["incomplete"]) else 0
    )


COMMANDS = (audit,)
