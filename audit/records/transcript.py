"""Plays the steps of one recorded hand at a table, just as they were recorded."""

from typing import Any, Final

from msgspec.structs import replace

from tallador.audit.hands.examiner import Examiner
from tallador.audit.records.floor_shown import ShownFloor
from tallador.audit.records.moves import act_for
from tallador.audit.records.noted_pot import noted_pot_faults
from tallador.audit.records.settlement import Settlement
from tallador.events.cards import UNKNOWN
from tallador.events.floor import Misdealt
from tallador.events.incidents import ChipsAndWords, HiddenChip, LostCards
from tallador.histories.record import MOVES, POSTS, HandRecord, Step
from tallador.projections.retraction import standing
from tallador.rules.commands import (
    AgreeRuns,
    BuyChips,
    CallFloor,
    Command,
    DealBoard,
    DealHoleCards,
    Leave,
    Muck,
    Post,
    RaiseMatter,
    ReturnBet,
    Show,
)
from tallador.rules.floor.calls import floor_awaited
from tallador.rules.hand.betting import all_in_label_faults
from tallador.rules.hand.blinds import post_owed
from tallador.rules.hand.dealing import cards_on, deal_order, next_street
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.hand.stage import betting_over, playable
from tallador.rules.procedure import waiting_for

_OF_THE_FLOOR: Final = frozenset(("incident", "noticed", "ruled", "not_covered"))


class Transcript:
    def __init__(self, examiner: Examiner, hand: HandRecord, at: int) -> None:
        self._examiner = examiner
        self._table = examiner.table
        self._hand = hand
        self._at = at
        # Still to be played. Following the floor may mend a step, and notes are shown as they were read.
        self._ahead = [replace(step) for step in hand.steps] if hand.typed else hand.steps.copy()
        self._floor = ShownFloor(examiner, self._ahead, at)
        self._holes: list[Step] = []
        self._burn: Step | None = None
        self._returned: dict[int, int] = {}  # Uncalled bets that the record does not mention.

    def play(self) -> None:
        while self._ahead and not self._floor.lost_track:
            step = self._ahead.pop(0)
            if not (floor_awaited(self._table) and self._floor.before(step)) and not self._floor.lost_track:
                self._play(step)
        if not self._floor.lost_track:
            self._finish()
        if self._floor.lost_track:
            self._examiner.unchecked("after_the_floor")
            return
        for step in self._hand.afterwards:
            self._other(step.kind, step)

    def _play(self, step: Step) -> None:
        kind: str = step.kind
        if kind == "hole":
            self._take_hole_cards(step)
        elif kind in POSTS:
            self._post(step)
        elif kind in _OF_THE_FLOOR:
            self._for_the_floor(step)
        else:
            self._deal()
            if kind not in MOVES:
                self._other(kind, step)
            elif step.seat:
                self._move(step.seat, step)
            else:
                self._everyone_moves(step)

    def _everyone_moves(self, step: Step) -> None:
        for seat in self._table.turn.queue:
            self._floor.before(None)
            if seat in self._table.turn.queue:
                self._move(seat, step)

    def _for_the_floor(self, step: Step) -> None:
        if self._holes or isinstance(step.incident, ChipsAndWords | LostCards | HiddenChip):
            self._deal()
        if step.kind == "incident":
            self._floor.incident(step)
        elif step.kind == "noticed":
            self._floor.noticed(step)
        elif step.kind == "ruled":
            self._floor.ruled(step)
        elif step.matter is not None:
            self._give(RaiseMatter(step.matter), step)

    def _other(self, kind: str, step: Step) -> None:
        if kind == "board":
            self._deal_board(step)
        elif kind == "show":
            self._show(step)
        elif kind == "muck":
            self._muck(step)
        elif kind == "return":
            self._give(ReturnBet(step.seat, step.amount or 0), step)
        elif kind == "runs":
            self._return_unmatched()
            self._give(AgreeRuns(step.amount or 2, inferred=step.inferred), step)
        elif kind == "buy":
            self._give(BuyChips(step.seat, step.amount or 0), step)
        elif kind == "leave":
            self._give(Leave(step.seat), step)
        elif kind == "pot":
            for ruling in noted_pot_faults(standing(self._table.log, self._table.hand_began - 1), step.amount or 0):
                self._examiner.report(ruling, None, step.line)
        else:
            self._burn = step

    def _give(self, command: Command, step: Step | None = None) -> None:
        if step is None:
            self._examiner.carry_out(command, self._at)
        else:
            self._examiner.carry_out(command, self._at, step.index, step.line)

    def _finish(self) -> None:
        hand, table = self._hand, self._table
        paid_out = (
            hand.awards is not None or hand.finishing_stacks is not None or bool(hand.winners or hand.pot_winners)
        )
        self._deal()
        self._floor.finish(paid_out)
        if self._floor.lost_track or not table.turn.in_hand:
            return
        if floor_awaited(table):
            self._examiner.unchecked("ending")
            return
        self._return_unmatched()
        if paid_out and hand.typed:  # Notes may pass over cards that nobody could bet on.
            while betting_over(table) and len(table.turn.live) > 1 and table.cards.run_to_deal is not None:
                self._deal_board(Step("board", cards=(UNKNOWN,) * cards_on(next_street(table))))
        if paid_out or (hand.typed and table.cards.all_known(table.turn.live)):
            self._show_the_rest()
        Settlement(self._examiner, hand, self._returned).pay(self._at)

    # Cards

    def _take_hole_cards(self, step: Step) -> None:
        if self._table.turn.undealt > 0:
            self._holes.append(step)
        else:
            self._give(DealHoleCards(step.cards), step)

    def _deal(self) -> None:
        """Few records give the cards one at a time. Those that do have their order checked."""
        if self._table.turn.undealt <= 0 or floor_awaited(self._table):
            return
        if self._was_misdealt():
            while (owed := post_owed(self._table)) is not None:
                self._give(replace(owed, inferred=True))
        holes, order, self._holes = self._holes, deal_order(self._table), []
        findings = self._examiner.audit.findings
        before = len(findings)
        held: dict[int, tuple[str, ...]] = {}
        for step in holes:
            cards = held[step.seat] = held.get(step.seat, ()) + step.cards
            if len(cards) > 2 or step.seat not in order:
                self._give(DealHoleCards(cards, (step.seat,) * len(cards)), step)
        if len(holes) == len(order) and sorted([step.seat for step in holes if len(step.cards) == 1]) == sorted(order):
            self._give(DealHoleCards(tuple([step.cards[0] for step in holes]), tuple([step.seat for step in holes])))
        else:
            pairs = [_pair(held.get(seat, ())) for seat in order[: len(order) // 2]]
            self._give(DealHoleCards(tuple([pair[0] for pair in pairs] + [pair[1] for pair in pairs]), inferred=True))
        for finding in findings[before:]:
            culprit = _culprit(holes, finding.citation.ruling.numbers)
            if finding.step is None and culprit is not None:
                finding.step, finding.line, finding.seat = culprit.index, culprit.line, finding.seat or culprit.seat

    def _was_misdealt(self) -> bool:
        return any(isinstance(event, Misdealt) for event in self._table.log[self._table.hand_began :])

    def _deal_board(self, step: Step) -> None:
        if self._floor.takes_board(step):
            self._burn = None
            return
        self._return_unmatched()
        if self._hand.shows_listed_late:
            self._show_the_rest()
        burn, self._burn = self._burn, None
        self._give(DealBoard(step.cards, _burned(burn), inferred=burn is None), step)

    def _show_the_rest(self) -> None:
        while waiting_for(self._table) == "show":
            seat = next_to_show(self._table) or 0
            shown = [step for step in self._hand.steps if step.kind == "show" and step.seat == seat]
            step = shown[0] if shown else None
            self._give(Show(seat, _pair(() if step is None else step.cards), inferred=True), step)

    def _show(self, step: Step) -> None:
        self._return_unmatched()
        pair, cards = _pair(step.cards), self._table.cards
        if step.seat not in cards.shown or cards.with_shown(step.seat, pair) != cards.hole(step.seat):
            self._give(Show(step.seat, pair, inferred=step.inferred), step)

    def _muck(self, step: Step) -> None:
        self._return_unmatched()
        table = self._table
        winner_keeps_cards = table.turn.live == (step.seat,)
        out_already = step.seat in table.cards.shown or step.seat not in table.turn.live
        if winner_keeps_cards or (self._hand.shows_listed_late and out_already):
            return
        self._give(self._throwing_away(step.seat) or Muck(step.seat, inferred=step.inferred), step)

    def _throwing_away(self, seat: int) -> CallFloor | None:
        """A hand that was shown at the showdown is neither folded nor mucked."""
        table = self._table
        shown = seat in table.cards.shown and seat in table.turn.live and betting_over(table)
        return CallFloor(LostCards(seat=seat, by="player")) if shown else None

    # Bets

    def _post(self, step: Step) -> None:
        table, seat, amount = self._table, step.seat, step.amount
        kind: Any = step.kind
        if step.inferred:  # The record names the stake, and leaves who pays it and a short stack to the table.
            seat = seat or (table.button.small if kind == "small" else table.button.big) or 0
            if seat not in table.turn.with_chips:
                return
            amount = None if amount is None else min(amount, playable(table, seat))
        self._give(Post(seat, kind, amount, inferred=step.inferred), step)

    def _move(self, seat: int, step: Step) -> None:
        table = self._table
        if step.kind == "fold" and (lost := self._throwing_away(seat)) is not None:
            self._give(lost, step)
            return
        if step.kind == "fold" and self._hand.typed and waiting_for(table) == "show":
            self._give(Muck(seat), step)  # At a table, the same words give up a hand at the showdown.
            return
        move = act_for(table, seat, step)
        if step.all_in and move.to is not None and seat in table.turn.with_chips:
            for ruling in all_in_label_faults(table, seat, move.to):
                self._examiner.report(ruling, step.index, step.line)
        if not self._floor.takes_move(move, step):
            self._give(move, step)

    def _return_unmatched(self) -> None:
        if self._table.turn.queue:
            return
        seat, chips = self._table.pot.unmatched()
        if chips and self._return_listed_later():
            seat, chips = self._table.pot.unmatched()
        if chips:
            self._returned[seat] = self._returned.get(seat, 0) + chips
            self._give(ReturnBet(seat, chips, inferred=True))

    def _return_listed_later(self) -> bool:
        """Some records mention the uncalled bet only with the payout. It is played when it fell due, and once."""
        for place, step in enumerate(self._ahead):
            if step.kind in MOVES:
                break
            if step.kind == "return":
                del self._ahead[place]
                self._give(ReturnBet(step.seat, step.amount or 0), step)
                return True
        return False


def _burned(burn: Step | None) -> str | None:
    """A record that says nothing of the burn implies one."""
    if burn is None:
        return UNKNOWN
    return None if burn.kind == "no_burn" else _pair(burn.cards)[0]


def _pair(cards: tuple[str, ...]) -> tuple[str, str]:
    return (cards[0] if cards else UNKNOWN), (cards[1] if len(cards) > 1 else UNKNOWN)


def _culprit(holes: list[Step], numbers: dict[str, Any]) -> Step | None:
    """The step of the deal that a ruling on the whole deal is about."""
    if "card" in numbers:
        return [step for step in holes for card in step.cards if card == numbers["card"]][1]
    if "position" in numbers:
        return holes[int(numbers["position"]) - 1]
    return holes[0] if holes else None
