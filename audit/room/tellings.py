"""Counting a session once, however many times it is stored.

Notes that name no rulebook are stored under each, and a file that was edited is stored again. Each is a telling.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import sha256
from typing import Final, NamedTuple

import msgspec

from tallador.events.base import Event, type_of
from tallador.events.cards import UNKNOWN
from tallador.events.floor import FloorCalled
from tallador.events.hand import BoardDealt, CardsShown, Checked, Folded, HandEnded, HandStarted, HoleCardDealt, Wager
from tallador.events.session import PlayerSeated
from tallador.text.names import words_of_a_table

_KEY_LENGTH: Final = 32
_TO_THE_SECOND: Final = len("2026-12-24T21:00:00")


class Telling(NamedTuple):
    """A stored session, with what its books say of it."""

    id: str
    position: int
    origin: str
    rulebook: str
    scale: int
    hands: int
    clock: int
    rake: int  # Less what the house gave back at the table.
    fees: int
    opened: str | None
    table: str | None
    simulated: int
    play: str | None
    room: str | None
    site: int
    players: int
    violations: int


def play_of(events: Sequence[Event]) -> str | None:
    """A hash of the players, stacks, cards and moves up to the end of the first hand that shows a card.

    It leaves out all that a rulebook or an edited heading can change. `events` are those that stand.
    """
    names: dict[int, str] = {}
    told: list[object] = []
    cards: set[tuple[str, str]] = set()
    floor_called = False  # Each rulebook may have its own remedy, and the moves then differ.
    for event in events:
        match event:
            case PlayerSeated():
                names[event.seat] = event.player
            case HandStarted() if not told:
                told.append(sorted(zip([names.get(seat, "") for seat in event.seats], event.stacks, strict=False)))
            case HoleCardDealt():
                cards.add((names.get(event.seat, ""), event.card))
            case CardsShown():
                cards.update((names.get(event.seat, ""), card) for card in event.cards)
            case BoardDealt():
                cards.update((event.street, card) for card in event.cards)
            case FloorCalled() if not floor_called:
                told.append(event.incident)
                floor_called = True
            case Folded() | Checked() | Wager() if not floor_called:
                told.append((names.get(event.seat), type_of(event), getattr(event, "to", 0)))
            case HandEnded() if any(card != UNKNOWN for _, card in cards):
                break
    known = sorted(each for each in cards if each[1] != UNKNOWN)
    return sha256(msgspec.json.encode([told, known])).hexdigest()[:_KEY_LENGTH] if told else None


def told_once(stored: Iterable[Telling]) -> tuple[list[Telling], list[tuple[Telling, Telling]]]:
    """Those that count, and those that are set aside, each with the one that counts in its place."""
    by_play: defaultdict[str, list[Telling]] = defaultdict(list)
    for each in stored:
        by_play[each.play or each.id].append(each)
    counted, set_aside = [], []
    for same_play in by_play.values():
        for tellings in _by_occasion(same_play) if len(same_play) > 1 else [same_play]:
            fullest = _fullest(tellings) if len(tellings) > 1 else tellings[0]
            counted.append(fullest)
            set_aside += [(each, fullest) for each in tellings if each is not fullest]
    return counted, set_aside


def _by_occasion(same_play: list[Telling]) -> Iterator[list[Telling]]:
    """The best known go first, so that one with no date cannot join two nights together."""
    occasions: list[list[Telling]] = []
    for each in sorted(same_play, key=lambda each: (-_known(each), each.position)):
        fits = next((others for others in occasions if all(_may_be_one(each, other) for other in others)), None)
        if fits is None:
            occasions.append([each])
        else:
            fits.append(each)
    return iter(occasions)


def _may_be_one(one: Telling, other: Telling) -> bool:
    if "imported" not in (one.origin, other.origin):  # Two tables that Tallador ran are two tables.
        return False
    if one.table and other.table and words_of_a_table(one.table) != words_of_a_table(other.table):
        return False
    return not one.opened or not other.opened or _same_moment(one.opened, other.opened)


def _same_moment(one: str, other: str) -> bool:
    """As far as both are known."""
    if min(len(one), len(other)) <= _TO_THE_SECOND:
        return one.startswith(other) or other.startswith(one)
    with suppress(ValueError):
        return datetime.fromisoformat(one) == datetime.fromisoformat(other)
    return False


def _known(telling: Telling) -> int:
    return len(telling.opened or "") + bool(telling.table)


def _fullest(tellings: list[Telling]) -> Telling:
    """Under one rulebook the later import is the corrected one. Between rulebooks, the play shows which one it kept."""
    in_order = sorted(tellings, key=lambda each: (each.hands, _known(each), each.position))
    latest = {each.rulebook: each for each in in_order}
    return max(latest.values(), key=lambda each: (each.hands, _known(each), -each.violations, -each.position))
