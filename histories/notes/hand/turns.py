"""The moves of a hand, in their order. A story leaves some out: those are filled in where only one can be meant."""

from dataclasses import replace
from typing import Final

from tallador.events.incidents import BadDeal, ChipsAndWords
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.acts import Act, comes_to, is_unremarkable
from tallador.histories.notes.hand.doubts import Unclear, in_units
from tallador.histories.notes.hand.kinds import ACTS, BOARDS, MOVES
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement, Who
from tallador.histories.record import Step

_IN_THE_HAND: Final = ACTS | {
    "show",
    "muck",
    "win",
    "split",
    "lost",
    "remain",
    "waiting",
    "bad_deal",
    "hole",
    "hidden",
    "back",
}


class Turns:
    def __init__(self, story: Story) -> None:
        self._story, self._betting = story, story.betting
        self.waiting: set[int] = set()  # Said not to have acted.
        self.skipped = False  # In this round, someone was.
        self._folding: set[int] = set()  # Said to fold, before their turn came.
        self._made: list[tuple[int, Step]] = []  # Each move, with its street.

    def new_round(self) -> None:
        self.waiting, self.skipped = set(), False

    # Who moves

    def mover(self, said: Statement) -> int:
        """A move that names nobody is by whoever was named last, or else by the one player left to make it."""
        story, queue = self._story, self._betting.queue
        if said.who and said.who[0].group == "next" and queue:
            story.doubts.assume(
                "wording", ask.TAKEN_AS.of(text=said.who[0].text, meaning=story.name(queue[0])), said.line
            )
            return queue[0]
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
                bare or not last or (last[0] not in queue and said.kind in MOVES and not self.was_made(said, last[0]))
            )
            if (
                just_moved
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
                if each.kind in _IN_THE_HAND and not each.is_unreal
                for seat in story.seats_in(each.who)
            }
            named = (
                set()
                if betting.street or any(step.kind != "fold" for _, step in self._made) or who.group == "all"
                else set(betting.ring) - story.seating.unnamed
            )
            anyone = {seat for seat in seats if seat not in playing}
            seats = [
                seat
                for seat in seats
                if seat in (anyone - named if not playing or who.count or anyone - named else anyone)
            ]
        elif who.count and who.group == "all" and len(seats) > who.count:
            seats = [seat for seat in seats if seat not in story.seating.unnamed | self._folding]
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
                self._folding.add(seat)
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

    def was_made(self, said: Statement, seat: int | None, in_this_round: bool = True) -> bool:
        """Whether this only tells a move again."""
        wagers = ("bet", "raise", "open", "bet_or_raise", "all_in", "put", "add", "incident")
        for street, step in self._made:
            alike = (
                step.kind in (said.kind, "incident")
                or (step.kind in wagers and said.kind in wagers)
                or (said.kind in ("put", "say") and not in_this_round)
            )
            same_size = (
                said.amount is None
                or step.amount is None
                or said.amount in (step.amount, step.over)
                or (not in_this_round and said.way != "to")
            )
            if (
                alike
                and same_size
                and seat in (None, step.seat)
                and (street == self._betting.street or not in_this_round)
            ):
                return True
        return False

    # Those whom the notes pass over

    def reach(self, said: Statement, seat: int | None, early: bool = False) -> None:
        """Fills in the moves of those who come before this seat, or with None, of all who are left in the round."""
        story, betting = self._story, self._betting
        if story.literal:
            return
        coming = list(story.this_round())
        of_a_skip = [each for each in coming if each.kind == "early" or (each.kind == "back" and seat)]
        about_this = any(each.carried or each.kind == "back" or seat in story.seats_in(each.who) for each in of_a_skip)
        told_early = early or self.skipped or about_this
        while (front := betting.to_act) not in (None, seat) and front is not None:
            before = betting.queue[: betting.queue.index(seat)] if seat else betting.queue
            if front in self._folding or front in story.seating.unnamed:
                if early and before == [front] and front not in self._folding:
                    return
                if front in self._folding:
                    story.add(said, "fold", front)
                    betting.move(front, "fold")
                elif betting.street:
                    story.fill(said, front, "call" if betting.owed(front) else "check")
                else:
                    story.fill(said, front, "fold")
            elif (
                self._is_said_to_wait(front, coming)
                or (told_early and not self._is_gone(front))
                or (early and before == [front])
                or not self._fill_for(front, said, seat, coming)
            ):
                return

    def _is_said_to_wait(self, seat: int, coming: list[Statement]) -> bool:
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
            each.kind in _IN_THE_HAND - {"waiting", "hole"} and not each.mood for each in story.ahead()
        )
        answers_a_bet = (
            bool(in_round)
            and in_round[0].kind in ("call", "raise", "fold", "put", "say", "all_in")
            and said.kind != "check"
        )
        owed = betting.owed(front) > 0
        if in_round and (owed or not answers_a_bet) and not story.seating.guessed:
            return False
        before_the_notes = story.seating.begins_later and not self._made and said.kind not in ACTS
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
                each.kind in _IN_THE_HAND and not each.mood
                for each in [*own, *[said] * (front in story.seats_in(said.who))]
            )
        ):
            story.fill(said, front, "call")
        elif story.doubts.questions:  # What was not understood may be this very move.
            story.fill(said, front, "call" if owed else "check")
        else:
            name = story.name(front)
            likely = (ask.FOLDS, ask.CALLS if owed else ask.CHECKS, ask.SKIPPED)
            cause = ask.WHAT_BEFORE.of(name=name, text=said.span.text)
            story.doubts.ask(said.span, Unclear(cause, before=tuple(each.of(name=name) for each in likely)))
            story.fill(said, front, "call" if owed else "check")
        return True

    def finish(self, said: Statement) -> None:
        while (front := self._betting.to_act) in self._folding and front is not None:
            self._story.add(said, "fold", front)
            self._betting.move(front, "fold")

    # One move

    def play(self, act: Act) -> None:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        if act.move is None and act.words is None and not act.motions:
            if act.early and not self.skipped and not story.doubts.questions:
                raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
            return
        if not story.literal and not self._is_due(act):
            return
        if seat in betting.queue[1:]:
            self.skipped = story.irregular = True
        elif act.early and not story.literal and not self.skipped and not story.doubts.questions:
            story.doubts.ask(said.span, Unclear(ask.WHO_WAS_SKIPPED.of(text=said.span.text)))
        self.waiting.discard(seat)
        if act.is_plain and act.move is not None:
            self._plain(act, act.move)
        else:
            self._chips_and_words(act)

    def _is_due(self, act: Act) -> bool:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        if seat in betting.queue and not (seat in betting.early and self.was_made(said, seat)):
            self.reach(said, seat, act.early)
            return True
        if self.was_made(said, seat) and (said.kind != "check" or betting.queue) and act.is_plain and not act.manners:
            return False
        if (
            said.kind == "fold"
            and seat in betting.live
            and not betting.queue
            and (betting.street == 3 or betting.all_in)
        ):
            return True
        if (
            self.skipped
            or story.doubts.questions
            or any(
                step.kind in ("incident", "ruled") and isinstance(step.incident, ChipsAndWords | None)
                for step in story.hand.steps[-3:]
            )
        ):
            return True
        raise Unclear(ask.NOT_THEIR_TURN.of(text=said.span.text, name=story.name(seat)))

    def _plain(self, act: Act, said: Statement) -> None:
        story, betting, seat = self._story, self._betting, act.seat
        kind, amount, way, all_in = said.kind, said.amount, said.way, said.all_in or "last" in act.manners
        name, owed = story.name(seat), betting.owed(seat)
        if kind == "raise" and amount is not None and way not in ("to", "by"):
            kind, way = ("all_in", "") if all_in else (kind, self._by_or_to(said, name))
        if kind in ("bet", "raise", "open") and amount is None:
            if not all_in:
                raise Unclear(
                    ask.HOW_MUCH.of(text=said.span.text) if not story.literal else ask.not_understood(said.span.text)
                )
            kind = "all_in"
        if not story.literal:
            if kind == "check" and owed > 0 and seat == betting.to_act and not self._is_disputed(seat):
                raise Unclear(
                    ask.CHECKS_OR_FOLDS.of(name=name), (ask.FOLDS.of(name=name), ask.SAYS_CHECK.of(name=name))
                )
            kind = "check" if kind == "call" and owed <= 0 and not betting.street else kind
            if kind in ("bet", "raise") and way != "by":
                kind = "raise" if betting.bet else "bet"
            amount = None if kind == "check" else amount
        total = (
            betting.bet
            if kind == "call"
            else (amount or 0) + (betting.bet if kind == "raise" else betting.in_front[seat]) * (way == "by")
        )
        if kind == "all_in" or all_in:
            total = self._all_in(act, said, total if amount is not None or kind == "call" else None)
        step = story.add(said, "bet_or_raise" if kind == "open" else kind, seat, amount)
        step.all_in = kind == "all_in" or (all_in and kind != "call")  # "Calls the all-in" says nothing of its stack.
        if way == "by" and kind == "raise":
            step.amount, step.over = None, amount
        elif way == "by":
            step.amount, step.added = None, amount
        elif way != "to" and kind in ("call", "all_in"):
            step.added = amount
        self._made.append((betting.street, step))
        betting.move(seat, kind if kind in ("fold", "check", "call") else "raise", total)

    def _is_disputed(self, seat: int) -> bool:
        """Nothing is played after it, so it is what the notes are about."""
        return self.skipped or not any(each.kind in ACTS | BOARDS and not each.mood for each in self._story.ahead())

    def _by_or_to(self, said: Statement, name: str) -> str:
        story, bet, amount = self._story, self._betting.bet, said.amount or 0
        values = {"name": name, "amount": in_units(amount)}
        if story.literal or bet < amount < 2 * bet:
            raise Unclear(ask.BY_OR_TO.of(**values), (ask.RAISES_TO.of(**values), ask.RAISES_BY.of(**values)))
        meaning = (ask.RAISES_BY if amount <= bet else ask.RAISES_TO).of(**values)
        story.doubts.assume("wording", ask.TAKEN_AS.of(text=said.span.text, meaning=meaning), said.line)
        return "by" if amount <= bet else "to"

    def _all_in(self, act: Act, said: Statement, total: int | None) -> int:
        """The total for the round. Where no stack was given, this tells it."""
        betting, seat = self._betting, act.seat
        if (most := betting.most(seat)) is not None or (
            self._story.literal and seat not in self._story.seating.unstacked
        ):
            return most or total or betting.bet
        told = [each for each in act.meanwhile if each.kind == "stack" and seat in self._story.seats_in(each.who)]
        if told and (total is None or said.kind == "call"):
            total = told[0].amount
            act.meanwhile.remove(told[0])
        if total is None:
            raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
        if said.kind == "call" and said.amount is None and not told:
            return total
        total = said.amount if said.kind == "call" and said.amount else total
        betting.stacks[seat] = betting.put[seat] - betting.in_front[seat] + total
        self._story.seating.worked_out.add(seat)
        return total

    def _chips_and_words(self, act: Act) -> None:
        story, betting, said, seat = self._story, self._betting, act.first, act.seat
        name = story.name(seat)
        unspoken = act.words is None and not act.manners and len(act.motions) == 1 and not act.motions[0].chips
        if unspoken and story.literal and act.move is None and said.text == "pushes":  # A push is an all-in.
            self._plain(act, replace(said, kind="all_in"))
            return
        if unspoken and story.literal and act.move is None:
            raise bare_amount(name, act.motions[0].amount)
        told = act.told(betting, name)
        total = betting.in_front[seat] + told.pushed + told.more
        if "last" in act.manners or (act.move and act.move.kind == "all_in") or told.said == "all_in":
            spoken = act.words.amount if act.words else None
            self._all_in(act, said, spoken or (total if told.pushed else None))
        kind, to = comes_to(told, betting)
        goes_on = any(
            each.kind in ACTS | BOARDS and not each.mood and seat not in story.seats_in(each.who)[:1]
            for each in story.ahead()
        )
        if (
            not story.literal
            and (goes_on or unspoken or act.early)
            and is_unremarkable(told, betting, story.big_blind)
            and (goes_on or kind != "raise" or not act.words)
        ):
            move = "bet" if kind == "raise" and not betting.bet else "all_in" if to == betting.most(seat) else kind
            step = story.add(said, move, seat, to if kind == "raise" else None)
        else:
            step = Step("incident", seat)
            story.add(said, "incident", incident=told)
            story.irregular = True
            if act.words is None and "silent" not in act.manners and not story.literal:
                story.doubts.assume("wording", ask.IN_SILENCE.of(name=name), said.line)
        self._made.append((betting.street, step))
        story.seating.out_in_front[seat] = betting.put[seat] + told.pushed + told.more
        betting.move(seat, kind, to)


def bare_amount(name: str, amount: int | None) -> Unclear:
    values = {"name": name, "amount": in_units(amount)}
    likely = (ask.BETS, ask.CALLS, ask.RAISES_TO, ask.PUTS_MORE)
    return Unclear(ask.BARE_AMOUNT.of(**values), tuple(each.of(**values) for each in likely))
