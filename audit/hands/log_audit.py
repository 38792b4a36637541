"""Audits a stored session: every event is judged again, so an illegal one is caught even with its hashes redone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

import msgspec
from msgspec.structs import asdict, replace

from tallador.audit.hands.deck_check import check_deck
from tallador.audit.hands.examiner import Examiner
from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.other_rulebook import rivals_of, rules_differently
from tallador.audit.hands.readback import command_at
from tallador.audit.hands.set_aside import set_aside
from tallador.audit.records.recorded_session import terms_under
from tallador.events.base import Event, type_of
from tallador.events.hand import HandEnded, HandStarted, PotAwarded
from tallador.events.opening.rulebooks import Book, Rulebook, rulebook_named, rulebook_of
from tallador.events.session import FeePaid, Retracted, SessionOpened, TimeUp
from tallador.events.visibility import as_seen
from tallador.projections.table import Table
from tallador.rules.commands import Command, PayPot, SeatPlayer
from tallador.rules.decide import judge, record
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def audit_log(
    source: str,
    log: Sequence[Event],
    rulebook: Book | None = None,
    secrets: Mapping[int, str] | None = None,
    *,
    compare: bool = True,
) -> Iterator[HandAudit]:
    """One audit for each hand. What happens between hands counts toward the next, and after the last, toward that.

    `secrets` are those of the committed decks, by hand number. Unless `compare`, no other rulebook is asked.
    """
    opening = log[0]
    assert isinstance(opening, SessionOpened)
    book = rulebook_of(opening.terms)
    if rulebook is not None:
        book = rulebook_named(rulebook)
    others = [_LogAudit(source, log, other, secrets).hands() for other in rivals_of(book) if compare]
    for audit in _LogAudit(source, log, book, secrets).hands():
        for other in [next(hands) for hands in others]:
            # A session's rake or seat fee is always foreign to the other rulebook. Saying so each hand helps nobody.
            other.findings = [finding for finding in other.findings if not finding.rule.startswith("fee.")]
            other.findings += [finding for finding in audit.findings if finding.rule.startswith("fee.")]
            other.findings.sort(key=lambda finding: finding.version)
            if audit.other is None and rules_differently(audit, other):
                audit.other = other
        yield audit


def under(log: Sequence[Event], rulebook: Book | None) -> Sequence[Event]:
    """The same play, as if the table had opened under another rulebook."""
    opening = log[0]
    assert isinstance(opening, SessionOpened)
    if rulebook is None or rulebook_named(rulebook) == rulebook_of(opening.terms):
        return log
    return [replace(opening, terms=terms_under(rulebook_named(rulebook), asdict(opening.terms))), *log[1:]]


class _LogAudit:
    def __init__(self, source: str, log: Sequence[Event], book: Rulebook, secrets: Mapping[int, str] | None) -> None:
        self._source = source
        self._secrets = secrets or {}
        self._log = under(log, book)
        opening = self._log[0]
        assert isinstance(opening, SessionOpened)
        self._terms = opening.terms
        self._may_infer = opening.origin.kind in ("imported", "recorded")
        self._dealt_here = opening.origin.kind == "dealt"
        self._aside = set_aside(opening)
        self._table = Table()
        self._examiner = self._next_hand()
        self._clock_doubted = False

    def _next_hand(self) -> Examiner:
        audit = HandAudit(self._source, None, self._terms.rulebook, terms=self._terms, log=self._table.log)
        return Examiner(self._table, audit)

    def hands(self) -> Iterator[HandAudit]:
        log, table = self._log, self._table
        starts_left = sum(type(event) is HandStarted for event in log)
        while table.version < len(log):
            event = log[table.version]
            if type(event) is HandStarted:
                if self._examiner.audit.hand is not None:  # The last hand never ended.
                    yield self._close(True)
                starts_left -= 1
                self._open(event)
            self._judge_next()
            for command in self._aside.pop(table.version, ()):
                self._examiner.examine(command, table.clock.now, table.version)
            if type(table.log[-1]) is HandEnded and self._examiner.audit.hand is not None:
                self._examiner.audit.last = table.version
                if starts_left:
                    yield self._close(True)
        if self._examiner.audit.hand is not None or self._examiner.audit.findings:
            yield self._close(False)

    def _open(self, started: HandStarted) -> None:
        audit = self._examiner.audit
        audit.hand, audit.first = started.number, self._table.version + 1
        audit.players = {seat: self._table.seats.player(seat) for seat in started.seats}

    def _close(self, next_hand_began: bool) -> HandAudit:
        examiner, self._examiner = self._examiner, self._next_hand()
        examiner.remedies.close(next_hand_began)
        if examiner.audit.stacks is None:
            examiner.unchecked("ending")
        examiner.audit.last = examiner.audit.last or self._table.version
        if self._dealt_here or self._secrets:
            check_deck(examiner, self._secrets)
        return examiner.audit

    def _judge_next(self) -> None:
        table, examiner = self._table, self._examiner
        version = table.version + 1
        command, count = command_at(self._log, table.version)
        stored = self._log[table.version : table.version + count]
        findings = examiner.audit.findings
        before = len(findings)
        if command is None:
            examiner.report(say.EVENT_OUT_OF_PLACE.of(event=type_of(stored[0])), version)
        else:
            if command.inferred and not self._may_infer:  # Nothing is merely implied at a table that Tallador dealt.
                command = replace(command, inferred=False)
            if isinstance(command, PayPot):
                command = _with_winners(table, command, stored)
            recordable = examiner.examine(command, stored[0].at, version)
            if isinstance(command, SeatPlayer) and command.inferred and not table.clock.hand:
                findings[before:] = [finding for finding in findings[before:] if finding.rule != "buy-in.limits"]
            if recordable and not any(finding.severity == "violation" for finding in findings[before:]):
                self._compare(command, stored, version)
        for event in stored:
            table.apply(event)
        if type(stored[0]) is Retracted and len(findings) == before:
            findings[:] = [finding for finding in findings if finding.version < stored[0].to_version]
            examiner.remedies.retracted()
            if stored[0].to_version < examiner.audit.first and not examiner.audit.last:
                examiner.audit.hand = None  # It was taken back before its first card.

    def _compare(self, command: Command, stored: Sequence[Event], version: int) -> None:
        due = record(self._table, command, stored[0].at)
        if due and type(due[0]) is TimeUp and type(stored[0]) is not TimeUp:
            if self._clock_doubted:
                del due[0]
            self._clock_doubted = True
        for offset, (found, expected) in enumerate(zip_longest(stored, due)):
            if found != expected and _plain(found) != _plain(expected):
                self._examiner.report(_difference(found, expected), version + min(offset, len(stored) - 1))
                return


def _with_winners(table: Table, payment: PayPot, stored: Sequence[Event]) -> PayPot:
    """Where cards were not seen, the same totals can come from different winners. The log says who won each pot."""
    if not table.pot.all_in or len(table.cards.boards) > 1 or table.cards.all_known(table.turn.live):
        return payment
    awards = [event for event in stored if isinstance(event, PotAwarded)]
    pots = range(len(table.pot.pots()))
    named = replace(payment, winners=tuple(tuple(each.seat for each in awards if each.pot == pot) for pot in pots))
    faults = judge(table, named, stored[0].at)
    return payment if any(fault.message.weight != "note" for fault in faults) else named


def _plain(event: Event | None) -> Event | None:
    return None if event is None else replace(event, inferred=False)


def _difference(found: Event | None, due: Event | None) -> Ruling:
    paid, owed = (event if isinstance(event, FeePaid) else None for event in (found, due))
    fee = paid or owed
    if fee is not None and (paid.amount if paid else 0) != (owed.amount if owed else 0):
        return say.WRONG_SEAT_FEE.of(seat=fee.seat, paid=paid.amount if paid else 0, due=owed.amount if owed else 0)
    return say.EVENT_DIFFERS.of(found=_in_words(found), due=_in_words(due))


def _in_words(event: Event | None) -> str:
    return "-" if event is None else msgspec.json.encode(as_seen(event, None)).decode()
