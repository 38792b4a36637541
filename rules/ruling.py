"""A ruling: which clause of which rule applies, and the numbers that make it so."""

from typing import Any, Final, Literal

from tallador.text.words import Phrase, Text

# What a breach means to someone who stores a record as it was: a `note` is no violation there, and an
# `impossible` command has no events at all, such as a sixth board card.
Weight = Literal["violation", "note", "impossible"]

MESSAGES: Final[list["Message"]] = []


class Message:
    """One thing a rule can say. `clause` is the rule's id, a slash, and the part of the rule that decides."""

    def __init__(self, clause: str, en: str, es: str, weight: Weight = "violation") -> None:
        self.clause = clause
        self.rule = clause.partition("/")[0]
        self.text = Text(en, es)
        self.weight: Weight = weight
        MESSAGES.append(self)

    def of(self, /, **numbers: Any) -> "Ruling":
        return Ruling(self, numbers)


class Ruling:
    """Numbers that hold seats are named `seat`, `…_seat` or `…seats`, so that a report can show names instead."""

    def __init__(self, message: Message, numbers: dict[str, Any]) -> None:
        self.message = message
        self.numbers = numbers

    @property
    def rule(self) -> str:
        return self.message.rule

    @property
    def seat(self) -> int | None:
        seat: int | None = self.numbers.get("seat")
        return seat

    @property
    def phrase(self) -> Phrase:
        return Phrase(self.message.text, self.numbers)

    def __repr__(self) -> str:
        return f"Ruling({self.message.clause}, {self.numbers})"
