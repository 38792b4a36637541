"""What Tallador's exports add to a hand where the format has no place for it, so that the session reads back whole."""

from datetime import datetime, timedelta
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tallador.audit.formats.values import seated
from tallador.audit.played import PlayedHand
from tallador.audit.record import HandRecord, Player, Unreadable
from tallador.events.hand import CashedOut, PotAwarded
from tallador.events.limits import MAX_SEATS, Chips, Seat
from tallador.events.terms import Amount, Terms
from tallador.events.words import Text
from tallador.rules.rulebooks import RULEBOOKS

_DAMAGED = Text(
    "What Tallador added to this hand when it was exported is damaged ({detail}).",
    "Lo que Tallador agregó a esta mano al exportarla está dañado ({detail}).",
)


class Annex(Struct, omit_defaults=True):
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


def stated_terms(terms: Terms) -> dict[str, Any]:
    return {key: value for key, value in asdict(terms).items() if value is not None and key != "rulebook"}


def checked_terms(stated: dict[str, Any]) -> dict[str, Any]:
    """Raises `msgspec.ValidationError` unless a table could hold these."""
    msgspec.convert({**stated, "rulebook": "standard"}, Terms)
    msgspec.convert(stated.get("seats", 2), Annotated[int, Meta(ge=2, le=MAX_SEATS)])
    return stated


def hand_id(hand: PlayedHand) -> int:
    """Trackers want a number that no other session's hand has."""
    return int(hand.session[:8], 16) * 100_000 + hand.started.number


def start_time(hand: PlayedHand) -> datetime:
    """A session keeps no date, so its clock starts on a conventional one."""
    return datetime(2000, 1, 1) + timedelta(milliseconds=min(hand.started.at, 2**45))


def annex_of(hand: PlayedHand) -> Annex:
    awards = hand.by_seat(PotAwarded)
    return Annex(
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
    )


def read_annex(written: Any, line: int | None = None) -> Annex:
    """From JSON text, or from what a JSON reader made of it."""
    try:
        text = written if isinstance(written, str) else msgspec.json.encode(written)
        annex = msgspec.json.decode(text, type=Annex)
        checked_terms(annex.terms)
        if annex.rulebook not in RULEBOOKS:
            raise ValueError(annex.rulebook)
    except (msgspec.MsgspecError, RecursionError, ValueError) as error:
        raise Unreadable(_DAMAGED.of(detail=str(error)[:120]), line) from None
    return annex


def restore(hand: HandRecord, annex: Annex) -> HandRecord:
    """For a hand that is already in chips."""
    hand.session, hand.rulebook, hand.gaps_likely = annex.session, annex.rulebook, annex.after_gap
    hand.terms = {**annex.terms, "scale": hand.terms["scale"]}
    hand.at, hand.opened_at, hand.fees = annex.at, 0, annex.fees
    hand.cash_outs, hand.awards = annex.cash_outs or None, annex.awards or hand.awards
    hand.waiting = [Player(*each) for each in annex.waiting]
    for player in seated(hand.players + hand.waiting):
        player.bought = annex.bought.get(player.seat, 0)
        if player.seat > hand.terms.get("seats", 0):
            hand.terms["seats"] = MAX_SEATS
    return hand
