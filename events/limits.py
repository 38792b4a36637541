"""The bounds of what an event can hold."""

from typing import Annotated, Final

from msgspec import Meta

MAX_SEATS: Final = 10
MAX_CHIPS: Final = 10**14  # Ten such stacks still add up exactly in JSON readers that use doubles.
MAX_SCALE: Final = 6
MAX_NAME: Final = 80
MAX_RUNS: Final = 4
MAX_MINUTES: Final = 7 * 24 * 60

Seat = Annotated[int, Meta(ge=1, le=MAX_SEATS)]
Chips = Annotated[int, Meta(ge=-100 * MAX_CHIPS, le=100 * MAX_CHIPS)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
