"""A ruling of the floor: what was wrong, whose fault it was, and what to do now."""

from dataclasses import dataclass
from typing import Literal

from tallador.events.floor import RemedyKind
from tallador.rules.ruling import Ruling

Fault = Literal["player", "dealer"]


@dataclass(frozen=True)
class Remedy:
    kind: RemedyKind
    words: Ruling  # As the floor would announce it.
    source: str | None = None  # None: the convention is ours, or the room's.
    seat: int | None = None  # Whom it falls on.
    to: int | None = None  # That seat's total for the round, once it is applied.
    returned: int = 0
    added: int = 0
    choices: tuple["Remedy", ...] = ()

    @property
    def ways(self) -> tuple["Remedy", ...]:
        """What may rightly be applied."""
        return self.choices or (self,)


@dataclass(frozen=True)
class FloorRuling:
    finding: Ruling
    by: Fault
    remedy: Remedy


def tda(rules: str) -> str:
    return f"TDA 2024, {rules}"


def wsop(rules: str) -> str:
    return f"WSOP 2023, {rules}"
