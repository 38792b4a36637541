"""Audits recorded hands as they stream by, each under the rulebooks that apply to it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, pairwise
from typing import Final

from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.other_rulebook import ARGENTINE, rivals_of, rules_differently
from tallador.audit.records.assumptions import doubts_about
from tallador.audit.records.recorded_session import RecordedSession
from tallador.events.opening.rulebooks import Book, Rulebook, room_rulebook, rulebook_named
from tallador.histories.record import HandRecord, Logged, Unread, Unreadable

OPEN_TABLES: Final = 64  # A site's file may interleave the tables that one player had open.


def books_for(hand: HandRecord, rulebook: Book | None) -> tuple[Rulebook, ...]:
    name = rulebook or hand.rulebook
    if rulebook is None and name is not None and "room" in hand.terms:
        return (room_rulebook(rulebook_named(name), hand.terms["room"]),)
    return ARGENTINE if name is None else (rulebook_named(name),)


class RecordedSessions:
    """The sessions that a later hand may still belong to."""

    def __init__(self, on_close: Callable[[RecordedSession], None] | None = None) -> None:
        self._open: dict[tuple[str, str], RecordedSession] = {}
        self._on_close = on_close

    def audit(self, hand: HandRecord, book: Rulebook) -> tuple[HandAudit, RecordedSession]:
        """Raises `Unreadable` for a hand that leans on one before it, when there is none to lean on."""
        if hand.session is None:
            recorded = RecordedSession(book, hand)
            audit = recorded.audit(hand)
            self._close(recorded)
            return audit, recorded
        key = (hand.session, book.name)
        earlier = self._open.pop(key, None)
        if earlier is not None and not earlier.can_take(hand):
            self._close(earlier)
            earlier = None
        self._open[key] = recorded = earlier or RecordedSession(book, hand)
        if len(self._open) > OPEN_TABLES:
            self._close(self._open.pop(next(iter(self._open))))
        return recorded.audit(hand), recorded

    def close_all(self) -> None:
        while self._open:
            self._close(self._open.pop(next(iter(self._open))))

    def _close(self, recorded: RecordedSession) -> None:
        if self._on_close is not None:
            self._on_close(recorded)


def audit_records(records: Iterable[HandRecord | Unread | Logged], rulebook: Book | None = None) -> Iterator[HandAudit]:
    """In the input's order. `rulebook` overrides whichever a record names."""
    sessions, source = RecordedSessions(), None
    for hand in _with_what_follows(records):
        if hand.source != source or isinstance(hand, Unread):  # What follows a lost hand cannot be checked against it.
            sessions.close_all()
            source = hand.source
        if isinstance(hand, Unread):
            yield HandAudit.of_unread(hand, rulebook)
        elif isinstance(hand, Logged):
            yield from audit_log(hand.source, hand.events, rulebook)
        else:
            try:
                yield from _rulings(sessions, hand, rulebook)
            except Unreadable as problem:
                sessions.close_all()
                yield HandAudit.of_unread(problem.at(hand.source, hand.number, hand.line), rulebook)


def _with_what_follows(records: Iterable[HandRecord | Unread | Logged]) -> Iterator[HandRecord | Unread | Logged]:
    """An error is noticed where the record stops, which may be in a later hand."""
    for hand, following in pairwise(chain(records, [None])):
        if isinstance(hand, HandRecord) and isinstance(following, HandRecord) and hand.session is not None:
            hand.claimed_late |= (following.source, following.session) == (hand.source, hand.session)
        assert hand is not None
        yield hand


def _rulings(sessions: RecordedSessions, hand: HandRecord, rulebook: Book | None) -> list[HandAudit]:
    books = books_for(hand, rulebook)
    asked = [sessions.audit(hand, book)[0] for book in books]
    if hand.typed and (questions := next(filter(None, (doubts_about(each.findings, hand) for each in asked)), ())):
        sessions.close_all()
        line, cause, _ = questions[0]
        unread = Unread(hand.source, hand.number, line, cause, questions=questions, ignored=hand.ignored)
        return [HandAudit.of_unread(unread, rulebook)]
    book = books[0]
    audits = asked.copy()
    for other in rivals_of(book):
        if other not in books and (hand.session or asked[0].findings or not other.allows_all_of(book)):
            with suppress(Unreadable):  # Under the other rulebook, the hand before may never have ended.
                audits.append(sessions.audit(hand, other)[0])
    for audit in asked:
        audit.other = next((other for other in audits if other is not audit and rules_differently(audit, other)), None)
    return asked
