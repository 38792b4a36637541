"""A move made before its turn."""

from tallador.events.base import Event
from tallador.events.floor import HandKilled, MoveHeld, RaiseBarred
from tallador.events.incidents import EarlyMove, OutOfTurn
from tallador.projections.table import Table
from tallador.rules.commands import Act, ApplyRemedy
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda
from tallador.rules.floor.so_far import counted_source, is_substantial
from tallador.rules.hand.betting import judge_move, nearest_move, record_move, turn_fault
from tallador.rules.hand.options import Options
from tallador.rules.hand.stage import not_in_play
from tallador.rules.messages import floor as say
from tallador.rules.messages import remedies
from tallador.rules.ruling import Ruling


def faults(table: Table, incident: OutOfTurn) -> list[Ruling]:
    if (fault := not_in_play(table)) is not None:
        return [fault]
    played, skipped = table.copy(), table.turn.to_act
    held = [move.seat for move in table.floor.held]
    for early in incident.moves:
        if early.seat == skipped or early.seat in held or early.seat not in played.turn.queue:
            return [say.NOT_EARLY.of(seat=early.seat)]
        move = Act(early.seat, early.move, early.to)
        for fault in judge_move(played, move, table.clock.now):
            # A short or barred raise is mended when it binds.
            if fault.rule not in ("turn.order", "bet.minimum", "raise.minimum", "raise.not-reopened"):
                return [fault]
        played.extend(record_move(played, move, table.clock.now))
    return []


def ruling(table: Table, incident: OutOfTurn) -> FloorRuling:
    first = incident.moves[0]
    return FloorRuling(turn_fault(table, first.seat, first.move), "player", _remedy(table, incident))


def _remedy(table: Table, incident: OutOfTurn) -> Remedy:
    skipped, conventions = table.turn.queue[0], table.rulebook.conventions
    if _is_substantial(table, incident):
        source = counted_source(table, tda("53-B"))
        dead = Remedy("dead_hand", remedies.SKIPPED_HAND_DEAD.of(seat=skipped), source, skipped)
        passive = Remedy("back_up", remedies.SKIPPED_MAY_CALL.of(seat=skipped), source, skipped)
        return Remedy("floor_decides", remedies.SKIPPED.of(seat=skipped), source, skipped, choices=(dead, passive))
    source = tda("53-A") if len(incident.moves) == 1 else counted_source(table, tda("53-A"))
    waiting = [early.seat for early in incident.moves if early.move != "fold"]
    if not waiting:
        early = incident.moves[0].seat
        return Remedy("binding", remedies.FOLD_BINDS.of(seat=early, due_seat=skipped), source, early)
    if not conventions.early_move_binds:
        return Remedy("released", remedies.NEVER_BINDS.of(early_seats=waiting, due_seat=skipped), None, waiting[0])
    return Remedy("back_up", remedies.BACK_UP.of(seat=skipped, early_seats=waiting), source, skipped)


def _is_substantial(table: Table, incident: OutOfTurn) -> bool:
    with_chips = any(early.move not in ("fold", "check") for early in incident.moves)
    return len(incident.moves) > 1 and is_substantial(table.rulebook.conventions, len(incident.moves), with_chips)


def carry_out(table: Table, incident: OutOfTurn, remedy: ApplyRemedy, at: int) -> list[Event]:
    queue = table.turn.queue
    skipped = queue[: queue.index(incident.moves[0].seat)]
    substantial = _is_substantial(table, incident)
    played, facing = table.copy(), table.reopen.bet
    for early in incident.moves:
        if early.move == "fold" or substantial or remedy.kind in ("binding", "stands", "dead_hand"):
            played.extend(record_move(played, _lawful(played, early), at))
        elif remedy.kind == "back_up":
            played.apply(MoveHeld(at, early.seat, early.move, facing, early.to))
            facing = max(facing, early.to or 0)
    for seat in skipped:
        if remedy.kind == "dead_hand" and len(played.turn.live) > 1:
            played.apply(HandKilled(at, seat))
        elif remedy.kind == "back_up" and substantial:
            played.apply(RaiseBarred(at, seat))
    return played.log[table.version :]


def _lawful(table: Table, early: EarlyMove | MoveHeld) -> Act:
    """The move as it binds: a short raise is a full one, and a barred raise is a call."""
    if early.move == "fold":
        return Act(early.seat, "fold")
    options = Options(table, early.seat)
    if early.move in ("bet", "raise") and options.may_raise:
        return nearest_move(table, early.seat, max(early.to or 0, options.least))
    return nearest_move(table, early.seat, options.in_front + options.to_call)


# A move that was held


def ripe_move(table: Table) -> MoveHeld | None:
    """One whose fate is known: the bet has grown since it was made, or its turn has come."""
    for held in table.floor.held:
        if table.reopen.bet > held.facing or held.seat == table.turn.to_act:
            return held
    return None


def held_ruling(table: Table, held: MoveHeld) -> FloorRuling:
    seat, finding = held.seat, say.MOVED_EARLY.of(seat=held.seat)
    options = Options(table, seat)
    if table.reopen.bet != held.facing:
        chips_out = 0 if held.move == "check" else min(held.to or held.facing, options.most) - options.in_front
        words = remedies.RELEASED.of(seat=seat, chips=remedies.chips_to_move(chips_out, 0))
        return FloorRuling(finding, "player", Remedy("released", words, tda("53-A"), seat, returned=chips_out))
    move = _lawful(table, held)
    words = remedies.BINDS.of(seat=seat, move=remedies.EARLY_MOVES[move.move].of(to=move.to))
    return FloorRuling(finding, "player", Remedy("binding", words, tda("53-A"), seat, move.to))


def carry_out_held(table: Table, held: MoveHeld, remedy: ApplyRemedy, at: int) -> list[Event]:
    return [] if remedy.kind == "released" else record_move(table, _lawful(table, held), at)
