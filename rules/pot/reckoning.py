"""Reading a payment: which rake, which winners and which chip explain what each seat was paid."""

from collections.abc import Iterator, Mapping
from itertools import chain, combinations, islice, product
from typing import Final

from tallador.projections.table import Table
from tallador.projections.this_hand.pot import Pile
from tallador.rules.commands import PayPot
from tallador.rules.pot.chips import ordinary_chips
from tallador.rules.pot.implied_rake import ImpliedRake
from tallador.rules.pot.payout import Payout, Telling, winners_agree
from tallador.rules.pot.rake import fill, rake_allowed, rake_due, spread

_MOST_GUESSES: Final = 400  # At who won each pot. Enough for any three paid players in three pots.


def reckon(table: Table, command: PayPot) -> Payout:
    """The payout for the rake that the command takes, whether or not that rake is allowed."""
    paid = command.awards
    plain = _with_rake(table, command, Telling(table.terms.chip, paid, command.winners))
    if paid is None or not plain.differences(paid):
        return plain
    near = plain
    for telling in _other_tellings(table, plain, paid):
        payout = _with_rake(table, command, telling)
        if not payout.differences(paid):
            return payout
        if near is plain and telling.chip != plain.telling.chip and payout.only_odd_chips_differ(paid):
            near = payout
    return near


def _other_tellings(table: Table, plain: Payout, paid: Mapping[int, int]) -> Iterator[Telling]:
    chip, winners = plain.telling.chip, plain.telling.winners
    if any(len(seats) > 1 for seats in plain.winners):
        for other in ordinary_chips(table.terms):
            if all(chips % other == 0 for chips in paid.values()):
                yield Telling(other, paid, winners)
    if plain.unknown_cards and winners is None and len(plain.pots) > 1:
        paid_in_each = [[seat for seat in seats if paid.get(seat, 0) > 0] for seats in plain.contenders]
        for guess in islice(product(*map(_groups_of, paid_in_each)), _MOST_GUESSES):
            if winners_agree(plain.pots, guess):
                yield Telling(chip, paid, guess)


def _groups_of(seats: list[int]) -> list[tuple[int, ...]]:
    return [group for size in range(1, len(seats) + 1) for group in combinations(seats, size)]


def _with_rake(table: Table, command: PayPot, telling: Telling) -> Payout:
    pots, rake = table.pot.pots(), command.rake
    if isinstance(rake, tuple):
        if len(rake) <= len(pots):
            return Payout(table, pots, [*rake, *[0] * (len(pots) - len(rake))], telling)
        rake = sum(rake)
    if rake is None:
        return Payout(table, pots, rake_due(table, pots), telling)
    if rake == 0 or len(pots) < 2:
        return Payout(table, pots, fill(rake, [pot.amount for pot in pots]), telling)
    if command.awards is None:
        return Payout(table, pots, spread(rake, _room_for(table, pots, rake)), telling)
    return _from_the_total(table, pots, rake, telling)


def _room_for(table: Table, pots: list[Pile], rake: int) -> list[int]:
    """What each pot may give, if that comes to enough."""
    allowed = rake_allowed(table, pots)
    return allowed if rake <= sum(allowed) else [pot.amount for pot in pots]


def _usual_ways(rake: int, room: list[int]) -> list[list[int]]:
    return [spread(rake, room), fill(rake, room)]


def _from_the_total(table: Table, pots: list[Pile], rake: int, telling: Telling) -> Payout:
    """Any lawful way of taking the rake that explains the payout will do. An unlawful way must be a usual one."""
    paid = telling.paid
    amounts, room = [pot.amount for pot in pots], _room_for(table, pots, rake)
    winners = Payout(table, pots, [0] * len(pots), telling).winners
    implied = ImpliedRake(amounts, winners, room, table.terms.odd_chips == "first_winner")
    readings = []
    for rakes in chain(_usual_ways(rake, room), implied.ways(rake, paid)):
        readings.append(Payout(table, pots, rakes, telling))
        if not readings[-1].differences(paid):
            return readings[-1]
    for rakes in _usual_ways(rake, amounts):
        if not (unlawful := Payout(table, pots, rakes, telling)).differences(paid):
            return unlawful
    return min(readings, key=lambda reading: sum(map(abs, reading.differences(paid).values())))


def lawful(table: Table, command: PayPot) -> Payout:
    """What should have been paid: as `reckon`, with any rake past the limit given back."""
    taken = reckon(table, command)
    rakes = [min(pair) for pair in zip(taken.rakes, rake_allowed(table, taken.pots), strict=True)]
    return Payout(table, taken.pots, rakes, taken.telling)
