"""The payment that ends a recorded hand, from whichever way the record tells it."""

from tallador.audit.hands.examiner import Examiner
from tallador.histories.record import HandRecord
from tallador.projections.seat_order import clockwise, in_order
from tallador.rules.commands import PayPot
from tallador.rules.decide import judge
from tallador.rules.messages.paying import RAKE_IN_CHIPS, SPLIT_CHIP
from tallador.rules.pot.chips import ordinary_chips, rounded_down, split
from tallador.rules.pot.reckoning import reckon
from tallador.rules.procedure import waiting_for


class Settlement:
    def __init__(self, examiner: Examiner, hand: HandRecord, returned: dict[int, int]) -> None:
        """`returned` holds the uncalled bets that went back though the record does not mention them."""
        self._examiner = examiner
        self._table = examiner.table
        self._hand = hand
        self._returned = returned
        self._step = 0  # The payment comes after the last step that is counted.
        for step in reversed(hand.steps):
            if step.index is not None:
                self._step = step.index + 1
                break

    def pay(self, at: int) -> None:
        hand, table = self._hand, self._table
        ready = waiting_for(table) == "pay"
        if hand.pot_winners:
            command = self._from_pots()
        elif hand.awards is not None and not hand.winners and (ready or not hand.stops_anywhere):
            command = self._from_awards(hand.awards)
        elif hand.winners:
            command = self._from_winners()
        elif hand.cut_short or not ready:
            self._examiner.unchecked("ending")
            return
        elif hand.finishing_stacks is not None:
            command = self._from_stacks(hand.finishing_stacks)
        else:
            command = PayPot(self._stated_rake() or 0, None, hand.cash_outs, inferred=True)
            if any(ruling.message.weight == "impossible" for ruling in judge(table, command, at)):
                self._examiner.unchecked("winner")
                self._examiner.unchecked("payout")
                self._examiner.audit.played_out = True
                return
        self._examiner.carry_out(command, at, self._step, hand.end_line)

    def _stated_rake(self) -> int | None:
        rate = self._hand.rake_basis_points
        if self._hand.rake is not None or not rate:
            return self._hand.rake
        return self._at_the_rate(self._table.terms.chip)

    def _at_the_rate(self, chip: int) -> int:
        rate = self._hand.rake_basis_points
        return sum(rounded_down(pot.amount * rate // 10_000, chip) for pot in self._table.pot.pots())

    def _rake_taken(self, stated: int, left: int) -> int:
        """Where the record gives only a rate, the house took what the payout leaves, if that is no more."""
        if self._hand.rake is not None or not 0 <= left < stated:
            return stated
        chip = next((chip for chip in ordinary_chips(self._table.terms) if self._at_the_rate(chip) == left), None)
        if chip is not None:
            self._examiner.report(RAKE_IN_CHIPS.of(rake=left, exact=stated, chip=chip), self._step, self._hand.end_line)
        return left

    def _from_awards(self, stated: dict[int, int]) -> PayPot:
        hand, pot = self._hand, self._table.pot.total
        awards, rake = stated.copy(), self._stated_rake()
        beyond_the_pot = sum(awards.values()) + (rake or 0) - hand.house_chips - pot
        if beyond_the_pot > 0 and (rake is None or beyond_the_pot == sum(self._returned.values())):
            for seat, chips in self._returned.items():  # The record counts the uncalled bet as part of the pot.
                awards[seat] = awards.get(seat, 0) - chips
        left = pot + hand.house_chips - sum(awards.values())
        rake = max(0, left) if rake is None else self._rake_taken(rake, left)
        command = PayPot(rake, awards, hand.cash_outs)
        return self._without_house_chips(command, awards) if hand.house_chips and awards else command

    def _without_house_chips(self, command: PayPot, awards: dict[int, int]) -> PayPot:
        """A promotion's chips were nobody's bet, so they reach the winners as a payment from the house."""
        extra = reckon(self._table, command).differences(awards)
        if sum(extra.values()) != self._hand.house_chips or min(extra.values()) < 0:
            extra = {max(awards, key=lambda seat: awards[seat]): self._hand.house_chips}
        side_deals = dict(command.cash_outs or {})
        for seat, chips in extra.items():
            side_deals[seat] = side_deals.get(seat, 0) + chips
        return PayPot(command.rake, {seat: chips - extra.get(seat, 0) for seat, chips in awards.items()}, side_deals)

    def _from_winners(self) -> PayPot:
        """Those named with no amount share what the stated awards leave, or else the pots that they could win."""
        hand, table = self._hand, self._table
        self._examiner.unchecked("amounts")
        rake, awards = self._stated_rake() or 0, dict(hand.awards or {})
        if awards:
            self._share(awards, max(0, table.pot.total - rake - sum(awards.values())), hand.winners)
            return PayPot(rake, awards, hand.cash_outs)
        payout = reckon(table, PayPot(rake, dict.fromkeys(hand.winners, table.pot.total)))
        if set(payout.due) == set(hand.winners):
            return PayPot(rake, payout.due, hand.cash_outs)
        for number, pot in enumerate(payout.pots):
            takers = [seat for seat in hand.winners if number == 0 or seat in pot.eligible]
            self._share(awards, pot.amount - payout.rakes[number], takers or payout.winners[number])
        return PayPot(rake, awards, hand.cash_outs)

    def _from_pots(self) -> PayPot:
        """Each pot that is named went whole to those named with it."""
        hand, table = self._hand, self._table
        self._examiner.unchecked("amounts")
        rake, awards = self._stated_rake() or 0, dict(hand.awards or {})
        payout = reckon(table, PayPot(rake, dict.fromkeys(table.turn.live, table.pot.total)))
        for number, pot in enumerate(payout.pots):
            takers = hand.pot_winners.get(number) or hand.winners
            self._share(awards, pot.amount - payout.rakes[number], takers)
        return PayPot(rake, awards, hand.cash_outs)

    def _share(self, awards: dict[int, int], chips: int, seats: list[int]) -> None:
        takers = clockwise(in_order(seats), self._table.button.seat or 0)
        shares = split(chips, len(takers), self._table.terms.chip, False) if takers else []
        for seat, share in zip(takers, shares, strict=True):
            awards[seat] = awards.get(seat, 0) + share

    def _from_stacks(self, stacks: dict[int, int]) -> PayPot:
        hand, table = self._hand, self._table
        side_deals = hand.cash_outs or {}
        paid: dict[int, int] = {}
        total = 0
        for seat, stack in stacks.items():
            chips = stack - table.seats.stack(seat) - side_deals.get(seat, 0)
            total += chips
            if chips:
                paid[seat] = chips
        rake = self._stated_rake()
        left = table.pot.total - total - hand.split_chips
        rake = max(0, left) if rake is None else self._rake_taken(rake, left)
        command = PayPot(rake, paid, hand.cash_outs)
        return self._with_split_chips(command, paid) if hand.split_seats else command

    def _with_split_chips(self, command: PayPot, paid: dict[int, int]) -> PayPot:
        """`paid` is without the fractions."""
        hand, split = self._hand, self._hand.split_seats
        payout = reckon(self._table, command)
        near = all(seat in split and gap == -1 for seat, gap in payout.differences(paid).items())
        if payout.odd_chips and near and all(seat in payout.due for seat in split):
            self._examiner.report(SPLIT_CHIP.of(seat=split[0], at_stake=payout.odd_chips), self._step, hand.end_line)
            return PayPot(command.rake, payout.due, hand.cash_outs)
        # Chips are whole. Rounding away from what is due keeps a wrong payout wrong.
        over = {seat: paid.get(seat, 0) + 1 for seat in split if paid.get(seat, 0) >= payout.due.get(seat, 0)}
        return PayPot(command.rake, paid | over, hand.cash_outs)
