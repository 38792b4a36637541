"""Who is due what: each pot to its best hand, side pots first, odd chips left of the button."""

from collections.abc import Mapping

from tallador.projections.seat_order import clockwise, in_order
from tallador.projections.table import Table
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.projections.this_hand.pot import Pile
from tallador.rules.hand.ranking import rank_of
from tallador.rules.pot.chips import rounded_down, split


class Share:
    def __init__(self, pot: int, run: int, seat: int, amount: int) -> None:
        self.pot = pot
        self.run = run
        self.seat = seat
        self.amount = amount


class Telling:
    """What a payment says, or is taken to say, beyond the cards."""

    def __init__(self, chip: int, paid: Mapping[int, int] | None, winners: tuple[tuple[int, ...], ...] | None) -> None:
        self.chip = chip
        self.paid = paid or {}
        self.winners = winners  # Of each pot.


class Payout:
    """What the pots are worth to each seat after this rake. Where cards are unknown, the telling says who won."""

    def __init__(self, table: Table, pots: list[Pile], rakes: list[int], telling: Telling) -> None:
        self.pots = pots
        self.rakes = rakes
        self.telling = telling
        self.shares: list[Share] = []
        self.due: dict[int, int] = {}
        self.winners: list[list[int]] = [[] for _ in pots]  # Of each pot, over all run-outs.
        self.contenders: list[tuple[int, ...]] = [()] * len(pots)  # Who could have won each, by the cards known.
        self.odd_chips = 0
        self.unknown_cards = False
        self._table = table
        boards = table.cards.boards
        for number in reversed(range(len(pots))):
            for run, chips in enumerate(self._split(pots[number].amount - rakes[number], len(boards), False)):
                self._award(number, run + 1, chips, self._best(number, boards[run]))

    def _best(self, pot: int, board: tuple[str, ...]) -> tuple[int, ...]:
        seats = self.contenders[pot] = self.pots[pot].eligible
        if len(seats) < 2:
            return seats
        ranks = [rank_of(self._table.cards.hole(seat), board) if len(board) == FULL_BOARD else None for seat in seats]
        top = min([strength for strength in ranks if strength is not None], default=None)
        possible = tuple(seat for seat, strength in zip(seats, ranks, strict=True) if strength in (None, top))
        self.contenders[pot] = possible
        if None not in ranks:
            return possible
        self.unknown_cards = True
        if self.telling.winners is not None:
            return in_order(self.telling.winners[pot])
        # Side pots come first, so whoever still has chips to account for may well have won this one too.
        unexplained = tuple(seat for seat in possible if self.telling.paid.get(seat, 0) > self.due.get(seat, 0))
        return unexplained or possible[:1]

    def _split(self, chips: int, ways: int, all_to_first: bool) -> list[int]:
        if ways == 1:
            return [chips]
        self.odd_chips += chips - ways * rounded_down(chips // ways, self.telling.chip)
        return split(chips, ways, self.telling.chip, all_to_first)

    def _award(self, pot: int, run: int, chips: int, winners: tuple[int, ...]) -> None:
        if not winners:
            return
        shares = self._split(chips, len(winners), self._table.terms.odd_chips == "first_winner")
        for seat, amount in zip(clockwise(winners, self._table.button.seat or 0), shares, strict=True):
            self.winners[pot].append(seat)
            if amount:
                self.shares.append(Share(pot, run, seat, amount))
                self.due[seat] = self.due.get(seat, 0) + amount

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


def winners_agree(pots: list[Pile], winners: tuple[tuple[int, ...], ...]) -> bool:
    """The best hands of a pot are also the best of any later pot that they are in."""
    for number, seats in enumerate(winners):
        for later, its_winners in zip(pots[number + 1 :], winners[number + 1 :], strict=True):
            also_in = set(seats) & set(later.eligible)
            if also_in and also_in != set(its_winners):
                return False
    return True
