"""Blinds, and the antes, straddles and posts that other card rooms add."""

from tallador.events.base import Event
from tallador.events.hand import (
    AntePosted,
    BlindPosted,
    DeadBlindPosted,
    LiveBlindPosted,
    StraddlePosted,
    TableAntePosted,
)
from tallador.projections.table import Table
from tallador.rules.commands import Post
from tallador.rules.hand.stage import cannot_bet, playable
from tallador.rules.messages import betting, session, terms
from tallador.rules.messages import button as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.button import dead_small_blind
from tallador.rules.session.terms import site_feature


def post_owed(table: Table) -> Post | None:
    """The next forced bet. A short stack pays its ante first, but its blind before an ante for the whole table."""
    button = table.button
    if table.has_antes and table.terms.ante:
        for seat in table.turn.with_chips:
            if seat not in button.antes_posted:
                return Post(seat, "ante")
    if button.small_posted and button.big_posted and not table.has_antes:
        return None
    if not button.small_posted and button.small is not None and table.turn.has_chips(button.small):
        return Post(button.small, "small")
    if button.big is None or not table.turn.has_chips(button.big):
        return None
    if not button.big_posted:
        return Post(button.big, "big")
    return Post(button.big, "table_ante") if table.terms.big_blind_ante and not button.table_ante_posted else None


def _asked(table: Table, kind: str) -> int:
    if kind == "small" or kind == "dead":
        return table.terms.small_blind
    if kind == "big" or kind == "live":
        return table.terms.big_blind
    if kind == "straddle":
        return 2 * table.reopen.bet
    return table.terms.ante if kind == "ante" else table.terms.big_blind_ante


def _due(table: Table, seat: int, kind: str) -> int:
    return max(0, min(_asked(table, kind), playable(table, seat)))


def judge_post(table: Table, command: Post, at: int) -> list[Ruling]:
    seat, kind, turn = command.seat, command.kind, table.turn
    if not turn.in_hand:
        return [session.NO_HAND.of()]
    if not turn.has_chips(seat):
        return [cannot_bet(table, seat)]
    is_blind = kind == "small" or kind == "big"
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


def _blind_faults(table: Table, seat: int, kind: str) -> list[Ruling]:
    button = table.button
    due_seat = button.small if kind == "small" else button.big
    if due_seat is None:
        return [dead_small_blind(table, button.last_big, seat, button.big or seat)]
    if seat != due_seat:
        return [say.NOT_THIS_SEATS_BLIND.of(seat=seat, due_seat=due_seat)]
    return [say.POSTED_TWICE.of(seat=seat)] if (button.small_posted if kind == "small" else button.big_posted) else []


def _extra_faults(table: Table, seat: int, kind: str) -> list[Ruling]:
    feature = terms.STRADDLES if kind == "straddle" else terms.EXTRA_BLINDS if kind in ("live", "dead") else terms.ANTES
    faults = site_feature(table, feature, seat=seat)
    if kind == "ante" and seat in table.button.antes_posted:
        faults.append(say.POSTED_TWICE.of(seat=seat))
    return faults


def record_post(table: Table, command: Post, at: int) -> list[Event]:
    seat, kind = command.seat, command.kind
    amount = _due(table, seat, kind) if command.amount is None else command.amount
    all_in = amount >= playable(table, seat)
    if kind == "small" or kind == "big":
        return [BlindPosted(at, seat, amount, all_in, kind)]
    if kind == "straddle":
        return [StraddlePosted(at, seat, amount, all_in, table.pot.in_front[seat] + amount)]
    posted = {"ante": AntePosted, "table_ante": TableAntePosted, "live": LiveBlindPosted, "dead": DeadBlindPosted}[kind]
    return [posted(at, seat, amount, all_in)]
