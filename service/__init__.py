"""Replay, audit and simulate no-limit Texas Hold'em under the CABA and PBA casino rulebooks."""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallador.api import (
        audit_file,
        audit_session,
        compare,
        disputes,
        events,
        follow,
        import_files,
        open_dispute,
        open_table,
        replay,
        resolve_dispute,
        resume_table,
        sessions,
        simulate,
        verify,
    )
    from tallador.events.dispute import Dispute
    from tallador.rules.citation import Refused
    from tallador.simulator.spot import Spot
    from tallador.text.errors import BadInput, Conflict, TalladorError, Tampered
    from tallador.views.for_programs import Event, Session

__version__ = "0.2.0"
__all__ = [
    "BadInput",
    "Conflict",
    "Dispute",
    "Event",
    "Refused",
    "Session",
    "Spot",
    "TalladorError",
    "Tampered",
    "audit_file",
    "audit_session",
    "compare",
    "disputes",
    "events",
    "follow",
    "import_files",
    "open_dispute",
    "open_table",
    "replay",
    "resolve_dispute",
    "resume_table",
    "sessions",
    "simulate",
    "verify",
]

_HOMES = {
    **dict.fromkeys(("BadInput", "Conflict", "TalladorError", "Tampered"), "text.errors"),
    **dict.fromkeys(("Event", "Session"), "views.for_programs"),
    "Dispute": "events.dispute",
    "Refused": "rules.citation",
    "Spot": "simulator.spot",
}


def __getattr__(name: str) -> Any:
    # This file runs on every `tallador.…` import, so it loads nothing until asked.
    if name not in __all__:
        raise AttributeError(f"module 'tallador' has no attribute {name!r}")
    return getattr(import_module(f"tallador.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


class _EventsPackage(ModuleType):
    """`tallador.events` names both the package of event types and a function, so the package can be called."""

    @property
    def __wrapped__(self) -> Any:
        return __getattr__("events")

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return self.__wrapped__(*arguments, **named)


import_module("tallador.events").__class__ = _EventsPackage
