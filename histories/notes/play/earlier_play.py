"""The play before the flop, made up for notes that begin after it: any lawful one that gives their pot will do."""

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.betting import Betting
from tallador.histories.notes.hand.doubts import in_units
from tallador.histories.notes.hand.kinds import BOARDS
from tallador.histories.notes.hand.order import first_move
from tallador.histories.notes.hand.settings import Settings
from tallador.histories.notes.hand.story import Story
from tallador.histories.notes.play.payout import Payout
from tallador.histories.reading import Question
from tallador.histories.record import Step, Unreadable
from tallador.histories.record_builder import UNIT


def make_up_the_start(story: Story, settings: Settings, payout: Payout, live: list[int], place: int) -> None:
    hand, betting, amounts = story.hand, story.betting, settings.amounts
    pot, paid = payout.pot_before, payout.paid
    if pot is None and paid is not None and not (settings.rake_basis_points and hand.rake is None):
        pot = paid - betting.pot
        story.doubts.assume("pot", ask.POT_FROM_PAYMENT.of(), hand.end_line)
    blinds = (amounts["small_blind"], amounts["big_blind"])
    chip = amounts.get("chip", UNIT if blinds[0] % UNIT == 0 else UNIT // 100)
    shown = {step.seat for step in hand.steps if step.kind in ("show", "hole") and step.cards}
    side_pots = betting.pots > 1 and (len(live) > 2 or not any(step.kind == "return" for step in hand.steps))
    contested = pot is not None and len(shown) > 1
    matters = bool(hand.end_line) and (hand.awards is not None or bool(hand.rake) or side_pots or contested)
    if pot is None and hand.end_line:
        hand.questions_if_owed = (Question(hand.line, ask.WHAT_POT.of()),)
    made_up = _earlier_play(betting.ring, live, blinds, pot, chip) if pot is not None or not matters else None
    if made_up is None and not matters:
        made_up, hand.afterwards = _earlier_play(betting.ring, live, blinds, None, chip), []
    if made_up is None:
        raise Unreadable(ask.WHAT_POT.of())
    steps, before = made_up
    for step in steps:
        step.line = hand.line
    place = max([place, *[n + 1 for n, step in enumerate(hand.steps) if step.kind == "hole"]])
    hand.steps[place:place] = steps
    for seat in betting.stacks:
        betting.stacks[seat] += before.put[seat]
    street = next(
        (said.kind for said in reversed(story.block[: first_move(story.block)]) if said.kind in BOARDS - {"board"}),
        "river",
    )
    story.doubts.assume(
        "pot",
        ask.EARLIER_PLAY.of(street=street, names=[story.name(seat) for seat in live], pot=in_units(before.pot)),
    )


def _earlier_play(
    ring: list[int], live: list[int], blinds: tuple[int, int], pot: int | None, chip: int
) -> tuple[list[Step], Betting] | None:
    """None if no play comes to that pot."""
    big = blinds[1]
    out = [seat for seat in ring[2:] + ring[:2] if seat not in live]
    # Chips that do not share out evenly were left by someone who raised and then folded.
    for lost in [0, *[2 * big + chip * n for n in range(len(live)) if out]]:
        dead = lost + sum(
            blind
            for seat, blind in zip(ring, blinds, strict=False)
            if seat not in live and not (lost and seat == out[0])
        )
        each, odd = (big, 0) if pot is None else divmod(pot - dead, len(live))
        if not odd and not each % chip and (each >= 2 * max(big, lost) or (each == big and not lost)):
            return _played(ring, live, blinds, each, out[0] if lost else None, lost)
    return None


def _played(
    ring: list[int], live: list[int], blinds: tuple[int, int], each: int, loser: int | None, lost: int
) -> tuple[list[Step], Betting]:
    betting, steps = Betting(ring, {}), []
    for seat, blind in zip(ring, blinds, strict=False):
        betting.post(seat, blind)
    while seat := betting.queue[0] if betting.queue else 0:
        if seat == loser and betting.bet < lost:
            step = Step("raise", seat, lost)
        elif seat not in live:
            step = Step("fold", seat)
        elif lost <= betting.bet < each:
            step = Step("raise", seat, each)
        else:
            step = Step("call" if betting.owed(seat) else "check", seat)
        step.assumed = True
        steps.append(step)
        betting.move(seat, step.kind, step.amount or 0)
    return steps, betting
