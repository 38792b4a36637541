"""What is said beside the play: complaints, questions, and passages that no rule took."""

from typing import Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import STREETS
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, ERRORS, MISHAPS, MOVES
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import RIVAL, Statement
from tallador.histories.notes.play.errors import Errors
from tallador.histories.notes.play.passed_over import PassedOver
from tallador.histories.notes.play.streets import Streets
from tallador.histories.reading import Passage

_MISHAPS: Final = {
    "exposed": ("exposed", "bad_deal", "four_cards", "no_burn", "two_burns", "duplicate", "lost", "waiting"),
    "burn": ("burn", "no_burn", "two_burns", "four_cards", "exposed", "waiting"),
    "duplicate": ("duplicate",),
    "hidden": ("hidden",),
}
_BESIDE_A_BET: Final = ("", "action", "payout")
_OF_THE_DEAL: Final = ("misplaced", "bad_deal")


class Remarks:
    def __init__(self, story: Story, passed_over: PassedOver, streets: Streets, errors: Errors) -> None:
        self._story, self._hand, self._betting = story, story.hand, story.betting
        self._passed_over, self._streets, self._errors = passed_over, streets, errors
        self._unsure: list[Statement] = []
        self._said_to_wait: list[Statement] = []  # When the moves have it otherwise.
        self.retold: list[Statement] = []

    def finish(self) -> None:
        story = self._story
        for said in self._said_to_wait[:1] if not story.irregular and not story.doubts.questions else ():
            if not said.mood or story.seating.guessed or story.filled.keys() - {"fold"}:
                story.doubts.ask(said.span, Unclear(ask.WHO_WAS_SKIPPED.of(text=said.span.text)))
        for said in self.retold:
            with story.asking(said):
                self._check_retold(said)
        for said in self._unsure:
            if self._is_settled(said.text):
                story.doubts.ignore(said.span)
            elif said.text in _BESIDE_A_BET and self._is_about_a_bet():
                story.doubts.ignore(said.span)
                story.doubts.ask_if_clean(said.span, ask.not_understood(said.span.text))
            else:
                story.doubts.not_understood(said)

    def _is_about_a_bet(self) -> bool:
        """Then the remedy turns on the amounts and the street, and not on who has acted since."""
        story = self._story
        return bool(story.made) and not (story.skipped or story.hand.end_line or story.tells(*ERRORS))

    def _is_settled(self, topic: str) -> bool:
        """Whether the hand has something of the kind that a passage in doubt speaks of."""
        story, hand = self._story, self._hand
        paid = bool(hand.end_line and (story.holdings or hand.rake))
        if topic == "turn":
            return story.skipped or self._streets.came_early or any(each.kind in _OF_THE_DEAL for each in story.block)
        if topic == "payout":
            return paid or (story.irregular and not hand.end_line)
        if topic == "dealt":
            return paid or not story.made or self._streets.came_early or story.tells(*ERRORS)
        if topic in STREETS:
            return any(step.street == topic for step in self._streets.boards) and (story.irregular or paid)
        if topic == "action":  # A dealer's error has another remedy once anyone has acted.
            return paid or (story.irregular and (bool(story.made) or story.tells("too_late", "duplicate", "lost")))
        if topic in _MISHAPS:
            return story.tells(*_MISHAPS[topic]) or (paid and topic == "exposed")
        return story.irregular or (paid and not topic)

    def take(self, said: Statement) -> None:
        story, doubts, kind = self._story, self._story.doubts, said.kind
        if kind == "account":
            doubts.assume("wording", ask.AS_IT_IS_TOLD.of(text=ask.shortened(said.span.text)), said.line)
        elif kind == "doubt":
            doubts.not_understood(said)
        elif kind == "card":
            if not self._errors.name_the_card(said):
                self._loose_cards(said)
        elif kind == "waiting":
            seats = set(story.seats_in(said.who))
            self._passed_over.waiting |= seats
            with_a_street = any(
                each.kind in BOARDS and each.way == "dealt" and each.sentence == said.sentence
                for each in story.block[: story.place]
            )
            just_moved = any(
                each.kind in ACTS and each.sentence == said.sentence for each in story.block[: story.place]
            )
            passed = said.way == "skipped" and just_moved
            if not seats and not said.way and not said.early:
                return
            if (not seats & set(self._betting.queue) and not self._only_answers(seats)) or (
                (said.early or with_a_street or passed) and not said.mood
            ):
                self._said_to_wait.append(said)
            elif story.seating.guessed and story.made and not said.mood and story.next_play() is None:
                doubts.ask_if_clean(said.span, ask.WHO_WAS_SKIPPED.of(text=said.span.text))  # Why else say so?
        elif kind == "noticed" and said.text:
            story.add(said, "noticed")
        elif (
            kind == "unsure" and (said.way == "player" or said.text) and self._is_next(said) and not self._is_late(said)
        ):
            doubts.not_understood(said)
        elif (
            kind == "unsure"
            and (said.way != "player" or self._is_next(said))
            and (
                self._story.begun
                or (said.way == "alarm" and (said.text or not story.literal))
                or not any(each.kind in ACTS for each in story.block)
            )
        ):
            self._unsure.append(said)
        elif kind in ("idle", "unsure"):
            doubts.ignore(said.span)
            waiting = (each.who for each in story.block if each.kind == "waiting")
            if kind == "unsure" and self._may_be_who_was_skipped(said):
                doubts.not_understood(said)
            elif kind == "unsure" and said.who and said.who in waiting:
                doubts.ask_if_clean(said.span, ask.not_understood(said.span.text))  # It may say whose turn it was.
        if kind == "claim":
            self._claim(said)

    def _may_be_who_was_skipped(self, said: Statement) -> bool:
        story = self._story
        stranger = any(who.name for who in said.who) and not story.seats_in(said.who)
        return stranger and story.tells("early") and not story.tells("waiting")

    def _only_answers(self, seats: set[int]) -> bool:
        """They bet, and what was pushed after it may be no raise."""
        return any(step.kind == "incident" for _, step in self._story.made[-1:]) and seats <= set(self._betting.live)

    def _is_late(self, said: Statement) -> bool:
        """It comes after all the play, and nobody's turn hangs on it."""
        story = self._story
        return not (story.literal or story.next_play()) and said.text in _BESIDE_A_BET and self._is_about_a_bet()

    def _is_next(self, said: Statement) -> bool:
        story = self._story
        if story.irregular and not self._story.begun:
            return False
        if said.who and not story.seats_in(said.who) and len(said.span.text.split()) < 5 and not story.literal:
            moves = [
                each for each in story.block if each.kind in ACTS and not each.mood and each.sentence == said.sentence
            ]
            return any(each.span > said.span for each in moves)  # "Díaz ...", in the middle of a list of moves.
        named = [seat for seat in self._betting.queue if seat not in story.seating.unnamed]
        return bool(set(story.seats_in(said.who)) & set(named[:1])) or (
            story.literal and self._story.begun and bool(story.seats_in(said.who)) and len(said.span.text.split()) < 3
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
            (self._hand.end_line or len(self._story.holdings) > 1)
            and all(any(card[0] == each[0] for each in known) and card[1] == "?" for card in said.cards)
        ):
            self._story.doubts.not_understood(said)

    def _claim(self, said: Statement) -> None:
        story, text = self._story, said.span.text
        story.doubts.claims.append(Passage(said.line, text))
        story.doubts.assume("claim", ask.ONLY_A_CLAIM.of(text=ask.shortened(text)), said.line)
        if said.mood == "claimed" and not said.text and self._hand.steps and self._story.begun:
            self._story.noticed = self._story.noticed or (None if self._looks_back() else self._hand.steps[-1])
        seats = story.seats_in(said.who)
        if (
            said.way == "wish"
            and seats
            and seats == self._betting.queue[:1]
            and max(said.chips, default=0) > self._betting.bet
        ):
            story.doubts.ask_if_clean(said.span, ask.DID_IT_HAPPEN.of(text=text))  # In words that are not known.
        if (
            said.all_in
            and seats == self._betting.queue[:1]
            and seats
            and story.next_play() is None
            and not story.irregular
            and (said.amount or not said.carried)
        ):
            wish = Statement("raise", amount=said.amount, way="to")
            if not self._story.was_made(wish, seats[0]) or (said.amount is None and self._betting.all_in):
                raise Unclear(ask.DID_IT_HAPPEN.of(text=text), (ask.LEAVE_OUT.of(),))

    def _looks_back(self) -> bool:
        """Whether the moves that are told next were made before someone spoke up: "ya habían pagado dos"."""
        move = self._story.next_play()
        return move is not None and move.earlier

    def _check_retold(self, said: Statement) -> None:
        """What a complaint or a question takes for granted must be in the notes."""
        story, kind = self._story, said.kind
        seats = story.seats_in(said.who) if not said.carried else []
        wagers = said.amount and kind in ACTS and (kind != "say" or said.way == "to")
        mistaken = said.mood == "denied" and said.who == (RIVAL,)  # "Creyendo que la apuesta era de 4.000".
        if wagers and not mistaken and said.who and said.who[0].name and not story.seats_in(said.who):
            raise self._did_it_happen(said)  # By a stranger.
        if said.mood in ("supposed", "denied") and (kind not in MISHAPS or not seats):
            missing = False
        elif kind in MOVES | {"put", "add"} and (said.mood == "claimed" or seats or said.amount):
            missing = not self._story.was_made(said, seats[0] if seats else None, in_this_round=False)
        elif kind == "say" and said.text and said.mood == "claimed":
            missing = not story.irregular and not any(step.seat in story.seats_in(said.who) for _, step in story.made)
        elif kind == "manner" and said.text in ("again", "string"):
            announced = any(each.kind == "say" and each.amount and not each.mood for each in story.block)
            missing = not (story.irregular or announced)
        elif kind in ERRORS:
            missing = (not story.irregular and kind != "exposed") or (
                kind == "exposed" and not story.irregular and not self._story.holdings
            )
        elif kind == "muck":
            missing = not story.irregular and not any(
                step.kind in ("muck", "fold") and not step.assumed for step in self._hand.steps
            )
        elif kind == "early":
            missing = not story.irregular and story.seating.guessed
        elif kind == "win":
            missing = said.way == "paid" and said.mood == "claimed" and not self._hand.end_line
        elif kind in ("hole", "show"):
            missing = (
                len(said.cards) == 2
                and not story.irregular
                and not any(set(said.cards) <= set(each.cards) for each, _ in self._story.holdings)
            )
        else:
            told = said.mood == "claimed" or said.way == "dealt"  # A later street may make it too late for a remedy.
            missing = kind in STREETS and told and kind not in [step.street for step in self._streets.boards]
        reads_an_act = kind in MOVES and not seats and said.mood != "supposed" and self._is_about_a_bet()
        if missing and reads_an_act and not story.literal:  # "Ana entiende que subió a 2.000".
            story.doubts.ask_if_clean(said.span, ask.DID_IT_HAPPEN.of(text=said.span.text))
        elif missing:
            raise self._did_it_happen(said)

    def _did_it_happen(self, said: Statement) -> Unclear:
        """A move that names its player, and would be the last, can be written again as a fact."""
        later = any(
            each.kind in ACTS | BOARDS and not each.mood and each.span > said.span for each in self._story.block
        )
        stands_alone = said.kind in ACTS and said.who and not said.carried and not later
        yes = (ask.SAME.of(text=said.span.text),) if stands_alone else ()
        return Unclear(ask.DID_IT_HAPPEN.of(text=said.span.text), (ask.LEAVE_OUT.of(),), after=yes)
