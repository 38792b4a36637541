"""The shortcuts that only the real engine has. They are put to the test by `make test-compiled`."""

import pytest

from tallador.events import codec
from tallador.events.base import Event
from tallador.events.chain import Chain
from tallador.events.hand import BoardDealt, ButtonMoved, Called, CashedOut, HandEnded, HandStarted
from tallador.events.opening.terms import NO_TERMS
from tallador.events.session import Origin, PlayerSeated, SessionOpened, TimeUp
from tallador.projections.table import Table

NAMES = ["", "Ana", "Lucía", 'a"b', "a\\b", "a\nb", "a\x7fb", "</>", "x" * 80, "x" * 81, "x" * 50_000, "🂡"]
AMOUNTS = [0, 9, 10, -1, -10, 10**16, 2**62 - 1, -(2**62), 2**62, 2**80]
COMMITS = [
    [],
    [TimeUp(0), TimeUp(7, inferred=True)],
    [Called(1, 2, 3, 4), Called(1, 2, 3, 4, True), Called(1, 2, 3, 4, False), ButtonMoved(0, 1, None, 2)],
    [BoardDealt(0, "flop", ("As", "??", "2c")), BoardDealt(0, "turn", ("Ah",), 1), BoardDealt(0, "turn", (), 2)],
    [HandEnded(0, 1, tuple(range(size))) for size in (0, 1, 16)],
    [HandEnded(0, 1, tuple(range(10_000)))],
    [HandStarted(0, 1, (1, 2), (10**14, 10**14))] * 1000,
    [TimeUp(0), SessionOpened(0, NO_TERMS, Origin("dealt"))],
    *([PlayerSeated(0, 1, name)] for name in NAMES),
    *([CashedOut(0, 1, amount)] for amount in AMOUNTS),
]


@pytest.mark.parametrize("events", COMMITS, ids=range(len(COMMITS)))
def test_a_commit_holds_the_bytes_that_msgspec_writes(events):
    assert Chain("s").commit(events, "salt").payload == codec.encode(events)


def test_an_event_that_the_build_never_saw_is_stored_and_folded():
    class Sneezed(Event, frozen=True):
        loudness: float = 0.5

    events = [Sneezed(3), Sneezed(4, 1.5)]
    assert Chain("s").commit(events, "salt").payload == codec.encode(events)
    assert Table(events).clock.now == 4
