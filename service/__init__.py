"""Replay, audit and simulate no-limit Texas Hold'em under the CABA and PBA casino rulebooks."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tallador.api import audit_file, audit_session, open_table, replay, resume_table, simulate, verify
    from tallador.rules.citation import Refused
    from tallador.text.errors import BadInput, Conflict, TalladorError, Tampered

__version__ = "0.1.0"
__all__ = [
    "BadInput",
    "Conflict",
    "Refused",
    "TalladorError",
    "Tampered",
    "audit_file",
    "audit_session",
    "open_table",
    "replay",
    "resume_table",
    "simulate",
    "verify",
]


def __getattr__(name: str) -> Any:
    # This file runs on every `tallador.…` import, so it loads nothing until asked.
    if name not in __all__:
        raise AttributeError(f"module 'tallador' has no attribute {name!r}")
    home = "rules.citation" if name == "Refused" else "text.errors" if name[0].isupper() else "api"
    return getattr(import_module(f"tallador.{home}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
