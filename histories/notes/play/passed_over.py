"""The moves that a story leaves out. They are filled in where only one can be meant, and asked for otherwise."""

from tallador.events.incidents import BadDeal
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, IN_THE_HAND
from tallador.histories.notes.hand.nameless import is_a_stand_in
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement


class PassedOver:
    def __init__(self, story: Story) -> None:
        self._story, self._betting = story, story.betting
        self.waiting: set[int] = set()  # Said not to have acted.
        self.folding: set[int] = set()  # Said to fold, before their turn came.

    def new_round(self) -> None:
        self.waiting, self._story.skipped = set(), False

    def reach(self, said: Statement, seat: int | None, early: bool = False) -> None:
        """Fills in the moves of those who come before this seat, or with None, of all who are left in the round."""
        story, betting = self._story, self._betting
        if story.literal:
            return
        # What is said of the street on which the notes begin does not bear on those before it.
        before_the_notes = story.seating.begins_later and not story.made and said.kind in BOARDS
        coming = [] if before_the_notes and not said.early and not self._said_of(said) else list(story.this_round())
        of_a_skip = [each for each in coming if each.kind == "early" or (each.kind == "back" and seat)]
        about_this = any(each.carried or each.kind == "back" or seat in story.seats_in(each.who) for each in of_a_skip)
        told_early = early or self._story.skipped or about_this
        while (front := betting.to_act) not in (None, seat) and front is not None:
            before = betting.queue[: betting.queue.index(seat)] if seat else betting.queue
            if front in self.folding or front in story.seating.unnamed:
                if early and before == [front] and front not in self.folding:
                    return
                if front in self.folding:
                    story.add(said, "fold", front)
                    betting.move(front, "fold")
                elif betting.street:
                    story.fill(said, front, "call" if betting.owed(front) else "check")
                else:
                    story.fill(said, front, "fold")
            elif (fault := self._dealt_badly(front)) and not told_early and not self._acts_later(front):
                stays = "call" if betting.owed(front) else "check"
                story.fill(said, front, "fold" if fault == "dealt_out" else stays)
            elif (
                self._is_said_to_wait(front, coming)
                or (told_early and not self._is_gone(front))
                or (early and before == [front])
                or not self._fill_for(front, said, seat, coming)
            ):
                return

    def _dealt_badly(self, seat: int) -> str:
        told = (each for each in self._story.block if each.kind == "bad_deal")
        return next((each.text for each in told if seat in self._story.seats_in(each.who)), "")

    def _acts_later(self, seat: int) -> bool:
        story = self._story
        return any(each.kind in ACTS and seat in story.seats_in(each.who) for each in story.this_round())

    def _said_of(self, street: Statement) -> list[Statement]:
        """That someone was passed over when it was dealt."""
        dealt = street.way == "dealt"
        return [each for each in self._story.this_round() if dealt and each.kind in ("waiting", "early")]

    def _is_said_to_wait(self, seat: int, coming: list[Statement]) -> bool:
        story = self._story
        opens = any(said.kind == "opens" and seat in story.seats_in(said.who) for said in story.block[: story.place])
        speaks_up = any(said.way == "notice" and seat in story.seats_in(said.who) for said in coming)
        if opens and speaks_up and not self._acts_later(seat):
            return True
        for said in coming:
            if seat in self._story.seats_in(said.who) and (
                said.kind == "waiting" or (said.kind in ACTS and not said.mood)
            ):
                return said.kind == "waiting" or seat in self.waiting
        return seat in self.waiting

    def _is_gone(self, seat: int) -> bool:
        """Before the flop, a player of whom nothing more is said has folded."""
        story = self._story
        if any(
            getattr(step.incident, "seat", None) == seat and isinstance(step.incident, BadDeal)
            for step in story.hand.steps
        ):
            return False
        return not self._betting.street and not any(
            seat in story.seats_in(each.who + each.other) and each.kind not in ("role", "name", "stack")
            for each in story.ahead()
        )

    def _fill_for(self, front: int, said: Statement, seat: int | None, coming: list[Statement]) -> bool:
        """False where the order of the moves shows by itself that this seat was skipped."""
        story, betting = self._story, self._betting
        own = [each for each in story.ahead() if front in story.seats_in(each.who)]
        in_round = [
            each
            for each in own
            if each.kind in ACTS and not each.mood and seat and any(each is other for other in coming)
        ]
        complains = any(each.kind in ("claim", "unsure") and any(each is other for other in coming) for each in own)
        goes_on = said.kind not in BOARDS or any(
            each.kind in IN_THE_HAND - {"waiting", "hole"} and not each.mood for each in story.ahead()
        )
        answers_a_bet = (
            bool(in_round)
            and in_round[0].kind in ("call", "raise", "fold", "put", "say", "all_in")
            and said.kind != "check"
        )
        owed = betting.owed(front) > 0
        if in_round and (owed or not answers_a_bet) and not story.seating.guessed:
            return False
        before_the_notes = story.seating.begins_later and not self._story.made and said.kind not in ACTS
        unnamed = [front, *[step.seat for _, step in story.made[-1:] if step.kind == "call" and not complains]]
        goes_untold = any(is_a_stand_in(story.name(each)) for each in unnamed) and not in_round and not said.early
        if not owed and (answers_a_bet or before_the_notes or (not in_round and not complains and goes_on)):
            story.fill(said, front, "check")
        elif owed and goes_on and not complains and self._is_gone(front):
            story.fill(said, front, "fold")
        elif (
            owed
            and goes_on
            and not complains
            and not in_round
            and any(
                each.kind in IN_THE_HAND and not each.mood
                for each in [*own, *[said] * (front in story.seats_in(said.who))]
            )
        ):
            story.fill(said, front, "call")
        elif goes_untold or story.doubts.questions:  # Or what was not understood may be this very move.
            story.fill(said, front, "call" if owed else "check")
        else:
            name = story.name(front)
            likely = (ask.FOLDS, ask.CALLS if owed else ask.CHECKS, ask.SKIPPED)
            cause = ask.WHAT_BEFORE.of(name=name, text=said.span.text)
            story.doubts.ask(said.span, Unclear(cause, before=tuple(each.of(name=name) for each in likely)))
            story.fill(said, front, "call" if owed else "check")
        return True

    def finish(self, said: Statement) -> None:
        while (front := self._betting.to_act) in self.folding and front is not None:
            self._story.add(said, "fold", front)
            self._betting.move(front, "fold")
