"""What stands of a log once its slips are taken back."""

import pickle
from collections.abc import Sequence

from tallador.events.base import Event
from tallador.events.hand import HandEnded
from tallador.events.session import Retracted, TimeUp
from tallador.projections.state import State


def standing(log: Sequence[Event], after: int = 0, until: int | None = None) -> list[Event]:
    """The log, or a stretch of its versions, without what was taken back. Feed this to a projection used alone."""
    kept: list[Event] = []
    ceiling = len(log) if until is None else until
    for version in range(ceiling, after, -1):
        event = log[version - 1]
        if version <= ceiling and isinstance(event, Retracted):
            ceiling = event.to_version
        elif version <= ceiling or isinstance(event, TimeUp):  # Time is no slip, and cannot be taken back.
            kept.append(event)
    kept.reverse()
    return kept


def _last_hand_end(log: Sequence[Event]) -> int:
    """The version of the latest end of a hand that no retraction reaches behind, or 0."""
    reach = len(log)
    for version in range(len(log), 0, -1):
        event = log[version - 1]
        if isinstance(event, Retracted):
            reach = min(reach, event.to_version)
        elif isinstance(event, HandEnded) and version <= reach:
            return version
    return 0


class Checkpoint:
    """The state at the end of a hand, so that a retraction replays only what came since.

    It is moved up only when something is taken back, so a table with no slips never pays for it.
    """

    def __init__(self) -> None:
        self._version = 0
        self._saved = b""  # Pickled, which is the quickest deep copy. It never leaves this object.

    def state_after(self, log: Sequence[Event]) -> State:
        hand_end = _last_hand_end(log)
        if hand_end < self._version:  # Only a forged log takes back a finished hand.
            self._version = 0
        state: State = pickle.loads(self._saved) if self._version else State()
        if hand_end > self._version:
            for event in standing(log, self._version, hand_end):
                state.fold(event)
            self._version, self._saved = hand_end, pickle.dumps(state)
        for event in standing(log, hand_end):
            state.fold(event)
        return state
