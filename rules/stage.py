"""How far a hand has come, and what must be so before anyone can play in it."""

from tallador.projections.table import Table
from tallador.rules.messages import dealing, paying, session
from tallador.rules.ruling import Ruling


def playable(table: Table, seat: int) -> int:
    """The chips this seat can still put into the hand."""
    stack, cap = table.seats.stack[seat], table.cap
    return stack if cap is None else min(stack, cap - table.pot.put[seat])


def betting_over(table: Table) -> bool:
    """True once no more bets can come in this hand."""
    turn = table.turn
    return not turn.next_seat and (turn.with_chips_count < 2 or table.cards.run_to_deal is None)


def before_the_cards(table: Table) -> list[Ruling]:
    """Against anything that needs the hole cards to be out."""
    if not table.turn.in_hand:
        return [session.NO_HAND.of()]
    return [dealing.NOT_DEALT_YET.of()] if table.turn.undealt > 0 else []


def already_won(table: Table) -> list[Ruling]:
    if table.turn.live_count > 1:
        return []
    return [paying.HAND_IS_WON.of(winner_seat=max(table.turn.live, default=0))]


def not_returned(table: Table) -> list[Ruling]:
    seat, chips = table.pot.unmatched()
    return [paying.NOT_RETURNED.of(seat=seat, due=chips)] if chips else []
