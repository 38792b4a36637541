"""What the floor has left on the table in this hand: dead hands, moves that wait, and cards that everyone saw go."""

from tallador.events.floor import CardExposed, FloorCalled, HandKilled, Misdealt
from tallador.events.hand import BoardDealt
from tallador.events.incidents import BadStreet
from tallador.projections.retraction import standing, standing_versions
from tallador.projections.table import Table
from tallador.text.words import Lang, Text
from tallador.views.floor_narration import early_move

DEAD_HAND = Text("dead hand", "mano muerta")
_HELD = Text("out of turn: {move}", "fuera de turno: {move}")


def dead_seats(table: Table) -> set[int]:
    events = standing(table.log, table.hand_began) if table.turn.in_hand else ()
    return {event.seat for event in events if isinstance(event, HandKilled)}


def held_moves(table: Table, lang: Lang) -> dict[int, str]:
    return {held.seat: _HELD.say(lang, table.terms.scale, move=early_move(held)) for held in table.floor.held}


def seen_to_go(table: Table) -> frozenset[str]:
    """Cards that were face up and cannot come again. Those of an early street can: they are shuffled back in."""
    stands = set(standing_versions(table.log, table.hand_began))
    gone: set[str] = set()
    street: tuple[str, ...] = ()
    for version, event in enumerate(table.log[table.hand_began :], table.hand_began + 1):
        match event:
            case Misdealt():
                gone.clear()
            case BoardDealt():
                street = event.cards
            case CardExposed() if version in stands:
                gone.add(event.card)
            case FloorCalled(incident=BadStreet(fault="four_cards" | "no_burn", cards=cards)) if version in stands:
                gone.update(cards or street)
    return frozenset(gone)
