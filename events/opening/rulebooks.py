"""The rulebooks: what each one fixes, and which clauses it states. A clause listed in neither set is house."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final, Literal, get_args

from tallador.events.opening.room import Conventions, Room
from tallador.events.opening.terms import RULES_VERSION, Terms
from tallador.text.errors import BadInput, TalladorError
from tallador.text.words import Text

Authority = Literal["text", "reading", "house"]

# What card rooms and sites have, and neither Argentine rulebook describes.
Feature = Literal["antes", "straddles", "extra_blinds", "runs", "caps", "cash_outs", "other_odd_chips"]

_NO_SUCH_RULEBOOK = Text(
    "There is no rulebook called {name!r}. Choose {names:or}.",
    "No hay ningún reglamento llamado {name!r}. Elegí {names:or}.",
)
_UNKNOWN_RULEBOOK = Text(
    "This session was played under the rulebook {name!r}, and this Tallador knows only {names:and}. Open it with the "
    "Tallador that stored it, or a newer one.",
    "Esta sesión se jugó con el reglamento {name!r}, y este Tallador solo conoce {names:and}. Abrila con el Tallador "
    "que la guardó, o con uno más nuevo.",
)
_NEWER_RULES = Text(
    "This session was played under version {found} of the rules, and this Tallador knows up to version {known}. "
    "Install a newer Tallador.",
    "Esta sesión se jugó con la versión {found} de las reglas, y este Tallador conoce hasta la {known}. Instalá un "
    "Tallador más nuevo.",
)


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    name: str
    source: Text
    min_players: int = 4
    max_players: int = 10
    minutes: int | None = 120  # None: no clock unless the table asks for one, and no other session limits.
    least_minutes: int | None = None  # None: management has no choice of length.
    half_small_blind: bool = False
    max_rake_basis_points: int = 0
    seat_fee: bool = False
    time_charge: bool = False
    full_raise: Literal["last_raise", "big_blind"]
    button: Literal["dead", "moving"]
    regulates_a_casino: bool = True  # An audit sets such rulebooks side by side.
    seats_by_lot: bool = True
    any_rake: bool = False  # The house may take more than the table's stated rate, as in a jackpot drop.
    table_chooses_play: bool = False  # Its terms may set another full raise, or another way for the button.
    features: frozenset[Feature] = frozenset()
    conventions: Conventions = field(default_factory=Conventions)
    text: frozenset[str] = frozenset()
    reading: frozenset[str] = frozenset()
    room: Room | None = None  # In a room's own rulebook, whose `name` is still that of its base.

    @property
    def title(self) -> str:
        return self.name.upper() if self.room is None else f"{self.room.name} ({self.name.upper()})"

    def authority(self, clause: str) -> Authority:
        if clause in self.text:
            return "text"
        return "reading" if clause in self.reading else "house"

    def default_terms(self, scale: int = 0) -> dict[str, Any]:
        """Those that follow from the rulebook unless the table says otherwise."""
        terms = {"rulebook": self.name, "minutes": self.minutes, "full_raise": self.full_raise, "button": self.button}
        return terms if self.room is None else {**terms, **self.room_terms(scale), "room": self.room}

    def room_terms(self, scale: int = 0) -> dict[str, Any]:
        return {} if self.room is None else self.room.terms.at_scale(scale)

    def allows_all_of(self, other: "Rulebook") -> bool:
        """Whether a lone hand that is legal under the other is sure to be legal here."""
        return (
            self.full_raise in ("big_blind", other.full_raise)
            and self.button in ("dead", other.button)
            and self.max_rake_basis_points >= other.max_rake_basis_points
            and self.half_small_blind <= other.half_small_blind
            and self.features >= other.features
            and self.any_rake >= other.any_rake
            and self.table_chooses_play >= other.table_chooses_play
            and self.min_players <= other.min_players <= other.max_players <= self.max_players
        )


def _clauses(names: str) -> frozenset[str]:
    return frozenset(names.split())


CABA: Final = Rulebook(
    name="caba",
    source=Text("CABA, Lotería Nacional Res. 40/2009, Annex I", "CABA, Lotería Nacional, Res. 40/2009, Anexo I"),
    least_minutes=60,
    max_rake_basis_points=500,
    full_raise="big_blind",
    button="dead",
    text=_clauses("""
        table.size/start table.size/go-on table.size/most
        session.duration/length session.duration/choice session.extra-hand/one-more session.three-players/end
        blind.amounts/fixed buy-in.limits/set fee.rake/limit
        button.move/left blind.post/who button.dead/eliminated blind.dead-small/eliminated
        deal.order/first turn.order/opens move.available/facing bet.minimum/big-blind bet.maximum/stack
    """),
    reading=_clauses("""
        table.seating/lot blind.amounts/named blind.post/before-cards
        button.dead/walked-away blind.dead-small/walked-away
        deal.order/rest deal.burn/streets turn.order/rest move.available/big-blind-check raise.minimum/size
        pot.award/best-hand pot.award/all-fold
    """),
)

PBA: Final = Rulebook(
    name="pba",
    source=Text("PBA, IPLyC Res. 1452/12, Annex I, ch. 21", "PBA, IPLyC, Res. 1452/12, Anexo I, cap. 21"),
    half_small_blind=True,
    seat_fee=True,
    full_raise="last_raise",
    button="moving",
    text=_clauses("""
        table.size/start table.seating/lot session.duration/length fee.seat/paid
        blind.post/who blind.post/before-cards button.moving/present
        deal.order/first deal.order/rest deal.burn/streets turn.order/opens
        bet.minimum/big-blind raise.minimum/size bet.maximum/stack raise.not-reopened/acted raise.no-opponent/one
        pot.award/best-hand
    """),
    reading=_clauses("""
        table.size/go-on table.size/most session.duration/choice session.extra-hand/one-more
        session.three-players/end blind.amounts/half blind.amounts/named button.move/left
        turn.order/rest move.available/facing move.available/big-blind-check raise.minimum/after-short
        pot.award/all-fold
    """),
)

STANDARD: Final = Rulebook(
    name="standard",
    source=Text("common card-room practice", "práctica habitual de las salas"),
    min_players=2,
    minutes=None,
    least_minutes=1,
    max_rake_basis_points=10_000,
    seat_fee=True,
    time_charge=True,
    full_raise="last_raise",
    button="dead",
    regulates_a_casino=False,
    seats_by_lot=False,
    any_rake=True,
    table_chooses_play=True,
    features=frozenset(get_args(Feature)),
)

RULEBOOKS: Final = {book.name: book for book in (CABA, PBA, STANDARD)}


Book = str | Rulebook  # A rulebook's name, or the rulebook itself, as a room's own must be given.


@lru_cache(maxsize=64)
def room_rulebook(base: Rulebook, room: Room) -> Rulebook:
    """The base's limits and authorities, with the room's terms, conventions and citations."""
    any_rake = base.any_rake and room.terms.rake_basis_points is None
    time_charge = base.time_charge or room.terms.time_charge is not None
    return replace(base, room=room, conventions=room.conventions, any_rake=any_rake, time_charge=time_charge)


def names_a_file(name: str) -> bool:
    return name.lower().endswith((".toml", ".toml.txt"))  # Notepad adds the second.


def rulebook_named(name: Book) -> Rulebook:
    """For a name that a user gave. It never opens a file."""
    if isinstance(name, Rulebook):
        return name
    if name not in RULEBOOKS:
        raise BadInput(_NO_SUCH_RULEBOOK.of(name=name, names=list(RULEBOOKS)))
    return RULEBOOKS[name]


def rulebook_of(terms: Terms) -> Rulebook:
    """The one that a session opened under. A session is never judged by rules other than its own."""
    check_rules_version(terms.rules_version)
    if terms.rulebook not in RULEBOOKS:
        raise TalladorError(_UNKNOWN_RULEBOOK.of(name=terms.rulebook[:80], names=list(RULEBOOKS)))
    base = RULEBOOKS[terms.rulebook]
    return base if terms.room is None else room_rulebook(base, terms.room)


def check_rules_version(found: int) -> None:
    if found > RULES_VERSION:
        raise TalladorError(_NEWER_RULES.of(found=found, known=RULES_VERSION))
