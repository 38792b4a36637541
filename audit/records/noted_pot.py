"""The pot as someone wrote it down, against the pot that the moves give."""

from collections.abc import Sequence

from tallador.events.base import Event
from tallador.events.hand import PotAwarded
from tallador.projections.this_hand.pot import Pot
from tallador.rules.messages.paying import OTHER_POT_NOTED
from tallador.rules.ruling import Ruling


def noted_pot_faults(hand: Sequence[Event], noted: int) -> list[Ruling]:
    """Notes seldom say when the pot was counted, or which one, so any size that it had in the hand will do."""
    pot, most = Pot(), 0
    for event in hand:
        if type(event) is PotAwarded:
            break
        pot.apply(event)
        most = max(most, pot.total - pot.unmatched()[1])
        if noted == pot.total or any(noted == pile.amount for pile in pot.pots()):
            return []
    return [OTHER_POT_NOTED.of(noted=noted, pot=most)]
