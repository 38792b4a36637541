"""The players' own cards: held, shown or thrown away."""

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.kinds import BOARDS
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.notes.play.acts import Act
from tallador.histories.notes.play.errors import Errors
from tallador.histories.notes.play.passed_over import PassedOver
from tallador.histories.notes.play.streets import Streets
from tallador.histories.notes.play.turns import Turns
from tallador.histories.record import POSTS, Step, Unreadable


class Showdown:
    def __init__(self, story: Story, turns: Turns, passed_over: PassedOver, streets: Streets, errors: Errors) -> None:
        self._story, self._hand, self._betting = story, story.hand, story.betting
        self._turns, self._passed_over, self._streets, self._errors = turns, passed_over, streets, errors

    def finish_the_betting(self, said: Statement) -> None:
        """A showdown, or a payment, says that the betting is over."""
        story, betting = self._story, self._betting
        unpaid = said.kind in ("win", "split") and not (said.amount or said.text or said.way)
        if not story.literal and story.irregular and unpaid and betting.to_act is not None:
            raise Unclear(
                ask.STILL_BETTING.of(text=said.span.text, name=story.name(betting.to_act)), (ask.LEAVE_OUT.of(),)
            )
        if story.literal or story.irregular:
            return
        self._passed_over.reach(said, None)
        coming = any(each.kind in BOARDS and not each.mood for each in story.ahead())
        to_the_end = said.kind == "show" or (story.seating.begins_later and not self._streets.boards)
        if to_the_end and not coming and len(self._streets.boards) < 3 and len(betting.live) > 1:
            self._streets.take(Statement("river", span=said.span, sentence=said.sentence))
            self._passed_over.reach(said, None)

    def take(self, said: Statement) -> None:
        story, steps, betting = self._story, self._hand.steps, self._betting
        if len(said.cards) == 1 and self._errors.name_the_card(said):
            return
        if len(said.cards) > 2 and ((self._story.begun and story.literal) or said.kind == "show"):
            raise Unreadable(ask.TWO_CARDS.of(count=len(said.cards)))
        groups = [who for who in said.who if who.group == "all" and not said.cards and not said.text]
        named = [story.seating.seat_of(who) for who in said.who] if len(said.who) > 1 and not groups else []
        for seat in betting.live if groups else named or [story.seat_of(said)]:
            known = {card for step in steps if step.kind == "hole" and step.seat == seat for card in step.cards}
            if said.kind == "show":
                self.finish_the_betting(said)
                self._story.holdings.append((said, story.add(said, "show", seat, cards=said.cards)))
            elif (said.text and said.kind == "hole") or (
                said.cards and (not self._story.begun or not known.issuperset(said.cards))
            ):
                # Whenever the notes get round to a player's cards, they were dealt before the first move.
                place = _end_of_the_deal(steps)
                steps.insert(place, Step("hole", seat, cards=said.cards, line=said.line))
                said.text = said.text if said.kind == "hole" else ""
                self._story.holdings.append((said, steps[place]))
            if said.kind == "muck":
                self._muck(said, seat)

    def _muck(self, said: Statement, seat: int) -> None:
        story, betting = self._story, self._betting
        shown = any(step.kind == "show" and step.seat == seat for step in self._hand.steps)
        wants_it_back = any(
            (each.kind == "claim" and seat in story.seats_in(each.who)) or each.kind == "identifiable"
            for each in story.ahead()
        )
        in_turn = seat in betting.queue and not any(step.kind == "show" for step in self._hand.steps)
        if in_turn and (story.literal or story.tells("early", "waiting") or not story.tells("identifiable")):
            fold = Statement("fold", said.who, span=said.span, sentence=said.sentence)
            self._turns.play(Act(seat, fold, story.place, move=fold))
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
