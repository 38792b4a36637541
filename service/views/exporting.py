"""A stored session in one of the formats that Tallador writes, and what that format could not hold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from typing import NamedTuple

from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.integrity import Log
from tallador.events.base import Event
from tallador.events.floor import ErrorNoticed, FloorCalled, FloorRuled, MatterRaised
from tallador.events.hand import HandStarted
from tallador.histories.detect import read_stream
from tallador.histories.event_places import TOLD, place_of
from tallador.histories.formats import EXPORTS
from tallador.histories.session_hands import SessionHand, as_it_stood, hands_of_session
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text
from tallador.views.narration import tell

_ONLY_TOLD = Text(
    "{hands:Hand|Hands} {hands:and} {hands:is|are} written as {hands:it|they} finally stood. The format {form} carries "
    "the incidents and rulings only as comments, which an audit does not read. Only jsonl holds them.",
    "{hands:La mano|Las manos} {hands:and} se {hands:escribió como quedó|escribieron como quedaron}. El formato {form} "
    "lleva los incidentes y las decisiones solo como comentarios, que una auditoría no lee. Solo jsonl los conserva.",
)
_LEFT_OUT = Text(
    "{hands:Hand|Hands} {hands:and} {hands:is|are} left out: the format {form} cannot say what the floor did. "
    "Only jsonl holds the whole session.",
    "{hands:Falta la mano|Faltan las manos} {hands:and}: el formato {form} no puede expresar lo que resolvió la sala. "
    "Solo jsonl conserva la sesión entera.",
)
_NO_ROOM = Text(
    "The format {form} cannot hold a room's own rulebook, and the hands would be judged by another. Export the session "
    "as {others:or}.",
    "El formato {form} no admite el reglamento propio de una sala, y las manos se juzgarían con otro. Exportá la "
    "sesión como {others:or}.",
)
_OF_HAND = Text("Hand {hand}: {remark}", "Mano {hand}: {remark}")
_SHORT_OF = Text("-without-{count}-{count:hand|hands}", "-sin-{count}-{count:mano|manos}")


class Exported(NamedTuple):
    text: Iterator[str]
    file_name: str  # For a download, which has no other way to say that hands are left out.
    warnings: list[str]


def export_of(log: Log, form: str, lang: Lang = "en") -> Exported:
    """A spreadsheet and the comments have a language. Raises `BadInput` if the format can hold none of the hands."""
    export = EXPORTS[form]
    if form == "csv" and Table(log.events[:1]).terms.room is not None:
        raise BadInput(_NO_ROOM.of(form=form, others=[name for name in EXPORTS if name != form]))
    hands: Iterable[SessionHand] = hands_of_session(log.id, log.events)
    told = any(place_of(kind, form) is TOLD for kind in set(map(type, log.events)))
    remarks = _remarks(log.events, lang) if told else {}
    left_out: list[int] = []
    if remarks:
        hands, left_out = _with_incidents(log, hands, remarks, form, lang)
    commented = [number for number in remarks if number not in left_out]
    warnings = [(_ONLY_TOLD, commented), (_LEFT_OUT, left_out)]
    return Exported(
        export.write(log, hands, lang),
        f"{log.id}{_SHORT_OF.say(lang, count=len(left_out)) if left_out else ''}.{export.suffix}",
        [words.say(lang, form=form, hands=numbers) for words, numbers in warnings if numbers],
    )


def _remarks(log: Sequence[Event], lang: Lang) -> dict[int, list[str]]:
    """By hand. What comes before the first counts toward it."""
    remarks: dict[int, list[str]] = {}
    table, stands, hand = Table(), set(standing_versions(log)), 1
    for version, event in enumerate(log, 1):
        if version in stands and isinstance(event, HandStarted):
            hand = event.number
        elif version in stands and isinstance(event, FloorCalled | FloorRuled | ErrorNoticed | MatterRaised):
            remarks.setdefault(hand, []).append(_OF_HAND.say(lang, hand=hand, remark=tell(event, table, lang)))
        table.apply(event)
    return remarks


def _with_incidents(
    log: Log, hands: Iterable[SessionHand], remarks: dict[int, list[str]], form: str, lang: Lang
) -> tuple[list[SessionHand], list[int]]:
    """The hands to write, and the numbers of those left out. Each of these is told in the next hand, or the last."""
    faults = {audit.hand: _faults(audit) for audit in audit_log(log.id, log.events)}
    written: list[SessionHand] = []
    left_out: list[int] = []
    untold: list[str] = []
    for hand in hands:
        number = hand.started.number
        if number in remarks:
            hand = replace(as_it_stood(hand), remarks=remarks[number])
            if not _reads_back(log, hand, form, lang, faults[number]):
                left_out.append(number)
                untold += [_LEFT_OUT.say(lang, form=form, hands=[number]), *hand.remarks]
                continue
        written.append(replace(hand, remarks=untold + hand.remarks, follows_one_left_out=bool(untold)))
        untold = []
    if left_out and not written:
        raise BadInput(_LEFT_OUT.of(form=form, hands=left_out))
    if untold:
        written[-1].remarks += untold
    return written, left_out


def _reads_back(log: Log, hand: SessionHand, form: str, lang: Lang, faults: Counter[tuple[str, int | None]]) -> bool:
    """Whether the hand, once written, ends with the same stacks and accuses nobody of anything new."""
    ended = hand.ended
    if ended is not None and not hand.holes:  # It was void.
        return False
    text = "".join(EXPORTS[form].write(log, [hand], lang))
    audit = next(audit_records(read_stream(form, BytesIO(text.encode()))))
    stacks = None if audit.stacks is None else dict(zip(audit.players, audit.stacks, strict=True))
    due = None if ended is None else dict(zip(hand.started.seats, ended.stacks, strict=False))
    return audit.unread is None and (due is None or stacks == due) and _faults(audit) <= faults


def _faults(audit: HandAudit) -> Counter[tuple[str, int | None]]:
    """Those of the hand's own play."""
    return Counter((finding.rule, finding.seat) for finding in audit.violations if finding.version >= audit.first)
