"""What stands of a log, once slips are retracted and the floor has taken play back."""

import pickle
from collections.abc import Iterator, Sequence

from tallador.events.base import Event
from tallador.events.floor import TakenBack
from tallador.events.hand import HandEnded, HandStarted, Play
from tallador.events.session import Retracted, TimeUp
from tallador.projections.state import State


def standing_versions(log: Sequence[Event], after: int = 0, until: int | None = None) -> Iterator[int]:
    """Latest first."""
    slips_after = play_after = len(log) if until is None else until
    for version in range(slips_after, after, -1):
        event = log[version - 1]
        if version > slips_after:
            if isinstance(event, TimeUp):  # Time is no slip, and cannot be taken back.
                yield version
        elif isinstance(event, Retracted):
            slips_after = event.to_version
        elif isinstance(event, TakenBack):
            play_after = min(play_after, event.to_version)
        elif version <= play_after or not isinstance(event, Play):
            yield version


def standing(log: Sequence[Event], after: int = 0, until: int | None = None) -> list[Event]:
    """The log, or a stretch of its versions, without what was taken back. Feed this to a projection used alone."""
    return [log[version - 1] for version in standing_versions(log, after, until)][::-1]


def last_hand_start(log: Sequence[Event]) -> int:
    """The version of the latest start of a hand that stands, or 0."""
    return next((version for version in standing_versions(log) if isinstance(log[version - 1], HandStarted)), 0)


def _last_hand_end(log: Sequence[Event]) -> int:
    """The version of the latest end of a hand that nothing later reaches behind, or 0."""
    reach = len(log)
    for version in range(len(log), 0, -1):
        event = log[version - 1]
        if isinstance(event, Retracted | TakenBack):
            reach = min(reach, event.to_version)
        elif isinstance(event, HandEnded) and version <= reach:
            return version
    return 0


class Checkpoint:
    """The state at the end of a hand, so that taking something back replays only what came since.

    It is moved up only then, so a table with no slips never pays for it.
    """

    def __init__(self) -> None:
        self._version = 0
        self._saved = b""  # Pickled, which is the quickest deep copy. It never leaves this object.

    def state_after(self, log: Sequence[Event]) -> State:
        hand_end = _last_hand_end(log)
        if hand_end < self._version:  # A void hand was reopened, or the log is forged.
            self._version = 0
        state: State = pickle.loads(self._saved) if self._version else State()
        if hand_end > self._version:
            for event in standing(log, self._version, hand_end):
                state.fold(event)
            self._version, self._saved = hand_end, pickle.dumps(state)
        for event in standing(log, hand_end):
            state.fold(event)
        return state
