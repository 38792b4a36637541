"""The terms of a session. They are stored in full, so an old session replays by its own."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

from tallador.events.limits import MAX_CHIPS, MAX_MINUTES, MAX_SCALE

RULES_VERSION: Final = 1

Amount = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]


class Terms(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    rulebook: str
    rules_version: int = RULES_VERSION
    seats: int = 9
    small_blind: Amount = 1
    big_blind: Amount = 2
    scale: Annotated[int, Meta(ge=0, le=MAX_SCALE)] = 0  # Decimal places: at 2, a chip is a cent.
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = 120

    min_buy_in: Amount = 1
    min_rebuy: Amount = 1
    max_buy_in: Amount | None = None  # For one player over the whole session.

    rake_basis_points: Annotated[int, Meta(ge=0, le=10_000)] = 0
    rake_cap: Amount | None = None
    no_flop_no_rake: bool = False
    seat_fee: Amount = 0

    full_raise: Literal["last_raise", "big_blind"] = "last_raise"
    button: Literal["dead", "moving", "as_recorded"] = "dead"
    short_all_ins_add_up: bool = True

    # Found at card rooms and sites, and described by neither Argentine rulebook.
    ante: Amount = 0
    big_blind_ante: Amount = 0
    cap: Amount | None = None  # The most that one player can put into a hand.
    straddle_sets_raise: bool = True
    odd_chips: Literal["one_each", "first_winner", "as_recorded"] = "one_each"

    @property
    def time_limit(self) -> int | None:
        """In milliseconds since the session opened."""
        return None if self.minutes is None else self.minutes * 60_000


NO_TERMS: Final = Terms(rulebook="standard", minutes=None)  # What a table holds until its session opens.
