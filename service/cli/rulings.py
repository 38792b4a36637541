"""An audited hand, written for a terminal."""

from tallador.audit.hands.findings import UNCHECKED, Finding, HandAudit
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_line, print_table
from tallador.rules.hand.reasons import ways_on
from tallador.text.words import Text
from tallador.views.remedy_words import RemedyWords, remedy_words
from tallador.views.ruling_words import (
    AT_STAKE,
    OPTIONS_THEN,
    PAYOUT_HEADINGS,
    SEVERITIES,
    VERDICTS,
    headline,
    other_ruling,
    place_of,
)

_TITLE = Text("{source}, hand {hand}, under {book}", "{source}, mano {hand}, según {book}")
_NOT_CHECKED = Text("  Not checked: {things}.", "  Sin comprobar: {things}.")
_STYLES = {"violation": "bold red", "clean": "bold green"}


def title_of(audit: HandAudit) -> str:
    return say(_TITLE, source=audit.source, hand=audit.hand or "-", book=audit.book_title)


def print_ruling(audit: HandAudit) -> None:
    error = audit.error
    if error is not None:
        print_line(f"{error.say(LANGUAGE.get())} [{say(VERDICTS[audit.verdict])}]", "yellow")
        return
    print_line(f"{title_of(audit)}: {headline(audit, LANGUAGE.get())}", _STYLES.get(audit.verdict, "bold"))
    for finding in audit.findings:
        print_finding(audit, finding)
    if audit.payout:
        scale = audit.terms.scale
        rows = [(r.seat, r.player, *(amount(n, scale) for n in (r.paid, r.due, r.due - r.paid))) for r in audit.payout]
        print_table(PAYOUT_HEADINGS, rows, right=(2, 3, 4))
    if audit.other is not None:
        print_line(f"  {other_ruling(audit.other, LANGUAGE.get())}")
    if audit.unchecked:
        print_line(say(_NOT_CHECKED, things="; ".join(say(UNCHECKED[what]) for what in audit.unchecked)))


def print_remedy(remedy: RemedyWords) -> None:
    print_line(f"  {remedy.label}: {remedy.text}", "bold")
    for choice in remedy.choices:
        print_line(f"    - {choice}")
    if remedy.applied:
        print_line(f"    {remedy.applied}")
    print_line(f"    {remedy.fault} {remedy.source}." if remedy.fault else f"    {remedy.source}.")


def print_finding(audit: HandAudit, finding: Finding) -> None:
    lang, scale = LANGUAGE.get(), audit.terms.scale
    if (remedy := remedy_words(finding, lang)) is not None:
        print_remedy(remedy)
    print_line(f"  {say(SEVERITIES[finding.severity])}{place_of(finding, lang)}: {finding.citation.text(lang)}")
    print_line(f"    {finding.citation.source(lang)}.")
    if finding.severity != "violation":
        return
    options = finding.options
    if options is not None and "ways" not in finding.citation.ruling.numbers:
        seat = (audit.seat_names or {}).get(options.seat, options.seat)
        print_line(f"    {say(OPTIONS_THEN, scale, seat=seat, ways=ways_on(options))}")
    if finding.at_stake:
        print_line(f"    {say(AT_STAKE, scale, chips=finding.at_stake)}")
