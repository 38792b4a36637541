"""An audited hand, written for a terminal."""

from collections.abc import Iterator

from tallador.audit.hands.findings import UNCHECKED, Finding, HandAudit
from tallador.cli.language import LANGUAGE, say
from tallador.cli.output import amount, print_line, print_table
from tallador.text.words import Text, printable
from tallador.views.wording.reading_words import READ_AS, assumed_and_ignored, questions_in_words
from tallador.views.wording.remedy_words import RemedyWords, remedy_words
from tallador.views.wording.ruling_words import (
    PAYOUT_HEADINGS,
    SEVERITIES,
    VERDICTS,
    book_name,
    headline,
    other_ruling,
    place_of,
    remarks,
    tone,
)

_TITLE = Text("{source}, hand {hand}, under {book}", "{source}, mano {hand}, según {book}")
_NOT_CHECKED = Text("  Not checked: {things}.", "  Sin comprobar: {things}.")
_STYLES = {"violation": "bold red", "clean": "bold green", "unchecked": "bold yellow"}


def title_of(audit: HandAudit) -> str:
    return say(_TITLE, source=audit.source, hand=audit.hand or "-", book=book_name(audit, LANGUAGE.get()))


def print_ruling(audit: HandAudit) -> None:
    if audit.unread is not None:
        first, *rest = why_unread(audit)
        print_line(f"{first} [{say(VERDICTS[audit.verdict])}]", "yellow")
        for line in rest:
            print_line(line)
        return
    print_line(f"{title_of(audit)}: {headline(audit, LANGUAGE.get())}", _STYLES.get(tone(audit), "bold"))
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
    print_reading(audit)


def why_unread(audit: HandAudit) -> list[str]:
    """The cause, or else every question at once, each with its file and line."""
    assert audit.error is not None
    lang = LANGUAGE.get()
    asked = [
        f"{audit.source}, {words[0].lower()}{words[1:]}" if question.line else f"{audit.source}: {words}"
        for question, words in zip(audit.questions, questions_in_words(audit, lang), strict=True)
    ]
    return [*(asked or [audit.error.say(lang)]), *_lists(audit)]


def print_reading(audit: HandAudit) -> None:
    """How notes were understood. Other records have nothing to say here."""
    for line in _lists(audit):
        print_line(line)
    if (notes := audit.read_as(LANGUAGE.get())) is not None:
        print_line(f"  {say(READ_AS)}:")
        for line in filter(None, notes.splitlines()):
            print_line(f"    {printable(line)}")


def _lists(audit: HandAudit) -> Iterator[str]:
    for title, items in assumed_and_ignored(audit, LANGUAGE.get()):
        yield f"  {title}:"
        yield from (f"    - {item}" for item in items)


def print_remedy(remedy: RemedyWords) -> None:
    print_line(f"  {remedy.label}: {remedy.text}", "bold")
    for choice in remedy.choices:
        print_line(f"    - {choice}")
    if remedy.applied:
        print_line(f"    {remedy.applied}")
    print_line(f"    {remedy.fault} {remedy.source}." if remedy.fault else f"    {remedy.source}.")


def print_finding(audit: HandAudit, finding: Finding) -> None:
    lang = LANGUAGE.get()
    if (remedy := remedy_words(finding, lang)) is not None:
        print_remedy(remedy)
    print_line(f"  {say(SEVERITIES[finding.severity])}{place_of(finding, lang)}: {finding.citation.text(lang)}")
    print_line(f"    {finding.citation.source(lang)}.")
    for remark in remarks(audit, finding, lang):
        print_line(f"    {remark}")
