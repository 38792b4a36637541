"""When a session ends: on time, after one extra hand, or with three players left."""

from tallador.events.base import Event
from tallador.events.session import EndReason, SessionEnded
from tallador.projections.table import Table
from tallador.rules.commands import EndSession
from tallador.rules.messages import session as say
from tallador.rules.ruling import Ruling


def time_is_up(table: Table, at: int) -> bool:
    limit = table.clock.limit
    return limit is not None and at >= limit


def too_few(table: Table, players: int) -> bool:
    """Whether a session that has begun would end with this many."""
    book = table.rulebook
    return book.minutes is not None and players < book.min_players


def end_due(table: Table) -> EndReason | None:
    """Why the session must end now, if it must."""
    if table.turn.in_hand or table.clock.hand == 0:
        return None
    if table.clock.extra_hand == "played":
        return "time"
    if not too_few(table, len(table.seats.occupied)):
        return None
    # Players are counted once those without chips have bought more or left.
    return None if table.seats.leaving or table.seats.without_chips() else "three_players"


def past_the_end(table: Table) -> list[Ruling]:
    """Against anything that would carry on a session that must end."""
    reason = end_due(table)
    if reason is None:
        return []
    return [say.EXTRA_HAND_PLAYED.of() if reason == "time" else say.THREE_LEFT.of(players=len(table.seats.occupied))]


def judge_ending(table: Table, command: EndSession, at: int) -> list[Ruling]:
    if table.turn.in_hand:
        return [say.HAND_IN_PLAY.of(hand=table.clock.hand)]
    due = end_due(table)
    if due is None and (too_soon := clock_forbids_ending(table, at)):
        undecided = table.seats.without_chips()
        return [say.NO_CHIPS.of(seat=undecided[0])] if undecided else too_soon
    return [] if command.reason in (None, due or "closed") else [say.NO_SUCH_ENDING.of(reason=command.reason)]


def clock_forbids_ending(table: Table, at: int) -> list[Ruling]:
    """A session that has begun under a rulebook with a set length is not ended by choice."""
    limit = table.clock.limit
    if limit is None or not table.clock.hand or table.rulebook.minutes is None:
        return []
    return [say.EXTRA_HAND_OWED.of() if time_is_up(table, at) else say.TIME_NOT_UP.of(left=limit - at)]


def record_ending(table: Table, command: EndSession, at: int) -> list[Event]:
    return [SessionEnded(at, command.reason or end_due(table) or "closed")]
