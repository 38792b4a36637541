"""What is asked, of which hand, and how long the answer may take."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Final, TypeVar

from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import under
from tallador.events.base import Event
from tallador.events.opening.rulebooks import Book
from tallador.projections.hands import hands_in
from tallador.reports.audit import same_hand
from tallador.text.errors import BadInput
from tallador.text.words import Phrase, Text
from tallador.views.playback import span

_T = TypeVar("_T")

SAMPLES: Final = 2000
LEAST_SAMPLES: Final = 100  # Fewer would make the interval itself a guess.
MOST_SAMPLES: Final = 100_000
MOST_MOVES: Final = 4
MOST_SEED: Final = 2**32 - 1

_OUT_OF_TIME = Text(
    "This could not be worked out in {seconds:count} seconds. Compare fewer things, or try again later.",
    "No se pudo calcular en {seconds:count} segundos. Compará menos cosas, o probá de nuevo más tarde.",
)
_NO_HAND = Text("No hand has begun by then.", "Hasta ahí no empezó ninguna mano.")
_NO_HAND_IN_FILE = Text("There is no such hand in {name}.", "No hay una mano así en {name}.")
_WHICH_HAND = Text("{name} holds several hands. Say which one.", "{name} tiene varias manos. Indicá cuál.")


@dataclass(frozen=True, kw_only=True)
class Question:
    at: int | str | None = None  # A version or a time. Left out, the hand's turning point.
    moves: Sequence[str] = ()  # As typed, each for whoever is to act.
    other_rulebook: bool = False
    seat: int | None = None  # Only what this seat had seen by then.
    style: str | None = None  # Left out, each player's is drawn from the simulator's mix.
    samples: int = SAMPLES
    seed: int = 0


@dataclass(frozen=True, kw_only=True)
class Hand:
    """`log` must already be masked for whoever will read the answer. The hand is its versions `first` to `last`."""

    source: str
    number: int | str | None
    log: Sequence[Event]
    first: int
    last: int
    played_under: Sequence[Event] = ()  # The log's own opening, where `log` was put under another rulebook.
    names_no_rulebook: bool = False
    seat_names: Mapping[int, str] | None = None
    assumed: Sequence[Phrase] = ()  # What the notes left out.
    without_stack: frozenset[int] = frozenset()


class TimeLimit:
    def __init__(self, seconds: int | None = None) -> None:
        self._seconds = seconds
        self._began = time.monotonic()

    @property
    def is_up(self) -> bool:
        return self._seconds is not None and time.monotonic() - self._began >= self._seconds

    def check(self) -> None:
        if self.is_up:
            raise BadInput(_OUT_OF_TIME.of(seconds=self._seconds))

    def watching(self, steps: Iterable[_T]) -> Iterator[_T]:
        for step in steps:
            self.check()
            yield step


def stored_hand(
    session: str, log: Sequence[Event], number: int | None, at: int | str | None, book: Book | None
) -> Hand:
    """With no number, the hand that was in play at that moment, or else the last."""
    version = span(log, number, at)[-1]
    hand = next((each for each in reversed(hands_in(log)) if each.first_version <= version), None)
    if hand is None:
        raise BadInput(_NO_HAND.of())
    first, last = hand.first_version, hand.last_version or len(log)
    return Hand(source=session, number=hand.number, log=under(log, book), first=first, last=last, played_under=log[:1])


def rulings_on_one_hand(name: str, audits: Iterable[HandAudit]) -> list[HandAudit]:
    """Notes that name no rulebook have two."""
    found: list[HandAudit] = []
    for audit in audits:
        if found and not same_hand(found, audit):
            raise BadInput(_WHICH_HAND.of(name=name))
        found.append(audit)
    if not found:
        raise BadInput(_NO_HAND_IN_FILE.of(name=name))
    return found


def typed_hand(rulings: Sequence[HandAudit]) -> Hand:
    audit = rulings[0]
    if audit.error is not None:
        raise BadInput(audit.error)
    players = audit.noted.players if audit.noted else ()
    return Hand(
        source=audit.source,
        number=audit.hand,
        log=audit.log,
        first=audit.first,
        last=audit.last,
        names_no_rulebook=len(rulings) > 1,
        seat_names=audit.seat_names,
        assumed=[each.words for each in audit.assumed],
        without_stack=frozenset(player.seat for player in players if player.boundless),
    )
