"""Auditing text, and comparing sessions by what happened in them."""

import io
import textwrap

from tallador.audit.hands.record_audit import audit_records
from tallador.events import hand as h
from tallador.histories.detect import read_stream
from tallador.histories.session_hands import hands_of_session


def audits(text, rulebook=None, source="hand.txt"):
    data = text if isinstance(text, bytes) else textwrap.dedent(text).encode()
    return list(audit_records(read_stream(source, io.BytesIO(data)), rulebook))


def only(text, rulebook=None):
    (audit,) = audits(text, rulebook)
    return audit


def faults(audit):
    assert audit.error is None, audit.error.say("en")
    return [finding.rule for finding in audit.violations]


def stacks(audit):
    """Of a hand that must be clean, by name."""
    assert (faults(audit), audit.verdict) == ([], "clean")
    return dict(zip(audit.players.values(), map(str, audit.finishing_stacks), strict=True))


def error(audit, lang="en"):
    assert audit.verdict == "unreadable"
    return audit.line, audit.unread.cause.say(lang)


def story(log):
    """Each hand's table, chips, cards and moves. Not its burns, its shows, or the times within it."""
    hands = []
    for hand in hands_of_session("0" * 16, log):
        events = [
            (
                type(event).__name__,
                *(getattr(event, name, None) for name in ("seat", "amount", "to", "all_in", "cards")),
            )
            for event in hand.events
            if isinstance(
                event, h.Posted | h.Wager | h.Folded | h.Checked | h.BoardDealt | h.BetReturned | h.CardsMucked
            )
        ]
        seats = [(player.seat, player.name, player.stack) for player in hand.players + hand.waiting]
        button = (hand.button.seat, hand.button.small, hand.button.big)
        paid = (hand.rake, dict(hand.by_seat(h.PotAwarded)), hand.ended and hand.ended.stacks)
        hands.append(
            (hand.terms, hand.started.at, hand.started.extra, seats, button, hand.fees, hand.holes, events, paid)
        )
    return hands
