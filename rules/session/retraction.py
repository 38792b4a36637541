"""Taking back a slip of the finger."""

from tallador.events.base import Event
from tallador.events.hand import CardBurned, HandEnded, HoleCardDealt
from tallador.events.session import FeePaid, Retracted, SeatDrawn, StacksCorrected
from tallador.projections.table import Table
from tallador.rules.commands import Retract
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def earliest_version(table: Table) -> int:
    """A hand's start, its payment and a dispute's correction all stand, and so does whatever came before them."""
    if table.turn.in_hand:
        return table.hand_began + 1
    version = table.version
    while version > 1 and not isinstance(table.log[version - 1], HandEnded | StacksCorrected):
        version -= 1
    return version


def judge_retraction(table: Table, command: Retract, at: int) -> list[Ruling]:
    version, first, last = command.to_version, earliest_version(table), table.version - 1
    if first > last:
        return [say.NOTHING_TO_RETRACT.of()]
    if not first <= version <= last:
        return [say.RETRACT_TOO_FAR.of(version=version, first=first, last=last)]
    kept, dropped = table.log[version - 1], table.log[version]
    mid_deal = isinstance(kept, HoleCardDealt) and isinstance(dropped, HoleCardDealt)
    if mid_deal or isinstance(kept, CardBurned | SeatDrawn) or isinstance(dropped, FeePaid):
        return [say.RETRACT_IN_PART.of(version=version)]
    return []


def record_retraction(table: Table, command: Retract, at: int) -> list[Event]:
    return [Retracted(at, command.to_version)]
