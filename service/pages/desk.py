"""The audit desk's answer to a file: its hands, and for one of them the ruling, its replay and the report."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from itertools import islice

from tallador.audit.hands.findings import UNCHECKED, Finding, HandAudit
from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.audit.hands.record_audit import audit_records
from tallador.events.opening.rulebooks import Rulebook, rulebook_of
from tallador.events.session import SessionOpened
from tallador.histories.detect import read_stream
from tallador.pages.marks import finding_marks
from tallador.pages.replay_frames import replay_frames
from tallador.reports.audit import Report, same_hand
from tallador.text.words import Lang, printable
from tallador.views.scene import Json, terms_card
from tallador.views.wording.dispute_words import payout_cells
from tallador.views.wording.reading_words import QUESTIONS, READ_AS, assumed_and_ignored, caveats
from tallador.views.wording.ruling_words import PAYOUT_HEADINGS, book_name, headline, remarks, tone

Rulings = list[HandAudit]  # Of one hand. Notes that name no rulebook are ruled under both.


def desk_view(name: str, content: bytes, place: int | None, lang: Lang, book: Rulebook | None = None) -> Json:
    """The list, the ruling and the report are all under `book`, or else under the record's own rulebook.

    `place` counts the file's hands from 0. Left out, every hand is listed, and the first that needs attention is shown.
    """
    source = printable(name)
    records = list(read_stream(source, BytesIO(content)))
    hands, listed = _by_hand(audit_records(records, book)), None
    if place is None:
        listed, place, rulings = _listed(hands, lang)
    else:
        rulings = _at(hands, place)
    if not rulings:
        return {"hands": listed, "hand": None}
    report = Report(lang)
    for audit in rulings:
        report.add(audit)
    ruled = [audit for audit in rulings if audit.unread is None]
    books = [rulebook_of(audit.terms) for audit in ruled]
    rivals = [other for other in ARGENTINE if ruled and other not in books]
    compared = [audit for other in rivals for audit in _at(_by_hand(audit_records(records, other)), place)]
    return {
        "hands": listed,
        "place": place,
        "hand": _entry(rulings, lang) | _reading(rulings[0], lang),
        "rulings": [_ruling(audit, lang) | {"compared": False} for audit in ruled]
        + [_ruling(audit, lang) | {"compared": True} for audit in compared if audit.unread is None],
        "report": report.html({source: sha256(content).hexdigest()}),
    }


def _by_hand(audits: Iterable[HandAudit]) -> Iterator[Rulings]:
    rulings: Rulings = []
    for audit in audits:
        if rulings and not same_hand(rulings, audit):
            yield rulings
            rulings = []
        rulings.append(audit)
    if rulings:
        yield rulings


def _at(hands: Iterator[Rulings], place: int) -> Rulings:
    return next(islice(hands, place, None), [])


def _listed(hands: Iterator[Rulings], lang: Lang) -> tuple[list[Json], int, Rulings]:
    """Every hand, and the place and the rulings of the one to show."""
    listed, shown = [], 0
    kept: Rulings = []
    for place, rulings in enumerate(hands):
        listed.append(_entry(rulings, lang))
        if not kept or (_needs_attention(rulings) and not _needs_attention(kept)):
            shown, kept = place, rulings
    return listed, shown, kept


def _needs_attention(rulings: Rulings) -> bool:
    return any(audit.verdict == "unreadable" or audit.ruled_on or audit.not_covered for audit in rulings)


def _entry(rulings: Rulings, lang: Lang) -> Json:
    audit = max(rulings, key=lambda each: each.verdict == "violation")
    agree = all(each.verdict == audit.verdict for each in rulings)
    return {
        "hand": None if audit.hand is None else printable(str(audit.hand)),
        "label": None if audit.label is None else printable(audit.label),
        "players": [printable(player) for player in audit.players.values()],
        "tone": tone(audit),
        "said": headline(audit, lang) + ("" if agree else f" ({book_name(audit, lang)})"),
    }


def _reading(audit: HandAudit, lang: Lang) -> Json:
    return {
        "line": audit.line,
        "error": None if audit.unread is None else audit.unread.cause.say(lang),
        "questions": {"title": QUESTIONS.say(lang), "items": [each.as_json(lang) for each in audit.questions]},
        "read_as": {"title": READ_AS.say(lang), "notes": audit.read_as(lang)},
        "lists": [each._asdict() for each in assumed_and_ignored(audit, lang)],
        "caveats": caveats(audit, lang),
        "undated": any(isinstance(event, SessionOpened) and not event.opened for event in audit.log[:1]),
    }


def _ruling(audit: HandAudit, lang: Lang) -> Json:
    marks, versions = list(finding_marks([audit], lang)), range(audit.first, audit.last + 1)
    owed = [
        [row.seat, printable(row.player), *payout_cells(row.paid, row.due, audit.terms.scale, lang)]
        for row in audit.payout
    ]
    return {
        "tone": tone(audit),
        "said": headline(audit, lang),
        "terms": terms_card(audit.terms, lang),
        "findings": [
            mark | _circumstances(each, audit, lang) for mark, each in zip(marks, audit.findings, strict=True)
        ],
        "payout": {"headings": [heading.say(lang) for heading in PAYOUT_HEADINGS], "rows": owed} if owed else None,
        "unchecked": [UNCHECKED[what].say(lang) for what in audit.unchecked],
        "reel": replay_frames(audit.log, versions, lang, marks, audit.seat_names) if versions else None,
    }


def _circumstances(finding: Finding, audit: HandAudit, lang: Lang) -> Json:
    return {"line": finding.line, "circumstances": " ".join(remarks(audit, finding, lang))}
