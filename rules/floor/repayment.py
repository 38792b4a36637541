"""The remedy for a wrong payment."""

from collections.abc import Mapping
from typing import Final

from tallador.projections.table import Table
from tallador.rules.floor.remedy import Remedy, tda
from tallador.rules.messages import remedies as say
from tallador.rules.ruling import Ruling

_PAYMENT_RULES: Final = ("pot.award", "pot.side", "pot.odd-chip", "pot.uncalled", "fee.rake", "fee.seat")


def is_wrong_payment(fault: Ruling) -> bool:
    return fault.rule in _PAYMENT_RULES


def cards_speak(table: Table, fault: Ruling) -> bool:
    """Whether the payment went against hands that were shown."""
    return fault.rule == "pot.award" and len(table.cards.shown) > 1


def repayment(owed: Mapping[int, int], against_shown_cards: bool, next_hand_began: bool) -> Remedy:
    """`owed` is each seat's due less what it was paid. The house makes up the difference."""
    late = say.NEXT_HAND_BEGAN if next_hand_began else ""
    source = tda("12, 13-C") if against_shown_cards else None
    changes = [say.GIVES_BACK.of(seat=seat, chips=-chips) for seat, chips in owed.items() if chips < 0]
    house = sum(owed.values())
    if house:
        changes.append((say.HOUSE_GIVES_BACK if house > 0 else say.HOUSE_GETS).of(chips=abs(house)))
    changes += [say.GETS.of(seat=seat, chips=chips) for seat, chips in owed.items() if chips > 0]
    words = say.REPAY.of(changes=changes, late=late) if changes else say.REPAY_UNSEEN.of(late=late)
    return Remedy("repay", words, source)
