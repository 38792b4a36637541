"""What an audit says about one hand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from tallador.events.base import Event
from tallador.events.floor import RemedyKind
from tallador.events.incidents import Incident
from tallador.events.opening.rulebooks import Book, rulebook_named, rulebook_of
from tallador.events.opening.terms import NO_TERMS, Terms
from tallador.histories.reading import Assumption, Passage, Question
from tallador.histories.record import HandRecord, Unread
from tallador.rules.citation import Citation
from tallador.rules.floor.remedy import Fault, Remedy
from tallador.rules.hand.options import Options
from tallador.text.errors import located
from tallador.text.words import Lang, Phrase, Text, in_units

Verdict = Literal["clean", "violation", "incomplete", "unsupported", "unreadable"]
Severity = Literal["violation", "note"]

UNCHECKED = {
    "burns": Text(
        "the burns, which the record only implies", "las cartas quemadas, que el registro solo da a entender"
    ),
    "deck": Text(
        "the cards against the committed deck, whose secret is not at hand",
        "las cartas contra el mazo comprometido, cuyo secreto no está disponible",
    ),
    "deal_order": Text("the order of the deal", "el orden del reparto"),
    "unknown_cards": Text("unknown cards, for duplicates", "las cartas desconocidas, por si se repiten"),
    "winner": Text("who won, since cards are unknown", "quién ganó, porque hay cartas desconocidas"),
    "payout": Text("the payout, which the record does not give", "el pago, que el registro no indica"),
    "ending": Text(
        "the end of the hand, where the record stops short", "el final de la mano, que falta en el registro"
    ),
    "amounts": Text("how much each winner was paid", "cuánto cobró cada ganador"),
    "idle_players": Text(
        "the turns of players who never act, and are taken to be sitting out",
        "los turnos de los jugadores que nunca actúan, a quienes se toma por ausentes",
    ),
    "lines": Text("lines that Tallador does not know, and passed over", "las líneas que Tallador no conoce y salteó"),
    "after_the_floor": Text(
        "what came after the incident, which does not follow from any ruling that the record gives",
        "lo que vino después del incidente, que no surge de ninguna decisión indicada en el registro",
    ),
    "previous_hand": Text(
        "the button and the stacks against the hand before", "el botón y las fichas respecto de la mano anterior"
    ),
}


def options_json(options: Options | None, scale: int) -> dict[str, Any]:
    if options is None:
        return {"to_act": None, "to_call": 0, "moves": [], "min_raise_to": None, "max_raise_to": None}
    return {
        "to_act": options.seat,
        "to_call": in_units(options.to_call, scale),
        "moves": list(options.moves),
        "min_raise_to": in_units(options.least, scale) if options.may_raise else None,
        "max_raise_to": in_units(options.most, scale) if options.may_raise else None,
    }


def remedy_json(remedy: Remedy, cited: Citation, players: Mapping[int, str], lang: Lang) -> dict[str, Any]:
    """`cited` lends its terms and its names for the seats."""
    scale = cited.terms.scale
    return {
        "kind": remedy.kind,
        "text": cited.beside(remedy.words).text(lang),
        "authority": "house",
        "source": remedy.source,
        "player": players.get(remedy.seat or 0),
        "seat": remedy.seat,
        "to": None if remedy.to is None else in_units(remedy.to, scale),
        "returned": in_units(remedy.returned, scale),
        "added": in_units(remedy.added, scale),
        "choices": [remedy_json(choice, cited, players, lang) for choice in remedy.choices],
    }


class Applied(NamedTuple):
    """What the floor did about a finding, where the record says."""

    kind: RemedyKind
    right: bool
    by: str
    why: str


@dataclass(slots=True)
class Finding:
    citation: Citation
    severity: Severity
    seat: int | None
    step: int | None  # For PHH the index into `actions`; for a stored session, the version.
    line: int | None = None
    version: int = 0  # The table's version just before it.
    options: Options | None = None  # Of the seat whose turn it was.
    at_stake: int = 0
    by: Fault = "dealer"
    remedy: Remedy | None = None
    applied: Applied | None = None
    floor_called: bool = False
    players: Mapping[int, str] = field(default_factory=dict)  # By seat.
    assumed: tuple[Assumption, ...] = ()  # What it rests on that the notes do not say.

    @property
    def rule(self) -> str:
        return self.citation.rule

    @property
    def authority(self) -> str:
        return self.citation.authority

    def as_json(self, lang: Lang, scale: int) -> dict[str, Any]:
        return {
            **self.citation.as_json(lang),
            "severity": self.severity,
            "seat": self.seat,
            "step": self.step,
            "line": self.line,
            "options": None if self.options is None else options_json(self.options, scale),
            "at_stake": in_units(self.at_stake, scale),
            "by": self.by,
            "remedy": None if self.remedy is None else remedy_json(self.remedy, self.citation, self.players, lang),
            "applied": None if self.applied is None else self.applied._asdict(),
            "assumed": [each.as_json(lang) for each in self.assumed],
        }


@dataclass(slots=True)
class Owed:
    """One row of a wrong payout."""

    seat: int
    player: str
    paid: int
    due: int

    def as_json(self, scale: int) -> dict[str, Any]:
        chips = {"paid": self.paid, "due": self.due, "difference": self.due - self.paid}
        return {"seat": self.seat, "player": self.player} | {key: in_units(n, scale) for key, n in chips.items()}


class HandAudit(Struct):
    source: str
    hand: int | str | None
    rulebook: str | None
    line: int | None = None
    label: str | None = None
    terms: Terms = NO_TERMS
    findings: list[Finding] = []
    players: Mapping[int, str] = {}  # By seat, in the source's order.
    seat_names: Mapping[int, str] | None = None
    stacks: list[int | None] | None = None  # At the end, by the rules. None where the hand does not end.
    played_out: bool = False  # To its showdown, though nothing says who won.
    payout: list[Owed] = []
    unchecked: list[str] = []
    as_played: list[tuple[Finding, Incident]] = []  # Irregular play that no ruling of the floor took up.
    other: "HandAudit | None" = None  # Under the other Argentine rulebook, where that rules differently.
    unread: Unread | None = None
    log: list[Event] = []  # The session's events; the hand is `first` to `last`.
    first: int = 1
    last: int = 0
    noted: HandRecord | None = None  # The hand as it was understood, where it was read from notes.

    def __repr__(self) -> str:
        return f"HandAudit({self.source!r}, {self.hand!r}, {self.rulebook!r}, {self.verdict!r})"

    @classmethod
    def of_unread(cls, unread: Unread, book: Book | None) -> "HandAudit":
        rulebook = None if book is None else rulebook_named(book).name
        return cls(unread.source, unread.number, rulebook, unread.line, unread=unread)

    @property
    def book_title(self) -> str:
        """With the room's name beside its base."""
        return str(self.rulebook).upper() if self.terms.room is None else rulebook_of(self.terms).title

    @property
    def violations(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "violation"]

    @property
    def ruled_on(self) -> list[Finding]:
        """The violations, and the notes that have a remedy."""
        return [finding for finding in self.findings if finding.severity == "violation" or finding.remedy]

    @property
    def not_covered(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.rule == "floor.not-covered"]

    @property
    def verdict(self) -> Verdict:
        if self.unread is not None:
            return self.unread.verdict
        if self.findings and self.violations:
            return "violation"
        if self.findings and self.not_covered:
            return "incomplete"
        return "incomplete" if self.stacks is None and not self.played_out else "clean"

    @property
    def doubt(self) -> str | None:
        """What could not be checked of who got the pot."""
        return next((what for what in ("winner", "payout", "amounts") if what in self.unchecked), None)

    @property
    def tone(self) -> str:
        """The verdict, but a hand whose winner or payout is in doubt is `unchecked`, and never shown as clean."""
        return "unchecked" if self.verdict == "clean" and self.doubt else self.verdict

    @property
    def finishing_stacks(self) -> list[int | Decimal | None] | None:
        scale, stacks = self.terms.scale, self.stacks
        if stacks is None or not scale:
            return None if stacks is None else list(stacks)
        return [None if n is None else in_units(n, scale) for n in stacks]

    @property
    def error(self) -> Phrase | None:
        return None if self.unread is None else located(self.source, self.line, self.unread.cause)

    def read_as(self, lang: Lang = "en") -> str | None:
        """The hand in canonical notes, which audit to the same ruling. None unless it was read from notes."""
        if self.noted is None:
            return None
        from tallador.histories.notes.writer import write_notes

        return write_notes(self.noted, lang)

    @property
    def assumed(self) -> tuple[Assumption, ...]:
        return () if self.noted is None else self.noted.assumed

    @property
    def ignored(self) -> tuple[Passage, ...]:
        read = self.noted or self.unread
        return () if read is None else read.ignored

    @property
    def questions(self) -> tuple[Question, ...]:
        return () if self.unread is None else self.unread.questions

    def as_json(self, lang: Lang = "en") -> dict[str, Any]:
        scale, error, other = self.terms.scale, self.error, self.other
        return {
            "source": self.source,
            "hand": self.hand,
            "rulebook": self.rulebook,
            **({} if self.terms.room is None else {"room": self.terms.room.name}),
            "verdict": self.verdict,
            "findings": [finding.as_json(lang, scale) for finding in self.findings],
            "finishing_stacks": self.finishing_stacks,
            "line": self.line,
            "label": self.label,
            "seats": list(self.players),
            "players": list(self.players.values()),
            "payout": [row.as_json(scale) for row in self.payout],
            "unchecked": self.unchecked,
            "other_rulebook": None
            if other is None
            else {
                "rulebook": other.rulebook,
                "verdict": other.verdict,
                "findings": [finding.as_json(lang, scale) for finding in other.ruled_on],
            },
            "error": None if error is None else error.say(lang),
            "read_as": self.read_as(lang),
            "assumed": [each.as_json(lang) for each in self.assumed],
            "ignored": [each.as_json() for each in self.ignored],
            "questions": [each.as_json(lang) for each in self.questions],
        }
