"""Gives each finding of a hand its remedy, once it is known when the error was noticed."""

from collections.abc import Sequence
from dataclasses import dataclass

from tallador.audit.hands.findings import Applied, Finding, HandAudit
from tallador.events.base import Event
from tallador.events.floor import RemedyKind
from tallador.events.hand import PotAwarded
from tallador.events.incidents import BadDeal, BadStreet, DuplicateCard, Incident, MisplacedButton, OutOfTurn
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules.commands import ApplyRemedy, CallFloor, Command
from tallador.rules.decide import record
from tallador.rules.floor.as_played import as_noticed, incident_in
from tallador.rules.floor.calls import is_right, ruling_due, ruling_on
from tallador.rules.floor.remedy import FloorRuling, Remedy
from tallador.rules.floor.repayment import cards_speak, is_wrong_payment, repayment
from tallador.rules.floor.so_far import moves_among
from tallador.rules.messages import betting
from tallador.rules.messages import remedies as say


@dataclass
class Irregularity:
    """Irregular play that the record shows as it was played, with no call to the floor."""

    finding: Finding
    incident: Incident
    before: Table


class Remedies:
    def __init__(self, table: Table, audit: HandAudit) -> None:
        self._table = table
        self._audit = audit
        self.as_played: list[Irregularity] = []  # Until the floor takes one up.
        self._called: Finding | None = None  # Of the incident that the floor has open.
        self._held: dict[int, Finding] = {}  # Of the moves out of turn, by seat.
        self._payments: list[tuple[Finding, bool]] = []  # And whether each went against shown cards.
        self._payment_noticed = False

    def found(self, finding: Finding, command: Command | None) -> None:
        fault = finding.citation.ruling
        if finding.severity == "note" and fault.message is not betting.ONLY_A_CALL:
            return
        incident = incident_in(self._table, command, fault)
        if incident is not None:
            self.as_played.append(Irregularity(finding, incident, self._table.copy()))
        elif is_wrong_payment(fault):
            self._payments.append((finding, cards_speak(self._table, fault)))
        elif isinstance(command, ApplyRemedy) and (due := ruling_due(self._table)) is not None:
            finding.remedy = due.remedy
        else:
            finding.remedy = Remedy("stands", say.NO_REMEDY.of())

    def already_found(self, incident: Incident) -> Finding | None:
        """The finding of this same incident, where the record showed it before the floor was called."""
        for each in self.as_played:
            if _same_incident(each.incident, incident):
                self.as_played.remove(each)
                return each.finding
        return None

    def floor_called(self, finding: Finding, incident: Incident, ruling: FloorRuling) -> None:
        needs_none = finding.severity == "note" and ruling.remedy.kind == "stands"
        finding.by, finding.remedy = ruling.by, None if needs_none else ruling.remedy
        self._called, finding.floor_called = finding, True
        if isinstance(incident, OutOfTurn):
            self._held |= {move.seat: finding for move in incident.moves}

    def applying(self, command: ApplyRemedy) -> None:
        """Just before it is recorded."""
        due = ruling_due(self._table)
        assert due is not None
        finding = self._called
        if self._table.floor.incident is None:
            finding = self._held.get(due.remedy.seat or 0)
            if finding is not None and finding.seat == due.remedy.seat:
                finding.remedy, finding.applied = due.remedy, None
        if finding is not None and not command.inferred:
            kind = command.kind or due.remedy.kind
            finding.applied = Applied(kind, is_right(command, due.remedy), command.by, command.why)

    def retracted(self) -> None:
        """A ruling that was taken back as a slip is waiting again."""
        if self._called is not None and self._table.floor.incident is not None:
            self._called.applied = None

    def notice(self) -> None:
        """Fixes the remedy of all that was found so far."""
        self._payment_noticed = bool(self._payments)
        for each in self.as_played:
            if each.finding.remedy is None:
                since = standing(self._table.log, each.before.version)
                each.incident = as_noticed(each.before, each.incident, since)
                each.finding.remedy = _remedy_for(each.before, each.incident, since)

    def told_afterwards(self, kind: RemedyKind, by: str, why: str) -> Remedy | None:
        """A ruling on play that had gone by. Returns the remedy that was due, if this was another."""
        self.notice()
        finding = self.as_played.pop().finding
        assert finding.remedy is not None
        right = is_right(ApplyRemedy(kind), finding.remedy)
        finding.applied = Applied(kind, right, by, why)
        return None if right else finding.remedy

    def close(self, next_hand_began: bool) -> None:
        """Where the record does not say when an error was noticed, it was noticed where the record stops."""
        late = next_hand_began and not self._payment_noticed
        self.notice()
        self._audit.as_played = [(each.finding, each.incident) for each in self.as_played]
        owed = {row.seat: row.due - row.paid for row in self._audit.payout}
        for finding, against_shown_cards in self._payments:
            finding.remedy = repayment(_owed_by(finding) or owed, against_shown_cards, late)


def _same_incident(shown: Incident, told: Incident) -> bool:
    if isinstance(shown, BadStreet) and isinstance(told, BadStreet):
        return (shown.street, shown.fault) == (told.street, told.fault)
    return type(shown) is type(told) and isinstance(shown, BadDeal | DuplicateCard | MisplacedButton)


def _owed_by(finding: Finding) -> dict[int, int]:
    """Where the fault is in a returned bet or a seat fee, which the payout does not show."""
    numbers = finding.citation.ruling.numbers
    if finding.seat is None or "due" not in numbers:
        return {}
    if "paid" in numbers:
        return {finding.seat: numbers["paid"] - numbers["due"]}
    return {finding.seat: numbers["due"] - numbers.get("amount", 0)}


def _remedy_for(before: Table, incident: Incident, since: Sequence[Event]) -> Remedy:
    remedy = ruling_on(before, incident).remedy
    if not isinstance(incident, OutOfTurn) or remedy.kind == "binding":
        return remedy
    if any(isinstance(event, PotAwarded) for event in since):
        return Remedy("stands", say.STANDS_AFTER_ACTION.of())
    skipped = [move for move in moves_among(since) if move.seat == before.turn.to_act]
    if remedy.kind != "back_up" or not skipped:
        return remedy
    table = before.copy()
    for command in (CallFloor(incident), ApplyRemedy()):
        table.extend(record(table, command, table.clock.now))
    table.apply(skipped[0])
    due = ruling_due(table)
    return remedy if due is None else due.remedy
