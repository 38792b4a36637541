"""The ways that a hand may go on from one moment, under one rulebook: as played, as the floor rules, or otherwise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import msgspec

from tallador.audit.floor.mended import mended, remedy_awaited
from tallador.audit.hands.findings import Finding, HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import FloorCalled
from tallador.events.incidents import (
    BadDeal,
    BadStreet,
    ChipsAndWords,
    HiddenChip,
    Incident,
    MisplacedButton,
    OutOfTurn,
)
from tallador.events.opening.rulebooks import Rulebook, rulebook_of
from tallador.events.session import Origin, SessionOpened
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.commands import ApplyRemedy
from tallador.rules.decide import decide
from tallador.rules.floor.remedy import Remedy
from tallador.rules.ruling import Ruling
from tallador.text.words import Lang, Text
from tallador.views.narration import tell
from tallador.whatif.moments import Moment
from tallador.whatif.question import Hand, TimeLimit
from tallador.whatif.typed_moves import act_for

Kind = Literal["as_played", "floor", "move"]

_GOES_ON = Text("Play goes on from here.", "La mano sigue desde acá.")
_AS_PLAYED = Text("As played: {move}", "Como se jugó: {move}")
_NO_REMEDY = Text("As played, with no remedy.", "Como se jugó, sin que intervenga la sala.")
_FLOOR = Text("The floor rules: {remedy}", "La sala resuelve: {remedy}")
_INSTEAD = Text("Another move: {move}", "Otra jugada: {move}")
_ANOTHER = Text("Another move.", "Otra jugada.")
_NOBODY_TO_ACT = Text("Nobody is to act at that moment.", "En ese momento no le toca hablar a nadie.")
_PLAY_WENT_ON = Text(
    "Play went on in a way that this does not settle. Start from the irregular move.",
    "La mano siguió de un modo que esto no resuelve. Empezá desde la jugada irregular.",
)
_CHIPS_NOT_COUNTED = Text(
    "The record leaves those chips out of the stack, so they cannot be played.",
    "El registro no cuenta esas fichas entre las del jugador, así que no se pueden jugar.",
)


@dataclass(frozen=True)
class Branch:
    kind: Kind
    text: str
    tables: Sequence[Table] = ()  # Equally likely. There are several where the floor draws lots.
    refusal: str | None = None  # Why it cannot be played.


class Brancher:
    def __init__(self, hand: Hand, log: Sequence[Event], lang: Lang, limit: TimeLimit) -> None:
        """`log` is the hand's, under the rulebook to play by."""
        opening = log[0]
        assert isinstance(opening, SessionOpened)
        own = Table(hand.played_under or hand.log[:1]).terms
        self.terms = opening.terms
        self._hand, self._limit = hand, limit
        self._lang: Lang = lang
        self._own = None if own == opening.terms else rulebook_of(own)  # Where it was played under another.
        self._all_legal = opening.origin.kind in ("dealt", "simulated") and self._own is None
        # No floor is ever called to a table that Tallador dealt, but another rulebook may need one.
        self._log = [msgspec.structs.replace(opening, origin=Origin("imported")), *log[1:]]

    def as_recorded(self, moment: Moment) -> list[Branch]:
        """With the record's next step, if it has one."""
        if not moment.step_follows:
            return self._at(moment.version, _GOES_ON.say(self._lang))
        step, before = self._log[moment.version], Table(self._log[: moment.version])
        told = _GOES_ON.of() if isinstance(step, FloorCalled) else _AS_PLAYED.of(move=self._tell(step, before))
        return self._at(moment.version + 1, told.say(self._lang))

    def before_a_move(self, moment: Moment) -> list[Branch]:
        """After any remedy that is due by then."""
        branches = [each for each in self._at(moment.version, "") if each.refusal is None]
        return [each for each in branches if each.kind == "floor"] or branches

    def with_move(self, start: Branch, move: str, to: int | None) -> Branch:
        tables, said = [], _ANOTHER.say(self._lang)
        for table in start.tables:
            seat = table.turn.to_act
            if seat is None:
                return Branch("move", said, refusal=_NOBODY_TO_ACT.say(self._lang))
            events = decide(table, act_for(table, seat, move, to), table.clock.now)
            if isinstance(events, Ruling):
                return Branch("move", said, refusal=self._cited(events).say(self._lang))
            said = _INSTEAD.say(self._lang, move=self._tell(events[-1], table))
            tables.append(table.copy())
            tables[-1].extend(events)
        return Branch("move", f"{start.text} {said}".strip(), tables)

    def _at(self, version: int, as_played: str) -> list[Branch]:
        self._limit.check()
        table = Table(self._log[:version])
        audit = self._audit(table)
        incident, remedy = _open_matter(table, audit)
        if remedy is None:
            return [Branch("as_played", as_played, [table])]
        branches = [self._ruled(table, audit, incident, way) for way in remedy.ways]
        if table.floor.incident is None and isinstance(incident, ChipsAndWords | OutOfTurn):
            branches.append(Branch("as_played", _NO_REMEDY.say(self._lang), [table]))
        return branches

    def _audit(self, table: Table) -> HandAudit | None:
        """A lineup that only another rulebook objects to stays as it was."""
        audit = None if self._all_legal else self._audit_under(table, None)
        if audit is not None and self._own is not None and _lineup_faults(audit):
            own = self._audit_under(table, self._own)
            if own is None or not _lineup_faults(own):
                audit.as_played = [each for each in audit.as_played if each not in _lineup_faults(audit)]
        return audit

    def _audit_under(self, table: Table, book: Rulebook | None) -> HandAudit | None:
        audits = self._limit.watching(audit_log(self._hand.source, table.log, book))
        return next((audit for audit in audits if audit.first == table.hand_began), None)

    def _ruled(self, table: Table, audit: HandAudit | None, incident: Incident | None, way: Remedy) -> Branch:
        branch = Branch("floor", _FLOOR.say(self._lang, remedy=self._cited(way.words).text(self._lang)))
        if isinstance(incident, HiddenChip) and not incident.counted and way.kind == "raise":
            return replace(branch, refusal=_CHIPS_NOT_COUNTED.say(self._lang))
        outcomes = [mended(table, audit, ApplyRemedy(way.kind, cards=cards)) for cards in _lots(table, incident, way)]
        if not all(outcome.settled for outcome in outcomes):
            return replace(branch, refusal=_PLAY_WENT_ON.say(self._lang))
        return replace(branch, tables=[outcome.table for outcome in outcomes])

    def _tell(self, event: Event, before: Table) -> str:
        return tell(event, before, self._lang, self._hand.seat_names)

    def _cited(self, ruling: Ruling) -> Citation:
        return Citation(ruling, self.terms, self._hand.seat_names)


def _lineup_faults(audit: HandAudit) -> list[tuple[Finding, Incident]]:
    return [each for each in audit.as_played if isinstance(each[1], MisplacedButton | BadDeal)]


def _open_matter(table: Table, audit: HandAudit | None) -> tuple[Incident | None, Remedy | None]:
    if (remedy := remedy_awaited(table)) is not None:
        return table.floor.incident, remedy
    for finding, incident in audit.as_played if audit else ():
        if finding.remedy is not None and finding.remedy.kind != "stands":
            return incident, finding.remedy
    return None, None


def _lots(table: Table, incident: Incident | None, way: Remedy) -> Iterator[tuple[str, ...]]:
    """Each flop that a scramble may leave. For any other remedy, no cards."""
    if way.kind != "scramble" or not isinstance(incident, BadStreet):
        yield ()
        return
    on_the_table = 4 if incident.fault == "four_cards" else 3
    cards = (*(incident.cards or table.cards.board), *[UNKNOWN] * 4)[:on_the_table]
    for kept in combinations(cards, on_the_table - 1):
        yield (*kept, UNKNOWN)[:3]
