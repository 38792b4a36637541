"""What the books say of one session, worked out from its log."""

from collections.abc import Iterator, Sequence

from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.room.tellings import play_of
from tallador.db.log.books import Books, Cover, FindingRow, HandRow, SeatRow
from tallador.db.log.integrity import Log
from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted, PotAwarded, RakeTaken
from tallador.events.session import ChipsBought
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules.pot.rake import rake_allowed


def books_of(log: Log, judged_by: str) -> Books:
    events, table = standing(log.events), Table()
    played = list(_played(table, events))
    audits = list(audit_log(log.id, log.events, secrets=dict(log.deck_secrets), compare=False))
    of_hand = {audit.hand: audit for audit in audits}
    findings = list(_findings(audits))
    terms = table.terms
    cover = Cover(
        version=len(log.events),
        head=log.head,
        judged_by=judged_by,
        play=play_of(events),
        room=None if terms.room is None else terms.room.name,
        site=int(terms.from_a_site),
        players=len(table.ledger.accounts),
        violations=sum(finding.violation for finding in findings),
    )
    hands = [hand.row(of_hand.get(hand.number)) for hand in played]
    return Books([cover], hands, [row for hand in played for row in hand.seat_rows()], findings)


class _Hand:
    def __init__(self, table: Table, started: HandStarted) -> None:
        self.number = started.number
        self._started = started
        self._dealer = table.dealers.current
        self._players = {seat: table.seats.player(seat) for seat in started.seats}
        self._stacks = dict(zip(started.seats, started.stacks, strict=False))
        self._bought = dict.fromkeys(started.seats, 0)
        self._won: dict[int, int] = {}
        self._has_a_limit = not table.rulebook.any_rake
        self._limit: int | None = None
        self._rake = 0

    def hear(self, event: Event, before: Table) -> None:
        if isinstance(event, RakeTaken | PotAwarded) and self._limit is None:
            self._limit = sum(rake_allowed(before, before.pot.pots()))
        match event:
            case RakeTaken():
                self._rake += event.amount
            case ChipsBought() if event.seat in self._bought and before.turn.in_hand:  # It is no winnings.
                self._bought[event.seat] += event.amount
            case HandEnded():
                ends = zip(self._started.seats, self._started.stacks, event.stacks, strict=False)
                self._won = {seat: end - start - self._bought[seat] for seat, start, end in ends}

    def row(self, audit: HandAudit | None) -> HandRow:
        limit = (self._limit or 0) if self._has_a_limit else None
        if audit is None:
            return HandRow(self.number, self._dealer, "incomplete", limit, 0)
        # One pot can be over its limit while the hand as a whole is not.
        over = [finding.at_stake for finding in audit.violations if "rake" in finding.citation.ruling.numbers]
        excess = max(*over, self._rake - (limit or 0)) if over else 0
        return HandRow(self.number, self._dealer, audit.tone, limit, excess)

    def seat_rows(self) -> Iterator[SeatRow]:
        for seat, stack in sorted(self._stacks.items()):
            yield SeatRow(self.number, seat, self._players[seat], stack, self._won.get(seat))


def _played(table: Table, events: Sequence[Event]) -> Iterator[_Hand]:
    hand = None
    for event in events:
        if isinstance(event, HandStarted):
            hand = _Hand(table, event)
            yield hand
        elif hand is not None:
            hand.hear(event, table)
        table.apply(event)


def _findings(audits: Sequence[HandAudit]) -> Iterator[FindingRow]:
    found = [(audit, each) for audit in audits for each in audit.findings]
    kept = [(audit, each) for audit, each in found if each.severity == "violation" or each.floor_called]
    for number, (audit, finding) in enumerate(kept, 1):
        yield FindingRow(
            number=number,
            hand=audit.hand if isinstance(audit.hand, int) else None,
            version=finding.version + 1,
            rule=finding.rule,
            authority=finding.authority,
            violation=int(finding.severity == "violation"),
            floor_call=int(finding.floor_called),
            fault=finding.by,
            player=finding.players.get(finding.seat or 0),
            at_stake=finding.at_stake,
        )
