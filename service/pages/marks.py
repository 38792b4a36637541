"""The moments of a session worth jumping to: all-ins, dead buttons, incidents, findings and disputes."""

from collections.abc import Iterable, Iterator, Sequence

from tallador.audit.hands.findings import HandAudit
from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.dispute import Dispute
from tallador.events.floor import FloorCalled
from tallador.projections.hands import hands_in
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.text.words import Lang, Text
from tallador.views.scene import Json, cited
from tallador.views.wording.dispute_words import history_of, title_of
from tallador.views.wording.remedy_words import remedy_words

_NO_REASON = Text(
    "What the record has of the hand before does not explain it.",
    "Lo que el registro tiene de la mano anterior no lo explica.",
)


def kind_of_mark(event: Event, before: Table) -> str | None:
    if isinstance(event, h.Wager | h.Posted) and event.all_in:
        return "all_in"
    if isinstance(event, FloorCalled):
        return "incident"
    if isinstance(event, h.ButtonMoved):
        stays = event.seat == before.button.seat or event.seat not in before.turn.dealt_in
        return "dead_button" if stays or event.small is None else None
    return None


def dead_button_words(said: str, reasons: Sequence[Citation], lang: Lang) -> Json:
    if not reasons:
        return {"text": f"{said} {_NO_REASON.say(lang)}"}
    text = " ".join(reason.text(lang) for reason in reasons)
    weakest = min(reasons, key=lambda reason: ("house", "reading", "text").index(reason.authority))
    return {"text": text, "authority": weakest.authority, "source": "; ".join(each.source(lang) for each in reasons)}


def finding_marks(audits: Iterable[HandAudit], lang: Lang) -> Iterator[Json]:
    """Each is on the event that it objects to. Its `moment` is the decision before a move, where the options show."""
    for audit in audits:
        for finding in audit.findings:
            version = min(finding.version + 1, audit.last or finding.version + 1)
            moment = version if finding.options is None else finding.version
            mark = {"version": version, "moment": moment, "kind": finding.severity, **cited(finding.citation, lang)}
            remedy = remedy_words(finding, lang)
            yield mark | {"remedy": None if remedy is None else remedy._asdict()}


def dispute_marks(disputes: Iterable[Dispute], log: Sequence[Event], lang: Lang, *, reasons: bool) -> Iterator[Json]:
    """Each is on its hand's last event. Its reasons are free text that may name cards, so not everyone gets them."""
    ends = {hand.number: hand.last_version for hand in hands_in(log)}
    for dispute in disputes:
        said = [title_of(dispute, lang), *(history_of(dispute, lang) if reasons else ())]
        said = [words if words.endswith((".", "?", "!")) else f"{words}." for words in said]
        version = ends.get(dispute.hand) or min(dispute.opened.anchor_version, len(log))
        yield {"version": version, "kind": "dispute", "text": " ".join(said)}
