"""A table as it will be once the floor's remedy is applied."""

from collections.abc import Sequence
from typing import NamedTuple

from tallador.audit.hands.findings import Finding, HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.readback import command_at
from tallador.events.base import Event
from tallador.events.hand import Bet, Called, Checked, Folded, Raised
from tallador.events.incidents import ChipsAndWords, EarlyStreet, Incident, OutOfTurn
from tallador.events.session import SessionOpened
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules.commands import Act, ApplyRemedy, CallFloor, Command
from tallador.rules.decide import decide
from tallador.rules.floor.calls import judge_call, ruling_due
from tallador.rules.floor.remedy import Remedy
from tallador.rules.floor.so_far import moves_among
from tallador.rules.procedure import dealers_command
from tallador.rules.ruling import Ruling


class Mended(NamedTuple):
    table: Table
    remedy: Remedy | None
    # False where the floor has yet to choose, or play went on in a way that the remedy does not settle.
    # The table is then as it was.
    settled: bool = True


def remedy_awaited(table: Table) -> Remedy | None:
    """None also for an incident that cannot have happened, which only a forged log holds."""
    incident = table.floor.incident
    if incident is not None and judge_call(table, CallFloor(incident), table.clock.now):
        return None
    due = ruling_due(table)
    return None if due is None else due.remedy


def audit_so_far(source: str, log: Sequence[Event], table: Table) -> HandAudit | None:
    """Of the latest hand at `table`, a moment of `log`. None where Tallador dealt, since it takes only legal moves."""
    opening = log[0]
    assert isinstance(opening, SessionOpened)
    if opening.origin.kind in ("dealt", "simulated") or not table.hand_began:
        return None
    whole = table.hand_began - 1  # Half of a command's events would pass for a fault.
    while whole < table.version and (end := whole + command_at(log, whole)[1]) <= table.version:
        whole = end
    audits = audit_log(source, log[: max(whole, 1)])
    return next((audit for audit in audits if audit.first == table.hand_began), None)


def mended(table: Table, audit: HandAudit | None = None, choice: ApplyRemedy | None = None) -> Mended:
    """`audit` is that of the hand as far as `table` goes. Neither is changed. `choice` is the floor's, if any."""
    applied = choice or ApplyRemedy()
    if (remedy := remedy_awaited(table)) is not None:
        after = _after(table, [applied])
        return Mended(after or table, remedy, after is not None)
    for finding, incident in audit.as_played if audit else ():
        if finding.remedy is not None and finding.remedy.kind != "stands":
            after = _played_again(table, finding, incident, applied)
            return Mended(after or table, finding.remedy, after is not None)
    open_ones = [each.remedy for each in (audit.findings if audit else ()) if each.remedy and not each.applied]
    to_do = [remedy for remedy in open_ones if remedy.kind != "stands"] or open_ones
    return Mended(table, to_do[-1] if to_do else None)


def _played_again(table: Table, finding: Finding, incident: Incident, applied: ApplyRemedy) -> Table | None:
    """As if the floor had been called. A move or an early street is ruled on where it happened."""
    commands: list[Command] = [CallFloor(incident), applied]
    if not isinstance(incident, ChipsAndWords | OutOfTurn | EarlyStreet):
        return _after(table, commands)
    moves = moves_among(standing(table.log, finding.version))
    if isinstance(incident, OutOfTurn):
        commands += map(_made_again, moves[len(incident.moves) :])
    elif isinstance(incident, ChipsAndWords):
        if not all(isinstance(move, Folded | Called) for move in moves[1:]):
            return None
        commands += map(_made_again, moves[1:])
    return _after(Table(table.log[: finding.version]), commands)


def _made_again(move: Event) -> Act:
    if isinstance(move, Bet | Raised):
        return Act(move.seat, "bet" if isinstance(move, Bet) else "raise", move.to)
    assert isinstance(move, Folded | Checked | Called)
    return Act(move.seat, "fold" if isinstance(move, Folded) else "check" if isinstance(move, Checked) else "call")


def _after(table: Table, commands: list[Command]) -> Table | None:
    """With what the dealer then does unasked. None if the rules refuse a step, as when the floor has to choose."""
    table = table.copy()
    while (command := _next_command(table, commands)) is not None:
        outcome = decide(table, command, table.clock.now)
        if isinstance(outcome, Ruling):
            return None
        table.extend(outcome)
        if not table.turn.in_hand:
            break
    return table


def _next_command(table: Table, commands: list[Command]) -> Command | None:
    ruling_follows = bool(commands) and isinstance(commands[0], ApplyRemedy)
    if table.floor.incident is None and ruling_due(table) is not None and not ruling_follows:
        return ApplyRemedy()  # A held move binds, or is released.
    return commands.pop(0) if commands else dealers_command(table, None)
