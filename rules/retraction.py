"""Taking back a slip of the finger."""

from tallador.events.base import Event
from tallador.events.hand import CardBurned, HoleCardDealt
from tallador.events.session import FeePaid, Retracted, SeatDrawn
from tallador.projections.table import Table
from tallador.rules.commands import Retract
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def judge_retraction(table: Table, command: Retract, at: int) -> list[Ruling]:
    if not table.turn.in_hand:
        return [say.NO_HAND.of()]
    version, first, last = command.to_version, table.hand_began + 1, table.version - 1
    if not first <= version <= last:
        return [say.RETRACT_TOO_FAR.of(version=version, first=first, last=max(first, last))]
    kept, dropped = table.log[version - 1], table.log[version]
    mid_deal = type(kept) is HoleCardDealt and type(dropped) is HoleCardDealt
    if mid_deal or isinstance(kept, CardBurned | SeatDrawn) or type(dropped) is FeePaid:
        return [say.RETRACT_IN_PART.of(version=version)]
    return []


def record_retraction(table: Table, command: Retract, at: int) -> list[Event]:
    return [Retracted(at, command.to_version)]
