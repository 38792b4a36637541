"""The rulebooks: what each one fixes, and which clauses it states. A clause listed in neither set is house."""

from dataclasses import dataclass, field
from typing import Any, Final, Literal, get_args

from msgspec import Struct

from tallador.events.terms import RULES_VERSION, Terms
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


class Conventions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Those of the floor's conventions that rooms differ on."""

    half_rule: bool = True  # Off: a silent raise short of a full one is a call.
    substantial_moves: int = 3  # So many moves are substantial action,
    substantial_moves_with_chips: int = 2  # and so are this many if one of them puts in chips.
    early_move_binds: bool = True  # Off: any move out of turn but a fold is taken back.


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

    def authority(self, clause: str) -> Authority:
        if clause in self.text:
            return "text"
        return "reading" if clause in self.reading else "house"

    def default_terms(self) -> dict[str, Any]:
        """Those that follow from the rulebook unless the table says otherwise."""
        return {"rulebook": self.name, "minutes": self.minutes, "full_raise": self.full_raise, "button": self.button}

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
    full_raise="last_raise",
    button="dead",
    regulates_a_casino=False,
    seats_by_lot=False,
    any_rake=True,
    table_chooses_play=True,
    features=frozenset(get_args(Feature)),
)

RULEBOOKS: Final = {book.name: book for book in (CABA, PBA, STANDARD)}


def rulebook_named(name: str) -> Rulebook:
    """For a name that a user gave."""
    if name not in RULEBOOKS:
        raise BadInput(_NO_SUCH_RULEBOOK.of(name=name, names=list(RULEBOOKS)))
    return RULEBOOKS[name]


def rulebook_of(terms: Terms) -> Rulebook:
    """The one that a session opened under. A session is never judged by rules other than its own."""
    check_rules_version(terms.rules_version)
    if terms.rulebook not in RULEBOOKS:
        raise TalladorError(_UNKNOWN_RULEBOOK.of(name=terms.rulebook[:80], names=list(RULEBOOKS)))
    return RULEBOOKS[terms.rulebook]


def check_rules_version(found: int) -> None:
    if found > RULES_VERSION:
        raise TalladorError(_NEWER_RULES.of(found=found, known=RULES_VERSION))
