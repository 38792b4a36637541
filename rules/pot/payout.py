"""Who is due what: each pot to its best hand, side pots first, odd chips left of the button."""

from collections.abc import Mapping
from itertools import chain

from tallador.projections.pot import Pile
from tallador.projections.seat_order import clockwise
from tallador.projections.table import Table
from tallador.rules.commands import PayPot
from tallador.rules.hand.ranking import rank_of
from tallador.rules.pot.implied_rake import ImpliedRake
from tallador.rules.pot.rake import fill, rake_allowed, rake_due, spread


class Share:
    def __init__(self, pot: int, run: int, seat: int, amount: int) -> None:
        self.pot = pot
        self.run = run
        self.seat = seat
        self.amount = amount


class Payout:
    """What the pots are worth to each seat after this rake. Where cards are unknown, `paid` says who won."""

    def __init__(self, table: Table, pots: list[Pile], rakes: list[int], paid: Mapping[int, int] | None = None) -> None:
        self.pots = pots
        self.rakes = rakes
        self.shares: list[Share] = []
        self.due: dict[int, int] = {}
        self.winners: list[list[int]] = [[] for _ in pots]  # Of each pot, over all run-outs.
        self.odd_chips = 0
        self.unknown_cards = False
        self._cards = table.cards
        self._button = table.button.seat or 0
        self._all_to_first = table.terms.odd_chips == "first_winner"
        self._paid = paid or {}
        boards = table.cards.boards
        for number in range(len(pots) - 1, -1, -1):
            chips = pots[number].amount - rakes[number]
            each, odd = chips // len(boards), chips % len(boards)
            self.odd_chips += odd
            for run, board in enumerate(boards):
                self._split(number, run + 1, each + (run < odd), self._best(pots[number].eligible, board))

    def _best(self, seats: tuple[int, ...], board: tuple[str, ...]) -> tuple[int, ...]:
        if len(seats) < 2:
            return seats
        cards = self._cards
        ranks = [rank_of(cards.hole(seat), board) if len(board) == 5 else None for seat in seats]
        top = min([strength for strength in ranks if strength is not None], default=None)
        possible = tuple(seat for seat, strength in zip(seats, ranks, strict=True) if strength in (None, top))
        if None not in ranks:
            return possible
        self.unknown_cards = True
        # Side pots come first, so whoever still has chips to account for must have won this one too.
        return tuple(seat for seat in possible if self._paid.get(seat, 0) > self.due.get(seat, 0)) or possible[:1]

    def _split(self, pot: int, run: int, chips: int, winners: tuple[int, ...]) -> None:
        if not winners:
            return
        each, odd = chips // len(winners), chips % len(winners)
        self.odd_chips += odd
        for place, seat in enumerate(clockwise(winners, self._button)):
            amount = each + self._odd_chips_for(place, odd)
            self.winners[pot].append(seat)
            if amount:
                self.shares.append(Share(pot, run, seat, amount))
                self.due[seat] = self.due.get(seat, 0) + amount

    def _odd_chips_for(self, place: int, odd: int) -> int:
        """`place` counts the winners from the button's left, from 0."""
        if self._all_to_first:
            return odd if place == 0 else 0
        return 1 if place < odd else 0

    def differences(self, paid: Mapping[int, int]) -> dict[int, int]:
        """By seat: how much more than its due it was paid."""
        if paid == self.due:
            return {}
        gaps = {seat: paid.get(seat, 0) - self.due.get(seat, 0) for seat in sorted({*paid, *self.due})}
        return {seat: gap for seat, gap in gaps.items() if gap}

    def only_odd_chips_differ(self, paid: Mapping[int, int]) -> bool:
        gaps = self.differences(paid)
        among_winners = all(any(seat in winners for winners in self.winners) for seat in gaps)
        return among_winners and sum(gaps.values()) == 0 and sum(map(abs, gaps.values())) <= 2 * self.odd_chips


def reckon(table: Table, command: PayPot) -> Payout:
    """The payout for the rake that the command takes, whether or not that rake is allowed."""
    pots = table.pot.pots()
    rake, paid = command.rake, command.awards
    if isinstance(rake, tuple):
        if len(rake) <= len(pots):
            return Payout(table, pots, [*rake, *[0] * (len(pots) - len(rake))], paid)
        rake = sum(rake)
    if rake is None:
        return Payout(table, pots, rake_due(table, pots), paid)
    if rake == 0 or len(pots) < 2:
        return Payout(table, pots, fill(rake, [pot.amount for pot in pots]), paid)
    if paid is None:
        return Payout(table, pots, spread(rake, _room_for(table, pots, rake)))
    return _from_the_total(table, pots, rake, paid)


def _room_for(table: Table, pots: list[Pile], rake: int) -> list[int]:
    """What each pot may give, if that comes to enough."""
    allowed = rake_allowed(table, pots)
    return allowed if rake <= sum(allowed) else [pot.amount for pot in pots]


def _usual_ways(rake: int, room: list[int]) -> list[list[int]]:
    return [spread(rake, room), fill(rake, room)]


def _from_the_total(table: Table, pots: list[Pile], rake: int, paid: Mapping[int, int]) -> Payout:
    """Any lawful way of taking the rake that explains the payout will do. An unlawful way must be a usual one."""
    amounts, room = [pot.amount for pot in pots], _room_for(table, pots, rake)
    winners = Payout(table, pots, [0] * len(pots), paid).winners
    implied = ImpliedRake(amounts, winners, room, table.terms.odd_chips == "first_winner")
    readings = []
    for rakes in chain(_usual_ways(rake, room), implied.ways(rake, paid)):
        readings.append(Payout(table, pots, rakes, paid))
        if not readings[-1].differences(paid):
            return readings[-1]
    for rakes in _usual_ways(rake, amounts):
        if not (unlawful := Payout(table, pots, rakes, paid)).differences(paid):
            return unlawful
    return min(readings, key=lambda reading: sum(map(abs, reading.differences(paid).values())))


def lawful(table: Table, command: PayPot) -> Payout:
    """What should have been paid: as `reckon`, with any rake past the limit given back."""
    taken = reckon(table, command)
    rakes = [min(pair) for pair in zip(taken.rakes, rake_allowed(table, taken.pots), strict=True)]
    return Payout(table, taken.pots, rakes, command.awards)
