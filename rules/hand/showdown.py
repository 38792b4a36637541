"""Showing and mucking."""

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.hand import CardsMucked, CardsShown
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.commands import Muck, Show
from tallador.rules.hand.ranking import rank_of
from tallador.rules.hand.stage import before_the_cards, betting_over, not_in_play
from tallador.rules.messages import dealing
from tallador.rules.messages import paying as say
from tallador.rules.ruling import Ruling


def next_to_show(table: Table) -> int | None:
    """Once the betting is over: the last to bet on the river, else the first left of the button, and so on round."""
    turn = table.turn
    if len(turn.live) < 2:
        return None
    bettor = turn.aggressor if turn.street == "river" else None
    after = (table.button.seat or 0) if bettor is None else bettor - 1
    for seat in clockwise(turn.live, after):
        if seat not in table.cards.shown:
            return seat
    return None


def must_show(table: Table, seat: int) -> bool:
    """An all-in hand is shown, and so is the one that faces nothing but all-ins."""
    return seat in table.pot.all_in or (len(table.turn.with_chips) < 2 and not table.pot.mucked)


def beaten(table: Table, seat: int) -> bool:
    """Whether this seat may muck and lose nothing: a hand already shown beats it for every pot that it can win."""
    cards, pot = table.cards, table.pot
    if not cards.shown or len(cards.boards) > 1 or must_show(table, seat):
        return False
    mine = rank_of(cards.hole(seat), cards.board) or 0
    for other in cards.shown:
        covers = other in table.turn.live and pot.put(other) >= pot.put(seat)
        if covers and (rank_of(cards.hole(other), cards.board) or mine) < mine:
            return True
    return False


def _order_faults(table: Table, seat: int) -> list[Ruling]:
    turn = table.turn
    begun = bool(table.pot.mucked) or any(shown in turn.live for shown in table.cards.shown)
    run_out = len(turn.with_chips) < 2 and (turn.street != "river" or turn.aggressor is None)
    first = next_to_show(table)
    if begun or run_out or first is None or first == seat or seat not in turn.live:
        return []
    return [say.SHOWN_OUT_OF_ORDER.of(seat=seat, due_seat=first)]


def judge_show(table: Table, command: Show, at: int) -> list[Ruling]:
    seat = command.seat
    if (fault := before_the_cards(table)) is not None:
        return [fault]
    if seat not in table.turn.dealt_in:
        return [dealing.NOT_DEALT_IN.of(seat=seat)]
    faults = _order_faults(table, seat) if betting_over(table) else [say.SHOWN_EARLY.of(seat=seat)]
    if command.cards == (UNKNOWN, UNKNOWN):
        return faults
    dealt = table.cards.hole(seat)
    new = [card for card in command.cards if card != UNKNOWN and card not in dealt]
    if len(new) > dealt.count(UNKNOWN):
        faults.append(dealing.OTHER_CARDS_SHOWN.of(seat=seat, shown=command.cards))
    if command.cards[0] == command.cards[1] != UNKNOWN:
        return [*faults, dealing.DUPLICATE.of(seat=seat, card=command.cards[0])]
    return faults + [dealing.DUPLICATE.of(seat=seat, card=card) for card in table.cards.repeats(tuple(new))]


def record_show(table: Table, command: Show, at: int) -> list[Event]:
    cards = table.cards.hole(command.seat) if command.cards == (UNKNOWN, UNKNOWN) else command.cards
    return [CardsShown(at, command.seat, cards)]


def judge_muck(table: Table, command: Muck, at: int) -> list[Ruling]:
    seat = command.seat
    if (fault := not_in_play(table)) is not None:
        return [fault]
    if seat not in table.turn.live or seat in table.cards.shown:
        return [say.NOTHING_TO_MUCK.of(seat=seat)]
    if not betting_over(table):
        return [say.MUCKED_EARLY.of(seat=seat)]
    return [say.ALL_IN_NOT_SHOWN.of(seat=seat)] if must_show(table, seat) else _order_faults(table, seat)


def record_muck(table: Table, command: Muck, at: int) -> list[Event]:
    return [CardsMucked(at, command.seat)]
