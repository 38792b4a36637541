"""The moments of a session worth jumping to: all-ins, dead buttons, findings and disputes."""

from collections.abc import Iterable, Iterator

from tallador.audit.findings import HandAudit
from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.words import Lang
from tallador.pages.scene import Json, cited
from tallador.projections.table import Table


def kind_of_mark(event: Event, before: Table) -> str | None:
    if isinstance(event, h.Wager | h.Posted) and event.all_in:
        return "all_in"
    if isinstance(event, h.ButtonMoved):
        stays = event.seat == before.button.seat or event.seat not in before.turn.dealt_in
        return "dead_button" if stays or event.small is None else None
    return None


def finding_marks(audits: Iterable[HandAudit], lang: Lang) -> Iterator[Json]:
    """Each is on the event that it objects to, or on the hand's last if that could not even be recorded."""
    for audit in audits:
        for finding in audit.findings:
            version = min(finding.version + 1, audit.last or finding.version + 1)
            yield {"version": version, "kind": finding.severity, **cited(finding.citation, lang)}
