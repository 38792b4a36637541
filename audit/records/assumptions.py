"""Which of a reader's assumptions each finding rests on, and when they are too much for a ruling."""

from typing import Final

from tallador.audit.hands.findings import Finding
from tallador.histories.notes import questions as ask
from tallador.histories.reading import Answer, AssumedKind, Assumption, Question
from tallador.histories.record import HandRecord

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


def doubts_about(findings: list[Finding], hand: HandRecord) -> tuple[Question, ...]:
    """A second incident in a story, or a fault in play that was filled in, may well be a misreading."""
    remedied = [finding for finding in findings if finding.remedy is not None]
    if not remedied and hand.questions_if_clean:
        return hand.questions_if_clean
    if hand.questions_if_owed and any(each.remedy and each.remedy.kind == "repay" for each in findings):
        return hand.questions_if_owed
    filled = {step.index for step in hand.steps if step.assumed and step.kind != "board"}
    guessed = next((finding for finding in remedied if finding.step in filled and finding.by == "player"), None)
    impossible = (each for each in findings if each.rule in ("floor.call", "floor.remedy") and hand.one_incident)
    if (guessed := guessed or next(impossible, None)) is not None:
        return (Question(guessed.line, ask.RESTS_ON_A_GUESS.of()),)
    remedies = {(each.remedy.kind, each.remedy.seat) for each in findings if each.remedy is not None}
    if not hand.one_incident or len(remedies) < 2:
        return ()
    cause = ask.SEVERAL.of(count=len(remedies))
    return (Question(remedied[-1].line, cause, (Answer(ask.SEVERAL_INCIDENTS.of(), hand.line),)),)
