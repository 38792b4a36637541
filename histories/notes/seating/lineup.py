"""Seats the players of a hand whose notes do not list them all: from their positions, seats and order of play."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Doubts, Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, TALK
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.language.vocabulary import folded
from tallador.histories.notes.seating.seats import PLACES, Seating, index_of
from tallador.histories.record import Unreadable

_FEWEST: Final = 4  # Both Argentine rulebooks ask for four.
_LABELS: Final = {
    "small": "SB",
    "big": "BB",
    "button": "BTN",
    "utg": "UTG",
    "co": "CO",
    "hj": "HJ",
    "utg1": "UTG+1",
    "utg2": "UTG+2",
    "lj": "LJ",
}


@dataclass(eq=False)
class Person:
    text: str
    name: str = ""
    seat: int | None = None
    place: str = ""
    known_as: list[Who] = field(default_factory=list)
    after: set["Person"] = field(default_factory=set)  # Those who sit nearer the button's left.

    def follows(self, other: "Person") -> bool:
        seen, edge = set(self.after), list(self.after)
        while edge:
            new = edge.pop().after - seen
            seen |= new
            edge += new
        return other in seen


class Lineup:
    def __init__(self, block: list[Statement], doubts: Doubts, begins_later: bool) -> None:
        self._block = [said for said in block if said.kind not in TALK and not said.is_unreal]
        self._block = [
            said for said in self._block if not said.mood or said.kind in ("waiting", "bad_deal", "exposed", "lost")
        ]
        self._doubts, self._later = doubts, begins_later
        self._people: list[Person] = []
        self._guessed = False
        counts = [said.count for said in self._block if said.kind == "count"]
        self._count = max(counts, default=0) if not begins_later or max(counts, default=0) >= _FEWEST else 0

    def seat(self, seating: Seating) -> int:
        """Fills `seating` in, and returns the button's seat."""
        self._gather()
        numbered = any(person.seat for person in self._people) or any(said.kind == "seat_list" for said in self._block)
        seated = [person for person in self._people if person.seat]
        if (
            len(seated) == 1 < len(self._people) - 1
            and seated[0].name
            and not any(said.kind == "seat_list" for said in self._block)
        ):
            ring, numbered = _renumbered(self._by_order(), seated[0]), False
        else:
            ring = self._by_numbers() if numbered else self._by_order()
        seating.names, seating.places, seating.aliases = {}, {}, {}
        taken = {folded(person.name or person.text) for person in self._people}
        for index, (seat, person) in enumerate(ring):
            label = next((_LABELS[place] for place in _LABELS if index_of(place, len(ring)) == index), "MP")
            label = str(seat) if numbered or folded(label) in taken else label
            seating.names[seat] = (
                label if person is None else person.name or (person.text if not person.text.isdigit() else str(seat))
            )
            seating.unnamed |= {seat} if person is None else set()
            seating.aliases |= dict.fromkeys(person.known_as if person else (), seat)
        seating.guessed = self._guessed
        if self._guessed:
            named = [seating.names[seat] for seat, person in ring if person is not None]
            self._doubts.assume("seats", ask.SEAT_ORDER.of(names=named))
        if (
            not self._count
            and any(person is None for _, person in ring)
            and not any(said.kind == "seat_list" for said in self._block)
        ):
            self._doubts.assume("seats", ask.TABLE_SIZE.of(count=len(ring)))
        return ring[-1][0]

    # Who there is

    def _gather(self) -> None:
        for said in self._block:
            whos = (
                (*said.who, *said.other)
                if said.kind != "button_was"
                else said.who[: bool(said.who and said.who[0].seat)]
            )
            for who in whos:
                on_the_button = said.kind == "misplaced" and who in said.who
                placed = said.text if said.kind == "role" else "button" * on_the_button
                if not who.group and who.text:
                    self._meet(who, placed or who.place, said)
        if len(self._people) > MAX_SEATS:
            raise Unreadable(ask.NO_SEATING.of())

    def _meet(self, who: Who, place: str, said: Statement) -> None:
        words = set(folded(who.name).split())
        same = [
            person
            for person in self._people
            if (words and person.name and (words <= (known := set(folded(person.name).split())) or known <= words))
            or (who.seat and person.seat == who.seat)
            or (place and person.place == place)
        ]
        person = Person(who.text, who.name, who.seat, place, [who])
        for other in same:
            mine, theirs = set(folded(person.name).split()), set(folded(other.name).split())
            two_names = mine and theirs and not (mine <= theirs or theirs <= mine)
            if two_names or len({person.seat, other.seat} - {None}) > 1 or len({person.place, other.place} - {""}) > 1:
                raise Unreadable(ask.TWO_PLACES.of(text=said.span.text), said.line)
            text = person.text if person.seat and not other.seat else other.text
            name = max(other.name, person.name, key=len)
            person = Person(
                text, name, person.seat or other.seat, person.place or other.place, other.known_as + person.known_as
            )
        place_in_list = self._people.index(same[0]) if same else len(self._people)
        self._people = [each for each in self._people if each not in same]
        self._people.insert(place_in_list, person)

    def _persons(self, whos: Iterable[Who]) -> list[Person]:
        found = [person for who in whos for person in self._people if who in person.known_as]
        return list(dict.fromkeys(found))

    def _rounds(self) -> list[list[Person]]:
        """Those who act in each round, in the order in which they should have. The first is before the flop."""
        rounds: list[list[Person]] = [[]]
        early: list[Person] = []
        named: Person | None = None
        for place, said in enumerate(self._block):
            order, people = rounds[-1], self._persons(said.who)
            if (said.kind in BOARDS and order + early) or (said.kind in BOARDS and len(rounds) == 1):
                order += [person for person in early if person not in order]
                rounds.append([])
                early, named = [], None
            elif said.kind in ACTS and not said.early:
                order += [person for person in dict.fromkeys(people + early) if person not in order]
                early, named = [], None if said.text == "noun" else people[-1] if people else named
            elif said.kind in ACTS or (said.kind == "early" and people):
                early = [person for person in people if person not in order[:-1]]
                order[:] = [person for person in order if person not in early]
            elif said.kind == "waiting" and people and people[0] not in order:
                following = next(
                    (each for each in self._block[place + 1 :] if each.kind in ACTS | BOARDS | {"early"}), None
                )
                moved = any(each.kind in ACTS and each.sentence == said.sentence for each in self._block[:place])
                told_first = following is not None and (
                    following.sentence == said.sentence
                    or (not moved and following.kind in ACTS and (said.early or self._is_early(following)))
                )
                by_the_next = following is not None and (
                    following.early
                    or following.kind == "early"
                    or (told_first and not set(people) & set(self._persons(following.who)))
                )
                just_before = said.way == "skipped" and named in order[-1:] and not early and not by_the_next
                order[len(order) - just_before : len(order) - just_before] = people
        rounds[-1] += [person for person in early if person not in rounds[-1]]
        return rounds

    def _is_early(self, act: Statement) -> bool:
        return any(said.kind == "early" and said.sentence == act.sentence for said in self._block)

    def _lists(self) -> list[list[Person]]:
        """The players as the notes list them."""
        first_move = next((n for n, said in enumerate(self._block) if said.kind in ACTS), len(self._block))
        head = self._block[:first_move]
        lists = [
            self._persons(who for said in head if said.kind in kinds for who in said.who)
            for kinds in (("name", "role"), ("name", "role", "stack"), ("stack",))
        ]
        listed = any(said.kind == "name" for said in head)
        return (
            lists[:1] + [each for each in lists[1:] if len(each) >= max(_FEWEST, len(self._people))]
            if listed
            else [each for each in lists[::-1] if len(each) == len(self._people) >= _FEWEST]
        )

    # Without seat numbers

    def _by_order(self) -> list[tuple[int, Person | None]]:
        for listed in self._lists():
            whole = len(listed) == len(self._people) >= (self._count or _FEWEST)
            if whole and (ring := _turned_to_fit(listed)) is not None:
                return list(enumerate(ring, 1))
        preflop, *later = self._rounds()
        self._find_the_blinds(preflop, later)
        placed = sorted((each for each in self._people if each.place), key=lambda each: PLACES.index(each.place))
        self._keep_order(placed)
        for person in self._people:
            for other in placed if not person.place else ():
                if other.place in ("small", "big") or (other.place == "utg" and not self._later):
                    person.after.add(other)
                elif other.place == "button":
                    other.after.add(person)
        for said in self._block:
            for first in self._persons(said.who)[:1] if said.kind == "opens" else ():
                for other in self._people:
                    self._keep_order([first, other] if not other.place or first.place else [])
        stated = [self._persons(said.who) for said in self._block if said.kind == "remain"]
        in_order = any(said.kind == "order" for said in self._block)
        for listed in [*stated * in_order, *self._lists()[:1]]:
            start = min(range(len(listed)), key=lambda n: listed[n].place != "small", default=0)
            self._keep_order(listed[start:] + listed[:start])
        open_question = any(
            not (a.follows(b) or b.follows(a)) for a in self._people for b in self._people if a is not b
        )
        self._guessed = self._guessed or open_question
        for order in [*later, [each for each in preflop if each.place not in ("small", "big")], *stated, self._people]:
            self._keep_order(order)
        ordered = sorted(self._people, key=lambda person: sum(map(person.follows, self._people)))
        groups = [who for said in self._block for who in said.who if who.group in ("first", "some", "rest", "next")]
        unnamed = min(sum(who.count or who.group == "next" for who in groups), MAX_SEATS - len(ordered))
        least = max(_FEWEST, len(ordered) + unnamed, *[said.count for said in self._block if said.kind == "remain"])
        # A fold that was filled in would count towards substantial action.
        counted = any(said.kind in ("misplaced", "bad_deal", "waiting") for said in self._block) and not self._later
        from_utg = counted and ordered == preflop and len(ordered) == 1 and not ordered[0].place
        ahead = 2 if from_utg else self._unnamed_ahead()
        for size in [self._count] if self._count else range(least, MAX_SEATS + 1):
            if (slots := _in_slots(ordered, size, self._later or from_utg, ahead)) is not None:
                return list(enumerate(slots, 1))
        raise Unreadable(ask.NO_SEATING.of())

    def _unnamed_ahead(self) -> int:
        """How many check or bet, with no name, before anyone who has one."""
        first = next((said for said in self._block if said.kind in ACTS), None)
        if first is None or not self._later or any(each.place for each in self._people):
            return 0
        return sum(who.count or 1 for who in first.who if who.group in ("first", "some", "next"))

    def _keep_order(self, people: list[Person]) -> None:
        for place, person in enumerate(people):
            for other in people[:place]:
                if other is not person and not other.follows(person):
                    person.after.add(other)

    def _find_the_blinds(self, preflop: list[Person], later: list[list[Person]]) -> None:
        """Who checks before the flop is the big blind, as is who acts last before it and first after it."""
        free = [place for place in ("small", "big") if all(each.place != place for each in self._people)]
        first_board = next((n for n, said in enumerate(self._block) if said.kind in BOARDS), len(self._block))
        blinds: dict[Person, str] = {}
        for said in self._block[:first_board]:
            place = "big" if said.kind == "check" else "small" * said.text.startswith("complet")
            blinds |= dict.fromkeys(self._persons(said.who)[:1] if place and said.kind in ACTS else (), place)
        for said in self._block:
            if said.kind == "in_the_blinds":
                both = self._persons(said.who) or self._people
                in_order = [each for order in [*later, preflop, both] for each in order if each in both]
                blinds = dict(zip(dict.fromkeys(in_order), ("small", "big"), strict=False)) | blinds
        after = later[0] if later else []
        ahead = [
            person
            for n, person in enumerate(preflop)
            if any(
                other.place == "button" or (person in after and other in after[after.index(person) :])
                for other in preflop[:n]
                if other.place not in ("small", "big")
            )
        ]
        if self._count and len(self._people) > self._count - len(free):
            ahead = ahead or preflop[self._count - 2 :]
        for person, place in [*blinds.items(), *[(each, "") for each in reversed(ahead)]]:
            place = place or (free[-1] if free else "")
            if not person.place and place in free:
                person.place, self._guessed = place, True
                free.remove(place)

    # With them

    def _by_numbers(self) -> list[tuple[int, Person | None]]:
        listed = {seat for said in self._block if said.kind == "seat_list" for seat in said.chips}
        at = {person.seat: person for person in self._people if person.seat}
        if not all(1 <= seat <= MAX_SEATS for seat in at):
            raise Unreadable(ask.NO_SEATING.of())
        seats = listed | set(at)
        anchors = [person for person in at.values() if person.place]
        unseated = [person for person in self._people if not person.seat]
        known = self._count or len(seats) * bool(listed)
        for size in [known] if known else range(max(_FEWEST, len(seats)), MAX_SEATS + 1):
            for occupied in _with_more_seats(seats, size, anchors):
                for ring in self._rings(occupied, at, bool(anchors)):
                    slots: list[Person | None] = [at.get(seat) for seat in ring]
                    if _fits(slots) and self._seat_the_rest(slots, unseated):
                        self._guessed = not anchors or any(not person.place for person in unseated)
                        return list(zip(ring, slots, strict=True))
        raise Unclear(ask.NO_SEATING.of())

    def _rings(self, seats: list[int], at: dict[int, Person], anchored: bool) -> list[list[int]]:
        """From each seat that could be the small blind. With no position given, the first to act tells which."""
        rings = [seats[n:] + seats[:n] for n in range(len(seats))]
        if anchored:
            return rings
        preflop, *later = self._rounds()
        opener = [person.seat for person in (later[0] if later and later[0] else preflop) if person.seat][:1]
        return [
            ring for ring in rings if ring[0 if later and later[0] and not preflop else 2 % len(ring)] in opener
        ] or rings[:1] * (not opener)

    def _seat_the_rest(self, slots: list[Person | None], unseated: list[Person]) -> bool:
        for person in sorted(unseated, key=lambda each: not each.place):
            index = index_of(person.place, len(slots)) if person.place else None
            if index is None:
                free = [n for n, each in enumerate(slots) if each is None]
                acts = any(person in order for order in self._rounds())
                if not free or (acts and len(free) > 1):
                    return False
                index = free[-1]
            if not 0 <= index < len(slots):
                return False
            if (there := slots[index]) is None:
                slots[index] = person
            elif there.name and person.name:
                return False
            else:
                slots[index] = Person(
                    there.text, there.name or person.name, there.seat, person.place, there.known_as + person.known_as
                )
        return True


def _renumbered(ring: list[tuple[int, Person | None]], known: Person) -> list[tuple[int, Person | None]]:
    """Around the one player whose seat is given."""
    if not 1 <= (known.seat or 0) <= MAX_SEATS:
        raise Unreadable(ask.NO_SEATING.of())
    shift = (known.seat or 0) - next(seat for seat, person in ring if person is known)
    return [((seat + shift - 1) % MAX_SEATS + 1, person) for seat, person in ring]


def _fits(slots: list[Person | None]) -> bool:
    return all(index_of(each.place, len(slots)) in (None, n) for n, each in enumerate(slots) if each and each.place)


def _turned_to_fit(listed: list[Person]) -> list[Person] | None:
    """The list from the small blind on, if the positions in it agree."""
    if not any(index_of(each.place, len(listed)) is not None for each in listed if each.place):
        return None
    return next((ring for n in range(len(listed)) if _fits(list(ring := listed[n:] + listed[:n]))), None)


def _with_more_seats(seats: set[int], size: int, anchors: list[Person]) -> list[list[int]]:
    """The likeliest ways to make up the number of players."""
    free = [seat for seat in range(1, MAX_SEATS + 1) if seat not in seats]
    missing = size - len(seats)
    if missing <= 0:
        return [sorted(seats)] * (not missing)
    button = next((person.seat or 0 for person in anchors if person.place == "button"), None)
    ways = [free[:missing]] if max(seats) <= size or button is None else []
    top = max(9, *seats, size)
    around = sorted((seat for seat in free if seat <= top), key=lambda seat: (seat - (button or 0)) % top)
    ways += [around[n : n + missing] for n in range(len(around) - missing + 1)]
    return [sorted(seats | set(way)) for way in ways]


def _in_slots(ordered: list[Person], size: int, near_the_blinds: bool, ahead: int) -> list[Person | None] | None:
    """Those with no fixed position sit as late as they can, or as early where the hand begins after the flop."""
    slots: list[Person | None] = [None] * size
    step, edge = (1, ahead) if near_the_blinds else (-1, size - 1)
    for person in ordered[::step]:
        index = index_of(person.place, size) if person.place else None
        if index is None:
            index = max(edge, 2) if person.place and near_the_blinds else edge
            index = min(index, size - 2) if person.place else index
            if not near_the_blinds and index < 2:
                return None
        in_a_blind = person.place in ("co", "hj", "lj") and index < 2
        if in_a_blind or not 0 <= index < size or (index - edge) * step < 0:
            return None
        slots[index], edge = person, index + step
    return slots if all(a is not b or a is None for a, b in pairwise(slots)) else None
