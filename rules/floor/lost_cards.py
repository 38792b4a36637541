"""A live hand that went into the muck."""

from tallador.events.base import Event
from tallador.events.floor import HandKilled, MovesTakenBack
from tallador.events.hand import Bet, Folded, Raised, Wager
from tallador.events.incidents import LostCards
from tallador.projections.table import Table
from tallador.rules.commands import Act, ApplyRemedy
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda
from tallador.rules.floor.so_far import street_began, this_hand
from tallador.rules.hand.betting import record_move
from tallador.rules.hand.options import owed_to_call
from tallador.rules.hand.stage import before_the_cards, betting_over
from tallador.rules.messages import floor as say
from tallador.rules.messages import remedies
from tallador.rules.ruling import Ruling


def faults(table: Table, incident: LostCards) -> list[Ruling]:
    if (fault := before_the_cards(table)) is not None:
        return [fault]
    return [] if incident.seat in table.turn.live else [say.NO_LIVE_HAND.of(seat=incident.seat)]


def ruling(table: Table, incident: LostCards) -> FloorRuling:
    seat, source = incident.seat, tda("13-B, 14, 65")
    if seat in table.cards.shown and betting_over(table):
        stays = Remedy("stands", remedies.STAYS_LIVE.of(seat=seat), tda("12, 13-C"), seat)
        return FloorRuling(say.SHOWN_THEN_LOST.of(seat=seat), incident.by, stays)
    if len(table.turn.live) < 2:
        won = Remedy("stands", remedies.HAD_WON.of(seat=seat), None, seat)
        return FloorRuling(say.LOST_AFTER_WINNING.of(seat=seat), incident.by, won)
    leader, unmatched = table.pot.unmatched()
    returned = unmatched if leader == seat and _bet_to_take_back(table, seat) else 0
    words = remedies.DEAD_HAND.of(seat=seat, chips=remedies.chips_to_move(returned, 0))
    remedy = Remedy("dead_hand", words, source, seat, returned=returned)
    if incident.identifiable:
        back = Remedy("stands", remedies.HAND_GOES_BACK.of(seat=seat), source, seat)
        remedy = Remedy("floor_decides", remedies.IDENTIFIABLE.of(seat=seat), source, seat, choices=(back, remedy))
    return FloorRuling(say.HAND_LOST[incident.by].of(seat=seat), incident.by, remedy)


def carry_out(table: Table, incident: LostCards, remedy: ApplyRemedy, at: int) -> list[Event]:
    return kill(table, incident.seat, at) if remedy.kind == "dead_hand" else []


def kill(table: Table, seat: int, at: int) -> list[Event]:
    """Its chips stay in. A bet of its that nobody has called comes back, so that nobody has to call a dead hand."""
    version = _bet_to_take_back(table, seat)
    if version is None:
        return [HandKilled(at, seat)]
    folds = [event.seat for place, event in this_hand(table).items() if place > version and isinstance(event, Folded)]
    played = table.copy()
    played.apply(MovesTakenBack(at, version - 1))
    if owed_to_call(played, seat):
        played.extend(record_move(played, Act(seat, "call"), at))
    played.extend([HandKilled(at, seat), *(Folded(at, folded) for folded in folds)])
    return played.log[table.version :]


def _bet_to_take_back(table: Table, seat: int) -> int | None:
    """The version of this seat's bet or raise, if the round is open and nothing but folds has followed it."""
    began = street_began(table)
    for version, event in reversed(this_hand(table).items()):
        if isinstance(event, Bet | Raised) and event.seat == seat and version > began and table.turn.queue:
            return version
        if isinstance(event, Wager | HandKilled):
            return None
    return None
