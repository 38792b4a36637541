"""One thing that notes say."""

from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from tallador.text.words import Phrase

MOVES: Final = frozenset(("fold", "check", "call", "bet", "open", "raise", "all_in"))


@dataclass(frozen=True, slots=True)
class Who:
    """A player or a group, by whatever the notes say of them."""

    text: str
    name: str = ""
    seat: int | None = None
    place: str = ""  # A key of the vocabulary's `pos`.
    group: str = ""  # A key of its `group`; or `first`, `some` or `dealer`.
    count: int = 0


RIVAL: Final = Who("Rival", "Rival")  # Someone who bet, and is never named.


class Span(NamedTuple):
    line: int
    source: str  # The whole line.
    start: int
    end: int
    editable: bool = True  # The line stands so in the notes, and is no row of a spreadsheet.

    @property
    def text(self) -> str:
        return self.source[self.start : self.end].strip()


# Told as a fact; as what someone says; in a question or a wish; after "if"; or after "not".
Mood = Literal["", "claimed", "asked", "supposed", "denied"]


@dataclass(slots=True)
class Statement:
    kind: str
    who: tuple[Who, ...] = ()
    amount: int | None = None  # In millionths.
    way: str = ""  # For a raise, `to` or `by`. Other kinds have their own.
    all_in: bool = False
    cards: tuple[str, ...] = ()
    text: str = ""  # What follows a heading; a spoken word; a street; a pot.
    chips: tuple[int, ...] = ()
    other: tuple[Who, ...] = ()  # A second party: whom the folds reach, or where the button was due.
    count: int = 0
    signed: tuple[str, ...] = ()  # Who gave a ruling, and why.
    carried: bool = False  # It names nobody, and `who` is the last that was named.
    early: bool = False
    earlier: bool = False  # Its sentence says that it had already happened.
    looks_back: bool = False  # A bet that is told after its answer, as the one that was faced.
    pronoun: str = ""  # That stands for `who`.
    later: bool = False  # It comes after a "then".
    first_person: bool = False
    loose: bool = False  # Among words that are not known.
    mood: Mood = ""
    sentence: int = 0
    span: Span = Span(0, "", 0, 0)  # noqa: RUF009 - a tuple
    problem: Phrase | None = None

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def is_unreal(self) -> bool:
        """Nobody says that it is so."""
        return self.mood in ("asked", "supposed", "denied")
