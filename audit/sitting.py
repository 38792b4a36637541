"""The hands of one recorded session, played one after another at one table."""

from typing import Any

from msgspec.structs import replace

from tallador.audit.examiner import Examiner
from tallador.audit.findings import HandAudit
from tallador.audit.record import HandRecord, Player
from tallador.audit.transcript import Transcript, carry_out
from tallador.events.session import Origin
from tallador.events.terms import Terms
from tallador.projections.table import Table
from tallador.rules.commands import BuyChips, Leave, Lineup, OpenSession, SeatPlayer, StartHand
from tallador.rules.decide import judge, record
from tallador.rules.messages.session import WRONG_SEAT_FEE
from tallador.rules.rulebooks import Rulebook
from tallador.rules.seating import seat_fee
from tallador.rules.terms import defaults_of


def terms_under(book: Rulebook, stated: dict[str, Any]) -> Terms:
    """The record's own terms, where the rulebook leaves them open."""
    if book.site_features:
        return Terms(**{**defaults_of(book), **stated, "rulebook": book.name})
    rate = min(stated.get("rake_basis_points") or book.max_rake_basis_points, book.max_rake_basis_points)
    # What a site adds is judged where it happens, so that each finding has its step.
    fixed = {"rake_basis_points": rate, "ante": 0, "big_blind_ante": 0, "odd_chips": "one_each"}
    minutes = stated.get("minutes") or book.minutes
    return Terms(**{**stated, **defaults_of(book), **fixed, "minutes": minutes})


class Sitting:
    def __init__(self, book: Rulebook, first: HandRecord) -> None:
        self.book = book
        self.table = Table()
        self.terms = terms_under(book, first.terms)
        self.hand_ends: list[int] = []  # The version at which each recorded hand stops.
        self._opened_at = first.at if first.opened_at is None else first.opened_at

    def can_take(self, hand: HandRecord) -> bool:
        """A session cannot go on past a hand that was cut short, nor under other terms."""
        if self.table.turn.in_hand:
            return False
        terms = terms_under(self.book, hand.terms)
        if not self.book.site_features and not hand.gaps_likely:  # Here, changing the blinds is itself a fault.
            terms = replace(terms, small_blind=self.terms.small_blind, big_blind=self.terms.big_blind)
        return terms == self.terms

    def hear(self, hand: HandRecord) -> HandAudit:
        table = self.table
        audit = HandAudit(hand.source, hand.number, self.book.name, hand.line, hand.label, self.terms)
        audit.players = {player.seat: player.name for player in hand.players}
        audit.seat_names = audit.players if hand.named_by_letter else None
        examiner = Examiner(table, audit)
        at = table.clock.now
        if hand.at is not None and self._opened_at is not None:
            at = max(at, hand.at - self._opened_at)
        if not table.clock.opened:
            carry_out(examiner, OpenSession(self.terms, Origin("imported")), 0, line=hand.line)
        self._seat_everyone(examiner, hand, at)
        audit.log, audit.first = table.log, table.version + 1
        if self._start(examiner, hand, at):
            Transcript(examiner, hand, at).play()
        if audit.stacks is not None:
            audit.stacks = [
                None if player.boundless else n for player, n in zip(hand.players, audit.stacks, strict=True)
            ]
        audit.last = table.version
        self.hand_ends.append(table.version)
        return audit

    def _seat_everyone(self, examiner: Examiner, hand: HandRecord, at: int) -> None:
        seats = self.table.seats
        present: dict[int, Player] = {player.seat: player for player in (*hand.players, *hand.waiting)}
        for seat in seats.occupied.copy():
            if seat not in present or present[seat].name != seats.player[seat]:
                carry_out(examiner, Leave(seat, inferred=True), at, line=hand.line)
        first_hand = self.table.clock.hand == 0
        for seat, player in sorted(present.items()):
            if seat in seats.occupied:
                continue
            # Those at the first hand were there from the start, and their stacks may already hold winnings.
            arrived = self.table.clock.now if first_hand else at
            command = SeatPlayer(seat, player.name, player.stack, by_lot=False, inferred=True)
            if first_hand and not player.bought:
                for event in record(self.table, command, arrived):
                    self.table.apply(event)
            else:
                carry_out(examiner, command, arrived, line=hand.line)
            due = seat_fee(self.table, arrived)
            if hand.fees.get(seat, due) != due:
                examiner.report(WRONG_SEAT_FEE.of(seat=seat, paid=hand.fees[seat], due=due), line=hand.line)
        for seat, player in present.items():
            if player.bought and seat not in seats.newcomers:
                carry_out(examiner, BuyChips(seat, player.bought, inferred=True), at, line=hand.line)

    def _start(self, examiner: Examiner, hand: HandRecord, at: int) -> bool:
        table = self.table
        players = sorted(hand.players, key=lambda player: player.seat)
        stacks = tuple([player.stack for player in players])
        lineup = Lineup(tuple([player.seat for player in players]), stacks, hand.button, hand.small, hand.big)
        follows = table.clock.hand > 0
        if follows and hand.gaps_likely:
            alone = [ruling.message for ruling in judge(table, StartHand(lineup, inferred=True), at)]
            breaks = [ruling for ruling in judge(table, StartHand(lineup), at) if ruling.message not in alone]
            for ruling in breaks:
                examiner.report(ruling, line=hand.line, severity="note")
            for player in players:
                top_up = player.stack - table.seats.stack[player.seat]
                if top_up > 0:
                    carry_out(examiner, BuyChips(player.seat, top_up, inferred=True), at, line=hand.line)
            follows = not judge(table, StartHand(lineup), at)
        return carry_out(examiner, StartHand(lineup, inferred=not follows), at, line=hand.line)
