"""Who sits where in a set of notes, from hand to hand."""

from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.notes.questions import NO_PLAYERS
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
_NO_SUCH_SEAT = Text(
    "A table has seats 1 to {most}, and no seat {seat}.",
    "Una mesa tiene los asientos 1 a {most}, y ningún asiento {seat}.",
)
_WHICH_SEAT = Text(
    'Say which seat {name} takes: "seat 5 {name} sits down with 200".',
    'Indicá en qué asiento se sienta {name}: "asiento 5 {name} se sienta con 200".',
)

_LETTERS: Final = "abcdefghij"
PLACES: Final = ("small", "big", "utg", "utg1", "utg2", "mp", "mp2", "lj", "hj", "co", "button")  # Clockwise.
_FROM_THE_BLINDS: Final = {"small": 0, "big": 1, "utg": 2, "utg1": 3, "utg2": 4}
_FROM_THE_BUTTON: Final = {"button": 1, "co": 2, "hj": 3, "lj": 4}


def index_of(place: str, players: int) -> int | None:
    """How far a position is from the button's left. None for the middle ones, which people count in different ways."""
    if players == 2:
        return {"small": 1, "button": 1, "big": 0}.get(place)
    return players - _FROM_THE_BUTTON[place] if place in _FROM_THE_BUTTON else _FROM_THE_BLINDS.get(place)


class Seating:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.empty: dict[int, str] = {}  # What the notes call seats that nobody is in.
        self.listed: list[int] = []  # In the notes' order.
        self.places: dict[str, int] = {}  # The seat of each position, once the button is known.
        self.aliases: dict[Who, int] = {}
        self.unnamed: set[int] = set()  # Of whom the notes say nothing.
        self.unstacked: set[int] = set()
        self.worked_out: set[int] = set()  # Whose stacks the play tells.
        self.out_in_front: dict[int, int] = {}  # All that a seat has pushed, whether or not it counts.
        self.guessed = False  # The order of the seats is.
        self.begins_later = False

    def seat_of(self, who: Who, or_empty: bool = False) -> int:
        if who in self.aliases:
            return self.aliases[who]
        names = self.empty | self.names if or_empty else self.names
        if who.seat is not None and (who.seat in names or (or_empty and 1 <= who.seat <= MAX_SEATS)):
            return who.seat
        wanted = folded(who.name or who.text)
        found = [seat for seat, each in names.items() if folded(each) == wanted]
        found = found or [seat for seat, each in names.items() if wanted in folded(each).split()]
        if len(found) == 1:
            return found[0]
        if found:
            raise Unreadable(_WHICH.of(name=who.text, names=[names[seat] for seat in found]))
        if who.place in self.places and not who.name:
            return self.places[who.place]
        if or_empty and len(wanted) == 1 and wanted in _LETTERS and self._lettered():
            self.empty[_LETTERS.index(wanted) + 1] = who.name
            return _LETTERS.index(wanted) + 1
        if not self.names:
            raise Unreadable(NO_PLAYERS.of())
        raise Unreadable(_NOBODY.of(name=who.text[:80], names=list(self.names.values())))

    def _lettered(self) -> bool:
        return all(folded(name) == _LETTERS[seat - 1] for seat, name in self.names.items())

    def relist(self, roster: list[Statement]) -> tuple[list[Player], bool]:
        """Seats the players as listed. False if that cannot be the table of the hand before."""
        for_all = [each.amount for each in roster if each.who[0].group]
        roster = [each for each in roster if not each.who[0].group]
        named = [each for each in roster if each.kind == "name"]  # Listed with no stack, which comes apart.
        stacks = {_key(each): each for each in roster if each.kind == "stack"}
        if named and (for_all or {_key(each) for each in named} <= set(stacks)):
            usual = for_all[-1] if for_all else 0
            listed = [stacks.pop(_key(n), Statement("stack", n.who, usual, span=n.span)) for n in named]
            roster = listed + list(stacks.values())
        elif named:
            raise Unreadable(NO_PLAYERS.of(), named[0].line)
        elif for_all:
            given = {_key(each) for each in roster}
            roster += [
                Statement("stack", (Who(name, name),), for_all[-1])
                for name in self.names.values()
                if folded(name) not in given
            ]
        numbers, names = tuple(each.who[0].seat for each in roster), tuple(map(_name_in, roster))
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
                players.append(Player(seat, name, said.amount or 0, boundless=said.amount is None))
        self.listed = list(self.names)
        return players, follows

    def join(self, said: Statement) -> Player:
        number, name = said.who[0].seat, _name_in(said)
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


def _name_in(said: Statement) -> str:
    who = said.who[0]
    by_number = who.seat is not None and not who.place and said.amount is not None
    return who.name or (str(who.seat) if by_number else who.text)


def _key(said: Statement) -> str:
    return folded(_name_in(said))


def _check_names(names: tuple[str, ...], roster: list[Statement]) -> None:
    plain = [folded(name) for name in names]
    for place, (name, said) in enumerate(zip(names, roster, strict=True)):
        if name and plain[place] in plain[:place] and said.who[0].seat is None:
            raise Unreadable(_TWICE.of(name=name), said.line)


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
