"""Reads the play of one hand, statement by statement."""

from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, MISHAPS, MOVES
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.play.acts import Act
from tallador.histories.notes.play.errors import Errors
from tallador.histories.notes.play.holdings import fill_in_cards
from tallador.histories.notes.play.moves import bare_amount
from tallador.histories.notes.play.passed_over import PassedOver
from tallador.histories.notes.play.payout import Payout
from tallador.histories.notes.play.remarks import Remarks
from tallador.histories.notes.play.showdown import Showdown
from tallador.histories.notes.play.streets import Streets
from tallador.histories.notes.play.turns import Turns
from tallador.histories.record import POSTS, Step, Unreadable

_OF_AN_ACT: Final = ACTS | {"manner", "piles", "early", "total"}
_OF_THE_BOARD: Final = BOARDS | {"burn", "no_burn", "two_burns", "four_cards", "runs"}
_OF_THE_POT: Final = frozenset(("win", "split", "final", "cash_out", "rake", "pot"))
_ASIDE: Final = frozenset(
    (
        "idle", "mention", "name", "claim", "stack", "waiting", "noticed", "role", "unsure", "order", "stage", "roster",
        "count", "remain", "opens", "in_the_blinds", "blinds", "table", "rulebook", "chip", "account", "checked",
        "unreturned",
    )
)  # fmt: skip
_FACTS_IN_A_CLAIM: Final = ERRORS | {"waiting", "noticed", "late", "too_late", "not_covered"}


class NotedPlay:
    def __init__(self, story: Story) -> None:
        self._story, self._hand, self._betting = story, story.hand, story.betting
        self._passed_over = passed_over = PassedOver(story)
        self._turns = Turns(story, passed_over)
        self._streets = Streets(story, passed_over)
        self._errors = Errors(story)
        self._showdown = Showdown(story, self._turns, passed_over, self._streets, self._errors)
        self._remarks = Remarks(story, passed_over, self._streets, self._errors)
        self.payout = Payout(story)
        self.leaving: list[int] = []
        self._act: Act | None = None
        self._too_late: Statement | None = None

    def read(self) -> None:
        story = self._story
        for place, said in enumerate(story.block):
            story.place = place
            with self._story.asking(said):
                if not self._joins_the_act(said):
                    self._close_the_act()
                    self._take(said)
        self._close_the_act()
        self._streets.finish()
        if self._too_late is not None:
            with self._story.asking(self._too_late):
                self._errors.noticed_too_late(self._too_late)
        fill_in_cards(story, self._story.holdings)
        self._remarks.finish()

    # One player's turn

    def _joins_the_act(self, said: Statement) -> bool:
        act, story = self._act, self._story
        if act is None or (said.kind not in _OF_AN_ACT and said.kind not in _ASIDE and not said.mood):
            return False
        if said.kind in _ASIDE or (said.mood and said.kind not in _FACTS_IN_A_CLAIM):
            act.meanwhile.append(said)
            return True
        seats = story.seats_in(said.who)
        named_since = any(
            each.kind in ("mention", "name") and each.sentence == said.sentence and each.who == said.who
            for each in act.meanwhile
        )
        if not act.first.who and not said.carried:  # Whoever that was, it was not the one who is named now.
            return False
        if said.kind == "piles" and act.is_plain and (said.sentence != act.first.sentence or said.way == "nameless"):
            return False
        if said.kind == "piles" and act.first.text == "noun" and seats not in ([], [act.seat]):
            return False  # They answer that bet.
        the_same_word = act.words is not None and act.words.text == said.kind
        by_the_next = said.carried and said.count and said.kind in MOVES and not the_same_word
        own = seats == [act.seat] and said.way != "nameless" and not by_the_next
        return (
            not said.mood
            and (own or (said.carried and said.kind in ("manner", "piles", "early", "total") and not named_since))
            and act.takes(said)
        )

    def _close_the_act(self) -> None:
        act, self._act, story = self._act, None, self._story
        if act is None:
            return
        place = story.place
        parts = [
            n
            for n in range(act.place, place + 1)
            if any(story.block[n] is each for each in (act.move, act.words, *act.motions))
        ]
        story.place = max(parts, default=act.place)
        with self._story.asking(act.first):
            self._before_a_move(act.seat)
            self._turns.play(act)
        for said in act.meanwhile:
            with self._story.asking(said):
                self._take(said)
        story.place = place

    def _before_a_move(self, seat: int | None) -> None:
        self._story.begun = True
        self._streets.before_a_move(seat)
        steps = self._hand.steps
        if self._story.noticed is not None and self._story.irregular | (not self._story.literal):
            place = next((n for n, step in enumerate(steps) if step is self._story.noticed), len(steps) - 1)
            steps.insert(place + 1, Step("noticed", line=self._story.noticed.line))
        self._story.noticed = None

    def _start_an_act(self, said: Statement) -> None:
        story, betting = self._story, self._betting
        if (
            said.kind in MOVES
            and said.who
            and (len(said.who) > 1 or said.who[0].group not in ("", "next"))
            and not (said.carried and said.count)
        ):
            self._before_a_move(None)
            self._turns.several(said)
            return
        if said.kind in ("put", "add", "say") and len(said.who) > 1 and not said.pronoun:
            raise Unclear(ask.WHO.of(text=said.span.text))
        if said.kind == "total":
            raise Unclear(ask.not_understood(said.span.text))
        if said.kind in ("manner", "early") and not story.seats_in(said.who):
            return
        seat = self._turns.mover(said)
        if said.kind == "add" and (story.literal or not self._story.begun):
            story.add(said, "buy", seat, said.amount)
        elif said.kind == "put" and self._is_a_blind(said, seat):
            return
        elif said.kind == "piles" and not said.who:
            raise Unclear(ask.WHO.of(text=said.span.text))
        else:
            if (
                said.loose
                and said.amount is None
                and said.kind in MOVES
                and seat != betting.to_act
                and not story.literal
                and not said.early
                and not any(each.kind in ("early", "waiting") for each in story.block)
                and betting.to_act not in story.seating.unnamed
            ):
                raise Unclear(ask.not_understood(said.span.text))
            self._act = Act(seat, said, story.place)
            if said.kind in MOVES:
                self._act.move, self._act.early = said, said.early
            else:
                self._act.takes(said)

    def _is_a_blind(self, said: Statement, seat: int) -> bool:
        story = self._story
        in_dispute = any(each.kind == "manner" and each.sentence == said.sentence for each in story.ahead())
        return not (story.begun or story.literal or in_dispute) and said.amount == self._betting.in_front[seat]

    # Everything else

    def _take(self, said: Statement) -> None:
        story, kind = self._story, said.kind
        if (
            said.mood
            and kind != "claim"
            and (said.is_unreal or kind not in _FACTS_IN_A_CLAIM)
            and kind != "not_covered"
        ):
            self._remarks.retold.append(said)
        elif kind in _OF_AN_ACT:
            self._start_an_act(said)
        elif kind == "folds_to":
            self._before_a_move(None)
            self._turns.folds_to(said)
        elif kind in _OF_THE_BOARD:
            self._story.begun = self._story.begun or kind in BOARDS
            self._streets.take(said)
        elif kind in MISHAPS:
            self._errors.take(said)
        elif kind in _OF_THE_POT:
            if kind in ("win", "split"):
                self._showdown.finish_the_betting(said)
            self.payout.take(said)
        elif kind in ("hole", "show", "muck"):
            self._showdown.take(said)
        elif kind in ("claim", "unsure", "doubt", "idle", "waiting", "noticed", "card", "account"):
            self._remarks.take(said)
        elif kind == "ruled":
            self._ruled(said)
        elif kind == "not_covered":
            story.irregular = True
            if not any(step.matter == said.text for step in self._hand.steps):
                story.add(said, kind, matter=said.text)
        elif kind == "too_late":
            self._too_late = said
        elif kind == "late":
            self._hand.claimed_late = True
        elif kind == "end":
            self._passed_over.finish(said)
            story.ended = True
        elif kind == "return" and story.irregular and not story.literal:
            return  # It is part of a ruling.
        elif kind in POSTS | {"return", "buy", "leave", "gone", "stack", "join", "wait", "fee", "empty"}:
            if kind == "return":
                self._showdown.finish_the_betting(said)
            for who in said.who:
                self._by_player(said, story.seating.seat_of(who))

    def _ruled(self, said: Statement) -> None:
        if (
            not self._story.irregular
            and not self._story.literal
            and said.text not in ("call", "raise", "check", "stands")
        ):
            raise Unclear(ask.not_understood(said.span.text), (ask.LEAVE_OUT.of(),))
        self._story.noticed = None
        self._errors.ruled(said)
        self._streets.allow_again()
        if said.text == "misdeal":
            self._streets.start_over()
            self._story.literal = True  # The tracker does not follow a second deal.

    def _by_player(self, said: Statement, seat: int) -> None:
        story, kind, name = self._story, said.kind, self._story.name(seat)
        if kind in POSTS:
            step = story.add(said, kind, seat, said.amount)
            if kind == "straddle":
                self._betting.post(seat, said.amount or 2 * self._betting.bet)
            dealt_again = any(each.remedy == "misdeal" for each in self._hand.steps)
            if not (self._story.begun or dealt_again):  # Cards that were noted first still came after the blinds.
                self._hand.steps.sort(key=lambda each: each.kind == "hole" and step.kind != "hole")
        elif kind in ("return", "buy"):
            story.add(said, kind, seat, said.amount)
        elif kind == "leave":
            self.leaving.append(seat)
            if not story.ended:
                story.add(said, kind, seat)
        elif kind == "gone":
            raise Unclear(ask.FOLDS_OR_LEAVES.of(name=name), (ask.FOLDS.of(name=name), ask.LEAVES.of(name=name)))
        elif kind == "stack":
            self._stack(said, seat)
        else:
            raise Unreadable(ask.TOO_LATE.of())

    def _stack(self, said: Statement, seat: int) -> None:
        """In the middle of the play, a stack is what is left behind."""
        story, betting = self._story, self._betting
        if not said.way and not story.literal and self._story.begun and seat in betting.queue and not betting.bet:
            meaning = ask.BETS.of(name=story.name(seat), amount=in_units(said.amount))
            story.doubts.assume("wording", ask.TAKEN_AS.of(text=said.span.text, meaning=meaning), said.line)
            self._close_the_act()
            self._start_an_act(replace(said, kind="bet"))
            self._close_the_act()
            return
        if (not said.way and seat in betting.stacks) or (
            not said.way and seat in betting.queue and betting.to_act == seat
        ):
            raise bare_amount(story.name(seat), said.amount)
        alone = sum(each.kind in ("stack", "roster") and each.sentence == said.sentence for each in story.block) < 2
        if not said.way and self._story.begun and alone and not said.carried:
            raise bare_amount(story.name(seat), said.amount)
        if seat in betting.stacks or said.loose or not said.amount:
            return
        out = max(betting.put[seat], story.seating.out_in_front.get(seat, 0))
        betting.stacks[seat] = said.amount + out * (said.way not in ("start", "") or said.amount < out)
        story.seating.worked_out.add(seat)
