"""The audit desk's answer to a file: its hands, and for one of them each rulebook's ruling, replay and the report."""

from hashlib import sha256
from io import BytesIO
from itertools import islice
from typing import Final

from tallador.audit.hands.findings import UNCHECKED, Finding, HandAudit
from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.audit.hands.record_audit import audit_records
from tallador.events.rulebooks import Rulebook, rulebook_of
from tallador.histories.detect import read_stream
from tallador.pages.marks import finding_marks
from tallador.pages.replay_frames import replay_frames
from tallador.reports.audit import Report
from tallador.rules.hand.reasons import ways_on
from tallador.text.words import Lang, printable
from tallador.views.dispute_words import payout_cells
from tallador.views.ruling_words import AT_STAKE, OPTIONS_THEN, PAYOUT_HEADINGS, headline
from tallador.views.scene import Json, terms_card

MOST_HANDS: Final = 300


def desk_view(name: str, content: bytes, place: int | None, lang: Lang, room: Rulebook | None = None) -> Json:
    """`place` counts the file's hands from 0. Left out, it is the first that needs attention."""
    source = printable(name)
    records = list(islice(read_stream(source, BytesIO(content)), MOST_HANDS + 1))
    asked = list(islice(audit_records(records, room), MOST_HANDS * len(ARGENTINE) + 1))
    own = dict.fromkeys(rulebook_of(audit.terms) for audit in asked if audit.unread is None)
    books = dict.fromkeys([*(book for book in own if book.room), *ARGENTINE, *own])
    hands = list(zip(*(islice(audit_records(records, book), MOST_HANDS + 1) for book in books), strict=False))
    hands, more = hands[:MOST_HANDS], len(hands) > MOST_HANDS
    verdicts = [
        _gravest([audit for book, audit in zip(books, hand, strict=True) if book in own] or list(hand))
        for hand in hands
    ]
    if place is None or place >= len(hands):
        place = next((n for n, audit in enumerate(verdicts) if _needs_attention(audit)), 0)
    report = Report(lang)
    for book, audit in zip(books, hands[place] if hands else (), strict=False):
        if book in own:
            report.add(audit)
    return {
        "hands": [_entry(audit, lang) for audit in verdicts],
        "more": more,
        "place": place,
        "rulings": [
            _ruling(audit, lang) | {"own": room is None and list(own) == [rulebook_of(audit.terms)]}
            for audit in (hands[place] if hands else ())
            if audit.unread is None
        ],
        "report": report.html({source: sha256(content).hexdigest()}),
    }


def _needs_attention(audit: HandAudit) -> bool:
    return audit.verdict == "unreadable" or bool(audit.ruled_on or audit.not_covered)


def _gravest(audits: list[HandAudit]) -> HandAudit:
    return max(audits, key=lambda audit: audit.verdict == "violation")


def _entry(audit: HandAudit, lang: Lang) -> Json:
    return {
        "hand": None if audit.hand is None else printable(str(audit.hand)),
        "verdict": audit.verdict,
        "said": headline(audit, lang),
        "line": audit.line,
        "error": None if audit.unread is None else audit.unread.cause.say(lang),
    }


def _ruling(audit: HandAudit, lang: Lang) -> Json:
    marks, versions = list(finding_marks([audit], lang)), range(audit.first, audit.last + 1)
    owed = [
        [row.seat, printable(row.player), *payout_cells(row.paid, row.due, audit.terms.scale, lang)]
        for row in audit.payout
    ]
    return {
        **_entry(audit, lang),
        "terms": terms_card(audit.terms, lang),
        "findings": [
            mark | _circumstances(each, audit, lang) for mark, each in zip(marks, audit.findings, strict=True)
        ],
        "payout": {"headings": [heading.say(lang) for heading in PAYOUT_HEADINGS], "rows": owed} if owed else None,
        "unchecked": [UNCHECKED[what].say(lang) for what in audit.unchecked],
        "reel": replay_frames(audit.log, versions, lang, marks, audit.seat_names) if versions else None,
    }


def _circumstances(finding: Finding, audit: HandAudit, lang: Lang) -> Json:
    scale, options, said = audit.terms.scale, finding.options, []
    if options is not None and "ways" not in finding.citation.ruling.numbers:  # Some rulings list them already.
        seat = (audit.seat_names or {}).get(options.seat, options.seat)
        said.append(OPTIONS_THEN.say(lang, scale, seat=seat, ways=ways_on(options)))
    if finding.at_stake and finding.severity == "violation":
        said.append(AT_STAKE.say(lang, scale, chips=finding.at_stake))
    return {"line": finding.line, "circumstances": " ".join(said)}
