"""Checks, bets, calls, raises and folds."""

from tallador.events.base import Event
from tallador.events.hand import Bet, Called, Checked, Folded, Raised
from tallador.projections.table import Table
from tallador.rules.commands import Act, Move
from tallador.rules.hand.options import Options, all_in_total, owed_to_call
from tallador.rules.hand.reasons import absence, bet_too_small, raise_barred, raise_clause, raise_sizes, ways_on
from tallador.rules.hand.stage import cannot_bet, not_in_play
from tallador.rules.messages import betting as say
from tallador.rules.ruling import Ruling


def judge_move(table: Table, command: Act, at: int) -> list[Ruling]:
    seat, move, to = command.seat, command.move, command.to
    if _amount_misplaced(move, to):
        return [say.NO_AMOUNT.of(seat=seat)]
    faults = []
    if seat != table.turn.to_act:
        if move == "call" and _asked_to_complete(table, seat, to):
            return []
        faults.append(turn_fault(table, seat, move))
        if faults[0].message.weight == "impossible":
            return faults
    if move == "fold":
        return faults
    options = Options(table, seat)
    offered = move in options.moves
    if not offered and move == "raise" and options.no_opponent and to == options.most > table.reopen.bet:
        faults.append(say.ONLY_A_CALL.of(seat=seat, call=options.in_front + options.to_call))
    elif not offered:
        faults += _unavailable(table, options, move)[:1]
    if to is not None and to > options.most:
        faults.append(say.OVER_THE_STACK.of(seat=seat, to=to, most=options.most))
    elif to is not None and offered:
        faults += _amount_faults(table, options, move, to)
    return faults


def _amount_misplaced(move: Move, to: int | None) -> bool:
    """A bet or a raise needs its total, a fold or a check has none, and a call may give it or not."""
    if to is None:
        return move in ("bet", "raise")
    return move in ("fold", "check")


def turn_fault(table: Table, seat: int, move: Move) -> Ruling:
    turn = table.turn
    if (fault := not_in_play(table)) is not None:
        return fault
    if move == "fold" and _forced_all_in_at_a_site(table, seat):
        return say.FOLDED_ALL_IN.of(seat=seat)
    if seat not in turn.with_chips:
        return cannot_bet(table, seat)
    if turn.to_act is None:
        needless = move == "check" and len(turn.with_chips) == 1
        return (say.NEEDLESS_CHECK if needless else say.NOBODY_TO_ACT).of(seat=seat)
    opening = turn.moves == 0 and turn.street in ("preflop", "flop")
    return (say.OPENS_OUT_OF_TURN if opening else say.OUT_OF_TURN).of(seat=seat, due_seat=turn.to_act)


def _forced_all_in_at_a_site(table: Table, seat: int) -> bool:
    """A site folds a player who is sitting out, even one whom a blind has put all-in."""
    turn = table.turn
    unasked = turn.street == "preflop" and table.reopen.status(seat) == "not_acted"
    return table.terms.from_a_site and unasked and seat in turn.live and seat not in turn.with_chips


def _unavailable(table: Table, options: Options, move: Move) -> list[Ruling]:
    seat, bet = options.seat, table.reopen.bet
    absent = absence(table, seat)
    if absent:
        return absent
    if move == ("raise" if bet else "bet"):
        return raise_barred(table, options)
    if options.to_call:
        return [say.MUST_ANSWER_BET.of(seat=seat, bet=bet, to_call=options.to_call, ways=ways_on(options))]
    return [(say.BLIND_IS_A_BET if bet else say.NO_BET_TO_ANSWER).of(seat=seat, ways=ways_on(options))]


def _amount_faults(table: Table, options: Options, move: Move, to: int) -> list[Ruling]:
    seat = options.seat
    if move == "call":
        due = options.in_front + options.to_call
        return (
            []
            if to == due or _completes_at_a_site(table, options, to)
            else [say.WRONG_CALL.of(seat=seat, to=to, due=due)]
        )
    if to >= options.least:
        whole = to % table.terms.chip == 0 or to == options.most
        return [] if whole else [say.NOT_WHOLE_CHIPS.of(seat=seat, to=to, chip=table.terms.chip)]
    if table.terms.from_a_site and to > table.reopen.bet and _covers_everyone(table, seat, to):
        return [(say.SHORT_BET_COVERS if move == "bet" else say.SHORT_RAISE_COVERS).of(seat=seat, to=to)]
    if move == "bet":
        return [bet_too_small(table, seat, to)]
    return [say.RAISE_TOO_SMALL[raise_clause(table)].of(seat=seat, to=to, **raise_sizes(table))]


def _completes_at_a_site(table: Table, options: Options, to: int) -> bool:
    """A site may take the whole big blind though it was posted short, and give the excess back."""
    return table.terms.from_a_site and to == min(table.reopen.bet, options.most)


def _asked_to_complete(table: Table, seat: int, to: int | None) -> bool:
    """It may ask that even of a small blind who already covers the short big blind, and so has no turn."""
    turn = table.turn
    if to is None or not turn.in_hand or turn.queue or turn.with_chips != (seat,) or len(turn.live) < 2:
        return False
    short = table.pot.most_in_front < table.reopen.bet and table.reopen.status(seat) == "not_acted"
    return short and _completes_at_a_site(table, Options(table, seat), to)


def _covers_everyone(table: Table, seat: int, to: int) -> bool:
    return all(all_in_total(table, other) <= to for other in table.turn.live if other != seat)


def all_in_label_faults(table: Table, seat: int, to: int) -> list[Ruling]:
    """For a move that a record calls all-in."""
    most = all_in_total(table, seat)
    return [say.NOT_REALLY_ALL_IN.of(seat=seat, to=to, most=most)] if to < most else []


def nearest_move(table: Table, seat: int, to: int) -> Act:
    """The move that takes this seat to that total, legal or not."""
    if to <= table.pot.in_front(seat):
        return Act(seat, "check")
    if to <= table.reopen.bet:
        return Act(seat, "call", to)
    return Act(seat, "raise" if table.reopen.bet else "bet", to)


def record_move(table: Table, command: Act, at: int) -> list[Event]:
    seat, move = command.seat, command.move
    if move == "fold":
        return [Folded(at, seat)]
    if move == "check":
        return [Checked(at, seat)]
    in_front = table.pot.in_front(seat)
    to = in_front + owed_to_call(table, seat) if command.to is None else command.to
    added, all_in = max(0, to - in_front), to >= all_in_total(table, seat)
    if move == "call":
        return [Called(at, seat, to, added, all_in)]
    if move == "bet":
        return [Bet(at, seat, to, added, all_in)]
    return [Raised(at, seat, to, added, all_in)]
