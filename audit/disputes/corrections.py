"""What a resolution changes: the chips of the disputed hand, and the ledger that users see."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from tallador.audit.hands.log_audit import audit_log
from tallador.db.log.integrity import Log
from tallador.events.dispute import Change, Dispute
from tallador.events.floor import HandKilled
from tallador.events.hand import BetReturned, CashedOut, Posted, Wager
from tallador.events.session import StacksCorrected
from tallador.histories.session_hands import SessionHand, hands_of_session
from tallador.projections.table import Table
from tallador.text.amounts import read_amount
from tallador.text.errors import BadInput
from tallador.text.words import Text, chips_text, in_units

_NO_HAND = Text("Session {session} has no hand {hand}.", "La sesión {session} no tiene ninguna mano {hand}.")
_NEVER_PAID = Text(
    "The record of hand {hand} stops before the pot is paid, so there is no payout to correct. Uphold it or void it.",
    "El registro de la mano {hand} termina antes del pago del pozo, así que no hay pago que corregir. Confirmala o "
    "anulala.",
)
_RULES_AGREE = Text(
    "The audit finds no wrong payout in hand {hand}. Say what each winner is due, or uphold or void the hand.",
    "La auditoría no encuentra un pago incorrecto en la mano {hand}. Indicá cuánto le corresponde a cada ganador, o "
    "confirmá o anulá la mano.",
)
_NOT_DEALT_IN = Text("Seat {seat} was not dealt into hand {hand}.", "El asiento {seat} no jugó la mano {hand}.")
_NEGATIVE = Text("Seat {seat} cannot be due less than 0.", "Al asiento {seat} no le puede corresponder menos de 0.")
_WRONG_TOTAL = Text(
    "That payout adds up to {total}. The pot was {pot}, of which the house took {rake}.",
    "Ese pago suma {total}. El pozo era de {pot}, y la casa cobró {rake} de ese total.",
)
_WHOSE_SHARE = Text(
    "{share!r} must be a seat or a player, an equals sign and an amount, once for each winner. Dealt in: "
    "{players:and}.",
    "{share!r} debe ser un asiento o un jugador, un signo igual y un monto, una vez por ganador. Jugaron: "
    "{players:and}.",
)
_NO_CHANGE = Text(
    "That is how hand {hand} already stands. To leave it so, uphold it.",
    "La mano {hand} ya está así. Para dejarla como está, confirmala.",
)


def disputed_hand(log: Log, number: int) -> SessionHand:
    hand = next((hand for hand in hands_of_session(log.id, log.events) if hand.started.number == number), None)
    if hand is None:
        raise BadInput(_NO_HAND.of(session=log.id, hand=number))
    return hand


def put_in(hand: SessionHand) -> Counter[int]:
    """By seat, without a bet that went back."""
    chips: Counter[int] = Counter()
    for event in hand.events:
        if isinstance(event, Posted):
            chips[event.seat] += event.amount
        elif isinstance(event, Wager):
            chips[event.seat] += event.added
        elif isinstance(event, HandKilled):
            chips[event.seat] += event.forfeited
        elif isinstance(event, BetReturned):
            chips[event.seat] -= event.amount
    return chips


def voided(log: Log, hand: SessionHand) -> tuple[Change, ...]:
    """Everyone gets back what they put in. The ledger never counted a hand that did not end."""
    return () if hand.ended is None else _changes(log, hand, put_in(hand))


def corrected(log: Log, hand: SessionHand, payout: Mapping[int, int] | None) -> tuple[Change, ...]:
    """`payout` is all that each seat should have taken from the pot. Left out, it is what the audit finds due."""
    number = hand.started.number
    if hand.ended is None:
        raise BadInput(_NEVER_PAID.of(hand=number))
    due = hand.by_seat(CashedOut)  # Side deals stand.
    due.update(_due_by_the_rules(log, number) if payout is None else _checked(hand, payout))
    changes = _changes(log, hand, due)
    if not any(change.difference for change in changes):
        raise BadInput(_NO_CHANGE.of(hand=number))
    return changes


def _due_by_the_rules(log: Log, number: int) -> dict[int, int]:
    owed = next(audit.payout for audit in audit_log(log.id, log.events, None) if audit.hand == number)
    if not owed:
        raise BadInput(_RULES_AGREE.of(hand=number))
    return {row.seat: row.due for row in owed}


def _checked(hand: SessionHand, payout: Mapping[int, int]) -> Mapping[int, int]:
    for seat, chips in payout.items():
        if seat not in hand.started.seats:
            raise BadInput(_NOT_DEALT_IN.of(seat=seat, hand=hand.started.number))
        if chips < 0:
            raise BadInput(_NEGATIVE.of(seat=seat))
    total, pot, scale = sum(payout.values()), put_in(hand).total(), hand.terms.scale
    if not pot - hand.rake <= total <= pot:  # The house may give back its rake, and take no more.
        numbers = {"total": total, "pot": pot, "rake": hand.rake}
        written = {name: Text(chips_text(n, scale, "en"), chips_text(n, scale, "es")) for name, n in numbers.items()}
        raise BadInput(_WRONG_TOTAL.of(**written))
    return payout


def payout_in_words(hand: SessionHand, shares: Iterable[str]) -> dict[int, int]:
    """From `3=150` or `Ana=1,50`, in the session's own units. A number is a seat, even if a player is so named."""
    payout: dict[int, int] = {}
    for share in shares:
        who, _, amount = (part.strip() for part in share.rpartition("="))
        named = [player.seat for player in hand.players if player.name.casefold() == who.casefold()]
        seats = [int(who)] if re.fullmatch("[0-9]{1,2}", who) else named
        if len(seats) != 1 or seats[0] in payout:
            players = [f"{player.seat} ({player.name})" for player in sorted(hand.players, key=lambda p: p.seat)]
            raise BadInput(_WHOSE_SHARE.of(share=share[:120], players=players))
        payout[seats[0]] = read_amount(amount, hand.terms.scale)
    return payout


def paid_so_far(log: Log, hand: SessionHand) -> Counter[int]:
    """What each seat has taken from a hand that ended, with the resolutions so far."""
    assert hand.ended is not None
    started, paid = hand.started, put_in(hand)
    for seat, before, after in zip(started.seats, started.stacks, hand.ended.stacks, strict=False):
        paid[seat] += after - before
    for earlier in log.disputes:
        if earlier.hand == started.number:
            paid.update({change.seat: change.difference for change in earlier.changes})
    return paid


def voided_by(disputes: Iterable[Dispute], hand: int) -> Dispute | None:
    """The dispute that voided this hand, unless a later one paid it again."""
    changed = [each for each in disputes if each.hand == hand and each.status in ("corrected", "voided")]
    changed.sort(key=lambda each: each.resolution.when if each.resolution else "")
    return changed[-1] if changed and changed[-1].status == "voided" else None


def _changes(log: Log, hand: SessionHand, due: Counter[int]) -> tuple[Change, ...]:
    paid = paid_so_far(log, hand)
    players = sorted(hand.players, key=lambda player: player.seat)
    return tuple(Change(p.seat, p.name, paid[p.seat], due[p.seat]) for p in players if paid[p.seat] or due[p.seat])


@dataclass(frozen=True)
class Balance:
    """One line of the ledger. `player` is None for the house, whose winnings are its rake and fees."""

    player: str | None
    played: int  # Won or lost as the hands were paid, less seat fees.
    at_table: int  # Corrections that were settled in chips.
    debt: int  # Corrections still to settle: above 0 it is owed to the player, and below 0 by the player.

    @property
    def net(self) -> int:
        return self.played + self.at_table + self.debt

    def as_json(self, scale: int) -> dict[str, Any]:
        chips = {"played": self.played, "at_table": self.at_table, "debt": self.debt, "net": self.net}
        return {"player": self.player} | {key: in_units(n, scale) for key, n in chips.items()}


def balances(table: Table, disputes: Iterable[Dispute]) -> list[Balance]:
    """The ledger at this point of the log, the house last. A debt counts from the end of the hand it corrects."""
    ended = table.clock.hand - table.turn.in_hand
    at_table: Counter[str] = Counter()
    debts: Counter[str] = Counter()
    disputes = [dispute for dispute in disputes if dispute.settlement]
    settled = {event.dispute for event in table.log if type(event) is StacksCorrected} if disputes else set()
    for dispute in disputes:
        if dispute.settlement == "debt" and dispute.hand <= ended:
            tally = debts
        elif dispute.id in settled:
            tally = at_table
        else:
            continue
        for change in dispute.changes:
            tally[change.player] += change.difference
    ledger = table.ledger
    rows = [
        Balance(player, account.net - at_table[player], at_table[player], debts[player])
        for player, account in ledger.accounts.items()
    ]
    house = ledger.rake + ledger.fees - ledger.cash_outs
    return [*rows, Balance(None, house + at_table.total(), -at_table.total(), -debts.total())]
