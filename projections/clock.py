"""The session clock: the time left, the extra hand, and why the session ended."""

from typing import Final, Literal

from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted
from tallador.events.session import EndReason, SessionEnded, SessionOpened, TimeUp

ExtraHand = Literal["not_due", "owed", "in_play", "played"]

_NEVER: Final = 2**60


class Clock:
    def __init__(self) -> None:
        self.opened = False
        self.now = 0  # The time of the latest event, in milliseconds.
        self.limit: int | None = None
        self.time_up = False
        self.runs_until = 0  # Before this time, the session is open and the clock has nothing to announce.
        self.extra_hand: ExtraHand = "not_due"
        self.hand = 0  # The number of the hand in play, or else of the last one.
        self.end_reason: EndReason | None = None

    @property
    def time_left(self) -> int | None:
        return None if self.limit is None else max(0, self.limit - self.now)

    def apply(self, event: Event) -> None:
        self.now = event.at
        if type(event) is HandStarted:
            self.new_hand(event.number, event.extra)
        elif type(event) is HandEnded:
            self.end_hand()
        elif type(event) is TimeUp:
            self.time_up = True
            self.extra_hand = "owed"
            self.runs_until = _NEVER if self.end_reason is None else 0
        elif type(event) is SessionOpened:
            self.opened = True
            self.limit = event.terms.time_limit
            self.runs_until = self.limit or _NEVER
        elif type(event) is SessionEnded:
            self.end_reason = event.reason
            self.runs_until = 0

    def new_hand(self, number: int, extra: bool) -> None:
        self.hand = number
        if extra:
            self.extra_hand = "in_play"

    def end_hand(self) -> None:
        if self.extra_hand == "in_play":
            self.extra_hand = "played"
