"""The moments of a hand that play can go on from, and the one that a question means."""

from collections.abc import Sequence
from typing import NamedTuple

from tallador.audit.hands.readback import command_at
from tallador.events.base import Event
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table
from tallador.rules.commands import Act, CallFloor
from tallador.rules.decide import judge
from tallador.rules.hand.stage import betting_over
from tallador.text.errors import BadInput
from tallador.text.words import Text

_NOT_DEALT = Text("The cards of this hand have not been dealt.", "Las cartas de esta mano no se repartieron.")


class Moment(NamedTuple):
    version: int
    to_act: int | None
    step_follows: bool  # The record goes on with a move or an incident.
    irregular: bool  # That step is one for the floor.
    chance_left: bool  # Moves or cards are still to come.


def moments_of(log: Sequence[Event], first: int, last: int) -> list[Moment]:
    """Between one command and the next, once the cards are out or the floor is called."""
    table, found = Table(log[:first]), []
    stands = set(standing_versions(log, first, last))
    end = first - 1
    while end < last:
        end += command_at(log, end)[1]
        table.extend(list(log[table.version : end]))
        if table.turn.in_hand and (table.turn.undealt <= 0 or table.floor.incident is not None):
            step = command_at(log, end)[0] if end + 1 in stands else None
            broke_a_rule = isinstance(step, Act) and _breaks_a_rule(table, step)
            chance_left = len(table.turn.live) > 1 and not (betting_over(table) and table.cards.run_to_deal is None)
            follows, irregular = isinstance(step, Act | CallFloor), broke_a_rule or isinstance(step, CallFloor)
            found.append(Moment(end, table.turn.to_act, follows, irregular, chance_left))
    if not found:
        raise BadInput(_NOT_DEALT.of())
    return found


def _breaks_a_rule(table: Table, move: Act) -> bool:
    return any(fault.message.weight != "note" for fault in judge(table, move, table.clock.now))


def under_any(*rulebooks: list[Moment]) -> list[Moment]:
    """A step is irregular if it is so under any of them."""
    return [
        same[0]._replace(irregular=any(moment.irregular for moment in same)) for same in zip(*rulebooks, strict=True)
    ]


def moment_at(moments: list[Moment], version: int) -> Moment:
    """The latest by then. Before the cards are out, the first."""
    return next((moment for moment in reversed(moments) if moment.version <= version), moments[0])


def turning_point(moments: list[Moment], *, finished: bool, for_a_move: bool) -> Moment:
    """Where an unfinished hand stops. Otherwise, just before its last irregular step, or else its last move."""
    steps, end = [moment for moment in moments if moment.step_follows], moments[-1]
    if not steps:
        return moments[0] if finished else end
    if not finished and end.chance_left:
        nobody_to_move = for_a_move and end.to_act is None
        return steps[-1] if steps[-1].irregular or nobody_to_move else end
    return next((step for step in reversed(steps) if step.irregular), steps[-1])
