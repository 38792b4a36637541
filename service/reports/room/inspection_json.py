"""A period's inspection for programs. Amounts are in the sessions' own units, and lengths in milliseconds."""

from typing import Any

from tallador.audit.disputes.cases import dispute_json
from tallador.audit.room.hand_search import finding_json
from tallador.audit.room.inspection import Count, Inspection, Totals, per_hundred
from tallador.audit.room.player_nights import PlayerNight
from tallador.rules.messages.titles import rule_title
from tallador.text.words import Lang, in_units

Json = dict[str, Any]

_TOTALS = (
    *("hands", "unchecked", "pots", "rake", "rake_percent", "rake_limit", "rake_excess", "hands_over_limit"),
    *("fewest_players", "most_players"),
)


def inspection_json(inspection: Inspection, lang: Lang) -> Json:
    filters, selection, left_out = inspection.filters, inspection.selection, inspection.left_out
    return {
        "from": filters.first_day and filters.first_day.isoformat(),
        "to": filters.last_day and filters.last_day.isoformat(),
        "simulated": filters.simulated,
        **_whole_sessions(inspection.totals),
        "rake_returned": inspection.rake_returned,
        "by_rulebook": [{"rulebook": name} | _whole_sessions(each) for name, each in inspection.by_rulebook().items()],
        "by_dealer": [{"dealer": name} | _totals(each) for name, each in inspection.by_dealer().items()],
        "by_table": [{"table": name} | _whole_sessions(each) for name, each in inspection.by_table().items()],
        "by_rule": [
            {"rule": rule, "title": rule_title(rule).say(lang), "authorities": each.authorities} | _counts(each)
            for rule, each in inspection.by_rule().items()
        ],
        "nights": [_night(each) for each in inspection.nights],
        "findings": [
            {"session": each.session.id, "hand": each.row.hand, "opened": each.session.opened}
            | {"table": each.session.table, "dealer": each.dealer}
            | finding_json(each.row, each.session.scale, lang)
            for each in inspection.totals.findings
        ],
        "open_disputes": [dispute_json(each.dispute, each.session.scale) for each in inspection.open_disputes],
        "debts": [
            {"dispute": case.dispute.id, "session": case.session.id, "hand": case.dispute.hand}
            | {"player": player, "amount": owed}
            for case, player, owed in inspection.debts
        ],
        "left_out": {
            "undated": len(left_out.undated),
            "other_kind": left_out.other_kind,
            "batches": left_out.of_batches,
            "repeats": [{"session": aside.id, "counted": counted.id} for aside, counted in selection.set_aside],
            "unreadable": [{"id": name, "text": error.say(lang)} for name, error in selection.unreadable.items()],
        },
    }


def _night(night: PlayerNight) -> Json:
    session = night.session
    where = {"session": session.id, "opened": session.opened, "table": session.table}
    chips = {key: in_units(getattr(night.account, key), session.scale) for key in ("bought", "left_with", "net")}
    return where | {"player": night.player, "ended": night.ended} | chips


def _counts(count: Count) -> Json:
    numbers = {key: getattr(count, key) for key in ("violations", "dealer_errors", "floor_calls")}
    return numbers | {f"{key}_per_100_hands": per_hundred(number, count.hands) for key, number in numbers.items()}


def _totals(totals: Totals) -> Json:
    return {"sessions": len(totals.sessions)} | {key: getattr(totals, key) for key in _TOTALS} | _counts(totals)


def _whole_sessions(totals: Totals) -> Json:
    """A dealer has no fees or lengths, since a session may have had several."""
    lengths = {"shortest": min(totals.lengths, default=None), "longest": max(totals.lengths, default=None)}
    return _totals(totals) | {"fees": totals.fees, "mean_length": totals.mean_length} | lengths
