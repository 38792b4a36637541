"""The session clock: the time left, the extra hand, and why the session ended."""

from typing import Literal

from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted
from tallador.events.session import EndReason, SessionEnded, SessionOpened, TimeUp

ExtraHand = Literal["not_due", "owed", "in_play", "played"]


class Clock:
    def __init__(self) -> None:
        self.opened = False
        self.now = 0  # The time of the latest event, in milliseconds.
        self.limit: int | None = None
        self.time_up = False
        self.extra_hand: ExtraHand = "not_due"
        self.hand = 0  # The number of the hand in play, or else of the last one.
        self.end_reason: EndReason | None = None

    def apply(self, event: Event) -> None:
        self.now = event.at
        match event:
            case SessionOpened():
                self.opened = True
                self.limit = event.terms.time_limit
            case HandStarted():
                self.hand = event.number
                if event.extra:
                    self.extra_hand = "in_play"
            case HandEnded():
                if self.extra_hand == "in_play":
                    self.extra_hand = "played"
            case TimeUp():
                self.time_up = True
                self.extra_hand = "owed"
            case SessionEnded():
                self.end_reason = event.reason

    @property
    def time_left(self) -> int | None:
        return None if self.limit is None else max(0, self.limit - self.now)
