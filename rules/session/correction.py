"""Moving chips between hands to settle a dispute over the last one."""

from tallador.events.base import Event
from tallador.events.session import StacksCorrected
from tallador.projections.table import Table
from tallador.rules.commands import CorrectStacks
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def judge_correction(table: Table, command: CorrectStacks, at: int) -> list[Ruling]:
    if table.turn.in_hand:
        return [say.HAND_IN_PLAY.of(hand=table.clock.hand)]
    if not len(command.amounts) == len(command.seats) == len(set(command.seats)):
        return [say.BAD_CORRECTION.of()]
    return [
        say.CANNOT_CORRECT.of(seat=seat)
        for seat, chips in zip(command.seats, command.amounts, strict=True)
        if not table.seats.stayed(seat) or table.seats.stack(seat) + chips < 0
    ]


def record_correction(table: Table, command: CorrectStacks, at: int) -> list[Event]:
    return [StacksCorrected(at, command.dispute, command.seats, command.amounts)]
