"""A session's disputes and its corrected ledger, in words, for the page on which they are resolved."""

from tallador.audit.disputes.corrections import balances, disputed_hand, paid_so_far, put_in
from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.db.log.integrity import Log
from tallador.events.dispute import Dispute
from tallador.events.hand import CashedOut, PotAwarded
from tallador.projections.table import Table
from tallador.text.words import Lang, Text, chips_text
from tallador.views.scene import Json
from tallador.views.wording import dispute_words as words
from tallador.views.wording.remedy_words import remedies_in_dispute
from tallador.views.wording.ruling_words import PAYOUT_HEADINGS, book_name, headline

_POT = Text(
    "The pot was {pot:chips}, with {rake:chips} of rake.", "El pozo fue de {pot:chips}, con {rake:chips} de comisión."
)
_UNPAID = Text(
    "The pot holds {pot:chips}, and the record has no payout.", "El pozo tiene {pot:chips}, y no hay pago registrado."
)
_AUDIT = Text("The audit, under {book}: {verdict}.", "La auditoría, según {book}: {verdict}.")
_UNKNOWN = Text("not known", "no se sabe")
_PUT_IN = Text("Put in", "Puso")


def dispute_sheet(log: Log, lang: Lang) -> Json:
    table = Table(log.events)
    scale = table.terms.scale
    ledger = {
        "headings": [heading.say(lang) for heading in words.LEDGER_HEADINGS],
        "rows": words.ledger_rows(balances(table, log.disputes), scale, lang),
        "signs": words.DEBT_SIGNS.say(lang),
    }
    open_hands = {dispute.hand for dispute in log.disputes if dispute.resolution is None}
    audits = audit_log(log.id, log.events) if open_hands else ()
    stakes = {each.hand: _at_stake(log, each, lang) for each in audits if each.hand in open_hands}
    return {
        "scale": scale,
        "headings": [heading.say(lang) for heading in PAYOUT_HEADINGS],
        "disputes": [
            _entry(log, number, dispute, scale, lang) | {"stake": stakes.get(dispute.hand)}
            for number, dispute in enumerate(log.disputes, 1)
        ],
        "ledger": ledger if any(dispute.changes for dispute in log.disputes) else None,
    }


def _at_stake(log: Log, audit: HandAudit, lang: Lang) -> Json:
    """What whoever resolves has to know first: the pot, what each player was paid, and what the rules give them."""
    assert isinstance(audit.hand, int)
    hand, scale = disputed_hand(log, audit.hand), audit.terms.scale
    put = put_in(hand)
    if hand.ended is None:  # The audit of a hand in play could tell of hidden cards.
        return {"said": [_UNPAID.say(lang, scale, pot=put.total())], "paid": False, "headings": [], "rows": []}
    paid, due = paid_so_far(log, hand), hand.by_seat(CashedOut)
    due.update({row.seat: row.due for row in audit.payout} or hand.by_seat(PotAwarded))
    known = bool(audit.payout) or "winner" not in audit.unchecked
    rows = []
    for player in sorted(hand.players, key=lambda each: each.seat):
        seat = player.seat
        cells = words.payout_cells(paid[seat], due[seat], scale, lang)
        if put[seat] or paid[seat] or due[seat]:
            shown = cells if known else [cells[0], _UNKNOWN.say(lang), "-"]
            rows.append([str(seat), player.name, chips_text(put[seat], scale, lang), *shown])
    return {
        "said": [
            _POT.say(lang, scale, pot=put.total(), rake=hand.rake),
            _AUDIT.say(lang, book=book_name(audit, lang), verdict=headline(audit, lang)),
        ],
        "headings": [heading.say(lang) for heading in (*PAYOUT_HEADINGS[:2], _PUT_IN, *PAYOUT_HEADINGS[2:])],
        "paid": True,
        "rows": rows,
    }


def _entry(log: Log, number: int, dispute: Dispute, scale: int, lang: Lang) -> Json:
    is_open = dispute.resolution is None
    players = disputed_hand(log, dispute.hand).players if is_open else []
    return {
        "number": number,
        "hand": dispute.hand,
        "open": is_open,
        "title": words.title_of(dispute, lang),
        "remedies": [remedy._asdict() for remedy in remedies_in_dispute(log, dispute, lang)],
        "steps": list(words.history_of(dispute, lang, log.disputes)),
        "changes": words.change_rows(dispute, scale, lang),
        "settlement": None if dispute.settlement is None else words.SETTLEMENTS[dispute.settlement].say(lang),
        "players": [
            {"seat": player.seat, "name": player.name} for player in sorted(players, key=lambda each: each.seat)
        ],
    }
