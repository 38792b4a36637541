"""Taking back a slip of the finger."""

from tallador.events.base import Event
from tallador.events.floor import FloorCalled, FloorRuled
from tallador.events.hand import CardBurned, DeckCommitted, HandEnded, HandStarted, HoleCardDealt
from tallador.events.session import FeePaid, Retracted, SeatDrawn, StacksCorrected
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table
from tallador.rules.commands import Retract
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def earliest_version(table: Table) -> int:
    """A hand stands from its first card. So do its payment and a dispute's correction, and whatever came before."""
    if table.turn.in_hand and _a_card_was_dealt(table):
        return table.hand_began + 1
    for version in standing_versions(table.log):
        if isinstance(table.log[version - 1], HandEnded | StacksCorrected):
            return version
    return 1


def _a_card_was_dealt(table: Table) -> bool:
    """A misdeal counts, since it was dealt at the table. Cards entered by a slip and retracted do not."""
    version = table.version
    while version > table.hand_began:
        event = table.log[version - 1]
        if isinstance(event, HoleCardDealt | DeckCommitted | FloorCalled):
            return True
        version = min(event.to_version, version - 1) if isinstance(event, Retracted) else version - 1
    return False


def _splits_a_command(table: Table, version: int) -> bool:
    kept, dropped = table.log[version - 1], table.log[version]
    if isinstance(kept, HoleCardDealt) and isinstance(dropped, HoleCardDealt):
        return True
    if isinstance(kept, SeatDrawn | HandStarted) or isinstance(dropped, FeePaid):
        return True
    for place in range(version, table.hand_began, -1):
        ruling = table.log[place - 1]
        if isinstance(ruling, FloorRuled) and version <= place + ruling.events:
            return version < place + ruling.events
    return isinstance(kept, CardBurned)


def judge_retraction(table: Table, command: Retract, at: int) -> list[Ruling]:
    version, first, last = command.to_version, earliest_version(table), table.version - 1
    if first > last:
        return [say.NOTHING_TO_RETRACT.of()]
    if not first <= version <= last:
        return [say.RETRACT_TOO_FAR.of(version=version, first=first, last=last)]
    return [say.RETRACT_IN_PART.of(version=version)] if _splits_a_command(table, version) else []


def record_retraction(table: Table, command: Retract, at: int) -> list[Event]:
    return [Retracted(at, command.to_version)]
