"""A room's own rulebook, as a session stores it. The session's terms name the rulebook that it builds on."""

from typing import Annotated, Any, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from tallador.events.limits import MAX_CHIPS, MAX_MINUTES, MAX_SEATS
from tallador.events.opening.rake_caps import RakeCaps, caps_in, caps_text

MAX_ROOM_NAME: Final = 60
MAX_CITATION: Final = 300
MAX_CITATIONS: Final = 100

IN_CHIPS: Final[tuple[str, ...]] = (
    *("small_blind", "big_blind", "chip", "min_buy_in", "min_rebuy", "max_buy_in"),
    *("rake_cap", "rake_step", "seat_fee", "time_charge", "ante", "big_blind_ante", "cap"),
)

_Amount = Annotated[int, Meta(ge=0, le=MAX_CHIPS)]
_Moves = Annotated[int, Meta(ge=1, le=10)]


class Conventions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Those of the floor's conventions that rooms differ on."""

    half_rule: bool = True  # Off: a silent raise short of a full one is a call.
    substantial_moves: _Moves = 3  # So many moves are substantial action,
    substantial_moves_with_chips: _Moves = 2  # and so are this many if one of them puts in chips.
    early_move_binds: bool = True  # Off: short of substantial action, any move out of turn but a fold is taken back.


class RoomTerms(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """The terms that a room sets, in whole units of money. None: it leaves that one to the table."""

    seats: Annotated[int, Meta(ge=2, le=MAX_SEATS)] | None = None
    small_blind: _Amount | None = None
    big_blind: _Amount | None = None
    chip: Annotated[int, Meta(ge=1, le=MAX_CHIPS)] | None = None
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] | None = None
    min_buy_in: _Amount | None = None
    min_rebuy: _Amount | None = None
    max_buy_in: _Amount | None = None
    rake_basis_points: Annotated[int, Meta(ge=0, le=10_000)] | None = None
    rake_cap: _Amount | None = None
    no_flop_no_rake: bool | None = None
    seat_fee: _Amount | None = None
    full_raise: Literal["last_raise", "big_blind"] | None = None
    button: Literal["dead", "moving"] | None = None
    short_all_ins_add_up: bool | None = None
    ante: _Amount | None = None
    big_blind_ante: _Amount | None = None
    cap: _Amount | None = None
    straddle_sets_raise: bool | None = None
    odd_chips: Literal["one_each", "first_winner"] | None = None
    rake_step: Annotated[int, Meta(ge=1, le=MAX_CHIPS)] | None = None
    rake_caps: RakeCaps | None = None
    time_charge: _Amount | None = None

    def at_scale(self, scale: int) -> dict[str, Any]:
        """Those that are set, for a table that counts in so many decimal places."""
        terms = {
            key: min(value * 10**scale, MAX_CHIPS) if key in IN_CHIPS else value
            for key, value in asdict(self).items()
            if value is not None
        }
        if self.rake_caps is not None:
            terms["rake_caps"] = caps_text({players: cap * 10**scale for players, cap in caps_in(self.rake_caps)})
        return terms


class RoomCitation(Struct, frozen=True, forbid_unknown_fields=True):
    rule: Annotated[str, Meta(max_length=80)]  # A rule's id, or one clause of it.
    text: Annotated[str, Meta(max_length=MAX_CITATION)]


class Room(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_ROOM_NAME)]
    terms: RoomTerms = RoomTerms()
    conventions: Conventions = Conventions()
    citations: Annotated[tuple[RoomCitation, ...], Meta(max_length=MAX_CITATIONS)] = ()

    def citation(self, clause: str) -> str | None:
        """What the room cites for this clause, or else for its whole rule."""
        cited = {each.rule: each.text for each in self.citations}
        return cited.get(clause) or cited.get(clause.partition("/")[0])
