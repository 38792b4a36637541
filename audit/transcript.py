"""Plays the steps of one recorded hand at a table, just as they were recorded."""

from collections.abc import Callable
from typing import Any, Final

from tallador.audit.examiner import Examiner
from tallador.audit.record import HandRecord, Step
from tallador.events.cards import UNKNOWN
from tallador.rules.commands import (
    Act,
    AgreeRuns,
    Command,
    DealBoard,
    DealHoleCards,
    Move,
    Muck,
    PayPot,
    Post,
    ReturnBet,
    Show,
)
from tallador.rules.dealing import deal_order
from tallador.rules.decide import judge, record
from tallador.rules.messages.paying import SPLIT_CHIP
from tallador.rules.options import Options
from tallador.rules.payout import reckon
from tallador.rules.procedure import next_step
from tallador.rules.showdown import next_to_show
from tallador.rules.stage import playable

_POSTS: Final = frozenset(("small", "big", "ante", "table_ante", "straddle", "live", "dead"))


def carry_out(examiner: Examiner, command: Command, at: int, step: int | None = None, line: int | None = None) -> bool:
    """Judges the command, and records it whatever the ruling. False if it has no events."""
    if not examiner.examine(command, at, step, line):
        return False
    table = examiner.table
    for event in record(table, command, at):
        table.apply(event)
    return True


class Transcript:
    def __init__(self, examiner: Examiner, hand: HandRecord, at: int) -> None:
        self._examiner = examiner
        self._table = examiner.table
        self._hand = hand
        self._at = at
        self._holes: list[Step] = []
        self._burn: Step | None = None
        self._paid_out = hand.awards is not None or hand.finishing_stacks is not None
        self._handlers: dict[str, Callable[[Step], None]] = {
            "burn": self._note_burn,
            "no_burn": self._note_burn,
            "board": self._deal_board,
            "runs": self._agree_runs,
            "show": self._show,
            "muck": self._muck,
            "return": self._return,
        }

    def play(self) -> None:
        for step in self._hand.steps:
            kind: Any = step.kind
            if kind in _POSTS:
                self._give(Post(step.seat, kind, step.amount, inferred=step.inferred), step)
            elif kind == "hole":
                self._take_hole_cards(step)
            else:
                if self._table.turn.undealt > 0:
                    self._deal()
                self._handlers.get(kind, self._move)(step)
        if self._table.turn.undealt > 0:
            self._deal()
        self._return_unmatched()
        self._pay()

    def _give(self, command: Command, step: Step | None = None) -> bool:
        if step is None:
            return carry_out(self._examiner, command, self._at)
        return carry_out(self._examiner, command, self._at, step.index, step.line)

    # Cards

    def _take_hole_cards(self, step: Step) -> None:
        if self._table.turn.undealt > 0:
            self._holes.append(step)
        else:
            self._give(DealHoleCards(step.cards), step)

    def _deal(self) -> None:
        """Few records give the cards one at a time. Those that do have their order checked."""
        holes, order = self._holes, deal_order(self._table)
        findings = self._examiner.audit.findings
        before = len(findings)
        held: dict[int, list[str]] = {seat: [] for seat in order}
        for step in holes:
            held.setdefault(step.seat, []).extend(step.cards)
            if len(held[step.seat]) > 2 or step.seat not in order:
                self._give(DealHoleCards(tuple(held[step.seat]), (step.seat,) * len(held[step.seat])), step)
        if len(holes) == len(order) and sorted(step.seat for step in holes if len(step.cards) == 1) == sorted(order):
            self._give(DealHoleCards(tuple(step.cards[0] for step in holes), tuple(step.seat for step in holes)))
        else:
            players = len(order) // 2
            cards = [[*held[seat], UNKNOWN, UNKNOWN][place // players] for place, seat in enumerate(order)]
            self._give(DealHoleCards(tuple(cards), inferred=True))
        for finding in findings[before:]:
            culprit = _culprit(holes, finding.citation.ruling.numbers)
            if finding.step is None and culprit is not None:
                finding.step, finding.line, finding.seat = culprit.index, culprit.line, finding.seat or culprit.seat

    def _note_burn(self, step: Step) -> None:
        self._burn = step

    def _deal_board(self, step: Step) -> None:
        self._return_unmatched()
        if self._hand.shows_listed_late:
            self._show_the_rest()
        burn, self._burn = self._burn, None
        card = UNKNOWN if burn is None else None if burn.kind == "no_burn" else (*burn.cards, UNKNOWN)[0]
        self._give(DealBoard(step.cards, card, inferred=burn is None), step)

    def _agree_runs(self, step: Step) -> None:
        self._return_unmatched()
        self._give(AgreeRuns(step.amount or 2, inferred=step.inferred), step)

    def _show_the_rest(self) -> None:
        while next_step(self._table) == "show":
            seat = next_to_show(self._table) or 0
            shown = [step.cards for step in self._hand.steps if step.kind == "show" and step.seat == seat]
            first, second, *_ = (*(shown[-1] if shown else ()), UNKNOWN, UNKNOWN)
            self._give(Show(seat, (first, second), inferred=True))

    def _show(self, step: Step) -> None:
        self._return_unmatched()
        first, second, *_ = (*step.cards, UNKNOWN, UNKNOWN)
        cards = self._table.cards
        if step.seat not in cards.shown or cards.with_shown(step.seat, (first, second)) != cards.hole(step.seat):
            self._give(Show(step.seat, (first, second), inferred=step.inferred), step)

    def _muck(self, step: Step) -> None:
        self._return_unmatched()
        turn = self._table.turn
        winner_keeps_cards = turn.live == [step.seat]
        if not winner_keeps_cards and not (self._hand.shows_listed_late and step.seat in self._table.cards.shown):
            self._give(Muck(step.seat, inferred=step.inferred), step)

    # Bets

    def _move(self, step: Step) -> None:
        table, seat = self._table, step.seat
        in_front, bet = table.pot.in_front[seat], table.reopen.bet
        to = step.amount if step.added is None else in_front + step.added
        move: Any = step.kind
        if move == "all_in":
            to = in_front + playable(table, seat) if to is None else to
            move = "call" if to <= bet else "bet_or_raise"
        if move == "check_or_call":
            move = "call" if in_front < bet and Options(table, seat).to_call else "check"
        elif move == "bet_or_raise":
            move = "raise" if bet else "bet"
        chosen: Move = move
        self._give(Act(seat, chosen, to, inferred=step.inferred), step)

    def _return(self, step: Step) -> None:
        self._give(ReturnBet(step.seat, step.amount or 0), step)

    def _return_unmatched(self) -> None:
        if not self._table.turn.queue:
            seat, chips = self._table.pot.unmatched()
            if chips:
                self._give(ReturnBet(seat, chips, inferred=True))

    # The pot

    def _pay(self) -> None:
        hand, table = self._hand, self._table
        if self._paid_out:
            self._show_the_rest()
        step = len([each for each in hand.steps if each.index is not None])
        if hand.awards is not None:
            rake = table.pot.total - sum(hand.awards.values()) if hand.rake is None else hand.rake
            command = PayPot(max(0, rake), hand.awards, hand.cash_outs)
        elif next_step(table) != "pay":
            self._examiner.unchecked("ending")
            return
        elif hand.finishing_stacks is not None:
            command = self._payment_from_stacks(step)
        else:
            command = PayPot(hand.rake or 0, None, hand.cash_outs, inferred=True)
            if any(ruling.message.weight == "senseless" for ruling in judge(table, command, self._at)):
                self._examiner.unchecked("winner")
                return
        carry_out(self._examiner, command, self._at, step, hand.end_line)

    def _payment_from_stacks(self, step: int) -> PayPot:
        hand, table = self._hand, self._table
        side_deals = hand.cash_outs or {}
        stacks = hand.finishing_stacks or {}
        paid = {seat: chips - table.seats.stack[seat] - side_deals.get(seat, 0) for seat, chips in stacks.items()}
        rake = max(0, round(table.pot.total - sum(paid.values()))) if hand.rake is None else hand.rake
        command = PayPot(rake, {seat: round(chips) for seat, chips in paid.items() if chips}, hand.cash_outs)
        split = [seat for seat, chips in paid.items() if chips % 1]
        if not split:
            return command
        payout = reckon(table, command)
        near = all(abs(chips - payout.due.get(seat, 0)) < 1 for seat, chips in paid.items())
        if not (payout.odd_chips and near and all(seat in payout.due for seat in split)):
            # Chips are whole. Rounding away from what is due keeps a wrong payout wrong.
            whole = {
                seat: int(chips) + (chips % 1 > 0 and chips > payout.due.get(seat, 0)) for seat, chips in paid.items()
            }
            return PayPot(rake, whole, hand.cash_outs)
        self._examiner.report(SPLIT_CHIP.of(seat=split[0], at_stake=payout.odd_chips), step, hand.end_line)
        return PayPot(rake, payout.due, hand.cash_outs)


def _culprit(holes: list[Step], numbers: dict[str, Any]) -> Step | None:
    """The step of the deal that a ruling on the whole deal is about."""
    if "card" in numbers:
        return [step for step in holes for card in step.cards if card == numbers["card"]][1]
    if "position" in numbers:
        return holes[int(numbers["position"]) - 1]
    return holes[0] if holes else None
