"""A session's disputes and its corrected ledger, in words, for the page on which they are resolved."""

from tallador.audit.disputes.corrections import balances, disputed_hand
from tallador.db.log.integrity import Log
from tallador.events.dispute import Dispute
from tallador.projections.table import Table
from tallador.text.words import Lang
from tallador.views import dispute_words as words
from tallador.views.remedy_words import remedies_in_dispute
from tallador.views.ruling_words import PAYOUT_HEADINGS
from tallador.views.scene import Json


def dispute_sheet(log: Log, lang: Lang) -> Json:
    table = Table(log.events)
    scale = table.terms.scale
    ledger = {
        "headings": [heading.say(lang) for heading in words.LEDGER_HEADINGS],
        "rows": words.ledger_rows(balances(table, log.disputes), scale, lang),
        "signs": words.DEBT_SIGNS.say(lang),
    }
    return {
        "scale": scale,
        "headings": [heading.say(lang) for heading in PAYOUT_HEADINGS],
        "disputes": [_entry(log, number, dispute, scale, lang) for number, dispute in enumerate(log.disputes, 1)],
        "ledger": ledger if any(dispute.changes for dispute in log.disputes) else None,
    }


def _entry(log: Log, number: int, dispute: Dispute, scale: int, lang: Lang) -> Json:
    is_open = dispute.resolution is None
    players = disputed_hand(log, dispute.hand).players if is_open else []
    return {
        "number": number,
        "open": is_open,
        "title": words.title_of(dispute, lang),
        "remedies": [remedy._asdict() for remedy in remedies_in_dispute(log, dispute, lang)],
        "steps": list(words.history_of(dispute, lang)),
        "changes": words.change_rows(dispute, scale, lang),
        "settlement": None if dispute.settlement is None else words.SETTLEMENTS[dispute.settlement].say(lang),
        "players": [
            {"seat": player.seat, "name": player.name} for player in sorted(players, key=lambda each: each.seat)
        ],
    }
