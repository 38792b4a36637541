"""How far a hand has gone, which decides whether an error can still be mended."""

from collections.abc import Iterable

from tallador.events.base import Event
from tallador.events.hand import BoardDealt, Checked, Folded, Wager
from tallador.events.opening.room import Conventions
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table


def this_hand(table: Table) -> dict[int, Event]:
    """What stands of the hand in play, by version, in order."""
    versions = standing_versions(table.log, table.hand_began) if table.turn.in_hand else iter(())
    return {version: table.log[version - 1] for version in sorted(versions)}


def street_began(table: Table) -> int:
    """The version of the latest board, or else of the hand's start."""
    boards = [version for version, event in this_hand(table).items() if isinstance(event, BoardDealt)]
    return max(boards, default=table.hand_began)


def this_round(table: Table) -> list[Event]:
    began = street_began(table)
    return [event for version, event in this_hand(table).items() if version > began]


def moves_among(events: Iterable[Event]) -> list[Folded | Checked | Wager]:
    """Blinds are no moves."""
    return [event for event in events if isinstance(event, Folded | Checked | Wager)]


def is_substantial(conventions: Conventions, moves: int, with_chips: bool) -> bool:
    """Two moves of which one puts in chips, or any three, unless the room counts otherwise."""
    return moves >= conventions.substantial_moves or (with_chips and moves >= conventions.substantial_moves_with_chips)


def counted_source(table: Table, source: str) -> str | None:
    """For a remedy that turns on substantial action: where the room counts that its own way, it is the room's."""
    ours, usual = table.rulebook.conventions, Conventions()
    same_count = ours.substantial_moves == usual.substantial_moves
    return source if same_count and ours.substantial_moves_with_chips == usual.substantial_moves_with_chips else None


def substantial_among(conventions: Conventions, events: Iterable[Event]) -> bool:
    moves = moves_among(events)
    return is_substantial(conventions, len(moves), any(isinstance(move, Wager) for move in moves))


def substantial_action(table: Table) -> bool:
    """In the hand so far. Once a flop is out there has been, however few moves it took."""
    events = this_hand(table).values()
    flop_is_out = any(isinstance(event, BoardDealt) for event in events)
    return flop_is_out or substantial_among(table.rulebook.conventions, events)
