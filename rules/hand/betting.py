"""Checks, bets, calls, raises and folds."""

from typing import Final

from tallador.events import hand
from tallador.events.base import Event
from tallador.projections.table import Table
from tallador.rules.commands import Act
from tallador.rules.hand.options import Options, options_of
from tallador.rules.hand.reasons import absence, raise_barred, raise_clause, raise_sizes, ways_on
from tallador.rules.hand.stage import cannot_bet, not_in_play
from tallador.rules.messages import betting as say
from tallador.rules.ruling import Ruling

# As constants, compiled code finds these with no lookup.
Bet: Final = hand.Bet
Called: Final = hand.Called
Checked: Final = hand.Checked
Folded: Final = hand.Folded
Raised: Final = hand.Raised

_NO_FAULTS: Final[tuple[Ruling, ...]] = ()


def judge_move(table: Table, command: Act, at: int) -> list[Ruling]:
    return list(move_faults(table, command.seat, command.move, command.to))


def move_faults(table: Table, seat: int, move: str, to: int | None) -> tuple[Ruling, ...]:
    """A tuple, since most moves have no fault and an empty one costs nothing to make."""
    if (move == "bet" or move == "raise") if to is None else (move == "fold" or move == "check"):
        return (say.NO_AMOUNT.of(seat=seat),)
    faults = _NO_FAULTS
    if not 0 < seat == table.turn.next_seat:
        faults = (_turn_fault(table, seat, move),)
        if faults[0].message.weight == "impossible":
            return faults
    if move == "fold":
        return faults
    options = options_of(table, seat)
    offered = move in options.moves
    if not offered:
        faults = (*faults, *_unavailable(table, options, move)[:1])
    if to is None:
        return faults
    if to > options.most:
        return (*faults, say.OVER_THE_STACK.of(seat=seat, to=to, most=options.most))
    wrong = _amount_fault(table, options, move, to) if offered else None
    return faults if wrong is None else (*faults, wrong)


def _turn_fault(table: Table, seat: int, move: str) -> Ruling:
    turn = table.turn
    if (fault := not_in_play(table)) is not None:
        return fault
    if move == "fold" and _forced_all_in_at_a_site(table, seat):
        return say.FOLDED_ALL_IN.of(seat=seat)
    if not turn.has_chips(seat):
        return cannot_bet(table, seat)
    if not turn.next_seat:
        needless = move == "check" and turn.with_chips_count == 1
        return (say.NEEDLESS_CHECK if needless else say.NOBODY_TO_ACT).of(seat=seat)
    opening = turn.moves == 0 and turn.street in ("preflop", "flop")
    return (say.OPENS_OUT_OF_TURN if opening else say.OUT_OF_TURN).of(seat=seat, due_seat=turn.next_seat)


def _forced_all_in_at_a_site(table: Table, seat: int) -> bool:
    """Only a site's history leaves the button as recorded."""
    turn = table.turn
    unasked = turn.street == "preflop" and table.reopen.status(seat) == "not_acted"
    return table.terms.button == "as_recorded" and unasked and seat in turn.live and not turn.has_chips(seat)


def _unavailable(table: Table, options: Options, move: str) -> list[Ruling]:
    seat, bet = options.seat, table.reopen.bet
    absent = absence(table, seat)
    if absent:
        return absent
    if move == ("raise" if bet else "bet"):
        return raise_barred(table, options)
    if options.to_call:
        return [say.MUST_ANSWER_BET.of(seat=seat, bet=bet, to_call=options.to_call, ways=ways_on(options))]
    return [(say.BLIND_IS_A_BET if bet else say.NO_BET_TO_ANSWER).of(seat=seat, ways=ways_on(options))]


def _amount_fault(table: Table, options: Options, move: str, to: int) -> Ruling | None:
    seat = options.seat
    if move == "call":
        due = options.in_front + options.to_call
        return None if to == due else say.WRONG_CALL.of(seat=seat, to=to, due=due)
    if to >= options.least:
        return None
    if move == "bet":
        return say.BET_TOO_SMALL.of(seat=seat, to=to, least=table.terms.big_blind)
    return say.RAISE_TOO_SMALL[raise_clause(table)].of(seat=seat, to=to, **raise_sizes(table))


def all_in_label_faults(table: Table, seat: int, to: int) -> list[Ruling]:
    """For a move that a record calls all-in."""
    most = options_of(table, seat).most
    return [say.NOT_REALLY_ALL_IN.of(seat=seat, to=to, most=most)] if to < most else []


def record_move(table: Table, command: Act, at: int) -> list[Event]:
    return [move_event(table, command.seat, command.move, command.to, at)]


def move_event(table: Table, seat: int, move: str, to: int | None, at: int) -> Event:
    if move == "fold":
        return Folded(at, seat)
    if move == "check":
        return Checked(at, seat)
    options = options_of(table, seat)
    in_front = options.in_front
    if to is None:
        to = in_front + options.to_call
    added, all_in = to - in_front if to > in_front else 0, to >= options.most
    if move == "call":
        return Called(at, seat, to, added, all_in)
    return Bet(at, seat, to, added, all_in) if move == "bet" else Raised(at, seat, to, added, all_in)
