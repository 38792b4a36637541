"""A minimum bet above the big blind, which a PHH hand may state."""

from tallador.audit.hands.examiner import Examiner
from tallador.events.hand import Bet, Raised
from tallador.histories.record import HandRecord
from tallador.projections.reopen import Reopen
from tallador.rules.messages.betting import BET_UNDER_THE_STATED, RAISE_UNDER_THE_STATED


def check_stated_minimum(examiner: Examiner, hand: HandRecord) -> None:
    """Once the hand is played. A move that the table's own minimum already caught is not reported twice."""
    table, min_bet = examiner.table, hand.terms["min_bet"]
    steps = iter(hand.steps)
    reopen = Reopen()
    for event in [table.log[0], *table.log[table.hand_began - 1 :]]:
        if isinstance(event, Bet | Raised):
            step = next((each for each in steps if (each.seat, each.amount, each.kind) == _told(event)), None)
            least = reopen.bet + min_bet
            if step is not None and not event.all_in and reopen.bet + reopen.full_raise <= event.to < least:
                message = RAISE_UNDER_THE_STATED if reopen.bet else BET_UNDER_THE_STATED
                ruling = message.of(seat=event.seat, to=event.to, min_bet=min_bet, least=least, at_stake=event.added)
                examiner.report(ruling, step.index, step.line).by = "player"
        reopen.apply(event)


def _told(event: Bet | Raised) -> tuple[int, int, str]:
    return event.seat, event.to, "bet_or_raise"
