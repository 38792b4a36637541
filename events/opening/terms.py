"""The terms of a session. They are stored in full, so an old session replays by its own."""

from typing import Annotated, Final, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from tallador.events.limits import MAX_CHIPS, MAX_MINUTES, MAX_SCALE
from tallador.events.opening.rake_caps import RakeCaps
from tallador.events.opening.room import Room
from tallador.events.opening.stored_settings import StoredSettings, always_stored

RULES_VERSION: Final = 1

Amount = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]


class Terms(StoredSettings, frozen=True, kw_only=True):
    rulebook: str
    rules_version: int = always_stored(RULES_VERSION)
    seats: int = always_stored(9)
    small_blind: Amount = always_stored(1)
    big_blind: Amount = always_stored(2)
    scale: Annotated[int, Meta(ge=0, le=MAX_SCALE)] = always_stored(0)  # Decimal places: at 2, a chip is a cent.
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = always_stored(120)

    min_buy_in: Amount = always_stored(1)
    min_rebuy: Amount = always_stored(1)
    max_buy_in: Amount | None = always_stored(None)  # For one player over the whole session.

    rake_basis_points: Annotated[int, Meta(ge=0, le=10_000)] = always_stored(0)
    rake_cap: Amount | None = always_stored(None)
    no_flop_no_rake: bool = always_stored(False)
    seat_fee: Amount = always_stored(0)

    full_raise: Literal["last_raise", "big_blind"] = always_stored("last_raise")
    button: Literal["dead", "moving", "as_recorded"] = always_stored("dead")
    short_all_ins_add_up: bool = always_stored(True)

    # Found at card rooms and sites, and described by neither Argentine rulebook.
    ante: Amount = always_stored(0)
    big_blind_ante: Amount = always_stored(0)
    cap: Amount | None = always_stored(None)  # The most that one player can put into a hand.
    straddle_sets_raise: bool = always_stored(True)
    odd_chips: Literal["one_each", "first_winner", "as_recorded"] = always_stored("one_each")

    chip: Annotated[int, Meta(ge=1, le=MAX_CHIPS)] = 1  # The smallest in play.
    min_bet: Amount = 0  # Where a record states one above the big blind.
    rake_step: Annotated[int, Meta(ge=1, le=MAX_CHIPS)] = 1  # Only whole steps of a pot are raked.
    rake_caps: RakeCaps | None = None  # By the players dealt in. `rake_cap` holds as well.
    time_charge: Amount = 0  # For each player and half hour.
    site_history: bool | None = None  # Read it through `from_a_site`.
    room: Room | None = None  # The room's own rulebook, which builds on `rulebook`.

    def __post_init__(self) -> None:
        if self.site_history == self._looks_like_a_site():  # Format 1 stored no such term, and its bytes stand.
            force_setattr(self, "site_history", None)
        super().__post_init__()

    def _looks_like_a_site(self) -> bool:
        return self.button == "as_recorded"

    @property
    def from_a_site(self) -> bool:
        """Whether the hands were dealt by a poker site, whose software has ways of its own."""
        return self._looks_like_a_site() if self.site_history is None else self.site_history

    @property
    def time_limit(self) -> int | None:
        """In milliseconds since the session opened."""
        return None if self.minutes is None else self.minutes * 60_000


NO_TERMS: Final = Terms(rulebook="standard", minutes=None)  # What a table holds until its session opens.
