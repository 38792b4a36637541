"""What the table is waiting for."""

from typing import Literal

from tallador.projections.table import Table
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.hand.stage import betting_over
from tallador.rules.session.clock import end_due

Awaited = Literal[
    "let_go", "end", "rebuy", "start", "post", "deal", "move", "return", "show", "board", "pay", "nothing"
]


def waiting_for(table: Table) -> Awaited:
    turn = table.turn
    if turn.next_seat:
        return "move"
    if not turn.in_hand:
        return _between_hands(table)
    if turn.undealt > 0:
        return "deal" if post_owed(table) is None else "post"
    if table.pot.unmatched()[1]:
        return "return"
    if turn.live_count < 2:
        return "pay"
    if betting_over(table) and next_to_show(table) is not None:
        return "show"
    return "pay" if table.cards.run_to_deal is None else "board"


def _between_hands(table: Table) -> Awaited:
    if table.clock.end_reason is not None:
        return "nothing"
    if table.seats.leaving:
        return "let_go"
    if end_due(table) is not None:
        return "end"
    return "rebuy" if table.seats.without_chips() else "start"
