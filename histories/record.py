"""A hand as some file tells it, in terms that no one format owns. Amounts are chips at the record's scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal

from msgspec import Struct

from tallador.events.base import Event
from tallador.events.floor import Matter, RemedyKind
from tallador.events.incidents import Incident
from tallador.histories.reading import Assumption, Passage, Question
from tallador.rules.commands import Move, PostKind
from tallador.text.words import Phrase

# Some formats do not tell a check from a call or a bet from a raise. The table does, when the step is played.
Kind = (
    Move
    | PostKind
    | Literal["check_or_call", "bet_or_raise", "all_in", "hole", "burn", "no_burn", "board", "runs"]
    | Literal["show", "muck", "return", "buy", "leave", "pot"]
    | Literal["incident", "noticed", "ruled", "not_covered"]
)
POSTS: Final = frozenset(("small", "big", "ante", "table_ante", "straddle", "live", "dead"))
MOVES: Final = frozenset(("fold", "check", "call", "bet", "raise", "check_or_call", "bet_or_raise", "all_in"))
DEEP_BLINDS: Final = 1000  # A stack that notes do not give is this many big blinds, or ten times more while it must be.


def could_stand_in(stack: int, big_blind: int) -> bool:
    """Whether it is a figure that notes get for a stack that they do not give. A stored hand does not say."""
    deep = DEEP_BLINDS * big_blind
    while 0 < deep < stack:
        deep *= 10
    return stack == deep


class Step(Struct, gc=False):
    kind: Kind
    seat: int = 0  # For a blind, 0 is whoever owes it. For a move, it is everyone still to act.
    amount: int | None = None  # For a move, its total for the round.
    cards: tuple[str, ...] = ()
    index: int | None = None  # Its place among the source's actions, from 0.
    line: int | None = None
    added: int | None = None  # The chips that a move adds. With `amount` too, the source does not say which it means.
    inferred: bool = False
    over: int | None = None  # For a raise that is given as so much over the bet.
    all_in: bool = False  # The source says so.
    street: str | None = None  # For a board, where the source names it. The same street again was dealt again.
    incident: Incident | None = None  # One that the moves and cards do not show by themselves.
    remedy: RemedyKind | None = None  # For `ruled`: what the floor did, with `amount` and `cards`. None: what was due.
    by: str = ""  # For `ruled`: who decided, and why.
    why: str = ""
    matter: Matter | None = None  # For `not_covered`.
    assumed: bool = False  # Notes leave it out, and their reader filled it in.


class Player(Struct, gc=False):
    seat: int
    name: str
    stack: int
    bought: int = 0  # Since the last hand, where the record says so.
    boundless: bool = False  # The source gives no stack.
    carried: bool = False  # The stack is whatever the hand before left.
    style: str | None = None  # Of a simulated player.


class HandRecord(Struct, kw_only=True):
    source: str
    number: int | str  # As `--hand` names it: its place in the file, or the file's own number for it.
    line: int = 1
    label: str | None = None  # The site's id for the hand.
    rulebook: str | None = "standard"  # None: the record names none, and could be either Argentine one.
    terms: dict[str, Any]  # Blinds, scale and seats, and whatever else the record or its site fixes.
    players: list[Player]  # Those dealt in, in the source's order.
    button: int | None  # None: where the rules put it after the hand before.
    small: int | None
    big: int | None  # None: the record does not say who posts the blinds.
    steps: list[Step]

    session: str | None = None  # Hands with the same key follow one another at one table.
    gaps_likely: bool = False  # The file may skip hands and top-ups, as a site's does.
    waiting: list[Player] = []  # Seated, and not dealt in.
    at: int | None = None  # Milliseconds on any clock that the session's hands share.
    opened_at: int | None = None  # On the same clock.
    date: str | None = None  # Of `opened_at`, or else of this hand: ISO 8601, with only the parts that are known.
    table: str | None = None
    dealer: str | None = None
    fees: dict[int, int] = {}  # Seat fees paid since the last hand, by seat.
    shows_listed_late: bool = False  # All-in hands were turned over before the board, and are listed after it.
    typed: bool = False  # Someone's notes: seats go by their players' names, and the obvious is left out.
    questions_if_clean: tuple[Question, ...] = ()  # About passages that may tell a fault, if none is found.
    questions_if_owed: tuple[Question, ...] = ()  # About amounts that matter only where a payment was wrong.
    one_incident: bool = False  # A story, which is taken to tell one unless it says otherwise.
    empty_seats: dict[int, str] = {}  # What the notes call them.
    unchecked: list[str] = []  # What the reader had to pass over.
    afterwards: list[Step] = []  # Purchases that no later hand takes up, and the pot as it was noted.

    rake: int | None = None
    rake_basis_points: int = 0  # Where the record gives a rate and no amount.
    awards: dict[int, int] | None = None
    winners: list[int] = []  # Said to be paid, but not how much.
    pot_winners: dict[int, list[int]] = {}  # The same, for each pot that is named. 0 is the main pot.
    house_chips: int = 0  # What a site's promotion adds to the pot.
    stops_anywhere: bool = False  # A payout is no sign that the steps are all there.
    cut_short: bool = False  # The format always gives the payout, and this record stops before it.
    finishing_stacks: dict[int, int] | None = None
    split_seats: tuple[int, ...] = ()  # Whose finishing stacks hold a fraction of a chip more.
    split_chips: int = 0  # What those fractions come to.
    cash_outs: dict[int, int] | None = None
    claimed_late: bool = False  # The payout was questioned after the next hand began.
    end_line: int | None = None  # Where the payout is given.

    assumed: tuple[Assumption, ...] = ()  # These three are for notes.
    ignored: tuple[Passage, ...] = ()
    claims: tuple[Passage, ...] = ()  # What someone wants, asks or complains of.


@dataclass(slots=True)
class Unread:
    """A hand, or a whole file, that cannot be judged."""

    source: str
    number: int | str | None
    line: int | None
    cause: Phrase
    verdict: Literal["unsupported", "unreadable"] = "unreadable"
    questions: tuple[Question, ...] = ()  # For notes: all that must be answered. `cause` is the first.
    ignored: tuple[Passage, ...] = ()


@dataclass(slots=True)
class Logged:
    """A whole session from an event export, whose chain holds."""

    source: str
    events: Sequence[Event]


class Unreadable(Exception):
    """Raised inside a reader, and turned into `Unread` at the edge of the hand."""

    def __init__(self, cause: Phrase, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line

    def at(self, source: str, number: int | str | None, line: int | None) -> Unread:
        verdict: Literal["unsupported", "unreadable"] = "unsupported" if isinstance(self, Unsupported) else "unreadable"
        return Unread(source, number, self.line or line, self.cause, verdict)


class Unsupported(Unreadable):
    """Another game."""


Records = Iterator[HandRecord | Unread | Logged]
