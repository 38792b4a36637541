"""Setting a ruling beside that of the other casino rulebook."""

from typing import Final

from tallador.audit.hands.findings import HandAudit
from tallador.events.rulebooks import RULEBOOKS, Rulebook

ARGENTINE: Final = tuple(book for book in RULEBOOKS.values() if book.regulates_a_casino)


def rivals_of(book: Rulebook) -> list[Rulebook]:
    return [other for other in ARGENTINE if other.name != book.name] if book.regulates_a_casino else []


def rules_differently(audit: HandAudit, other: HandAudit) -> bool:
    return [(f.rule, f.step) for f in audit.violations] != [(f.rule, f.step) for f in other.violations]
