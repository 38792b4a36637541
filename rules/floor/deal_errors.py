"""The dealer's errors with the button, the hole cards and the deck."""

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import CardExposed, CardReplaced, HandKilled, Misdealt, MovesTakenBack, VoidDeclared
from tallador.events.hand import ButtonMoved, HandEnded, HandStarted
from tallador.events.incidents import BadDeal, DuplicateCard, ExposedCard, MisplacedButton
from tallador.projections.table import Table
from tallador.rules.commands import ApplyRemedy
from tallador.rules.floor.lost_cards import kill
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda, wsop
from tallador.rules.floor.so_far import counted_source, moves_among, substantial_action, this_hand
from tallador.rules.hand.dealing import deal_order
from tallador.rules.messages import dealing, remedies
from tallador.rules.messages import floor as say
from tallador.rules.ruling import Ruling
from tallador.rules.session.button import following


def misdeal(table: Table, at: int, button: int | None = None) -> list[Event]:
    """Every bet goes back, and the hand starts over. `button` is where to put one that was misplaced."""
    return [Misdealt(at, table.hand_began), _button_at(table, button, at)]


def void(table: Table, at: int) -> list[Event]:
    started = table.log[table.hand_began - 1]
    assert isinstance(started, HandStarted)
    placed = max(version for version, event in this_hand(table).items() if isinstance(event, ButtonMoved))
    return [VoidDeclared(at, placed), HandEnded(at, started.number, started.stacks)]


def _button_at(table: Table, seat: int | None, at: int) -> ButtonMoved:
    button = table.button
    if seat is None or seat == button.seat:
        return ButtonMoved(at, button.seat or 0, button.small, button.big or 0)
    lineup = following(table, table.turn.dealt_in, seat)
    return ButtonMoved(at, lineup.button, lineup.small, lineup.big)


def _stands(source: str | None) -> Remedy:
    return Remedy("stands", remedies.STANDS_AFTER_ACTION.of(), source)


# A bad deal


def bad_deal_faults(table: Table, incident: BadDeal) -> list[Ruling]:
    if incident.fault != "card_count":
        return []
    if incident.seat is None:
        return [say.WHOSE_CARDS.of()]
    return [] if incident.seat in table.turn.dealt_in else [dealing.NOT_DEALT_IN.of(seat=incident.seat)]


def bad_deal_ruling(table: Table, incident: BadDeal) -> FloorRuling:
    source, seat = counted_source(table, tda("35, 38")), incident.seat
    if not (incident.too_late or substantial_action(table)):
        remedy = Remedy("misdeal", remedies.MISDEAL.of(), source)
    elif incident.fault == "card_count" and seat in table.turn.live and len(table.turn.live) > 1:
        remedy = Remedy("dead_hand", remedies.WRONG_COUNT_IS_DEAD.of(seat=seat), source, seat)
    else:
        remedy = _stands(source)
    return FloorRuling(say.BAD_DEAL[incident.fault].of(seat=seat), "dealer", remedy)


def mend_bad_deal(table: Table, incident: BadDeal, remedy: ApplyRemedy, at: int) -> list[Event]:
    if remedy.kind != "dead_hand" or incident.seat is None:
        return []
    return kill(table, incident.seat, at) if table.turn.undealt <= 0 else [HandKilled(at, incident.seat)]


# An exposed card


def exposure_faults(table: Table, incident: ExposedCard) -> list[Ruling]:
    seat, card = incident.seat, incident.card
    if seat not in table.turn.dealt_in:
        return [dealing.NOT_DEALT_IN.of(seat=seat)]
    held = table.cards.hole(seat)
    if card not in (UNKNOWN, *held) and (UNKNOWN not in held or table.cards.seen(card)):
        return [say.NOT_THAT_SEATS_CARD.of(seat=seat, card=card)]
    return []


def exposure_ruling(table: Table, incident: ExposedCard) -> FloorRuling:
    seat = incident.seat
    too_late = incident.too_late or substantial_action(table)
    if incident.another or any(isinstance(event, CardExposed) for event in this_hand(table).values()):
        finding = say.TWO_EXPOSED.of()
    elif incident.nth == 1 and seat in deal_order(table)[:2]:
        finding = say.FIRST_CARDS_EXPOSED.of(seat=seat)
    else:
        replace = Remedy("replace_card", remedies.REPLACE_CARD.of(seat=seat), wsop("120"), seat)
        return FloorRuling(say.EXPOSED.of(seat=seat), "dealer", _stands(None) if too_late else replace)
    source = counted_source(table, tda("35, 38"))
    return FloorRuling(
        finding, "dealer", _stands(source) if too_late else Remedy("misdeal", remedies.MISDEAL.of(), source)
    )


def mend_exposure(table: Table, incident: ExposedCard, remedy: ApplyRemedy, at: int) -> list[Event]:
    if remedy.kind != "replace_card":
        return []
    exposed = CardExposed(at, incident.seat, incident.nth, incident.card)
    if table.turn.undealt > 0:  # The deal has yet to be entered, and will hold the new card.
        return [exposed]
    return [exposed, CardReplaced(at, incident.seat, remedy.cards[0] if remedy.cards else UNKNOWN)]


# The same card twice


def duplicate_ruling(table: Table, incident: DuplicateCard) -> FloorRuling:
    finding = say.SOME_CARD_TWICE.of() if incident.card == UNKNOWN else dealing.DUPLICATE.of(card=incident.card)
    return FloorRuling(finding, "dealer", Remedy("void", remedies.VOID.of(), tda("35-E")))


# A misplaced button


def button_faults(table: Table, incident: MisplacedButton) -> list[Ruling]:
    if incident.seat == incident.due or table.button.seat not in (incident.seat, incident.due):
        return [say.BUTTON_NOT_MISPLACED.of(seat=table.button.seat)]
    if max(incident.seat, incident.due) > table.terms.seats:
        return [say.NO_SUCH_PLACE.of(size=table.terms.seats)]
    if table.button.seat != incident.seat and moves_among(this_hand(table).values()):
        return [say.MOVES_FOLLOWED_THE_BUTTON.of(seat=table.button.seat)]
    return []


def button_ruling(table: Table, incident: MisplacedButton) -> FloorRuling:
    source = counted_source(table, tda("34-A"))
    if incident.too_late or substantial_action(table):
        remedy = Remedy("stands", remedies.BUTTON_STANDS.of(), source)
    else:
        remedy = Remedy("misdeal", remedies.MISDEAL_WITH_BUTTON.of(due_seat=incident.due), source)
    return FloorRuling(say.BUTTON_MISPLACED.of(seat=incident.seat, due_seat=incident.due), "dealer", remedy)


def mend_button(table: Table, incident: MisplacedButton, remedy: ApplyRemedy, at: int) -> list[Event]:
    """Where it stands, the log takes up the hand as it was really placed."""
    if table.button.seat == incident.seat:
        return []
    return [MovesTakenBack(at, table.hand_began), _button_at(table, incident.seat, at)]
