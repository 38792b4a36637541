"""A period's figures: rake against its limit, fees, sessions, findings and disputes. Amounts are in units."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Final, NamedTuple, TypeVar

import sqlalchemy as sa

from tallador.audit.room.hand_search import (
    HANDS,
    IS_OVER_THE_LIMIT,
    IS_UNCHECKED,
    SESSIONS_AT_ONCE,
    hand_conditions,
    of_the_hands,
)
from tallador.audit.room.player_nights import PlayerNight, player_nights
from tallador.audit.room.selection import LeftOut, Selection, left_out, select_sessions
from tallador.audit.room.tellings import Telling
from tallador.db.log.books import FindingRow
from tallador.db.log.disputes import disputed_sessions, disputes_of
from tallador.db.log.search import Filters
from tallador.db.log.store import Store
from tallador.db.schema import findings, hand_details, hands
from tallador.events.commit import BrokenChain
from tallador.events.dispute import Dispute
from tallador.text.names import words_of, words_of_a_table
from tallador.text.words import in_units

_K = TypeVar("_K", bound=Hashable)
Amount = int | Decimal

_HUNDREDTH: Final = Decimal("0.01")
_SHIFTS: Final = (
    sa.select(
        hands.c.session,
        hand_details.c.dealer,
        sa.func.count(),
        sa.func.count().filter(IS_UNCHECKED),
        sa.func.count().filter(IS_OVER_THE_LIMIT),
        sa.func.min(hands.c.players),
        sa.func.max(hands.c.players),
        *map(sa.func.sum, (hands.c.pot, hands.c.rake, hand_details.c.rake_excess, hand_details.c.rake_limit)),
    )
    .select_from(HANDS)
    .group_by(hands.c.session, hand_details.c.dealer)
)
_FINDINGS: Final = (
    sa.select(hand_details.c.dealer, IS_OVER_THE_LIMIT, findings)
    .select_from(
        findings.outerjoin(
            hand_details, (hand_details.c.session == findings.c.session) & (hand_details.c.hand == findings.c.hand)
        )
    )
    .order_by(findings.c.session, findings.c.number)
)


class Noted(NamedTuple):
    session: Telling
    dealer: str | None
    over_rake: bool  # It is the finding of a hand whose rake passed the limit.
    row: FindingRow

    @property
    def dealer_error(self) -> bool:
        return bool(self.row.violation) and self.row.fault == "dealer"


@dataclass
class Shift:
    """The hands that one dealer dealt in one session."""

    session: Telling
    dealer: str | None
    hands: int = 0
    unchecked: int = 0
    hands_over_limit: int = 0
    fewest_players: int | None = None
    most_players: int | None = None
    pots: Amount = 0
    rake: Amount = 0
    rake_excess: Amount = 0
    rake_limit: Amount | None = 0  # None where neither the rulebook nor the room sets one.
    findings: list[Noted] = field(default_factory=list)


def per_hundred(part: Amount, whole: Amount) -> Decimal | None:
    return (100 * Decimal(part) / whole).quantize(_HUNDREDTH) if whole else None


class Count:
    """Of some findings, beside the hands in which they could have come."""

    def __init__(self, noted: list[Noted], hands: int) -> None:
        self.findings = noted
        self.hands = hands
        self.violations = sum(each.row.violation for each in noted)
        self.dealer_errors = sum(each.dealer_error for each in noted)
        self.floor_calls = sum(each.row.floor_call for each in noted)

    @property
    def authorities(self) -> list[str]:
        return sorted({each.row.authority for each in self.findings}, reverse=True)


class Totals(Count):
    """Of some shifts. Fees and lengths are those of their whole sessions."""

    def __init__(self, shifts: list[Shift]) -> None:
        super().__init__([each for shift in shifts for each in shift.findings], sum(each.hands for each in shifts))
        self.shifts = shifts
        self.sessions = list({each.session.id: each.session for each in shifts}.values())
        self.unchecked = sum(each.unchecked for each in shifts)
        self.hands_over_limit = sum(each.hands_over_limit for each in shifts)
        self.fewest_players = min(filter(None, (each.fewest_players for each in shifts)), default=None)
        self.most_players = max(filter(None, (each.most_players for each in shifts)), default=None)
        self.pots: Amount = sum(each.pots for each in shifts)
        self.rake: Amount = sum(each.rake for each in shifts)
        self.rake_excess: Amount = sum(each.rake_excess for each in shifts)
        limits = [each.rake_limit for each in shifts if each.rake_limit is not None]
        self.rake_limit: Amount | None = sum(limits) if len(limits) == len(shifts) else None
        self.fees: Amount = sum(in_units(each.fees, each.scale) for each in self.sessions)
        self.lengths = [each.clock for each in self.sessions if each.clock]  # A record may give no times.

    @property
    def rake_percent(self) -> Decimal | None:
        return per_hundred(self.rake, self.pots)

    @property
    def mean_length(self) -> int | None:
        return sum(self.lengths) // len(self.lengths) if self.lengths else None

    def by(self, key: Callable[[Shift], _K]) -> dict[_K, "Totals"]:
        return {name: Totals(shifts) for name, shifts in _grouped(self.shifts, key).items()}


def _grouped(items: Iterable[Any], key: Callable[[Any], _K]) -> dict[_K, list[Any]]:
    groups = defaultdict(list)
    for each in items:
        groups[key(each)].append(each)
    return groups


class Case(NamedTuple):
    session: Telling
    dispute: Dispute


@dataclass
class Inspection:
    filters: Filters
    selection: Selection
    left_out: LeftOut
    totals: Totals
    cases: list[Case]
    nights: list[PlayerNight]  # Of the players who were asked for.

    def __post_init__(self) -> None:
        """One dealer or table may be spelt in several ways, and goes by the commonest."""
        shifts = self.totals.shifts
        self.dealer_names = _spellings([each.dealer for each in shifts], words_of)
        self.table_names = _spellings([each.session.table for each in shifts], words_of_a_table)

    def by_rulebook(self) -> dict[str, Totals]:
        return dict(sorted(self.totals.by(lambda shift: shift.session.rulebook).items()))

    def by_dealer(self) -> dict[str | None, Totals]:
        """Whoever has the most errors for each 100 hands comes first."""
        groups = self.totals.by(lambda shift: self.dealer_names[shift.dealer]).items()
        return dict(sorted(groups, key=lambda each: (-each[1].dealer_errors / (each[1].hands or 1), _order(each[0]))))

    def by_table(self) -> dict[str | None, Totals]:
        groups = self.totals.by(lambda shift: self.table_names[shift.session.table]).items()
        return dict(sorted(groups, key=lambda each: _order(each[0])))

    def by_rule(self) -> dict[str, Count]:
        groups = _grouped(self.totals.findings, lambda noted: noted.row.rule).items()
        ranked = sorted(groups, key=lambda each: (-len(each[1]), each[0]))
        return {rule: Count(noted, self.totals.hands) for rule, noted in ranked}

    def by_session(self) -> list[Totals]:
        return list(self.totals.by(lambda shift: shift.session.id).values())

    @property
    def open_disputes(self) -> list[Case]:
        return [each for each in self.cases if each.dispute.resolution is None]

    @property
    def disputed(self) -> set[str]:
        """The sessions that count and have an open dispute, or a telling that has."""
        counted = {aside.id: kept.id for aside, kept in self.selection.set_aside}
        return {counted.get(each.session.id, each.session.id) for each in self.open_disputes}

    @property
    def debts(self) -> Iterator[tuple[Case, str | None, Amount]]:
        """What is owed to each player, and to the house, which is None. Below 0 it is owed by them."""
        for case in self.cases:
            changes = case.dispute.changes if case.dispute.settlement == "debt" else ()
            owed = [(each.player, each.difference) for each in changes]
            for player, chips in [*owed, (None, -sum(chips for _, chips in owed))]:
                if chips:
                    yield case, player, in_units(chips, case.session.scale)

    @property
    def rake_returned(self) -> Amount:
        """By disputes, in chips or as a debt."""
        return sum(
            in_units(each.difference, case.session.scale) for case in self.cases for each in case.dispute.changes
        )


def _spellings(names: list[str | None], words: Callable[[str], tuple[str, ...]]) -> dict[str | None, str | None]:
    commonest: dict[tuple[str, ...], str] = {}
    spelt: dict[str | None, str | None] = {
        name: commonest.setdefault(words(name), name) for name, _ in Counter(filter(None, names)).most_common()
    }
    return {None: None, **spelt}


def _order(name: str | None) -> tuple[bool, list[str]]:
    """Table 2 comes before table 10, and one with no name last."""
    return name is None, [word.zfill(9) if word.isdecimal() else word for word in words_of_a_table(name or "")]


def inspect_room(store: Store, filters: Filters) -> Inspection:
    """Of real play or of simulated, never both. With a dealer or players, only of their hands."""
    assert filters.simulated is not None
    selection = select_sessions(store, of_the_hands(filters))
    where, counted = hand_conditions(store, filters), selection.counted
    with store.database.reading() as connection:
        shifts = [
            shift
            for start in range(0, len(counted), SESSIONS_AT_ONCE)
            for shift in _shifts(connection, counted[start : start + SESSIONS_AT_ONCE], where)
        ]
    totals = Totals(shifts)
    cases = list(_cases(store, selection, totals.sessions))
    nights = list(player_nights(store, selection, counted, filters.players)) if filters.players else []
    return Inspection(filters, selection, left_out(store, of_the_hands(filters), selection), totals, cases, nights)


def _shifts(connection: sa.Connection, sessions: list[Telling], where: list[sa.ColumnElement[bool]]) -> list[Shift]:
    known = {each.id: each for each in sessions}
    shifts: dict[str, dict[str | None, Shift]] = {session: {} for session in known}
    for session, dealer, *numbers in connection.execute(_SHIFTS.where(hands.c.session.in_(known), *where)):
        chips: list[Any] = [None if n is None else in_units(int(n), known[session].scale) for n in numbers[5:]]
        shifts[session][dealer] = Shift(known[session], dealer, *numbers[:5], *chips)
    for session, of_it in shifts.items():
        if not of_it and not where:  # It dealt no hand, and may still have charged fees.
            of_it[None] = Shift(known[session], None)
    for dealer, over, session, *fields in connection.execute(_FINDINGS.where(findings.c.session.in_(known), *where)):
        row = FindingRow(*fields)
        noted = Noted(known[session], dealer, bool(over) and row.rule == "fee.rake", row)
        shifts[session].setdefault(dealer, Shift(known[session], dealer)).findings.append(noted)
    return [shift for of_it in shifts.values() for shift in of_it.values()]


def _cases(store: Store, selection: Selection, sessions: list[Telling]) -> Iterator[Case]:
    """A dispute may have been opened on a telling that does not count. One that cannot be read is said so."""
    known = {each.id: each for each in sessions}
    known |= {aside.id: aside for aside, counted in selection.set_aside if counted.id in known}
    for session in disputed_sessions(store):
        try:
            disputes = disputes_of(store, session) if session in known else []
        except BrokenChain as broken:
            selection.unreadable[broken.dispute or session] = broken
            continue
        yield from (Case(known[session], each) for each in disputes)
