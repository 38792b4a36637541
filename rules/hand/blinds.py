"""Blinds, and the antes, straddles and posts that other card rooms add."""

from typing import Final

from tallador.events.base import Event
from tallador.events.hand import (
    AntePosted,
    BlindPosted,
    DeadBlindPosted,
    LiveBlindPosted,
    StraddlePosted,
    TableAntePosted,
)
from tallador.events.opening.rulebooks import Feature
from tallador.projections.table import Table
from tallador.rules.commands import Post, PostKind
from tallador.rules.hand.stage import cannot_bet, playable
from tallador.rules.messages import betting, session
from tallador.rules.messages import button as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.button import dead_small_blind
from tallador.rules.session.terms import feature_faults

_FEATURES: Final[dict[PostKind, Feature]] = {
    "ante": "antes",
    "table_ante": "antes",
    "straddle": "straddles",
    "live": "extra_blinds",
    "dead": "extra_blinds",
}


def post_owed(table: Table) -> Post | None:
    """The next forced bet. A short stack pays its ante first, but its blind before an ante for the whole table."""
    button, with_chips = table.button, table.turn.with_chips
    if table.terms.ante:
        for seat in with_chips:
            if seat not in button.antes_posted:
                return Post(seat, "ante")
    if not button.small_posted and button.small is not None and button.small in with_chips:
        return Post(button.small, "small")
    if button.big is None or button.big not in with_chips:
        return None
    if not button.big_posted:
        return Post(button.big, "big")
    if table.terms.big_blind_ante and not button.table_ante_posted:
        return Post(button.big, "table_ante")
    return None


def _asked(table: Table, kind: PostKind) -> int:
    match kind:
        case "small" | "dead":
            return table.terms.small_blind
        case "big" | "live":
            return table.terms.big_blind
        case "straddle":
            return 2 * table.reopen.bet
        case "ante":
            return table.terms.ante
        case "table_ante":
            return table.terms.big_blind_ante


def _due(table: Table, seat: int, kind: PostKind) -> int:
    return max(0, min(_asked(table, kind), playable(table, seat)))


def judge_post(table: Table, command: Post, at: int) -> list[Ruling]:
    seat, kind, turn = command.seat, command.kind, table.turn
    if not turn.in_hand:
        return [session.NO_HAND.of()]
    if seat not in turn.with_chips:
        return [cannot_bet(table, seat)]
    is_blind = kind in ("small", "big")
    faults = _blind_faults(table, seat, kind) if is_blind else _extra_faults(table, seat, kind)
    if turn.undealt < 2 * len(turn.dealt_in):
        faults.append(say.POSTED_LATE.of(seat=seat))
    amount = command.amount
    if amount is None:
        return faults
    fixed = is_blind or (kind in ("ante", "table_ante") and _asked(table, kind) > 0)
    if amount > playable(table, seat):
        faults.append(betting.OVER_THE_STACK.of(seat=seat, to=amount, most=playable(table, seat)))
    elif fixed and amount != _due(table, seat, kind):
        faults.append(say.WRONG_BLIND_AMOUNT.of(seat=seat, amount=amount, due=_due(table, seat, kind)))
    return faults


def _blind_faults(table: Table, seat: int, kind: PostKind) -> list[Ruling]:
    button = table.button
    due_seat = button.small if kind == "small" else button.big
    if due_seat is None:
        return [dead_small_blind(table, button.last_big, seat, button.big or seat)]
    if seat != due_seat:
        return [say.NOT_THIS_SEATS_BLIND.of(seat=seat, due_seat=due_seat)]
    posted = button.small_posted if kind == "small" else button.big_posted
    return [say.POSTED_TWICE.of(seat=seat)] if posted else []


def _extra_faults(table: Table, seat: int, kind: PostKind) -> list[Ruling]:
    faults = feature_faults(table.rulebook, _FEATURES[kind], seat=seat)
    if kind == "ante" and seat in table.button.antes_posted:
        faults.append(say.POSTED_TWICE.of(seat=seat))
    return faults


def record_post(table: Table, command: Post, at: int) -> list[Event]:
    seat, kind = command.seat, command.kind
    amount = _due(table, seat, kind) if command.amount is None else command.amount
    all_in = amount >= playable(table, seat)
    match kind:
        case "small" | "big":
            return [BlindPosted(at, seat, amount, all_in, kind)]
        case "straddle":
            return [StraddlePosted(at, seat, amount, all_in, table.pot.in_front(seat) + amount)]
        case "ante":
            return [AntePosted(at, seat, amount, all_in)]
        case "table_ante":
            return [TableAntePosted(at, seat, amount, all_in)]
        case "live":
            return [LiveBlindPosted(at, seat, amount, all_in)]
        case "dead":
            return [DeadBlindPosted(at, seat, amount, all_in)]
