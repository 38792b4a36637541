"""The projections at one version, as JSON values with amounts in the source's units."""

from typing import Any

from tallador.projections.table import Table
from tallador.text.words import in_units
from tallador.views.answer import pots_json, reopen_json


def snapshot(table: Table) -> dict[str, Any]:
    scale, turn, clock, button = table.terms.scale, table.turn, table.clock, table.button
    return {
        "pot": {"total": in_units(table.pot.total, scale), "pots": pots_json(table)},
        "turn": {
            "to_act": turn.to_act,
            "street": turn.street if turn.in_hand else None,
            "still_to_act": list(turn.queue),
            "bet": in_units(table.reopen.bet, scale),
        },
        "reopen": reopen_json(table),
        "clock": {
            "now": clock.now,
            "time_left": clock.time_left,
            "extra_hand": clock.extra_hand,
            "end_reason": clock.end_reason,
        },
        "hand": clock.hand or None,
        "button": {"seat": button.seat, "small": button.small, "big": button.big},
        "boards": [list(board) for board in table.cards.boards] if turn.in_hand else [[]],
        "seats": [_seat(table, seat) for seat in table.seats.occupied],
        "ledger": ledger_json(table),
    }


def _seat(table: Table, seat: int) -> dict[str, Any]:
    seats, scale = table.seats, table.terms.scale
    dealt = seat in table.turn.dealt_in and bool(table.cards.dealt_to(seat))
    return {
        "seat": seat,
        "player": seats.player(seat),
        "stack": in_units(seats.stack(seat), scale),
        "bet": in_units(table.pot.in_front(seat), scale),
        "cards": list(table.cards.hole(seat)) if dealt else [],
        "status": _status(table, seat),
        "on_break": seat in seats.on_break,
    }


def _status(table: Table, seat: int) -> str:
    turn = table.turn
    if seat not in turn.dealt_in:
        return "waiting"
    if seat not in turn.live:
        return "mucked" if seat in table.pot.mucked else "folded"
    return "in" if seat in turn.with_chips else "all_in"


def ledger_json(table: Table) -> list[dict[str, Any]]:
    scale = table.terms.scale
    return [
        {
            "player": account.player,
            "hands": account.hands,
            "bought": in_units(account.bought, scale),
            "fees": in_units(account.fees, scale),
            "won": in_units(account.won, scale),
            "taken_away": in_units(account.taken_away, scale),
            "net": in_units(account.net, scale),
        }
        for account in table.ledger.accounts.values()
    ]
