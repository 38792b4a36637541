"""How far a hand has come, and what must be so before anyone can play in it."""

from tallador.projections.table import Table
from tallador.rules.messages import betting, dealing, paying, session
from tallador.rules.ruling import Ruling


def playable(table: Table, seat: int) -> int:
    """The chips this seat can still put into the hand."""
    stack, cap = table.seats.stack(seat), table.terms.cap
    return stack if cap is None else min(stack, cap - table.pot.put(seat))


def betting_over(table: Table) -> bool:
    """True once no more bets can come in this hand."""
    turn = table.turn
    return not turn.queue and (len(turn.with_chips) < 2 or table.cards.run_to_deal is None)


def before_the_cards(table: Table) -> Ruling | None:
    """Against anything that needs the hole cards to be out."""
    if not table.turn.in_hand:
        return session.NO_HAND.of()
    return dealing.NOT_DEALT_YET.of() if table.turn.undealt > 0 else None


def not_in_play(table: Table) -> Ruling | None:
    """Against anything that needs the cards out and two players holding them."""
    early = before_the_cards(table)
    if early is not None or len(table.turn.live) > 1:
        return early
    return paying.HAND_IS_WON.of(winner_seat=max(table.turn.live, default=0))


def not_returned(table: Table) -> Ruling | None:
    seat, chips = table.pot.unmatched()
    return paying.NOT_RETURNED.of(seat=seat, due=chips) if chips else None


def cannot_bet(table: Table, seat: int) -> Ruling:
    """For a seat that has no chips in this hand."""
    return (betting.OUT_OF_THE_BETTING if seat in table.turn.dealt_in else dealing.NOT_DEALT_IN).of(seat=seat)
