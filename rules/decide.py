"""The one way to change a table: judge the command, then make its events."""

from collections.abc import Callable
from typing import Any, Final

from msgspec.structs import replace

from tallador.events.base import Event
from tallador.events.hand import BoardDealt, ButtonMoved, CashedOut, HandEnded
from tallador.events.session import TimeUp
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.commands import Command
from tallador.rules.floor import calls
from tallador.rules.hand import betting, blinds, dealing, showdown
from tallador.rules.messages import session as say
from tallador.rules.messages.floor import FLOOR_AWAITED
from tallador.rules.pot import paying
from tallador.rules.ruling import Ruling
from tallador.rules.session import clock, correction, naming, retraction, seating, start, terms

Judge = Callable[[Table, Any, int], list[Ruling]]
Record = Callable[[Table, Any, int], list[Event]]


def _nothing(table: Table, command: Command, at: int) -> list[Any]:
    return []


_RULES: Final[dict[type[Command], tuple[Judge, Record]]] = {
    commands.OpenSession: (terms.judge_opening, terms.record_opening),
    commands.ChangeDealer: (naming.judge_change_of_dealer, naming.record_change_of_dealer),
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
    commands.CallFloor: (calls.judge_call, calls.record_call),
    commands.ApplyRemedy: (calls.judge_remedy, calls.record_remedy),
    commands.Notice: (_nothing, calls.record_notice),
    commands.RaiseMatter: (calls.judge_matter, calls.record_matter),
    commands.Tick: (_nothing, _nothing),
    commands.EndSession: (clock.judge_ending, clock.record_ending),
    commands.Retract: (retraction.judge_retraction, retraction.record_retraction),
}


def decide(table: Table, command: Command, at: int) -> list[Event] | Ruling:
    """The events that follow from a command given at this time, or the first rule that refuses it."""
    faults = judge(table, command, at)
    return faults[0] if faults else record(table, command, at)


def judge(table: Table, command: Command, at: int) -> list[Ruling]:
    """Every rule that the command breaks."""
    opening = isinstance(command, commands.OpenSession)
    if opening and table.clock.opened:
        return [say.OPEN_ALREADY.of()]
    if not opening and not table.clock.opened:
        return [say.NOT_OPEN.of()]
    if table.clock.end_reason is not None:
        return [say.ENDED.of()]
    if at < table.clock.now:
        return [say.CLOCK_BACKWARDS.of(at=at, now=table.clock.now)]
    if calls.floor_awaited(table) and isinstance(command, commands.PlayCommand):
        return [FLOOR_AWAITED.of()]
    judge_it, _ = _RULES[type(command)]
    return judge_it(table, command, at)


def record(table: Table, command: Command, at: int) -> list[Event]:
    """The command's events just as it was given, legal or not. Only an impossible command cannot be recorded."""
    _, record_it = _RULES[type(command)]
    events = record_it(table, command, at)
    if command.inferred:
        events = [_as_inferred(event) for event in events]
    if clock.time_is_up(table, at) and not table.clock.time_up:
        return [TimeUp(table.clock.limit or 0), *events]
    return events


def _as_inferred(event: Event) -> Event:
    if isinstance(event, ButtonMoved | BoardDealt | CashedOut | HandEnded):
        return event  # It comes with an inferred command, but is itself in the record.
    return replace(event, inferred=True)
