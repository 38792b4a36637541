"""A table as it will be once the floor's remedy is applied."""

from typing import NamedTuple

from tallador.audit.hands.findings import HandAudit
from tallador.events.hand import Called, Folded
from tallador.events.incidents import ChipsAndWords, EarlyStreet, OutOfTurn
from tallador.projections.table import Table
from tallador.rules.commands import Act, ApplyRemedy, CallFloor, Command
from tallador.rules.decide import decide
from tallador.rules.floor.calls import ruling_due
from tallador.rules.floor.remedy import Remedy
from tallador.rules.floor.so_far import moves_among
from tallador.rules.procedure import dealers_command
from tallador.rules.ruling import Ruling


class Mended(NamedTuple):
    table: Table  # As it was, where there is nothing to apply or the floor has yet to choose.
    remedy: Remedy | None


def mended(table: Table, audit: HandAudit | None = None) -> Mended:
    """`audit` is that of the hand as far as `table` goes. Neither is changed."""
    due = ruling_due(table)
    if due is not None:
        return Mended(_after(table, [ApplyRemedy()]) or table, due.remedy)
    for finding, incident in audit.as_played if audit else ():
        remedy = finding.remedy
        if remedy is None or remedy.kind == "stands":
            continue
        commands: list[Command] = [CallFloor(incident), ApplyRemedy()]
        start = table
        if isinstance(incident, ChipsAndWords | OutOfTurn | EarlyStreet):  # These are ruled on where they happened.
            start = Table(table.log[: finding.version])
            later = moves_among(table.log[finding.version :])[1:]
            if isinstance(incident, ChipsAndWords) and all(isinstance(move, Folded | Called) for move in later):
                commands += [Act(move.seat, "fold" if isinstance(move, Folded) else "call") for move in later]
            elif not isinstance(incident, EarlyStreet) and len(later) >= len(getattr(incident, "moves", ())):
                return Mended(table, remedy)  # Play went on in a way that the remedy does not settle.
        return Mended(_after(start, commands) or table, remedy)
    last = audit.findings[-1] if audit and audit.findings else None
    return Mended(table, None if last is None or last.applied else last.remedy)


def _after(table: Table, commands: list[Command]) -> Table | None:
    """With what the dealer then does unasked. None if the floor has to choose first."""
    table = table.copy()
    while (command := commands.pop(0) if commands else dealers_command(table, None)) is not None:
        outcome = decide(table, command, table.clock.now)
        if isinstance(outcome, Ruling):
            return None
        table.extend(outcome)
        if not table.turn.in_hand:
            break
    return table
