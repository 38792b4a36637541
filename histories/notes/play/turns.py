"""Who makes each move, and whether it was that player's turn."""

from tallador.events.incidents import ChipsAndWords
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.kinds import ACTS, IN_THE_HAND, MISHAPS, MOVES
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.notes.play.acts import Act
from tallador.histories.notes.play.moves import Moves
from tallador.histories.notes.play.passed_over import PassedOver


class Turns:
    def __init__(self, story: Story, passed_over: PassedOver) -> None:
        self._story, self._betting, self._passed_over = story, story.betting, passed_over
        self._moves = Moves(story)

    def mover(self, said: Statement) -> int:
        """A move that names nobody is by whoever was named last, or else by the one player left to make it."""
        story, queue = self._story, self._betting.queue
        if said.who and said.who[0].group == "next" and queue:
            passed = max((n + 1 for n, seat in enumerate(queue) if seat in self._passed_over.waiting), default=0)
            queue = [seat for seat in queue[passed:] if not passed or seat not in self._betting.early]
            if not queue or (said.carried and said.kind not in MOVES):
                raise Unclear(ask.WHO.of(text=said.span.text))
            anyone = any(each.kind in MISHAPS for each in story.block)  # Then the one who is named is someone else.
            seat = next((seat for seat in queue if anyone and seat in story.seating.unnamed), queue[0])
            story.doubts.assume("wording", ask.TAKEN_AS.of(text=said.who[0].text, meaning=story.name(seat)), said.line)
            return seat
        last = story.seats_in(said.who)[-1:] if said.way != "nameless" else []
        if said.carried and not story.literal and queue and said.way != "nameless":
            bare = (
                bool(said.count)
                and said.text in MOVES
                and not any(
                    each.sentence == said.sentence and each.who and not each.carried
                    for each in story.block[: story.place]
                )
            )
            just_moved = (
                bare
                or not last
                or (last[0] not in queue and said.kind in MOVES and not self._story.was_made(said, last[0]))
            )
            unread = not said.who and any(
                each.kind == "idle" and each.sentence == said.sentence for each in story.block
            )
            if (
                just_moved
                and not unread
                and (said.count or not said.who or said.who[0].group)
                and (len(self._betting.live) == 2 or said.text in MOVES)
            ):
                story.doubts.assume(
                    "wording", ask.TAKEN_AS.of(text=said.span.text, meaning=story.name(queue[0])), said.line
                )
                return queue[0]
        return story.seat_of(said)

    def several(self, said: Statement) -> None:
        story, betting = self._story, self._betting
        seats = (
            story.seats_in(said.who) if not all(who.group for who in said.who) or said.who[0].group == "blinds" else []
        )
        groups = [who for who in said.who if who.group and who.group != "blinds"]
        for who in said.who:
            if not who.group:
                story.seating.seat_of(who)  # Asks about a stranger.
        if not story.literal:
            seats.sort(key=lambda seat: betting.queue.index(seat) if seat in betting.queue else len(betting.ring))
        for seat in seats:
            self.play(Act(seat, said, story.place, move=said, early=said.early))
        for who in groups:
            self._group(said, who)

    def _group(self, said: Statement, who: Who) -> None:
        story, betting = self._story, self._betting
        if said.kind not in ("fold", "check", "call", "all_in") or who.group in ("nobody", "dealer"):
            raise Unclear(ask.WHO.of(text=said.span.text))
        if story.literal and who.group in ("all", "rest") and said.kind != "all_in":
            story.add(said, said.kind, 0, said.amount, added=said.amount)
            for seat in betting.queue.copy():
                betting.move(seat, said.kind)
            return
        seats = betting.queue.copy()
        if said.kind == "fold" and who.group != "first":
            playing = {
                seat
                for each in story.ahead()
                if each.kind in IN_THE_HAND and not each.is_unreal
                for seat in story.seats_in(each.who)
            }
            named = (
                set()
                if betting.street or any(step.kind != "fold" for _, step in self._story.made) or who.group == "all"
                else set(betting.ring) - story.seating.unnamed
            )
            anyone = {seat for seat in seats if seat not in playing}
            seats = [
                seat
                for seat in seats
                if seat in (anyone - named if not playing or who.count or anyone - named else anyone)
            ]
        elif who.count and who.group == "all" and len(seats) > who.count:
            seats = [seat for seat in seats if seat not in story.seating.unnamed | self._passed_over.folding]
        spoken = story.next_play()
        so_far = spoken is not None and (
            said.text == "pasando" or (spoken.kind, spoken.sentence) == ("say", said.sentence)
        )
        if said.kind == "check" and spoken is not None and so_far and spoken.kind in ACTS:
            return  # "Venían pasando y Ana dice": the checks are filled in when she acts.
        if who.group == "first" and said.kind == "check" and story.tells("waiting"):
            seats = [seat for seat in seats if seat in story.seating.unnamed]
        if who.group == "some" and said.kind == "call":
            seats = [seat for seat in seats if seat in story.seating.unnamed]
            story.doubts.assume(
                "move",
                ask.TAKEN_AS.of(text=said.span.text, meaning=", ".join(map(story.name, seats[: who.count]))),
                said.line,
            )
        if who.group in ("first", "some"):
            seats = seats[
                : who.count or next((n for n, seat in enumerate(seats) if seat not in story.seating.unnamed), 0)
            ]
        elif said.kind != "fold" and (who.count or who.group == "other") and len(seats) != (who.count or 1):
            raise Unclear(ask.WHO.of(text=said.span.text))
        if not seats and said.kind != "fold" and len(set(betting.live) - betting.all_in) > 1:
            raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=who.text))
        for seat in seats:
            if said.kind == "fold" and seat != betting.to_act:
                self._passed_over.folding.add(seat)
            elif seat in betting.queue:
                self.play(Act(seat, said, story.place, move=said))

    def folds_to(self, said: Statement) -> None:
        story, betting = self._story, self._betting
        targets = story.seats_in(said.other) or [story.seating.seat_of(said.other[0])]
        if not set(targets) & set(betting.queue):
            raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=story.name(targets[0])))
        while betting.queue and betting.queue[0] not in targets:
            story.add(said, "fold", betting.queue[0])
            betting.move(betting.queue[0], "fold")

    def play(self, act: Act) -> None:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        if act.move is None and act.words is None and not act.motions:
            if act.early and not self._story.skipped and not story.doubts.questions:
                raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
            return
        if not story.literal and not self._is_due(act):
            return
        if seat in betting.queue[1:]:
            if seat in self._passed_over.waiting and not story.literal:
                raise Unclear(ask.WHO.of(text=said.span.text))  # The one who is said to be waiting cannot be early.
            if story.seating.guessed and not story.doubts.questions and not story.tells("early", "waiting", "back"):
                raise Unclear(ask.NOT_SAID_EARLY.of(text=said.span.text))
            self._story.skipped = story.irregular = True
        elif act.early and not story.literal and not self._story.skipped and not story.doubts.questions:
            story.doubts.ask(said.span, Unclear(ask.WHO_WAS_SKIPPED.of(text=said.span.text)))
        self._passed_over.waiting.discard(seat)
        self._moves.make(act)

    def _is_due(self, act: Act) -> bool:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        if seat in betting.queue and not (seat in betting.early and self._story.was_made(said, seat)):
            self._passed_over.reach(said, seat, act.early)
            if len(betting.live) > 1:  # Or the folds that were filled in have ended the hand.
                return True
        if (
            self._story.was_made(said, seat)
            and (said.kind != "check" or betting.queue)
            and act.is_plain
            and not act.manners
        ):
            return False
        if (
            said.kind == "fold"
            and seat in betting.live
            and not betting.queue
            and (betting.street == 3 or betting.all_in)
        ):
            return True
        if (
            self._story.skipped
            or story.doubts.questions
            or any(step.kind == "ruled" for step in story.hand.steps[-3:])
            or (act.is_plain and any(isinstance(step.incident, ChipsAndWords) for step in story.hand.steps[-3:]))
        ):
            return True
        raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=story.name(seat)))
