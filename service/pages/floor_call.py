"""What the dialog that calls the floor may offer: each incident that `judge` would take now, and whom it can name."""

from collections.abc import Callable
from math import gcd
from typing import Final, get_args

from tallador.events import incidents as told
from tallador.events.cards import UNKNOWN
from tallador.events.opening.terms import Terms
from tallador.live.rulings import ruling_json
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.commands import CallFloor
from tallador.rules.decide import judge
from tallador.rules.floor.calls import ruling_due
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.options import Options
from tallador.text.words import Lang
from tallador.views.scene import Json, chips

_FACES: Final = (1, 2, 5, 25)
_LARGEST_CHIP: Final = 100  # In big blinds.


def incidents_offered(table: Table, lang: Lang) -> Json | None:
    """By `kind`. One that cannot be is left out, and there is no offer where the floor cannot be called."""
    if not _can_be(table, told.DuplicateCard()):
        return None
    conventions = table.rulebook.conventions
    offers = {
        "chips_and_words": _chips_and_words(table),
        "out_of_turn": _out_of_turn(table),
        "early_street": _early_street(table),
        "bad_street": _bad_streets(table),
        "exposed_card": _seats(table, lambda seat: told.ExposedCard(seat=seat, nth=2)),
        "bad_deal": _seats(table, lambda seat: told.BadDeal(fault="card_count", seat=seat)),
        "misplaced_button": _misplaced_button(table),
        "lost_cards": _seats(table, lambda seat: told.LostCards(seat=seat, by="player")),
        "hidden_chip": _seats(table, lambda seat: told.HiddenChip(seat=seat, amount=1)),
        "duplicate_card": True,
    }
    return {
        "incidents": {kind: offer for kind, offer in offers.items() if offer},
        "chips": [{"value": chip, "text": chips(chip, table.terms.scale, lang)} for chip in denominations(table.terms)],
        "substantial": {"moves": conventions.substantial_moves, "with_chips": conventions.substantial_moves_with_chips},
    }


def bet_step(terms: Terms) -> int:
    """The smallest chip or, where the terms name none, the largest amount that divides both blinds."""
    return terms.chip if terms.chip > 1 else gcd(terms.small_blind, terms.big_blind)


def denominations(terms: Terms) -> list[int]:
    """The chips that a table with these blinds is likely to hold. With none named, they start below the blinds."""
    least, most = terms.chip if terms.chip > 1 else bet_step(terms) // 5, _LARGEST_CHIP * terms.big_blind
    faces = {face * 10**zeros for face in _FACES for zeros in range(len(str(most)))} | {terms.chip}
    return sorted(face for face in faces if least <= face <= most and face % terms.chip == 0)


def _can_be(table: Table, incident: told.Incident) -> bool:
    return not judge(table, CallFloor(incident), table.clock.now)


def _seats(table: Table, incident: Callable[[int], told.Incident]) -> list[int]:
    return [seat for seat in table.turn.dealt_in if _can_be(table, incident(seat))]


def _chips_and_words(table: Table) -> Json | None:
    seat = table.turn.to_act
    if seat is None or not _can_be(table, told.ChipsAndWords(seat=seat, said="call")):
        return None
    options = Options(table, seat)
    return {"seat": seat, "held": options.most - options.in_front, "facing_a_bet": table.reopen.bet > 0}


def _out_of_turn(table: Table) -> list[Json]:
    """In the order of their turns."""
    behind = [Options(table, seat) for seat in table.turn.queue[1:]]
    return [
        {"seat": options.seat, "moves": options.moves}
        for options in behind
        if _can_be(table, told.OutOfTurn(moves=(told.EarlyMove(options.seat, "fold"),)))
    ]


def _early_street(table: Table) -> Json | None:
    if not _can_be(table, told.EarlyStreet()):
        return None
    return {"street": next_street(table), "cards": cards_on(next_street(table))}


def _bad_streets(table: Table) -> list[Json]:
    """The latest street first. `cards` is how many to ask for: none, for a street that has been entered."""
    offers, entered = [], len(table.cards.board)
    for street, ends_at in (("river", 5), ("turn", 4), ("flop", 3)):
        for fault in get_args(told.StreetFault):
            incident = told.BadStreet(street=street, fault=fault)  # type: ignore[arg-type]
            if _can_be(table, incident):
                came_out = 4 if fault == "four_cards" else cards_on(incident.street)
                offers.append({"street": street, "fault": fault, "cards": 0 if entered >= ends_at else came_out})
    return offers


def _misplaced_button(table: Table) -> Json | None:
    """The log has it on `entered`, which is either where it was put or where it was due."""
    entered = table.button.seat or 0
    put = _seats(table, lambda seat: told.MisplacedButton(seat=seat, due=entered))
    due = _seats(table, lambda seat: told.MisplacedButton(seat=entered, due=seat))
    return {"entered": entered, "put": put, "due": due} if put or due else None


def ruling_card(table: Table, lang: Lang) -> Json | None:
    """The ruling that is waiting, and the cards that applying it takes."""
    due, ruling = ruling_due(table), ruling_json(table, lang)
    if due is None or ruling is None:
        return None
    incident, remedy = table.floor.incident, due.remedy
    card = ruling | {"source": Citation(due.finding, table.terms).source(lang), "cards": 0, "from": []}
    if remedy.kind == "scramble" and isinstance(incident, told.BadStreet):
        return card | {"cards": 3, "from": incident.cards or table.cards.board}
    if remedy.kind == "replace_card" and set(table.cards.dealt_to(remedy.seat or 0)) - {UNKNOWN}:
        return card | {"cards": 1}
    return card
