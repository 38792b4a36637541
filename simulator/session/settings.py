"""The assumptions behind a simulated session: who plays, how fast, and who comes and goes."""

from hashlib import sha256
from typing import Annotated, Any, Final

import msgspec
from msgspec import Meta, Struct, field

from tallador.events.limits import MAX_CHIPS
from tallador.events.opening.stored_settings import StoredSettings, always_stored
from tallador.events.opening.terms import Terms
from tallador.events.session import Origin

Headcount = Annotated[int, Meta(ge=0, le=5000)]
Rate = Annotated[float, Meta(ge=0, le=30)]
Seconds = Annotated[float, Meta(ge=0.1, le=600)]
Share = Annotated[float, Meta(ge=0, le=1)]

ID_LENGTH: Final = 16
MAX_STACK: Final = MAX_CHIPS // 1000
USUAL_PRICE: Final = 5.0  # Big blinds an hour: about what a rake of 5% costs at nine seats.
MOST_SENSITIVE: Final = 10.0
DEFAULT_MIX: Final = {"tight": 3.0, "loose": 2.0, "aggressive": 2.0, "calling": 2.0, "short-stack": 1.0}


class Settings(StoredSettings, frozen=True, kw_only=True):
    players: Annotated[int, Meta(ge=0, le=100)] = always_stored(9)  # At the start. The rulebook has the last word.
    stack: Annotated[int, Meta(ge=1, le=MAX_STACK)] = always_stored(200)
    mix: dict[str, Annotated[float, Meta(ge=0, le=1e9)]] = field(default_factory=DEFAULT_MIX.copy)  # Weight by style.
    most_buy_ins: Annotated[int, Meta(ge=1, le=1000)] = always_stored(3)  # Each player's budget is from 1 to this many.

    move_seconds: Seconds = always_stored(7.0)
    deal_seconds: Seconds = always_stored(25.0)  # To shuffle and deal.

    arrivals_per_hour: Rate = always_stored(3.0)
    departures_per_hour: Rate = always_stored(0.2)  # For each player, as are breaks.
    breaks_per_hour: Rate = always_stored(0.2)
    quiet_nights: Share = always_stored(0.2)  # Nobody arrives, and players leave twice as readily.
    steady: bool = always_stored(False)  # Nobody arrives, rests or leaves, and everyone rebuys.

    charges_from_budget: bool = False  # Fees leave less of the night's budget for chips.
    price_sensitivity: Annotated[float, Meta(ge=0, le=MOST_SENSITIVE)] = 0.0  # Players lost, in %, for each 1% dearer.
    usual_price: Annotated[float, Meta(ge=0.01, le=1000)] = USUAL_PRICE  # At which the rates above hold.
    styles: dict[str, dict[str, int]] | None = None  # The study's own, each with its traits.

    regulars: Headcount = 0  # The room's clientele. With none, each night brings strangers.
    dumping_pairs: Headcount = 0  # Among the regulars, as are those who play soft.
    soft_pairs: Headcount = 0
    hands_dumped: Share = 0.2  # Those in which a dumping pair tries to. A stranger with good cards spoils many.


class Recipe(Struct, frozen=True, omit_defaults=True):
    """All it takes to play one session again."""

    terms: Terms
    settings: Settings
    seed: int
    index: int
    code: str = ""  # A hash of the user's own players, so that an edited player makes new sessions.

    @property
    def fingerprint(self) -> str:
        return sha256(msgspec.json.encode(self, order="deterministic")).hexdigest()

    @property
    def session_id(self) -> str:
        return self.fingerprint[:ID_LENGTH]

    @property
    def origin(self) -> Origin:
        settings: dict[str, Any] = msgspec.to_builtins(self.settings, order="deterministic")
        details = {"seed": self.seed, "index": self.index, "settings": settings}
        return Origin("simulated", details | {"code": self.code} if self.code else details)


def recipe_of(terms: Terms, origin: Origin) -> Recipe:
    """Raises `msgspec.ValidationError` if the origin holds no recipe."""
    return msgspec.convert({**(origin.details or {}), "terms": msgspec.to_builtins(terms)}, Recipe)
