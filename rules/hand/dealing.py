"""Hole cards, burns and the board."""

from collections.abc import Sequence

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN, Street
from tallador.events.hand import BoardDealt, CardBurned, DeckCommitted, HoleCardDealt, RunsAgreed
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.commands import AgreeRuns, CommitDeck, DealBoard, DealHoleCards
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.hand.stage import betting_over, not_in_play, not_returned
from tallador.rules.messages import button, paying, session
from tallador.rules.messages import dealing as say
from tallador.rules.messages.floor import BURNED_AGAIN
from tallador.rules.ruling import Ruling
from tallador.rules.session.terms import feature_faults


def deal_order(table: Table) -> tuple[int, ...]:
    """The seat that gets each hole card."""
    return clockwise(table.turn.dealt_in, table.button.seat or 0) * 2


def next_street(table: Table) -> Street:
    dealt = len(table.cards.boards[(table.cards.run_to_deal or 1) - 1])
    if dealt == 0:
        return "flop"
    return "turn" if dealt <= 3 else "river"


def cards_on(street: Street) -> int:
    return 3 if street == "flop" else 1


def _duplicate_faults(table: Table, cards: tuple[str, ...]) -> list[Ruling]:
    return [say.DUPLICATE.of(card=card) for card in table.cards.repeats(cards)]


def judge_commitment(table: Table, command: CommitDeck, at: int) -> list[Ruling]:
    if not table.turn.in_hand:
        return [session.NO_HAND.of()]
    late = any(isinstance(event, DeckCommitted | HoleCardDealt) for event in table.log[table.hand_began :])
    return [say.COMMITTED_LATE.of()] if late else []


def record_commitment(table: Table, command: CommitDeck, at: int) -> list[Event]:
    return [DeckCommitted(at, command.commitment)]


def judge_hole_cards(table: Table, command: DealHoleCards, at: int) -> list[Ruling]:
    turn = table.turn
    if not turn.in_hand:
        return [session.NO_HAND.of()]
    if turn.undealt < 2 * len(turn.dealt_in):
        return [say.DEALT_ALREADY.of()]
    seats = command.seats
    if len(command.cards) != turn.undealt or (seats is not None and sorted(seats) != sorted(turn.dealt_in * 2)):
        return [say.TWO_EACH.of(players=len(turn.dealt_in), cards=len(command.cards))]
    owed = post_owed(table)
    faults = [] if owed is None else [button.NOT_POSTED.of(seat=owed.seat)]
    if seats is not None:
        faults += _order_faults(seats, deal_order(table))
    return faults + _duplicate_faults(table, command.cards)


def _order_faults(seats: Sequence[int], order: Sequence[int]) -> list[Ruling]:
    for index, (seat, due_seat) in enumerate(zip(seats, order, strict=True)):
        if seat != due_seat:
            return [
                (say.ONE_AT_A_TIME if index else say.FIRST_CARD).of(seat=seat, due_seat=due_seat, position=index + 1)
            ]
    return []


def record_hole_cards(table: Table, command: DealHoleCards, at: int) -> list[Event]:
    seats = deal_order(table) if command.seats is None else command.seats
    return [HoleCardDealt(at, seat, card) for seat, card in zip(seats, command.cards, strict=False)]


def judge_board(table: Table, command: DealBoard, at: int) -> list[Ruling]:
    if (fault := not_in_play(table)) is not None:
        return [fault]
    if table.cards.run_to_deal is None:
        return [say.BOARD_FULL.of()]
    faults = []
    if table.turn.queue:
        faults.append(say.CARD_TOO_EARLY.of(seat=table.turn.to_act))
    else:
        if (fault := not_returned(table)) is not None:
            faults.append(fault)
        unshown = next_to_show(table) if betting_over(table) else None
        if unshown is not None:
            faults.append(paying.ALL_IN_NOT_SHOWN.of(seat=unshown))
    street, burn, cards = next_street(table), command.burn, command.cards
    if table.cards.burn_lying is not None:
        if burn not in (None, UNKNOWN, table.cards.burn_lying):
            faults.append(BURNED_AGAIN.of(street=street))
        burn = None
    elif burn is None:
        faults.append(say.NO_BURN.of(street=street))
    if len(cards) != cards_on(street):
        faults.append(say.WRONG_CARD_COUNT.of(street=street, due=cards_on(street), cards=len(cards)))
    return faults + _duplicate_faults(table, cards if burn is None else (burn, *cards))


def record_board(table: Table, command: DealBoard, at: int) -> list[Event]:
    board = BoardDealt(at, next_street(table), command.cards, table.cards.run_to_deal or 1)
    lying = table.cards.burn_lying
    if command.burn is None or (lying is not None and command.burn in (UNKNOWN, lying)):
        return [board]
    return [CardBurned(at, command.burn), board]


def judge_runs(table: Table, command: AgreeRuns, at: int) -> list[Ruling]:
    if (fault := not_in_play(table)) is not None:
        return [fault]
    if not betting_over(table) or table.cards.run_to_deal is None or len(table.cards.boards) > 1 or command.runs < 2:
        return [say.RUNS_OUT_OF_PLACE.of()]
    return feature_faults(table.rulebook, "runs")


def record_runs(table: Table, command: AgreeRuns, at: int) -> list[Event]:
    return [RunsAgreed(at, command.runs)]
