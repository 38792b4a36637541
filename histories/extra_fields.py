"""What Tallador's exports add to a hand where the format has no place for it, so that the session reads back whole."""

import json
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from tallador.events.hand import CashedOut, PotAwarded
from tallador.events.limits import MAX_SEATS, Chips, Seat
from tallador.events.opening.room import Room
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.events.opening.terms import Amount, Terms
from tallador.events.session import Moment
from tallador.histories.record import HandRecord, Player, Unreadable
from tallador.histories.session_hands import SessionHand
from tallador.histories.values import name_in, seated
from tallador.text.words import Text

_DAMAGED = Text(
    "What Tallador added to this hand when it was exported is damaged ({detail}).",
    "Lo que Tallador agregó a esta mano al exportarla está dañado ({detail}).",
)


class Details(Struct, omit_defaults=True):
    """When, where and by whom the hand was played."""

    opened: Moment | None = None
    table: str | None = None
    dealer: str | None = None
    simulated: list[tuple[Seat, str]] = []  # Each with its player's style.


class ExtraFields(Struct, omit_defaults=True):
    """Amounts are chips, at the terms' scale."""

    session: Annotated[str, Meta(max_length=80)]
    rulebook: str
    terms: dict[str, Any]
    at: Annotated[int, Meta(ge=0, le=2**50)]
    small: Seat | None
    big: Seat
    waiting: list[tuple[Seat, str, Amount]] = []
    bought: dict[Seat, Amount] = {}
    fees: dict[Seat, Amount] = {}
    after_gap: bool = False
    cash_outs: dict[Seat, Chips] = {}
    awards: dict[Seat, Chips] | None = None  # Only where a wrong payout took chips from someone.
    floor: list[str] = []  # Incidents and rulings, for people to read.
    details: Details | None = None


def stated_terms(terms: Terms) -> dict[str, Any]:
    """Each is a plain value, so a room's own rulebook goes as JSON text."""
    stored = msgspec.to_builtins(terms)  # Without later terms at their defaults, so that an export keeps its bytes.
    stated = {key: value for key, value in stored.items() if value is not None and key != "rulebook"}
    return stated if terms.room is None else {**stated, "room": json.dumps(stored["room"])}


def checked_terms(stated: dict[str, Any]) -> dict[str, Any]:
    """Raises `msgspec.ValidationError` unless a table could hold these."""
    if isinstance(stated.get("room"), str):
        try:
            stated = {**stated, "room": msgspec.json.decode(stated["room"], type=Room)}
        except msgspec.DecodeError as error:
            raise msgspec.ValidationError(str(error)) from None
    elif "room" in stated and not isinstance(stated["room"], Room):
        raise msgspec.ValidationError("room")
    msgspec.convert({**stated, "rulebook": "standard"}, Terms)
    msgspec.convert(stated.get("seats", 2), Annotated[int, Meta(ge=2, le=MAX_SEATS)])
    return stated


def hand_id(hand: SessionHand) -> int:
    """Trackers want a number that no other session's hand has."""
    return int(hand.session[:8], 16) * 100_000 + hand.started.number


def names_of(hand: SessionHand) -> dict[int, str]:
    """In seat order, as a reader will take them: with no spaces round them, and each its own."""
    players = [Player(each.seat, each.name, each.stack) for each in sorted(hand.players, key=lambda each: each.seat)]
    return {player.seat: player.name for player in seated(players)}


def start_time(hand: SessionHand) -> datetime:
    """Formats that need a date get a conventional one where the session has none."""
    start = datetime(2000, 1, 1)
    with suppress(ValueError):  # A forged log may hold a day that does not exist.
        start = datetime.fromisoformat(min(max(hand.opened or "2000-01-01", "1900-01-01"), "8000-01-01"))
    return start + timedelta(milliseconds=min(hand.started.at, 2**45))


def details_of(hand: SessionHand) -> Details | None:
    styles = sorted((player.seat, player.style) for player in hand.players + hand.waiting if player.style)
    details = Details(hand.opened, hand.table, hand.dealer, styles)
    return None if details == Details() else details


def restore_details(hand: HandRecord, details: Details | None) -> None:
    """They replace whatever the format's own fields were filled with."""
    known = details or Details()
    hand.date, hand.table, hand.dealer = known.opened, name_in(known.table or ""), name_in(known.dealer or "")
    styles = dict(known.simulated)
    for player in hand.players + hand.waiting:
        player.style = name_in(styles.get(player.seat, ""))


def extra_fields_of(hand: SessionHand) -> ExtraFields:
    awards = hand.by_seat(PotAwarded)
    return ExtraFields(
        hand.session,
        hand.terms.rulebook,
        stated_terms(hand.terms),
        hand.started.at,
        hand.button.small,
        hand.button.big,
        [(player.seat, player.name, player.stack) for player in hand.waiting],
        {player.seat: player.bought for player in hand.players + hand.waiting if player.bought},
        hand.fees,
        hand.after_gap,
        dict(hand.by_seat(CashedOut)),
        dict(awards) if min(awards.values(), default=0) < 0 else None,
        hand.remarks,
        details_of(hand),
    )


def read_extra_fields(written: Any, line: int | None = None) -> ExtraFields:
    """From JSON text, or from what a JSON reader made of it."""
    try:
        text = written if isinstance(written, str) else msgspec.json.encode(written)
        extra = msgspec.json.decode(text, type=ExtraFields)
        extra.terms = checked_terms(extra.terms)
        if extra.rulebook not in RULEBOOKS:
            raise ValueError(extra.rulebook)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise Unreadable(_DAMAGED.of(detail=str(error)[:120]), line) from None
    return extra


def restore(hand: HandRecord, extra: ExtraFields) -> HandRecord:
    """For a hand that is already in chips."""
    hand.session, hand.rulebook, hand.gaps_likely = extra.session, extra.rulebook, extra.after_gap
    hand.terms = {**extra.terms, "scale": hand.terms["scale"]}
    hand.at, hand.opened_at, hand.fees = extra.at, 0, extra.fees
    hand.cash_outs, hand.awards = extra.cash_outs or None, extra.awards or hand.awards
    hand.waiting = [Player(*each) for each in extra.waiting]
    for player in seated(hand.players + hand.waiting):
        player.bought = extra.bought.get(player.seat, 0)
        if player.seat > hand.terms.get("seats", 0):
            hand.terms["seats"] = MAX_SEATS
    restore_details(hand, extra.details)
    return hand
