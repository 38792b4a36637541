"""The dealer's errors with the flop, the turn and the river."""

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import FlopRemade, StreetTakenBack
from tallador.events.hand import BoardDealt, CardBurned
from tallador.events.incidents import BadStreet, EarlyStreet
from tallador.projections.table import Table
from tallador.rules.commands import ApplyRemedy
from tallador.rules.floor.remedy import FloorRuling, Remedy, tda, wsop
from tallador.rules.floor.so_far import moves_among, street_began, this_round
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.stage import not_in_play
from tallador.rules.messages import dealing, remedies
from tallador.rules.messages import floor as say
from tallador.rules.ruling import Ruling

_STREETS = ("preflop", "flop", "turn", "river")


def _burn(table: Table, card: str, at: int) -> list[Event]:
    """Unless one is lying there already."""
    return [CardBurned(at, card)] if table.cards.burn_lying is None else []


def _board(table: Table, cards: tuple[str, ...], at: int) -> BoardDealt:
    street = next_street(table)
    return BoardDealt(at, street, (*cards, UNKNOWN, UNKNOWN, UNKNOWN)[: cards_on(street)])


def _card_faults(table: Table, cards: tuple[str, ...], due: int) -> list[Ruling]:
    if cards and len(cards) != due:
        return [say.SO_MANY_CARDS.of(due=due, cards=len(cards))]
    return [dealing.DUPLICATE.of(card=card) for card in table.cards.repeats(cards)]


# A street that came early


def early_faults(table: Table, incident: EarlyStreet) -> list[Ruling]:
    if (fault := not_in_play(table)) is not None:
        return [fault]
    if table.cards.run_to_deal is None:
        return [dealing.BOARD_FULL.of()]
    if not table.turn.queue:
        return [say.STREET_NOT_EARLY.of()]
    return _card_faults(table, incident.cards, cards_on(next_street(table)))


def early_ruling(table: Table, incident: EarlyStreet) -> FloorRuling:
    seat, street = table.turn.queue[0], next_street(table)
    remedy = Remedy("redeal", remedies.REDEAL_EARLY.of(street=street, due_seat=seat), tda("RP-5"))
    if incident.too_late:
        remedy = Remedy("stands", remedies.STANDS_AFTER_ACTION.of())
    return FloorRuling(dealing.CARD_TOO_EARLY.of(seat=seat), "dealer", remedy)


def mend_early(table: Table, incident: EarlyStreet, remedy: ApplyRemedy, at: int) -> list[Event]:
    burn = _burn(table, UNKNOWN, at)
    dealt = [*burn, _board(table, incident.cards, at)]
    if remedy.kind == "stands":
        return dealt
    return [*dealt, StreetTakenBack(at, table.version + len(burn))]


# A wrong burn, or a flop of four cards


def _entered(table: Table, incident: BadStreet) -> bool:
    return _STREETS.index(incident.street) <= _STREETS.index(table.turn.street)


def _cards_of(table: Table, incident: BadStreet) -> tuple[str, ...]:
    """Those that came out wrongly, as far as they are known."""
    if incident.cards or not _entered(table, incident):
        return incident.cards
    return table.cards.board[-cards_on(incident.street) :]


def bad_street_faults(table: Table, incident: BadStreet) -> list[Ruling]:
    if incident.fault == "four_cards" and incident.street != "flop":
        return [say.ONLY_A_FLOP_OF_FOUR.of()]
    if _entered(table, incident):
        return []
    if (fault := not_in_play(table)) is not None:
        return [fault]
    if table.turn.queue or next_street(table) != incident.street:
        return [say.STREET_NOT_OUT.of(street=incident.street)]
    return _card_faults(table, incident.cards, 4 if incident.fault == "four_cards" else cards_on(incident.street))


def bad_street_ruling(table: Table, incident: BadStreet) -> FloorRuling:
    street, entered = incident.street, _entered(table, incident)
    gone_by = incident.too_late or (entered and street != table.turn.street)
    moved = gone_by or (entered and bool(moves_among(this_round(table))))
    if incident.fault == "four_cards":
        finding = dealing.WRONG_CARD_COUNT.of(street=street, due=3, cards=4)
        remedy, too_late = Remedy("scramble", remedies.SCRAMBLE_FOUR.of(), tda("39-A")), gone_by
    elif incident.fault == "no_burn" and street == "flop":
        finding = dealing.NO_BURN.of(street=street)
        remedy, too_late = Remedy("scramble", remedies.SCRAMBLE_THREE.of(), tda("39-B")), moved
    elif incident.fault == "no_burn":
        finding = dealing.NO_BURN.of(street=street)
        remedy, too_late = Remedy("redeal", remedies.REDEAL_UNBURNED.of(street=street), wsop("165")), moved
    else:
        finding, source = say.TWO_BURNS.of(street=street), None if street == "flop" else wsop("165")
        remedy, too_late = Remedy("redeal", remedies.REDEAL_OVERBURNED.of(street=street), source), moved
    if too_late:
        remedy = Remedy("stands", remedies.STREET_STANDS.of(street=street), remedy.source)
    return FloorRuling(finding, "dealer", remedy)


def scramble_faults(table: Table, incident: BadStreet, remedy: ApplyRemedy) -> list[Ruling]:
    """The new flop is made of the cards that were on the table, and one more where one of three is burned."""
    old, new = _cards_of(table, incident), [card for card in remedy.cards if card != UNKNOWN]
    if remedy.cards and (len(remedy.cards) != 3 or len(set(new)) < len(new)):
        return [say.SO_MANY_CARDS.of(due=3, cards=len(set(remedy.cards)))]
    strangers = [card for card in new if card not in old]
    four = incident.fault == "four_cards"
    unaccounted = (4 - len(old) if four else 4 - min(3, len(old))) + old.count(UNKNOWN)
    if len(strangers) > unaccounted or (not four and len(new) == 3 and not strangers):
        return [say.NOT_THOSE_CARDS.of(cards=old)]
    return [dealing.DUPLICATE.of(card=card) for card in strangers if table.cards.seen(card)]


def mend_bad_street(table: Table, incident: BadStreet, remedy: ApplyRemedy, at: int) -> list[Event]:
    old, played = _cards_of(table, incident), table.copy()
    if not _entered(table, incident):
        played.extend([] if incident.fault == "no_burn" else _burn(table, UNKNOWN, at))
        played.apply(_board(table, old, at))
    if remedy.kind != "stands":
        taken_back = FlopRemade if remedy.kind == "scramble" else StreetTakenBack
        played.apply(taken_back(at, street_began(played) - 1))
    if remedy.kind == "redeal" and incident.fault == "no_burn":
        played.extend(_burn(played, old[0] if old else UNKNOWN, at))
    elif remedy.kind == "scramble":
        _remake_the_flop(played, incident, old, remedy.cards, at)
    return played.log[table.version :]


def _remake_the_flop(played: Table, incident: BadStreet, old: tuple[str, ...], new: tuple[str, ...], at: int) -> None:
    left_out = [card for card in old if card not in new]
    burn = left_out[0] if len(left_out) == 1 else UNKNOWN
    if incident.fault == "no_burn":
        played.extend(_burn(played, burn, at))
    played.apply(_board(played, new, at))
    if incident.fault == "four_cards":
        played.apply(CardBurned(at, burn))
