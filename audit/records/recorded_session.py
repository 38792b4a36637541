"""The hands of one recorded session, played one after another at one table."""

from functools import lru_cache
from typing import Any, Final

from msgspec.structs import replace

from tallador.audit.hands.examiner import Examiner
from tallador.audit.hands.findings import HandAudit
from tallador.audit.records.assumptions import note_assumptions
from tallador.audit.records.implied_lineup import as_seated, check_stands_alone, lineup_of, still_playing
from tallador.audit.records.transcript import Transcript
from tallador.events.opening.rulebooks import RULEBOOKS, Rulebook, check_rules_version
from tallador.events.opening.terms import Terms
from tallador.events.session import FeePaid, Origin
from tallador.histories.record import HandRecord, Player, Unreadable
from tallador.projections.table import Table
from tallador.rules.commands import BuyChips, ChangeDealer, Command, Leave, Lineup, OpenSession, SeatPlayer, StartHand
from tallador.rules.decide import judge, record
from tallador.rules.messages.button import BIG_BLIND_AGAIN
from tallador.rules.messages.session import WRONG_SEAT_FEE
from tallador.rules.session.seating import seat_fee
from tallador.text.errors import TalladorError

MAX_HANDS: Final = 5_000  # A longer run of hands goes on as a new session, so that memory stays bounded.

_IMPORTED: Final = Origin("imported")


def terms_under(book: Rulebook, stated: dict[str, Any]) -> Terms:
    """The record's own terms, where the rulebook leaves them open."""
    return _terms_under(book, tuple(stated.items()))


@lru_cache(maxsize=64)  # Most of a file's hands state the same ones.
def _terms_under(book: Rulebook, items: tuple[tuple[str, Any], ...]) -> Terms:
    stated, base = dict(items), RULEBOOKS.get(book.name, book)
    if book.table_chooses_play:
        terms = {**base.default_terms(), **stated, "rulebook": book.name}
    else:  # A site's ways excuse nothing here.
        terms = {**stated, **base.default_terms(), "site_history": False}
        terms["minutes"] = stated.get("minutes") or book.minutes
    if not book.any_rake:
        most = book.max_rake_basis_points
        terms["rake_basis_points"] = min(stated.get("rake_basis_points") or most, most)
    # What the rulebook lacks is judged where it happens, so that each finding has its step.
    if "antes" not in book.features:
        terms |= {"ante": 0, "big_blind_ante": 0}
    if "other_odd_chips" not in book.features:
        terms["odd_chips"] = "one_each"
    return Terms(**{**terms, **_of_the_room(book, stated), "room": book.room})


def _of_the_room(book: Rulebook, stated: dict[str, Any]) -> dict[str, Any]:
    """A room's terms outrank a record's, but for its seats and blinds, or those of a table opened in that room."""
    kept = stated if stated.get("room") == book.room else ("seats", "small_blind", "big_blind")
    terms = book.room_terms(stated.get("scale", 0))
    return {
        key: stated[key] if key in kept else value for key, value in terms.items() if key in stated or key not in kept
    }


def _seat_of(player: Player) -> int:
    return player.seat


def _seating_of(player: Player) -> SeatPlayer:
    return SeatPlayer(player.seat, player.name, player.stack, False, player.style, inferred=True)


class RecordedSession:
    def __init__(self, book: Rulebook, first: HandRecord) -> None:
        check_stands_alone(first)
        self.book = book
        self.table = Table()
        self.terms = terms_under(book, first.terms)
        try:
            check_rules_version(self.terms.rules_version)
        except TalladorError as newer:  # An export by a later Tallador. The file's other hands may still be read.
            raise Unreadable(newer.cause) from None
        self.hand_ends: list[int] = []  # The version at which each recorded hand stops.
        self.set_aside: list[tuple[int, Command]] = []
        self._opened_at = first.at if first.opened_at is None else first.opened_at
        self._last_at = first.at

    def can_take(self, hand: HandRecord) -> bool:
        """A session cannot go on past a hand that was cut short, nor back in time, nor under other terms."""
        if self.table.turn.in_hand or len(self.hand_ends) >= MAX_HANDS:
            return False
        if hand.at is not None and self._last_at is not None and hand.at < self._last_at:
            return False
        terms = terms_under(self.book, hand.terms)
        if self.book.regulates_a_casino and not hand.gaps_likely:  # Here, changing the blinds is itself a fault.
            terms = replace(terms, small_blind=self.terms.small_blind, big_blind=self.terms.big_blind)
        return terms == self.terms

    def audit(self, hand: HandRecord) -> HandAudit:
        table = self.table
        players = still_playing(table, hand) if hand.typed else hand.players
        audit = HandAudit(hand.source, hand.number, self.book.name, hand.line, hand.label, self.terms)
        if hand.typed:
            audit.seat_names = {**hand.empty_seats, **{each.seat: each.name for each in hand.waiting + hand.players}}
        examiner = Examiner(table, audit)
        at = self._time_of(hand)
        if not table.clock.opened:
            examiner.carry_out(OpenSession(self.terms, _IMPORTED, hand.date, hand.table), 0, None, hand.line)
        if hand.dealer not in (None, table.dealers.current):
            examiner.carry_out(ChangeDealer(hand.dealer or ""), table.clock.now, None, hand.line)
        self._seat_everyone(examiner, hand, players + hand.waiting, at)
        lineup = lineup_of(table, hand, players)
        players = [player for player in players if player.seat in lineup.seats]
        audit.players = {player.seat: player.name for player in players}
        if hand.typed:
            audit.noted = as_seated(hand, players, lineup)
        if self._start(examiner, hand, lineup, at):
            Transcript(examiner, hand, at).play()
        examiner.remedies.close(hand.claimed_late)
        if hand.assumed:
            note_assumptions(audit.findings, hand.assumed)
        for what in hand.unchecked:
            examiner.unchecked(what)
        if audit.stacks is not None:
            audit.stacks = [None if player.boundless else n for player, n in zip(players, audit.stacks, strict=True)]
        audit.last = table.version
        self.hand_ends.append(table.version)
        self.set_aside += examiner.set_aside
        return audit

    def _time_of(self, hand: HandRecord) -> int:
        now = self.table.clock.now
        if hand.at is None:
            return now
        if self._opened_at is None:
            self._opened_at = hand.at
        self._last_at = hand.at
        return max(now, hand.at - self._opened_at)

    def _seat_everyone(self, examiner: Examiner, hand: HandRecord, everyone: list[Player], at: int) -> None:
        table, seats = self.table, self.table.seats
        if (
            not seats.occupied
            and not table.clock.hand
            and not hand.fees
            and not [player for player in everyone if player.bought]
        ):
            # A stack at the first hand may already hold winnings, so it is no purchase to judge.
            for player in sorted(everyone, key=_seat_of):
                table.extend(record(table, _seating_of(player), table.clock.now))
            return
        names = {player.seat: player.name for player in everyone}
        for seat in seats.occupied:
            if names.get(seat) != seats.player(seat) or seat in seats.leaving:
                examiner.carry_out(Leave(seat, inferred=True), table.clock.now, None, hand.line)
        staying = [player for player in everyone if player.bought and player.seat in seats.occupied]
        arrivals = {p.seat: (self._arrival(hand, p.seat, at), p) for p in everyone if p.seat not in seats.occupied}
        for seat in sorted(arrivals, key=lambda seat: (arrivals[seat][0], seat)):
            self._seat(examiner, hand, arrivals[seat][1], arrivals[seat][0])
        for player in staying:
            examiner.carry_out(BuyChips(player.seat, player.bought, inferred=True), at, None, hand.line)

    def _arrival(self, hand: HandRecord, seat: int, at: int) -> int:
        """Those at the first hand were there from the start. Others came since the last, and the fee may say when."""
        table = self.table
        now, fee = table.clock.now, hand.fees.get(seat)
        if fee is not None and seat_fee(table, now) != seat_fee(table, at):
            return now if fee == seat_fee(table, now) else at
        return at if table.clock.hand else now

    def _seat(self, examiner: Examiner, hand: HandRecord, player: Player, at: int) -> None:
        table = self.table
        command = _seating_of(player)
        if (table.clock.hand or player.bought) and not examiner.examine(command, at, None, hand.line):
            return
        for event in record(table, command, at):
            if type(event) is FeePaid and hand.fees.get(player.seat, event.amount) != event.amount:
                paid = hand.fees[player.seat]
                examiner.report(WRONG_SEAT_FEE.of(seat=player.seat, paid=paid, due=event.amount), None, hand.line)
                table.apply(replace(event, amount=paid))
            else:
                table.apply(event)

    def _repeats_the_big_blind(self, lineup: Lineup, at: int) -> bool:
        """The one fault between hands that a gap in the file does not explain."""
        if lineup.big != self.table.button.big:
            return False
        return [ruling.message for ruling in judge(self.table, StartHand(lineup), at)] == [BIG_BLIND_AGAIN]

    def _start(self, examiner: Examiner, hand: HandRecord, lineup: Lineup, at: int) -> bool:
        table = self.table
        follows = table.clock.hand > 0
        if follows and hand.gaps_likely and not self._repeats_the_big_blind(lineup, at):
            alone = [ruling.message for ruling in judge(table, StartHand(lineup, inferred=True), at)]
            for ruling in judge(table, StartHand(lineup), at):
                if ruling.message not in alone:
                    examiner.report(ruling, line=hand.line, severity="note")
            for seat, stack in zip(lineup.seats, lineup.stacks, strict=True):
                if stack > table.seats.stack(seat):
                    examiner.carry_out(
                        BuyChips(seat, stack - table.seats.stack(seat), inferred=True), at, None, hand.line
                    )
            follows = not judge(table, StartHand(lineup), at)
        examiner.audit.log, examiner.audit.first = table.log, table.version + 1
        return examiner.carry_out(StartHand(lineup, inferred=not follows), at, None, hand.line)
