"""The dealer's errors and the floor's rulings, as steps."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from tallador.events.cards import UNKNOWN
from tallador.events.incidents import (
    BadDeal,
    DuplicateCard,
    ExposedCard,
    HiddenChip,
    Incident,
    LostCards,
    MisplacedButton,
)
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import STREETS
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import MOVES, Step
from tallador.projections.seat_order import in_order, left_of, right_of


class Errors:
    def __init__(self, story: Story) -> None:
        self._story = story

    def take(self, said: Statement) -> None:
        story = self._story
        incident: Incident | None = getattr(self, f"_{said.kind}")(said)
        if incident is not None and not any(step.incident == incident for step in self._since_the_last_ruling()):
            story.add(said, "incident", incident=incident)
        story.irregular |= incident is not None

    def _since_the_last_ruling(self) -> Iterator[Step]:
        """The latest first. What is told again after a ruling happened again."""
        return takewhile(lambda step: step.kind != "ruled", reversed(self._story.hand.steps))

    def _told(self, kind: type) -> Step | None:
        return next((step for step in self._since_the_last_ruling() if isinstance(step.incident, kind)), None)

    def _exposed(self, said: Statement) -> Incident | None:
        story, ring = self._story, self._story.betting.ring
        if any(step.kind == "show" for step in story.hand.steps) and not (story.literal and said.text):
            return None  # It only says how a hand was shown.
        if not said.all_in and (story.betting.street or (said.who and said.way == "up")):
            raise Unclear(ask.not_understood(said.span.text), (ask.LEAVE_OUT.of(),))
        seat, nth = story.seat_of(said) if said.who else None, said.text
        earlier = self._told(ExposedCard)
        if earlier is not None and isinstance(earlier.incident, ExposedCard):
            other = seat not in (None, earlier.incident.seat) or (
                said.cards[:1] and earlier.incident.card not in (UNKNOWN, said.cards[0])
            )
            earlier.incident = replace(
                earlier.incident, another=earlier.incident.another or said.count > 1 or bool(other)
            )
            return None
        if said.early and nth:
            index = -1 if nth == "last" else int(nth) - 1
            if seat is None or ring[index % len(ring)] == seat:
                seat, nth = ring[index % len(ring)], "1" if 0 <= index < len(ring) else "2"
        if seat is None and said.count > 1:
            seat = ring[0]
        details = [each for each in story.ahead()[:4] if each.kind == "mention" and each.who]
        if seat is None and details and not nth:
            seat = story.seats_in(details[0].who)[0] if story.seats_in(details[0].who) else None
        if seat is None or (nth not in ("1", "2", "last") and seat in ring[:2] and said.count < 2):
            likely = () if seat is None else tuple(each.of(name=story.name(seat)) for each in ask.NTH_CARD)
            raise Unclear(ask.WHICH_CARD.of(), likely)
        card = said.cards[0] if said.cards and "?" not in said.cards[0] else UNKNOWN
        return ExposedCard(seat=seat, nth=2 if nth in ("2", "last") else 1, card=card, another=said.count > 1)

    def name_the_card(self, said: Statement) -> bool:
        """ "It was the ace of spades", after a card was exposed or turned up twice."""
        step = self._told(ExposedCard) or self._told(DuplicateCard)
        if step is None or not isinstance(step.incident, ExposedCard | DuplicateCard):
            return False
        if len(said.cards) == 1 and step.incident.card == UNKNOWN and "?" not in said.cards[0]:
            step.incident = replace(step.incident, card=said.cards[0])
        return len(said.cards) == 1 or isinstance(step.incident, DuplicateCard)

    def _bad_deal(self, said: Statement) -> Incident | None:
        story = self._story
        fault: Any = said.text
        if fault == "face_up_in_deck" and said.count < 2:
            if self._told(BadDeal) is None and any(each.kind == "bad_deal" for each in story.ahead()):
                return None
            if not any(each.kind == "bad_deal" for each in story.block[: story.place]):
                raise Unclear(ask.not_understood(said.span.text), (ask.LEAVE_OUT.of(),))
        if fault == "card_count":
            earlier = self._told(BadDeal)
            return (
                None
                if earlier is not None and not story.seats_in(said.who)
                else BadDeal(fault=fault, seat=story.seat_of(said))
            )
        seats = story.seats_in(said.who)
        if said.way == "unless_due" and seats == story.betting.ring[:1]:
            return None
        return BadDeal(fault=fault, seat=seats[0] if seats and fault != "first_card" else None)

    def _duplicate(self, said: Statement) -> Incident | None:
        story = self._story
        story.irregular = True
        hands = {(step.seat, card) for step in story.hand.steps if step.kind in ("hole", "show") for card in step.cards}
        cards = [card for _, card in hands] + [
            card for step in story.hand.steps if step.kind == "board" for card in step.cards
        ]
        known = [card for card in cards if "?" not in card]
        later = any(
            each.kind in STREETS[story.betting.street + 1 :] and not each.mood and set(each.cards) & set(known)
            for each in story.ahead()
        )
        if len(set(known)) < len(known) or later or self._told(DuplicateCard):
            return None
        return DuplicateCard(card=said.cards[0] if said.cards and "?" not in said.cards[0] else UNKNOWN)

    def _button_was(self, said: Statement) -> Incident | None:
        story = self._story
        if any(each.kind == "misplaced" for each in story.block):
            return None
        due = left_of(in_order(story.betting.ring), story.seat_of(said))
        return None if due == story.hand.button else MisplacedButton(seat=story.hand.button or 0, due=due)

    def _misplaced(self, said: Statement) -> Incident | None:
        story = self._story
        if self._told(MisplacedButton):
            return None
        seats, button = in_order(story.betting.ring), story.hand.button or story.betting.ring[-1]
        moved = [step.incident.due for step in story.hand.steps if isinstance(step.incident, MisplacedButton)]
        if moved and any(step.remedy == "misdeal" for step in story.hand.steps):
            button = moved[-1]
        told = [said, *takewhile(lambda each: each.kind != "ruled", story.ahead())]
        stated = [seat for each in told if each.kind == "misplaced" for seat in story.seats_in(each.other)]
        before = [seat for each in story.block if each.kind == "button_was" for seat in story.seats_in(each.who)]
        guess = left_of(seats, button) if said.way == "stuck" else right_of(seats, button)
        due = stated[0] if stated else left_of(seats, before[0]) if before else guess
        if due == button:
            raise Unclear(ask.TWO_PLACES.of(text=said.span.text))
        if not (stated or before or said.way):
            story.doubts.assume(
                "seats", ask.TAKEN_AS.of(text=said.span.text, meaning=ask.BUTTON.of(name=story.name(due))), said.line
            )
        return MisplacedButton(seat=button, due=due)

    def _lost(self, said: Statement) -> Incident | None:
        story = self._story
        if self._told(LostCards) and (not said.who or story.seats_in(said.who)[0] not in story.betting.live):
            return None
        seat = story.seat_of(said)
        known = [each.text == "yes" for each in story.block if each.kind == "identifiable" and not each.is_unreal]
        shown = any(step.kind == "show" and step.seat == seat for step in story.hand.steps)
        if not known and not shown and not story.literal:
            unread = any(each.kind in ("idle", "unsure") and len(each.span.text.split()) > 2 for each in story.ahead())
            if unread and not said.all_in:  # It may say just that.
                likely = tuple(each.of() for each in ask.IDENTIFIABLE)
                story.doubts.ask(said.span, Unclear(ask.TOLD_APART.of(name=story.name(seat)), before=likely))
            story.doubts.assume("wording", ask.NOT_IDENTIFIABLE.of(name=story.name(seat)), said.line)
        if not shown and not any(known):
            story.betting.move(seat, "fold")
        return LostCards(seat=seat, by="dealer" if said.way == "dealer" else "player", identifiable=any(known))

    def _hidden(self, said: Statement) -> Incident | None:
        story = self._story
        if self._told(HiddenChip):
            return None
        all_in = [seat for seat in story.seats_in(said.who) if seat in story.betting.all_in or story.literal] or sorted(
            story.betting.all_in
        )
        if len(all_in) != 1:
            raise Unclear(ask.WHO.of(text=said.span.text))
        if not said.amount:
            raise Unclear(ask.HOW_MUCH.of(text=said.span.text))
        return HiddenChip(seat=all_in[0], amount=said.amount, counted=said.way == "counted")

    def noticed_too_late(self, said: Statement) -> None:
        """The notes say so, and need not give the moves that made it too late."""
        steps = self._story.hand.steps
        step = next((each for each in reversed(steps) if hasattr(each.incident, "too_late")), None)
        if step is not None and step.incident is not None:
            step.incident = replace(step.incident, too_late=True)
        elif sum(each.kind in MOVES and not each.assumed for each in steps) < 2:
            raise Unclear(ask.WHICH_MOVES.of(text=said.span.text))

    def ruled(self, said: Statement) -> None:
        by, why = (*said.signed, "", "")[:2]
        remedy = None if said.text == "due" else said.text
        self._story.add(said, "ruled", 0, said.amount, cards=said.cards, remedy=remedy, by=by, why=why)
