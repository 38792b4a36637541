"""The one way to change a table: judge the command, then make its events."""

from collections.abc import Callable
from typing import Any, Final

from msgspec import structs

from tallador.events.base import Event
from tallador.events.hand import BoardDealt, ButtonMoved, CashedOut, HandEnded
from tallador.events.session import TimeUp
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.commands import Command
from tallador.rules.hand import betting, blinds, dealing, showdown
from tallador.rules.messages import session as say
from tallador.rules.pot import paying
from tallador.rules.ruling import Ruling
from tallador.rules.session import clock, correction, retraction, seating, start, terms

Judge = Callable[[Table, Any, int], list[Ruling]]
Record = Callable[[Table, Any, int], list[Event]]


def _nothing(table: Table, command: Command, at: int) -> list[Any]:
    return []


_STEPS: Final[dict[type[Command], tuple[Judge, Record]]] = {
    commands.OpenSession: (terms.judge_opening, terms.record_opening),
    commands.SeatPlayer: (seating.judge_seating, seating.record_seating),
    commands.BuyChips: (seating.judge_purchase, seating.record_purchase),
    commands.TakeBreak: (seating.judge_break, seating.record_break),
    commands.EndBreak: (seating.judge_end_of_break, seating.record_end_of_break),
    commands.Leave: (seating.judge_leaving, seating.record_leaving),
    commands.CorrectStacks: (correction.judge_correction, correction.record_correction),
    commands.DrawButton: (start.judge_button_draw, start.record_button_draw),
    commands.StartHand: (start.judge_start, start.record_start),
    commands.CommitDeck: (dealing.judge_commitment, dealing.record_commitment),
    commands.Post: (blinds.judge_post, blinds.record_post),
    commands.DealHoleCards: (dealing.judge_hole_cards, dealing.record_hole_cards),
    commands.DealBoard: (dealing.judge_board, dealing.record_board),
    commands.AgreeRuns: (dealing.judge_runs, dealing.record_runs),
    commands.Act: (betting.judge_move, betting.record_move),
    commands.Show: (showdown.judge_show, showdown.record_show),
    commands.Muck: (showdown.judge_muck, showdown.record_muck),
    commands.ReturnBet: (paying.judge_return, paying.record_return),
    commands.PayPot: (paying.judge_payment, paying.record_payment),
    commands.Tick: (_nothing, _nothing),
    commands.EndSession: (clock.judge_ending, clock.record_ending),
    commands.Retract: (retraction.judge_retraction, retraction.record_retraction),
}

# As constants, compiled code finds these with no lookup.
_ACT: Final = commands.Act
_OPEN: Final = commands.OpenSession
_MARK: Final = structs.force_setattr

# These come with an inferred command, but are themselves in the record.
_NEVER_INFERRED: Final = frozenset((ButtonMoved, BoardDealt, CashedOut, HandEnded))


def decide(table: Table, command: Command, at: int) -> list[Event] | Ruling:
    """The events that follow from a command given at this time, or the first rule that refuses it."""
    now = table.clock
    if now.now <= at < now.runs_until and not command.inferred:
        # With the clock quiet, `judge` and `record` add nothing of their own, and most commands are moves.
        if type(command) is _ACT:
            seat, move, to = command.seat, command.move, command.to
            broken = betting.move_faults(table, seat, move, to)
            return broken[0] if broken else [betting.move_event(table, seat, move, to, at)]
        if type(command) is not _OPEN:
            judge_it, record_it = _STEPS[type(command)]
            faults = judge_it(table, command, at)
            return faults[0] if faults else record_it(table, command, at)
    faults = judge(table, command, at)
    return faults[0] if faults else record(table, command, at)


def judge(table: Table, command: Command, at: int) -> list[Ruling]:
    """Every rule that the command breaks."""
    now = table.clock
    if now.opened == (type(command) is _OPEN):
        return [say.OPEN_ALREADY.of() if now.opened else say.NOT_OPEN.of()]
    if now.end_reason is not None:
        return [say.ENDED.of()]
    if at < now.now:
        return [say.CLOCK_BACKWARDS.of(at=at, now=now.now)]
    return _STEPS[type(command)][0](table, command, at)


def record(table: Table, command: Command, at: int) -> list[Event]:
    """The command's events just as it was given, legal or not. Only an impossible command cannot be recorded."""
    events = _STEPS[type(command)][1](table, command, at)
    if command.inferred:
        for event in events:
            if type(event) not in _NEVER_INFERRED:
                _MARK(event, "inferred", True)
    if clock.time_is_up(table, at) and not table.clock.time_up:
        return [TimeUp(table.clock.limit or 0), *events]
    return events
