"""Which of a reader's assumptions each finding rests on."""

from typing import Final

from tallador.audit.hands.findings import Finding
from tallador.histories.reading import AssumedKind, Assumption

# By the family of the finding's rule. The order of play and the wording bear on every one.
_ALWAYS: Final[tuple[AssumedKind, ...]] = ("seats", "move", "wording")
_ALSO: Final[dict[str, tuple[AssumedKind, ...]]] = {
    "pot": ("stack", "pot", "cards"),
    "fee": ("pot",),
    "bet": ("stack",),
    "raise": ("stack",),
    "call": ("stack", "pot"),  # Made-up play says how many are left in the hand.
    "card": ("cards",),
    "turn": ("pot",),
}


def note_assumptions(findings: list[Finding], assumed: tuple[Assumption, ...]) -> None:
    for finding in findings:
        kinds = _ALWAYS + _ALSO.get(finding.rule.partition(".")[0], ())
        finding.assumed = tuple(each for each in assumed if each.kind in kinds)
