"""The play before the flop, made up for notes that begin after it: any lawful one that gives their pot will do."""

from tallador.histories.notes.hand.betting import Betting
from tallador.histories.record import Step


def earlier_play(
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
