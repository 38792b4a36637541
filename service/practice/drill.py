"""A drill: a table stopped at a decision, the engine's answer, and wrong options that are each a named mistake."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tallador.audit.hands.log_audit import under
from tallador.audit.hands.other_rulebook import ARGENTINE
from tallador.events.incidents import Incident
from tallador.projections.table import Table
from tallador.rules.floor.remedy import Remedy
from tallador.rules.ruling import Ruling
from tallador.text.words import Phrase


class Choice(NamedTuple):
    claim: Hashable  # What it asserts, to be compared with the engine's answer.
    words: Phrase
    mistake: str | None = None


@dataclass
class Drill:
    table: Table
    asks: str
    question: Phrase
    choices: list[Choice]  # The engine's answer comes first until the lesson shuffles them.
    rulings: list[Ruling]  # All that the answer rests on.
    you: int | None = None
    numbers: dict[str, Any] = field(default_factory=dict)  # For the mistakes' explanations.
    explanation: Phrase | None = None  # In place of the rulings' own words.
    incident: Incident | None = None  # What the floor was called about,
    remedy: Remedy | None = None  # and what it does.


def distinct(right: Choice, wrong: Iterable[Choice]) -> list[Choice]:
    """A mistake that happens to land on the right answer, or on an earlier mistake, is left out."""
    choices = {right.claim: right}
    for choice in wrong:
        choices.setdefault(choice.claim, choice)
    return list(choices.values())[:4]


def elsewhere(table: Table) -> Table:
    """The same play under the other rulebook."""
    other = next(book for book in ARGENTINE if book.name != table.terms.rulebook)
    return Table(under(table.log, other.name))
