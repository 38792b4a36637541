"""Steps of an imported hand that have no events, such as a bet by a player who has folded.

They travel in the session's opening, so that the stored session is ruled on as its file was.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from tallador.events.base import Event
from tallador.events.session import Origin, SessionOpened
from tallador.rules import commands as c

_KEY = "set_aside"
_Kept = (
    c.Act
    | c.Post
    | c.DealHoleCards
    | c.DealBoard
    | c.AgreeRuns
    | c.ReturnBet
    | c.Show
    | c.Muck
    | c.PayPot
    | c.CallFloor
    | c.ApplyRemedy
)


def with_set_aside(log: list[Event], steps: Sequence[tuple[int, c.Command]]) -> list[Event]:
    kept = [[version, _as_stored(command)] for version, command in steps if isinstance(command, _Kept)]
    if not kept:
        return log
    details = {_KEY: kept}
    return [replace(log[0], origin=Origin("imported", details)), *log[1:]]


def _as_stored(command: c.Command) -> dict[str, Any]:
    """Format 1 had no `winners`, and the same file must still make the same bytes."""
    fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(command))
    return {name: value for name, value in fields.items() if (name, value) != ("winners", None)}


def set_aside(opening: SessionOpened) -> dict[int, list[c.Command]]:
    """By the version after which each came."""
    steps: dict[int, list[c.Command]] = {}
    stored = msgspec.json.encode((opening.origin.details or {}).get(_KEY, []))
    try:
        for version, command in msgspec.json.decode(stored, type=list[tuple[int, _Kept]]):
            steps.setdefault(version, []).append(command)
    except msgspec.ValidationError:
        return {}
    return steps
