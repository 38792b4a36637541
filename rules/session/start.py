"""Drawing the first button, and starting a hand."""

from tallador.events.base import Event
from tallador.events.hand import ButtonMoved, HandStarted
from tallador.events.session import ButtonDrawn
from tallador.projections.table import Table
from tallador.rules.commands import DrawButton, Lineup, StartHand
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.button import lineup_faults, lone_lineup_faults, next_lineup
from tallador.rules.session.clock import past_the_end, time_is_up
from tallador.rules.session.terms import size_faults


def has_button(table: Table) -> bool:
    """A drawn button lapses if that player goes before the first hand."""
    return table.button.seat is not None or table.button.drawn in table.seats.occupied


def judge_button_draw(table: Table, command: DrawButton, at: int) -> list[Ruling]:
    if has_button(table):
        return [say.BUTTON_DRAWN_AGAIN.of()]
    return [] if command.seat in table.seats.occupied else [say.SEAT_EMPTY.of(seat=command.seat)]


def record_button_draw(table: Table, command: DrawButton, at: int) -> list[Event]:
    return [ButtonDrawn(at, command.seat)]


def judge_start(table: Table, command: StartHand, at: int) -> list[Ruling]:
    if table.turn.in_hand:
        return [say.HAND_IN_PLAY.of(hand=table.clock.hand)]
    seats, lineup = table.seats, command.lineup
    if lineup is not None and not _makes_sense(table, lineup):
        return [say.BAD_LINEUP.of()]
    players = len(seats.occupied if lineup is None else lineup.seats)
    faults = past_the_end(table)
    if players < 2:
        return [*faults, say.NOBODY_TO_DEAL_TO.of(players=players, least=table.rulebook.min_players)]
    if lineup is not None and command.inferred:
        return (faults or _size_faults(table, players)) + lone_lineup_faults(table, lineup)
    if not faults:
        for seat in seats.leaving:
            faults.append(say.STILL_LEAVING.of(seat=seat))
        if lineup is None:
            for seat in seats.without_chips():
                faults.append(say.NO_CHIPS.of(seat=seat))
        faults += _size_faults(table, players)
    if not has_button(table):
        return [*faults, say.BUTTON_NOT_DRAWN.of()]
    return faults if lineup is None else faults + lineup_faults(table, lineup) + _stack_faults(table, lineup)


def _makes_sense(table: Table, lineup: Lineup) -> bool:
    seats = lineup.seats
    in_order = seats == tuple(seat for seat in table.seats.occupied if seat in seats)
    return (
        in_order and len(lineup.stacks) == len(seats) and lineup.big in seats and (lineup.small or lineup.big) in seats
    )


def _size_faults(table: Table, players: int) -> list[Ruling]:
    book = table.rulebook
    if book.min_players <= players <= book.max_players:
        return []
    if table.clock.hand and players < book.min_players:
        return [say.TOO_FEW_TO_GO_ON.of(least=book.min_players, players=players)]
    return size_faults(book, players)


def _stack_faults(table: Table, lineup: Lineup) -> list[Ruling]:
    faults = []
    for seat, stack in zip(lineup.seats, lineup.stacks, strict=True):
        if stack != table.seats.stack(seat):
            faults.append(say.STACK_JUMPED.of(seat=seat, stack=stack, due=table.seats.stack(seat)))
        elif stack <= 0:
            faults.append(say.NO_CHIPS.of(seat=seat))
    return faults


def record_start(table: Table, command: StartHand, at: int) -> list[Event]:
    lineup = command.lineup or next_lineup(table)
    number = table.clock.hand + 1
    return [
        HandStarted(at, number, lineup.seats, lineup.stacks, time_is_up(table, at)),
        ButtonMoved(at, lineup.button, lineup.small, lineup.big),
    ]
