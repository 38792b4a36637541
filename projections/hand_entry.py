"""One line of a session's list of hands."""

from msgspec import Struct


class HandEntry(Struct, gc=False):
    number: int
    first_version: int
    last_version: int | None  # None while it is in play.
    started_at: int
    players: int
    pot: int = 0  # Before rake.
    rake: int = 0
