"""Setting a ruling beside that of the other casino rulebook."""

from typing import Final

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.events.opening.rulebooks import RULEBOOKS, Rulebook

ARGENTINE: Final = tuple(book for book in RULEBOOKS.values() if book.regulates_a_casino)


def rivals_of(book: Rulebook) -> list[Rulebook]:
    return [other for other in ARGENTINE if other.name != book.name] if book.regulates_a_casino else []


def rules_differently(audit: HandAudit, other: HandAudit) -> bool:
    """In what is a violation, or in what the floor does."""
    return list(map(_gist, audit.ruled_on)) != list(map(_gist, other.ruled_on))


def _gist(finding: Finding) -> tuple[object, ...]:
    ways = [] if finding.remedy is None else [(way.kind, way.seat, way.to) for way in finding.remedy.ways]
    return finding.rule if finding.severity == "violation" else None, finding.step, ways
