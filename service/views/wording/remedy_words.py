"""What the floor does about a finding, in the words that the terminal, the pages and the printed report lead with."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from tallador.audit.hands.findings import Finding
from tallador.audit.hands.log_audit import audit_log
from tallador.events.dispute import Dispute
from tallador.rules.citation import Citation
from tallador.rules.floor.remedy import Remedy
from tallador.rules.messages.floor import REMEDY_NAMES
from tallador.text.words import Lang, Phrase, Text
from tallador.views.wording.signatures import signer

if TYPE_CHECKING:
    from tallador.db.log.integrity import Log

_TO_DO = Text("What the floor does", "Qué hace la sala")
_WAS_DUE = Text("What was due", "Qué correspondía")
_HOUSE = Text(
    "Remedy: house convention{source}, not a rulebook's text",
    "Solución: convención de la casa{source}, no texto de un reglamento",
)
_FAULT = Text("Responsible: {who}.", "Responsable: {who}.")
_DEALER = Text("the dealer", "el tallador")
_FLOOR = Text("the floor", "la sala")
_PLAYER = Text("the player", "el jugador")
_NAMED = Text("{name} (player)", "{name} (jugador)")
_APPLIED = {
    True: Text("The floor ruled rightly: {ruling}.{signed}", "La sala resolvió bien: {ruling}.{signed}"),
    False: Text("The floor ruled wrongly: {ruling}.{signed}", "La sala resolvió mal: {ruling}.{signed}"),
}
_BY = Text(" Decided by {by}.", " Decidió {by}.")
_WHY = Text(" Reason: “{why}”.", " Motivo: «{why}».")
_SIGNED = Text("{by}{why}", "{by}{why}")


class RemedyWords(NamedTuple):
    label: str
    text: str
    choices: list[str]
    source: str
    applied: str | None = None  # What the floor did, where the record says.
    fault: str | None = None


def signed(by: str, why: str) -> Phrase:
    """Who took a decision and why, to follow a sentence."""
    return _SIGNED.of(by=_BY.of(by=signer(by)) if by else "", why=_WHY.of(why=why) if why else "")


def words_of(remedy: Remedy, cited: Citation, lang: Lang) -> RemedyWords:
    """`cited` lends its terms and its names for the seats."""
    return RemedyWords(
        _TO_DO.say(lang),
        cited.beside(remedy.words).text(lang),
        [cited.beside(choice.words).text(lang) for choice in remedy.choices],
        _HOUSE.say(lang, source=f" ({remedy.source})" if remedy.source else ""),
    )


def remedy_words(finding: Finding, lang: Lang) -> RemedyWords | None:
    if finding.remedy is None:
        return None
    words = words_of(finding.remedy, finding.citation, lang)._replace(fault=_FAULT.say(lang, who=_at_fault(finding)))
    if (done := finding.applied) is None:
        return words
    applied = _APPLIED[done.right].say(lang, ruling=REMEDY_NAMES[done.kind], signed=signed(done.by, done.why))
    blameless = finding.severity == "note" and not done.right  # The act was lawful, and only its ruling was not.
    return words._replace(label=_WAS_DUE.say(lang), applied=applied, fault=None if blameless else words.fault)


def remedies_in_dispute(log: "Log", dispute: Dispute, lang: Lang) -> list[RemedyWords]:
    """For whoever has yet to resolve it. A finding may name cards that this reader has not seen; a remedy does not."""
    audits = audit_log(log.id, log.events) if dispute.resolution is None else ()
    findings = next((audit.findings for audit in audits if audit.hand == dispute.hand), [])
    return [words for finding in findings if (words := remedy_words(with_names(finding), lang)) is not None]


def with_names(finding: Finding) -> Finding:
    """A dispute is between people, so its findings name them and not their seats."""
    return replace(finding, citation=Citation(finding.citation.ruling, finding.citation.terms, finding.players))


def _at_fault(finding: Finding) -> Text | Phrase:
    if finding.rule == "floor.remedy":
        return _FLOOR
    if finding.by == "dealer":
        return _DEALER
    name = finding.players.get(finding.seat or 0)
    return _NAMED.of(name=name) if name else _PLAYER
