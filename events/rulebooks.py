"""The rulebooks: what each one fixes, and which clauses it states. A clause listed in neither set is house."""

from dataclasses import dataclass
from typing import Final, Literal

from tallador.text.words import Text

Authority = Literal["text", "reading", "house"]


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
    site_features: bool = False  # Antes, straddles, posts, several run-outs, caps and cash-outs.
    text: frozenset[str] = frozenset()
    reading: frozenset[str] = frozenset()

    def authority(self, clause: str) -> Authority:
        return "text" if clause in self.text else "reading" if clause in self.reading else "house"

    def allows_all_of(self, other: "Rulebook") -> bool:
        """Whether a lone hand that is legal under the other is sure to be legal here."""
        return (
            self.full_raise in ("big_blind", other.full_raise)
            and self.button in ("dead", other.button)
            and self.max_rake_basis_points >= other.max_rake_basis_points
            and self.half_small_blind <= other.half_small_blind
            and self.site_features >= other.site_features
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
    site_features=True,
)

RULEBOOKS: Final = {book.name: book for book in (CABA, PBA, STANDARD)}
