"""The board and its burns."""

import re
from typing import Final

from tallador.events.cards import UNKNOWN
from tallador.events.incidents import BadStreet
from tallador.events.limits import MAX_RUNS
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import STREETS
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.play.passed_over import PassedOver
from tallador.histories.record import Step, Unreadable

_TIMES: Final = {"twice": 2, "dos veces": 2, "three times": 3, "tres veces": 3}
_BEFORE: Final = (0, 0, 3, 4)  # Cards on the board before each street.


class Streets:
    def __init__(self, story: Story, passed_over: PassedOver) -> None:
        self._story, self._passed_over, self._betting = story, passed_over, story.betting
        self.boards: list[Step] = []
        self.came_early = False  # Some street did.
        self._several_runs = False
        self._early = False  # The last street came while someone was to act.
        self._faulty = False  # It may be dealt again.
        self._faults: list[Statement] = []  # Told before their street.
        self._sentence = 0  # That told the last street.

    def take(self, said: Statement) -> None:
        if said.kind == "board" and not self._several_runs:
            self._whole_board(said)
        elif said.kind in BOARDS:
            self._street(said)
        elif said.kind == "runs":
            self._runs(said)
        else:
            self._burn(said)

    def before_a_move(self, seat: int | None) -> None:
        """After a street that came early, the next move shows whether play went on with it."""
        if self._early and seat is not None and seat != self._betting.to_act:
            self._advance()

    def start_over(self) -> None:
        self.boards, self._early = [], False

    def allow_again(self) -> None:
        self._faulty = True

    def _advance(self) -> None:
        self._early = False
        while self._betting.street < len(self.boards):
            self._betting.next_street()
        self._passed_over.new_round()

    def _street(self, said: Statement) -> None:
        story, cards = self._story, said.cards
        dealt = [card for step in self.boards for card in step.cards]
        number = STREETS.index(said.kind) if said.kind != "board" else 0
        if number > 1 and len(cards) == _BEFORE[number] + 1 and list(cards[:-1]) == dealt[: len(cards) - 1]:
            cards = cards[-1:]
        if cards and len(cards) not in ((3, 4) if number == 1 else (1,)) and not story.literal:
            if not set(cards) <= set(dealt):
                raise Unclear(ask.not_understood(said.span.text))
        elif self._several_runs:
            story.add(
                said,
                "board",
                cards=cards or (UNKNOWN,) * (1 if number > 1 else 3),
                street=said.kind if number else None,
            )
        elif number > len(self.boards) + 1 and story.literal:
            raise Unreadable(ask.STREET_OUT_OF_PLACE.of(street=said.kind))
        elif number > len(self.boards):
            while len(self.boards) + 1 < number:
                self._deal(said, (), assumed=True)
            self._deal(said, cards)
        else:
            self._told_again(said, number, cards)

    def _told_again(self, said: Statement, number: int, cards: tuple[str, ...]) -> None:
        story, step = self._story, self.boards[number - 1]
        last, unknown = number == len(self.boards), set(step.cards) == {UNKNOWN}
        after_the_floor = story.hand.steps[-1].kind == "ruled" or (self._early and not self._betting.queue)
        if (
            last
            and (self._faulty or self._early)
            and (after_the_floor or (cards and not unknown and set(cards) != set(step.cards)))
        ):
            self.boards.pop()
            self._faulty = False
            self._deal(said, cards)
        elif cards and unknown and not story.literal:
            step.cards = cards
        elif (
            (cards and cards != step.cards)
            or (story.literal and not story.irregular and not said.early)
            or (
                not last
                and any(
                    each.kind in ACTS and each.sentence == said.sentence and not each.mood for each in story.ahead()
                )
            )
        ):
            raise Unreadable(ask.STREET_OUT_OF_PLACE.of(street=said.kind))
        self._sentence = said.sentence if last else self._sentence

    def _deal(self, said: Statement, cards: tuple[str, ...], assumed: bool = False) -> None:
        story, betting, street = self._story, self._betting, STREETS[len(self.boards) + 1]
        if betting.street < len(self.boards):
            self._advance()
        if betting.street == len(self.boards):
            burn = story.hand.steps.pop() if story.hand.steps and story.hand.steps[-1].kind == "burn" else None
            self._passed_over.reach(said, None, said.early and not assumed)
            story.hand.steps += [burn] if burn else []
        faults = [each for each in self._faults if each.text in ("", street) and not (assumed and not each.text)]
        self._faults = [each for each in self._faults if not any(each is fault for fault in faults)]
        step = story.add(
            said, "board", cards=cards or (UNKNOWN,) * (3 if street == "flop" else 1), street=street, assumed=assumed
        )
        self._early = bool(betting.queue) and betting.street == len(self.boards)
        self.boards.append(step)
        self._sentence, self._faulty = said.sentence, len(cards) == 4
        story.irregular |= self._early or self._faulty
        self.came_early |= self._early
        if self._early and assumed and not story.doubts.questions:
            story.doubts.ask(said.span, Unclear(ask.WHICH_STREET.of(text=said.span.text)))
        if said.early and not self._early and not assumed and not story.doubts.questions:
            story.doubts.ask(said.span, Unclear(ask.WHO_WAS_SKIPPED.of(text=said.span.text)))
        if not self._early:
            self._advance()
        for fault in faults:
            self._fault(fault, step)

    def _whole_board(self, said: Statement) -> None:
        """It may fill in streets that were noted without their cards."""
        cards, dealt = said.cards, [card for step in self.boards for card in step.cards]
        if not all(old in (UNKNOWN, new) for old, new in zip(dealt, cards, strict=False)) or len(cards) > 5:
            raise Unreadable(ask.OTHER_BOARD.of(cards=dealt))
        for step in self.boards:
            size = len(step.cards)
            step.cards, cards = cards[:size] + step.cards[len(cards[:size]) :], cards[size:]
        while cards and len(self.boards) < 3:
            size = 1 if self.boards else 3
            self._deal(said, cards[:size])
            cards = cards[size:]

    def _runs(self, said: Statement) -> None:
        count = re.fullmatch(r"([0-9])(?: veces| times)?", said.text)
        runs = int(count[1]) if count else _TIMES.get(said.text, 0)
        if not 2 <= runs <= MAX_RUNS:
            raise Unreadable(ask.RUNS.of(most=MAX_RUNS))
        self._several_runs = True
        self._story.add(said, "runs", 0, runs)

    def _burn(self, said: Statement) -> None:
        """A burn, or what was wrong with one. It belongs to the street of its sentence, or else to the nearest."""
        story, steps = self._story, self._story.hand.steps
        following = story.next_play()
        comes_next = following is not None and following.kind in BOARDS and STREETS[len(self.boards)] != following.kind
        if said.text in STREETS:
            number = STREETS.index(said.text)
        elif said.kind == "four_cards":
            number = 1
        elif (
            following is not None
            and comes_next
            and following.sentence == said.sentence
            and self._sentence != said.sentence
        ):
            number = len(self.boards) + 1
        else:
            just_dealt = self._sentence == said.sentence or (
                story.literal and self.boards and self.boards[-1].line == said.line
            )
            number = len(self.boards) + (
                not just_dealt and not said.mood and (comes_next or (story.literal and not self._betting.queue))
            )
        if (
            said.kind == "burn"
            and not story.literal
            and following is None
            and story.made
            and self._betting.queue
            and self._sentence != said.sentence
        ):
            raise Unclear(ask.WHICH_STREET.of(text=said.span.text))  # Its street may be in words that are not known.
        if said.kind == "burn":
            if len(said.cards) > 1 or (steps and steps[-1].kind in ("burn", "no_burn")):
                raise Unreadable(ask.ONE_BURN.of())
            if number > len(self.boards) or self._several_runs:
                story.add(said, "burn", cards=said.cards)
            elif number and (said.cards or story.literal):
                steps.insert(self._place_of(self.boards[number - 1]), Step("burn", cards=said.cards, line=said.line))
        elif self._several_runs and said.kind == "no_burn":
            story.add(said, "no_burn")
        elif not 0 < number < 4:
            raise Unclear(ask.WHICH_STREET.of(text=said.span.text))
        elif number <= len(self.boards):
            self._fault(said, self.boards[number - 1])
        else:
            self._faults.append(said)
            if not comes_next and (said.text or said.kind == "four_cards"):
                self._street(Statement(STREETS[number], cards=said.cards, span=said.span, sentence=said.sentence))

    def _place_of(self, board: Step) -> int:
        return next(n for n, step in enumerate(self._story.hand.steps) if step is board)

    def _fault(self, said: Statement, board: Step) -> None:
        steps, place = self._story.hand.steps, self._place_of(board)
        self._story.irregular = self._faulty = True
        if said.kind == "no_burn":
            if steps[place - 1].kind == "burn":
                raise Unreadable(ask.ONE_BURN.of())
            if steps[place - 1].kind != "no_burn":
                steps.insert(place, Step("no_burn", line=said.line))
        elif said.kind == "four_cards":
            known = said.cards if len(said.cards) == 4 else (*board.cards, *said.cards, UNKNOWN)
            board.cards = known[:4]
        elif not any(isinstance(step.incident, BadStreet) for step in steps[place : place + 2]):
            incident = BadStreet(street=board.street, fault="two_burns")  # type: ignore[arg-type]
            steps.insert(place + 1, Step("incident", line=said.line, incident=incident))

    def finish(self) -> None:
        for said in self._faults:
            self._story.doubts.ask(said.span, Unclear(ask.WHICH_STREET.of(text=said.span.text)))
