"""Finding hands across sessions by their players, dealer, pot or findings."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby
from math import ceil, floor
from typing import Any, Final, NamedTuple

import sqlalchemy as sa

from tallador.audit.room.selection import Selection, select_sessions
from tallador.audit.room.tellings import Telling
from tallador.db.log.books import FindingRow
from tallador.db.log.search import NOT_STATED, Filters, names_like
from tallador.db.log.store import Store
from tallador.db.schema import dealers, findings, hand_details, hand_players, hands, results
from tallador.events.limits import MAX_CHIPS, MAX_SCALE
from tallador.rules.messages.titles import RULE_TITLES, rule_title
from tallador.text.amounts import read_amount
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text, in_units

_FEWEST_AT_ONCE: Final = 8
SESSIONS_AT_ONCE: Final = 500
_LARGEST_POT: Final = 1000 * MAX_CHIPS  # Past any that is stored, and within the databases' integers.

HANDS: Final = hands.join(
    hand_details, (hand_details.c.session == hands.c.session) & (hand_details.c.hand == hands.c.number)
)
IS_OVER_THE_LIMIT: Final = hand_details.c.rake_excess > 0
IS_UNCHECKED: Final = hand_details.c.verdict.not_in(("clean", "violation"))

_OF_A_FINDING: Final[dict[str, sa.ColumnElement[bool]]] = {
    "any": sa.true(),
    "violation": findings.c.violation == 1,
    "dealer-error": (findings.c.violation == 1) & (findings.c.fault == "dealer"),
    "floor-call": findings.c.floor_call == 1,
}
_OF_A_HAND: Final = {"over-rake": IS_OVER_THE_LIMIT, "unchecked": IS_UNCHECKED}

_NO_SUCH_FINDING = Text(
    "{text!r} is no kind of finding. Write {kinds:or}, a rule such as raise.minimum, or its family, such as pot.",
    "{text!r} no es un tipo de hallazgo. Escribí {kinds:or}, o el id de una regla como raise.minimum, o su familia, "
    "como pot.",
)
_BACKWARDS = Text(
    "No pot can be at least {least} and at most {most}.", "Ningún pozo puede ser de {least} o más y de {most} o menos."
)


@dataclass(frozen=True, kw_only=True)
class HandFilters:
    """Beside `Filters`, whose dealer and players must be those of the hand itself."""

    least_pot: Decimal | None = None  # Before rake, in the session's own units.
    most_pot: Decimal | None = None
    kinds: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()  # Any one of them will do.
    counted_under: str | None = None  # Unlike `Filters.rulebook`, it never brings in a telling that was set aside.


def typed_hand_filters(least: str | None, most: str | None, finding: str | None) -> HandFilters:
    """From what a person typed. `finding` has kinds and rules, with commas between."""
    low, high = (_amount(typed) if typed and typed.strip() else None for typed in (least, most))
    if low is not None and high is not None and high < low:
        raise BadInput(_BACKWARDS.of(least=least, most=most))
    words = [word for each in (finding or "").split(",") if (word := each.strip().lower())]
    kinds = tuple(word for word in words if word in _OF_A_FINDING or word in _OF_A_HAND)
    rules = tuple(rule for word in words if word not in kinds for rule in _rules_named(word))
    return HandFilters(least_pot=low, most_pot=high, kinds=kinds, rules=rules)


def _amount(typed: str) -> Decimal:
    return Decimal(read_amount(typed, MAX_SCALE)).scaleb(-MAX_SCALE)


def _rules_named(word: str) -> list[str]:
    named = [rule for rule in RULE_TITLES if word in (rule, rule.partition(".")[0])]
    if not named:
        raise BadInput(_NO_SUCH_FINDING.of(text=word[:40], kinds=[*_OF_A_FINDING, *_OF_A_HAND]))
    return named


class FoundHand(NamedTuple):
    session: Telling
    hand: int
    dealer: str | None
    verdict: str
    pot: int
    rake: int
    rake_limit: int | None
    players: list[tuple[str, int | None]]  # By seat, each with what they won.
    findings: list[FindingRow]

    def as_json(self, lang: Lang) -> dict[str, Any]:
        session, scale = self.session, self.session.scale

        def units(chips: int | None) -> int | Decimal | None:
            return None if chips is None else in_units(chips, scale)

        return {
            "session": session.id,
            "hand": self.hand,
            "opened": session.opened,
            "table": session.table,
            "dealer": self.dealer,
            "rulebook": session.rulebook,
            "simulated": bool(session.simulated),
            "verdict": self.verdict,
            "pot": units(self.pot),
            "rake": units(self.rake),
            "rake_limit": units(self.rake_limit),
            "players": [player for player, _ in self.players],
            "won": [units(won) for _, won in self.players],
            "findings": [finding_json(each, scale, lang) for each in self.findings],
        }


def finding_json(finding: FindingRow, scale: int, lang: Lang) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "title": rule_title(finding.rule).say(lang),
        "authority": finding.authority,
        "violation": bool(finding.violation),
        "floor_call": bool(finding.floor_call),
        "by": finding.fault,
        "player": finding.player,
        "at_stake": in_units(finding.at_stake, scale),
    }


def of_the_hands(filters: Filters) -> Filters:
    """A session that names a dealer may still have hands from before that."""
    return replace(filters, dealer=None) if filters.dealer == NOT_STATED else filters


def hand_conditions(store: Store, filters: Filters) -> list[sa.ColumnElement[bool]]:
    """For a query of `hand_details`: that dealer dealt it, and those players were dealt in."""
    found: list[sa.ColumnElement[bool]] = []
    if filters.dealer == NOT_STATED:
        found.append(hand_details.c.dealer.is_(None))
    elif filters.dealer is not None:
        found.append(hand_details.c.dealer.in_(names_like(store, dealers.c.dealer, filters.dealer)))
    for name in filters.players:
        found.append(_has(hand_players, hand_players.c.player.in_(names_like(store, results.c.player, name))))
    return found


def _has(model: sa.Table, *row: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
    of_the_hand = model.c.session == hand_details.c.session, model.c.hand == hand_details.c.hand
    return sa.exists().where(*of_the_hand, *row).correlate(hand_details)


def find_hands(store: Store, filters: Filters, wanted: HandFilters) -> tuple[Selection, Iterator[FoundHand]]:
    """The sessions that were searched, and their hands: the latest session first, and each one's hands in order."""
    selection = select_sessions(store, of_the_hands(filters))
    searched = [each for each in reversed(selection.counted) if wanted.counted_under in (None, each.rulebook)]
    where = hand_conditions(store, filters) + [_OF_A_HAND[kind] for kind in wanted.kinds if kind in _OF_A_HAND]
    finding = [_OF_A_FINDING[kind] for kind in wanted.kinds if kind in _OF_A_FINDING]
    finding += [findings.c.rule.in_(wanted.rules)] if wanted.rules else []
    if finding:
        where.append(_has(findings, *finding))
        with store.database.reading() as connection:  # Few sessions have any, and the rest need no look.
            with_one = set(connection.scalars(sa.select(findings.c.session).where(*finding).distinct()))
        searched = [each for each in searched if each.id in with_one]
    return selection, (hand for some in _more_and_more(searched) for hand in _hands_in(store, some, where, wanted))


def _more_and_more(sessions: list[Telling]) -> Iterator[list[Telling]]:
    """A first page is often filled by the first few. Each lot has one scale."""
    start, size = 0, _FEWEST_AT_ONCE
    while start < len(sessions):
        yield from (list(some) for _, some in groupby(sessions[start : start + size], lambda each: each.scale))
        start, size = start + size, min(2 * size, SESSIONS_AT_ONCE)


def _hands_in(
    store: Store, sessions: list[Telling], where: Sequence[sa.ColumnElement[bool]], wanted: HandFilters
) -> Iterator[FoundHand]:
    details, scale = hand_details.c, sessions[0].scale
    query = (
        sa.select(hands.c.session, hands.c.number, details.dealer, details.verdict)
        .add_columns(hands.c.pot, hands.c.rake, details.rake_limit)
        .select_from(HANDS)
        .where(hands.c.session.in_([each.id for each in sessions]), *where)
    )
    if wanted.least_pot is not None:
        query = query.where(hands.c.pot >= min(ceil(wanted.least_pot.scaleb(scale)), _LARGEST_POT))
    if wanted.most_pot is not None:
        query = query.where(hands.c.pot <= min(floor(wanted.most_pot.scaleb(scale)), _LARGEST_POT))
    rows = defaultdict(list)
    with store.database.reading() as connection:
        for session, *row in connection.execute(query):
            rows[session].append(row)
    for session in sessions:
        if session.id in rows:
            yield from _filled_in(store, session, sorted(rows[session.id]))


def _filled_in(store: Store, session: Telling, rows: list[list[Any]]) -> Iterator[FoundHand]:
    players, found = defaultdict(list), defaultdict(list)
    span, within = (session.id, rows[0][0], rows[-1][0]), "WHERE session = ? AND hand BETWEEN ? AND ?"
    for hand, *seat in store.database.query(
        f"SELECT hand, player, won FROM hand_players {within} ORDER BY hand, seat", span
    ):
        players[hand].append(tuple(seat))
    for row in store.database.query(
        f"SELECT {', '.join(FindingRow._fields)} FROM findings {within} ORDER BY number", span
    ):
        finding = FindingRow(*row)
        found[finding.hand].append(finding)
    for hand, dealer, verdict, pot, rake, limit in rows:
        yield FoundHand(session, hand, dealer, verdict, pot, rake, limit, players[hand], found[hand])
