"""A record that simply shows irregular play: which incident that is, and whether it was noticed in time."""

from collections.abc import Sequence

from msgspec.structs import replace

from tallador.events.base import Event
from tallador.events.hand import BoardDealt, Called, CardsShown, Checked, Folded, HandEnded, PotAwarded, Raised, Wager
from tallador.events.incidents import (
    BadDeal,
    BadStreet,
    ChipsAndWords,
    DuplicateCard,
    EarlyMove,
    EarlyStreet,
    Incident,
    MisplacedButton,
    OutOfTurn,
)
from tallador.projections.seat_order import left_of
from tallador.projections.table import Table
from tallador.rules.commands import Act, Command, DealBoard, DealHoleCards, Muck, Show, StartHand
from tallador.rules.floor.remedy import Fault
from tallador.rules.floor.so_far import moves_among, substantial_among
from tallador.rules.hand.dealing import next_street
from tallador.rules.hand.options import Options
from tallador.rules.messages import betting, button, dealing
from tallador.rules.ruling import Ruling


def whose_fault(command: Command | None, fault: Ruling) -> Fault:
    """A player answers for their own moves and cards. All else is the dealer's to get right."""
    by_a_player = isinstance(command, Act | Show | Muck) or fault.message is betting.NOT_REALLY_ALL_IN
    return "player" if by_a_player and fault.rule != "card.duplicate" else "dealer"


def incident_in(table: Table, command: Command | None, fault: Ruling) -> Incident | None:
    """`table` is as it was before the command. None where the floor has no convention for the fault."""
    if fault.rule == "card.duplicate":
        return DuplicateCard(card=fault.numbers["card"])
    match command:
        case Act() if fault.message.weight != "impossible":
            return _in_a_move(table, command, fault)
        case DealBoard():
            return _in_a_street(table, command, fault)
        case DealHoleCards() if fault.message in (dealing.FIRST_CARD, dealing.ONE_AT_A_TIME):
            return BadDeal(fault="first_card")
        case DealHoleCards() if fault.message is dealing.TWO_EACH and command.seats:
            seat = command.seats[0]
            return BadDeal(fault="card_count" if seat in table.turn.dealt_in else "dealt_in", seat=seat)
        case StartHand() if command.lineup is not None:
            return _in_a_lineup(command.lineup.seats, fault)
    return None


def _in_a_move(table: Table, move: Act, fault: Ruling) -> Incident | None:
    seat = move.seat
    if seat != table.turn.to_act:
        early = fault.message in (betting.OUT_OF_TURN, betting.OPENS_OUT_OF_TURN) and seat in table.turn.queue
        return OutOfTurn(moves=(EarlyMove(seat, move.move, move.to),)) if early else None
    options = Options(table, seat)
    if table.seats.away(seat) or fault.rule == "bet.whole-chips":
        return None
    if move.move == "check" or (move.move == "call" and not options.to_call):
        return ChipsAndWords(seat=seat, said="check" if move.move == "check" else "call")
    to = min(move.to or 0, options.most)
    pushed = max(0, to - options.in_front)
    if fault.message in (betting.ONE_OPPONENT_ALL_IN, betting.ALL_OPPONENTS_ALL_IN):
        return ChipsAndWords(seat=seat, said="raise", said_to=to, pushed=pushed)
    return ChipsAndWords(seat=seat, pushed=pushed)  # "Calls" and "raises to" give only the amount.


def _in_a_street(table: Table, deal: DealBoard, fault: Ruling) -> Incident | None:
    if fault.message is dealing.CARD_TOO_EARLY:
        return EarlyStreet(cards=deal.cards[:4])
    street = next_street(table)
    if street != "preflop" and fault.message is dealing.NO_BURN:
        return BadStreet(street=street, fault="no_burn", cards=deal.cards[:4])
    if street == "flop" and fault.message is dealing.WRONG_CARD_COUNT and len(deal.cards) == 4:
        return BadStreet(street=street, fault="four_cards", cards=deal.cards)
    return None


def _in_a_lineup(seats: tuple[int, ...], fault: Ruling) -> Incident | None:
    if fault.message is button.NEWCOMER_WAITS:
        return BadDeal(fault="dealt_in", seat=fault.seat)
    if fault.message in (button.NEWCOMER_PLAYS, button.LEFT_OUT):
        return BadDeal(fault="dealt_out", seat=fault.seat)
    if fault.seat is not None and (fault.rule.startswith("button.") or "due_seat" in fault.numbers):
        return MisplacedButton(seat=fault.seat, due=fault.numbers.get("due_seat") or left_of(seats, fault.seat))
    return None


def as_noticed(table: Table, incident: Incident, since: Sequence[Event]) -> Incident:
    """With what had happened by then. `since` starts with the irregular play itself."""
    paid = any(isinstance(event, PotAwarded | HandEnded) for event in since)
    boards = [place for place, event in enumerate(since) if isinstance(event, BoardDealt)]
    substantial = substantial_among(table.rulebook.conventions, since)
    match incident:
        case ChipsAndWords():
            wagers = [move for move in moves_among(since) if isinstance(move, Wager)]
            called = any(isinstance(move, Called) and move.to == wagers[0].to for move in wagers[1:])
            showdown = any(isinstance(event, CardsShown) for event in since)
            return replace(incident, called=called, too_late=paid or showdown or bool(boards))
        case OutOfTurn():
            return OutOfTurn(moves=moves_past(table, since[: boards[0]] if boards else since) or incident.moves)
        case EarlyStreet():
            return replace(incident, too_late=paid or substantial or len(boards) > 1)
        case BadStreet():
            moved = incident.fault != "four_cards" and bool(moves_among(since))
            return replace(incident, too_late=paid or moved or len(boards) > 1)
        case BadDeal() | MisplacedButton():
            return replace(incident, too_late=paid or substantial or bool(boards))
    return incident


def moves_past(table: Table, events: Sequence[Event]) -> tuple[EarlyMove, ...]:
    """Those that go by the seat to act, before it does."""
    moves: list[EarlyMove] = []
    for event in moves_among(events):
        if event.seat == table.turn.to_act or event.seat in [move.seat for move in moves]:
            break
        match event:
            case Folded():
                moves.append(EarlyMove(event.seat, "fold"))
            case Checked():
                moves.append(EarlyMove(event.seat, "check"))
            case Called():
                moves.append(EarlyMove(event.seat, "call", event.to))
            case _:
                moves.append(EarlyMove(event.seat, "raise" if isinstance(event, Raised) else "bet", event.to))
    return tuple(moves)
