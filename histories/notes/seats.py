"""Who sits where in a set of notes, from hand to hand."""

import re
from collections.abc import Container
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.statements import Statement, not_understood
from tallador.histories.notes.vocabulary import EVERYONE, VERBS, folded
from tallador.histories.record import Player, Unreadable
from tallador.text.words import Text

_NOBODY = Text(
    "Nobody at the table is called {name!r}. The players are {names:and}.",
    "Nadie en la mesa se llama {name!r}. Los jugadores son {names:and}.",
)
_WHICH = Text(
    "{name!r} could be {names:or}. Write the whole name.", "{name!r} puede ser {names:or}. Escribí el nombre completo."
)
_TWICE = Text("{name} is given a seat or a stack twice.", "A {name} se le da asiento o fichas dos veces.")
_NO_PLAYERS = Text(
    'The players are missing. List them clockwise with their stacks, before the first move: "A 200, B 200, C 150".',
    'Faltan los jugadores. Anotalos en sentido horario con sus fichas, antes de la primera jugada: "A 200, B 200, C '
    '150".',
)
_NO_SUCH_SEAT = Text(
    "A table has seats 1 to {most}, and no seat {seat}.",
    "Una mesa tiene los asientos 1 a {most}, y ningún asiento {seat}.",
)
_WHICH_SEAT = Text(
    'Say which seat {name} takes: "seat 5 {name} sits down with 200".',
    'Indicá en qué asiento se sienta {name}: "asiento 5 {name} se sienta con 200".',
)

_NUMBERED: Final = re.compile(
    r"(?:el )?(?:(?:asiento|seat|silla|puesto) ?)?(?:n\.? ?[oº°]\.? ?|#)?([0-9]{1,2})(?:[ .-]+|$)"
)
_TITLE: Final = re.compile(r"(?:el |the )?(?:asiento|seat|silla|jugador|jugadora|player) (?=\S)")
_LETTERS: Final = "abcdefghij"


def _split(who: str) -> tuple[int | None, str]:
    """ "seat 3 Ana" is seat 3 and a name. Either may be missing."""
    numbered = _NUMBERED.match(folded(who))
    if numbered:
        return int(numbered[1]), who[numbered.end() :]
    title = _TITLE.match(folded(who))
    return None, who[title.end() :] if title and not who[title.end() :].isdigit() else who


class Seating:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.empty: dict[int, str] = {}  # What the notes call seats that nobody is in.
        self.listed: list[int] = []  # In the notes' order.

    def seat_of(self, who: str, or_empty: bool = False) -> int:
        names = self.empty | self.names if or_empty else self.names
        number, name = _split(who)
        if number is not None and not name and (number in names or (or_empty and 1 <= number <= MAX_SEATS)):
            return number
        for wanted in (folded(who), folded(name)):
            exact = [seat for seat, each in names.items() if folded(each) == wanted]
            if len(exact) == 1 and (number is None or wanted == folded(who)):
                return exact[0]
        if number is not None and (number in names or (or_empty and 1 <= number <= MAX_SEATS)):
            if not name or folded(name) == folded(names.get(number, "")):
                return number
            raise not_understood(who)
        wanted = folded(name)
        partial = [seat for seat, each in names.items() if wanted in folded(each).split()]
        if len(partial) == 1:
            return partial[0]
        if partial:
            raise Unreadable(_WHICH.of(name=name, names=[names[seat] for seat in partial]))
        if or_empty and len(wanted) == 1 and wanted in _LETTERS and self._lettered():
            self.empty[_LETTERS.index(wanted) + 1] = name
            return _LETTERS.index(wanted) + 1
        if " " in name and any(folded(each).split()[:1] == wanted.split()[:1] for each in names.values()):
            raise not_understood(who)
        if not self.names:
            raise Unreadable(_NO_PLAYERS.of())
        raise Unreadable(_NOBODY.of(name=who[:80], names=list(self.names.values())))

    def _lettered(self) -> bool:
        return all(folded(name) == _LETTERS[seat - 1] for seat, name in self.names.items())

    def relist(self, roster: list[Statement]) -> tuple[list[Player], bool]:
        """Seats the players as listed. False if that cannot be the table of the hand before."""
        for_all = [each.amount for each in roster if folded(each.who[0]) in EVERYONE]
        roster = [each for each in roster if folded(each.who[0]) not in EVERYONE]
        named = [each for each in roster if each.kind == "name"]  # Listed with no stack, which comes apart.
        stacks = {folded(each.who[0]): each for each in roster if each.kind == "stack"}
        if named and (for_all or {folded(each.who[0]) for each in named} <= set(stacks)):
            usual = for_all[-1] if for_all else 0
            listed = [stacks.pop(folded(n.who[0]), Statement("stack", n.who, usual, line=n.line)) for n in named]
            roster = listed + list(stacks.values())
        elif named:
            raise Unreadable(_NO_PLAYERS.of(), named[0].line)
        elif for_all:
            given = {folded(each.who[0]) for each in roster}
            roster += [
                Statement("stack", (name,), for_all[-1]) for name in self.names.values() if folded(name) not in given
            ]
        entries = [(each.who[0], each) for each in roster]
        numbers, names = (
            zip(*(_seat_and_name(who, each) for who, each in entries), strict=True) if entries else ((), ())
        )
        _check_names(names, roster)
        before = {folded(name): seat for seat, name in (self.empty | self.names).items() if name}
        seats = _lettered_seats(numbers, names) or _kept_seats(numbers, names, before)
        follows = bool(seats) and any(folded(name) in before for name in names)
        seats = seats or _kept_seats(numbers, names, {}) or list(range(1, len(names) + 1))
        self.empty, self.names, players = self.empty | self.names if follows else {}, {}, []
        for seat, name, said in zip(seats, names, roster, strict=True):
            if not 1 <= seat <= MAX_SEATS:
                raise Unreadable(_NO_SUCH_SEAT.of(most=MAX_SEATS, seat=seat), said.line)
            if seat in self.names:
                raise Unreadable(_TWICE.of(name=name), said.line)
            if said.kind == "empty":
                self.empty[seat] = name or str(seat)
            else:
                self.names[seat] = name
                self.empty.pop(seat, None)
                players.append(Player(seat, name, said.amount or 0))
        self.listed = list(self.names)
        return players, follows

    def join(self, said: Statement) -> Player:
        number, name = _seat_and_name(said.who[0], said)
        known = {folded(each): seat for seat, each in (self.empty | self.names).items()}
        seat = number or known.get(folded(name))
        if seat is None and self._lettered() and len(name) == 1 and folded(name) in _LETTERS:
            seat = _LETTERS.index(folded(name)) + 1
        if seat is None:
            raise Unreadable(_WHICH_SEAT.of(name=name))
        if not 1 <= seat <= MAX_SEATS:
            raise Unreadable(_NO_SUCH_SEAT.of(most=MAX_SEATS, seat=seat))
        if seat in self.names:
            raise Unreadable(_TWICE.of(name=self.names[seat]))
        self.names[seat] = name
        self.empty.pop(seat, None)
        return Player(seat, name, said.amount or 0, bought=said.amount or 0)

    def leave(self, seat: int) -> None:
        if seat in self.names:
            self.empty[seat] = self.names.pop(seat)


def _seat_and_name(who: str, said: Statement) -> tuple[int | None, str]:
    number, name = _split(who)
    return number, said.text or name or ("" if number is None else str(number))


def _check_names(names: tuple[str, ...], roster: list[Statement]) -> None:
    plain = [folded(name) for name in names]
    for place, (name, said) in enumerate(zip(names, roster, strict=True)):
        if said.text:
            continue
        if name and plain[place] in plain[:place]:
            raise Unreadable(_TWICE.of(name=name), said.line)
        if is_a_slip(name, plain):
            raise Unreadable(not_understood(name).cause, said.line)


def is_a_slip(name: str, players: Container[str]) -> bool:
    """A move with a slip of the finger, such as "B cals 2", must not become a player. `players` are folded."""
    first, _, rest = name.partition(" ")
    if not rest:
        return False
    return (folded(first) in players and (len(first) == 1 or not rest.istitle())) or folded(rest).split()[0] in VERBS


def _lettered_seats(numbers: tuple[int | None, ...], names: tuple[str, ...]) -> list[int]:
    """Letters that go round in order are seats: A is 1, and a letter left out is an empty seat."""
    letters = [folded(name) for name in names]
    if any(numbers) or not all(len(letter) == 1 and letter in _LETTERS for letter in letters):
        return []
    seats = [_LETTERS.index(letter) + 1 for letter in letters]
    return seats if _clockwise(seats) else []


def _kept_seats(numbers: tuple[int | None, ...], names: tuple[str, ...], before: dict[str, int]) -> list[int]:
    """Players keep their seats, and a new name takes the one after its neighbour's. Empty if that cannot be."""
    if all(number is not None for number in numbers):
        return [number or 0 for number in numbers]
    known = [
        before.get(folded(name)) if number is None else number for number, name in zip(numbers, names, strict=True)
    ]
    first = next((place for place, seat in enumerate(known) if seat is not None), None)
    if first is None:
        return []
    seats = [((known[first] or 0) - first - 1) % MAX_SEATS + 1]
    for seat in known[1:]:
        seats.append(seats[-1] % MAX_SEATS + 1 if seat is None else seat)
    return seats if _clockwise(seats) else []


def _clockwise(seats: list[int]) -> bool:
    return sum(seat >= after for seat, after in zip(seats, seats[1:] + seats[:1], strict=True)) <= 1
