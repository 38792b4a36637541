"""Naming the table's dealer, and what makes a name."""

from tallador.events.base import Event
from tallador.events.limits import MAX_NAME
from tallador.events.session import DealerChanged
from tallador.projections.table import Table
from tallador.rules.commands import ChangeDealer
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling
from tallador.text.words import printable


def name_faults(name: str | None) -> list[Ruling]:
    if name is None or (name.strip() and len(name) <= MAX_NAME and printable(name) == name):
        return []
    return [say.BAD_NAME.of(most=MAX_NAME)]


def judge_change_of_dealer(table: Table, command: ChangeDealer, at: int) -> list[Ruling]:
    """Between hands, so that each hand has one dealer."""
    if table.turn.in_hand:
        return [say.HAND_IN_PLAY.of(hand=table.clock.hand)]
    return name_faults(command.dealer)


def record_change_of_dealer(table: Table, command: ChangeDealer, at: int) -> list[Event]:
    return [DealerChanged(at, command.dealer)]
