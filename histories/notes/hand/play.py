"""Reads the play of one hand, statement by statement."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.acts import Act
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.errors import Errors
from tallador.histories.notes.hand.holdings import fill_in_cards
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, MISHAPS, MOVES
from tallador.histories.notes.hand.payout import Payout
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.hand.streets import Streets
from tallador.histories.notes.hand.turns import Turns, bare_amount
from tallador.histories.notes.language.statement import Statement
from tallador.histories.reading import Passage
from tallador.histories.record import POSTS, Step, Unreadable

_OF_AN_ACT: Final = ACTS | {"manner", "piles", "early"}
_OF_THE_BOARD: Final = BOARDS | {"burn", "no_burn", "two_burns", "four_cards", "runs"}
_OF_THE_POT: Final = frozenset(("win", "split", "final", "cash_out", "rake", "pot"))
_ASIDE: Final = frozenset(
    ("idle", "mention", "name", "claim", "stack", "waiting", "noticed", "role", "unsure", "order", "stage")
)
_FACTS_IN_A_CLAIM: Final = MISHAPS | {"no_burn", "waiting", "noticed", "late", "too_late", "not_covered"}


class NotedPlay:
    def __init__(self, story: Story) -> None:
        self._story, self._hand, self._betting = story, story.hand, story.betting
        self._turns = Turns(story)
        self._streets = Streets(story, self._turns)
        self._errors = Errors(story)
        self.payout = Payout(story)
        self.leaving: list[int] = []
        self._act: Act | None = None
        self._begun = False  # Betting has.
        self._noticed: Step | None = None  # The last step before someone spoke up.
        self._holdings: list[tuple[Statement, Step]] = []
        self._unsure: list[Statement] = []
        self._too_late: Statement | None = None
        self._passed_over: list[Statement] = []  # Said not to have acted, when the moves have it otherwise.
        self._retold: list[Statement] = []

    @contextmanager
    def _asking(self, said: Statement) -> Iterator[None]:
        try:
            yield
        except Unreadable as problem:
            self._story.doubts.ask(said.span, problem)

    def read(self) -> None:
        story = self._story
        for place, said in enumerate(story.block):
            story.place = place
            with self._asking(said):
                if not self._joins_the_act(said):
                    self._close_the_act()
                    self._take(said)
        self._close_the_act()
        self._streets.finish()
        if self._too_late is not None:
            with self._asking(self._too_late):
                self._errors.noticed_too_late(self._too_late)
        fill_in_cards(story, self._holdings)
        for said in self._passed_over[:1] if not story.irregular and not story.doubts.questions else ():
            if not said.mood or story.seating.guessed or story.filled.keys() - {"fold"}:
                story.doubts.ask(said.span, Unclear(ask.WHO_WAS_SKIPPED.of(text=said.span.text)))
        for said in self._retold:
            with self._asking(said):
                self._check_retold(said)
        settled = story.irregular or (self._hand.end_line and (self._holdings or self._hand.rake))
        for said in self._unsure:
            story.doubts.ignore(said.span) if settled else story.doubts.not_understood(said)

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
        own = (
            seats == [act.seat] and said.way != "nameless" and not (said.carried and said.count and said.kind in MOVES)
        )
        return (
            not said.mood
            and (own or (said.carried and said.kind in ("manner", "piles", "early") and not named_since))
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
        with self._asking(act.first):
            self._before_a_move(act.seat)
            self._turns.play(act)
        for said in act.meanwhile:
            with self._asking(said):
                self._take(said)
        story.place = place

    def _before_a_move(self, seat: int | None) -> None:
        self._begun = True
        self._streets.before_a_move(seat)
        steps = self._hand.steps
        if self._noticed is not None and self._story.irregular | (not self._story.literal):
            place = next((n for n, step in enumerate(steps) if step is self._noticed), len(steps) - 1)
            steps.insert(place + 1, Step("noticed", line=self._noticed.line))
        self._noticed = None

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
        if said.kind in ("manner", "early") and not story.seats_in(said.who):
            return
        seat = self._turns.mover(said)
        if said.kind == "add" and (story.literal or not self._begun):
            story.add(said, "buy", seat, said.amount)
        elif said.kind == "put" and not self._begun and not story.literal and said.amount == betting.in_front[seat]:
            return  # A blind.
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
                and betting.to_act not in story.seating.unnamed
            ):
                raise Unclear(ask.not_understood(said.span.text))
            self._act = Act(seat, said, story.place)
            if said.kind in MOVES:
                self._act.move, self._act.early = said, said.early
            else:
                self._act.takes(said)

    # Everything else

    def _take(self, said: Statement) -> None:
        story, kind = self._story, said.kind
        if (
            said.mood
            and kind != "claim"
            and (said.is_unreal or kind not in _FACTS_IN_A_CLAIM)
            and kind != "not_covered"
        ):
            self._retold.append(said)
        elif kind in _OF_AN_ACT:
            self._start_an_act(said)
        elif kind == "folds_to":
            self._before_a_move(None)
            self._turns.folds_to(said)
        elif kind in _OF_THE_BOARD:
            self._begun = self._begun or kind in BOARDS
            self._streets.take(said)
        elif kind in MISHAPS:
            self._errors.take(said)
        elif kind in _OF_THE_POT:
            if kind in ("win", "split"):
                self._finish_the_betting(said)
            self.payout.take(said)
        elif kind in ("hole", "show", "muck"):
            self._cards(said)
        elif kind in ("claim", "unsure", "doubt", "idle", "waiting", "noticed", "card"):
            self._remark(said)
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
            self._turns.finish(said)
            story.ended = True
        elif kind == "return" and story.irregular and not story.literal:
            return  # It is part of a ruling.
        elif kind in POSTS | {"return", "buy", "leave", "gone", "stack", "join", "wait", "fee", "empty"}:
            for who in said.who:
                self._by_player(said, story.seating.seat_of(who))

    def _ruled(self, said: Statement) -> None:
        if (
            not self._story.irregular
            and not self._story.literal
            and said.text not in ("call", "raise", "check", "stands")
        ):
            raise Unclear(ask.not_understood(said.span.text), (ask.LEAVE_OUT.of(),))
        self._noticed = None
        self._errors.ruled(said)
        self._streets.allow_again()
        if said.text == "misdeal":
            self._streets.start_over()
            self._story.literal = True  # The tracker does not follow a second deal.

    def _remark(self, said: Statement) -> None:
        story, doubts, kind = self._story, self._story.doubts, said.kind
        if kind == "doubt":
            doubts.not_understood(said)
        elif kind == "card":
            if not self._errors.name_the_card(said):
                self._loose_cards(said)
        elif kind == "waiting":
            seats = set(story.seats_in(said.who))
            self._turns.waiting |= seats
            if not seats & set(self._betting.queue) or (said.early and not said.mood):
                self._passed_over.append(said)
        elif kind == "noticed" and said.text:
            story.add(said, "noticed")
        elif kind == "unsure" and said.way == "player" and self._is_next(said):
            doubts.not_understood(said)
        elif (
            kind == "unsure"
            and said.way != "player"
            and (
                self._begun
                or (said.way == "alarm" and not story.literal)
                or not any(each.kind in ACTS for each in story.block)
            )
        ):
            self._unsure.append(said)
        elif kind in ("idle", "unsure"):
            doubts.ignore(said.span)
        if kind == "claim":
            self._claim(said)

    def _is_next(self, said: Statement) -> bool:
        story = self._story
        if story.irregular and not self._begun:
            return False
        named = [seat for seat in self._betting.queue if seat not in story.seating.unnamed]
        return bool(set(story.seats_in(said.who)) & set(named[:1])) or (
            story.literal and self._begun and bool(story.seats_in(said.who)) and len(said.span.text.split()) < 3
        )

    def _loose_cards(self, said: Statement) -> None:
        known = {card for step in self._hand.steps for card in step.cards}
        last = self._hand.steps[-1] if self._hand.steps else None
        if (
            last is not None
            and last.kind == "board"
            and set(last.cards) == {"??"}
            and len(said.cards) in (len(last.cards), len(last.cards) + 1 * (last.street == "flop"))
        ):
            last.cards = said.cards
        elif len(said.cards) >= 3 and not known.issuperset(said.cards):
            self._streets.take(Statement("board", cards=said.cards, span=said.span, sentence=said.sentence))
        elif not known.issuperset(said.cards) and not (
            self._hand.end_line
            and all(any(card[0] == each[0] for each in known) and card[1] == "?" for card in said.cards)
        ):
            self._story.doubts.not_understood(said)

    def _claim(self, said: Statement) -> None:
        story, text = self._story, said.span.text
        story.doubts.claims.append(Passage(said.line, text))
        story.doubts.assume("claim", ask.ONLY_A_CLAIM.of(text=ask.shortened(text)), said.line)
        if said.mood == "claimed" and not said.text and self._hand.steps and self._begun:
            self._noticed = self._noticed or self._hand.steps[-1]
        seats = story.seats_in(said.who)
        nothing_follows = not any(each.kind in ACTS | BOARDS and not each.mood for each in story.ahead())
        if (
            said.all_in
            and seats == self._betting.queue[:1]
            and seats
            and nothing_follows
            and not story.irregular
            and (said.amount or not said.carried)
        ):
            wish = Statement("raise", amount=said.amount, way="to")
            if not self._turns.was_made(wish, seats[0]) or (said.amount is None and self._betting.all_in):
                raise Unclear(ask.DID_IT_HAPPEN.of(text=text), (ask.LEAVE_OUT.of(),))

    def _check_retold(self, said: Statement) -> None:
        """What a complaint or a question takes for granted must be in the notes."""
        story, kind = self._story, said.kind
        seats = story.seats_in(said.who) if not said.carried else []
        if said.mood == "supposed" and (kind not in MISHAPS or not seats):
            missing = False
        elif kind in MOVES | {"put", "add"} and (said.mood == "claimed" or seats or said.amount):
            missing = not self._turns.was_made(said, seats[0] if seats else None, in_this_round=False)
        elif kind in MISHAPS | {"no_burn"} or (kind == "manner" and said.text in ("again", "string")):
            missing = (not story.irregular and kind != "exposed") or (
                kind == "exposed" and not story.irregular and not self._holdings
            )
        elif kind == "early":
            missing = not story.irregular and story.seating.guessed
        elif kind == "win":
            missing = said.way == "paid" and said.mood == "claimed" and not self._hand.end_line
        elif kind in ("hole", "show"):
            missing = (
                len(said.cards) == 2
                and not story.irregular
                and not any(set(said.cards) <= set(each.cards) for each, _ in self._holdings)
            )
        else:
            missing = (
                kind in BOARDS
                and said.way == "dealt"
                and said.mood == "claimed"
                and kind not in [step.street for step in self._streets.boards]
            )
        if missing:
            raise Unclear(ask.DID_IT_HAPPEN.of(text=said.span.text), (ask.LEAVE_OUT.of(),))

    def _by_player(self, said: Statement, seat: int) -> None:
        story, kind, name = self._story, said.kind, self._story.name(seat)
        if kind in POSTS:
            step = story.add(said, kind, seat, said.amount)
            if kind == "straddle":
                self._betting.post(seat, said.amount or 2 * self._betting.bet)
            if not self._begun:  # Cards that were noted first still came after the blinds.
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
        if not said.way and not story.literal and self._begun and seat in betting.queue and not betting.bet:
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
        if not said.way and self._begun and alone and not said.carried:
            raise bare_amount(story.name(seat), said.amount)
        if seat in betting.stacks or said.loose or not said.amount:
            return
        out = max(betting.put[seat], story.seating.out_in_front.get(seat, 0))
        betting.stacks[seat] = said.amount + out * (said.way not in ("start", "") or said.amount < out)
        story.seating.worked_out.add(seat)

    def _finish_the_betting(self, said: Statement) -> None:
        """A showdown, or a payment, says that the betting is over."""
        story, betting = self._story, self._betting
        if story.literal or story.irregular:
            return
        self._turns.reach(said, None)
        coming = any(each.kind in BOARDS and not each.mood for each in story.ahead())
        to_the_end = said.kind == "show" or (story.seating.begins_later and not self._streets.boards)
        if to_the_end and not coming and len(self._streets.boards) < 3 and len(betting.live) > 1:
            self._streets.take(Statement("river", span=said.span, sentence=said.sentence))
            self._turns.reach(said, None)

    def _cards(self, said: Statement) -> None:
        story, steps, betting = self._story, self._hand.steps, self._betting
        if len(said.cards) == 1 and self._errors.name_the_card(said):
            return
        if len(said.cards) > 2 and ((self._begun and story.literal) or said.kind == "show"):
            raise Unreadable(ask.TWO_CARDS.of(count=len(said.cards)))
        groups = [who for who in said.who if who.group == "all" and not said.cards and not said.text]
        for seat in (
            betting.live
            if groups
            else [story.seat_of(said)]
            if len(said.who) < 2
            else map(story.seating.seat_of, said.who)
        ):
            known = {card for step in steps if step.kind == "hole" and step.seat == seat for card in step.cards}
            if said.kind == "show":
                self._finish_the_betting(said)
                self._holdings.append((said, story.add(said, "show", seat, cards=said.cards)))
            elif (said.text and said.kind == "hole") or (
                said.cards and (not self._begun or not known.issuperset(said.cards))
            ):
                # Whenever the notes get round to a player's cards, they were dealt before the first move.
                place = _end_of_the_deal(steps)
                steps.insert(place, Step("hole", seat, cards=said.cards, line=said.line))
                said.text = said.text if said.kind == "hole" else ""
                self._holdings.append((said, steps[place]))
            if said.kind == "muck":
                self._muck(said, seat)

    def _muck(self, said: Statement, seat: int) -> None:
        story, betting = self._story, self._betting
        shown = any(step.kind == "show" and step.seat == seat for step in self._hand.steps)
        wants_it_back = any(
            (each.kind == "claim" and seat in story.seats_in(each.who)) or each.kind == "identifiable"
            for each in story.ahead()
        )
        if seat in betting.queue and not any(step.kind == "show" for step in self._hand.steps):
            fold = Statement("fold", said.who, span=said.span, sentence=said.sentence)
            self._act = Act(seat, fold, story.place, move=fold)
        elif not story.literal and (shown or wants_it_back) and seat in betting.live and len(betting.live) > 1:
            self._errors.take(Statement("lost", said.who, span=said.span))
        else:
            story.add(said, "muck", seat)
            betting.live = [each for each in betting.live if each != seat or shown]


def _end_of_the_deal(steps: list[Step]) -> int:
    """Of the last one, after a misdeal. A card that is replaced before any is noted was replaced during it."""
    start = max((n + 1 for n, step in enumerate(steps) if step.remedy == "misdeal"), default=0)
    during = [step.kind for step in steps[start:] if step.kind not in POSTS][:2] == ["incident", "ruled"]
    of_the_deal = POSTS | ({"hole", "incident", "ruled"} if during else {"hole"})
    return next((n for n in range(start, len(steps)) if steps[n].kind not in of_the_deal), len(steps))
