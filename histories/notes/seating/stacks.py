"""The stacks that notes do not give."""

from tallador.events.incidents import ChipsAndWords
from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import in_units
from tallador.histories.notes.hand.story import Story
from tallador.histories.record import DEEP_BLINDS


def fill_in_stacks(story: Story) -> None:
    """A stack that nothing tells is deep enough for any bet."""
    hand, betting, doubts = story.hand, story.betting, story.doubts
    for kind, seats in story.filled.items():
        doubts.assume("move", ask.MOVES_FILLED[kind].of(names=[story.name(seat) for seat in dict.fromkeys(seats)]))
    for player in hand.players:
        if player.seat in betting.stacks and not player.carried:
            player.stack, player.boundless = betting.stacks[player.seat], False
        if player.seat in story.seating.worked_out:
            doubts.assume("stack", ask.STACK_FROM_PLAY.of(name=player.name, amount=in_units(player.stack)))
    deep = [player for player in hand.players if player.boundless]
    if deep:
        acts = [step.incident for step in hand.steps if isinstance(step.incident, ChipsAndWords)]
        played = sum(step.amount or step.added or step.over or 0 for step in hand.steps) + sum(
            act.pushed + act.more + (act.said_to or 0) for act in acts
        )
        stack = DEEP_BLINDS * story.big_blind
        while stack < 4 * played + max(betting.stacks.values(), default=0):
            stack *= 10
        for player in deep:
            player.stack = stack
        doubts.assume("stack", ask.DEEP_STACKS.of(names=[player.name for player in deep]))
