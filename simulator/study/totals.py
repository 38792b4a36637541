"""Sessions added up. Whoever plays a stretch of a study adds it up, and the stretches' totals merge exactly."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from tallador.db.log.read_models import Summary
from tallador.simulator.players.styles import STYLES
from tallador.simulator.study.definition import Study
from tallador.simulator.study.intervals import Sums
from tallador.simulator.study.measures import Columns, Key, observations, table_columns
from tallador.simulator.study.plan import Plan

_NOTABLE: Final = {
    "shortest": ("milliseconds", -1),
    "highest_take": ("take", 1),
    "most_differences": ("hands_that_differ", 1),
}


@dataclass
class SetTotals:
    """Of one set of terms."""

    sums: dict[Key, Sums] = field(default_factory=dict)
    against_baseline: dict[Key, Sums] = field(default_factory=dict)  # Session by session, beside the baseline's.
    break_even: Sums = field(default_factory=lambda: Sums(2))  # What the fees should bring, and how many were paid.
    events: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    minutes: Counter[int] = field(default_factory=Counter)
    notable: dict[str, tuple[int, str]] = field(default_factory=dict)  # The score and the session.

    def merge(self, later: "SetTotals") -> None:
        for ours, theirs in ((self.sums, later.sums), (self.against_baseline, later.against_baseline)):
            for key, sums in theirs.items():
                if key not in ours:
                    ours[key] = Sums(len(sums.totals))
                ours[key].merge(sums)
        self.break_even.merge(later.break_even)
        self.events += later.events
        self.endings.update(later.endings)
        self.minutes.update(later.minutes)
        for name, best in later.notable.items():
            if name not in self.notable or best[0] > self.notable[name][0]:
                self.notable[name] = best


@dataclass
class Totals:
    """Of some indexes in a row, each under every set of terms."""

    sets: list[SetTotals]
    sessions: int = 0  # Under each set.
    resumed: int = 0  # How many, of all the sets, were stored already.

    @classmethod
    def before(cls, study: Study) -> "Totals":
        return cls([SetTotals() for _ in study.variants])

    def merge(self, later: "Totals") -> None:
        for ours, theirs in zip(self.sets, later.sets, strict=True):
            ours.merge(theirs)
        self.sessions += later.sessions
        self.resumed += later.resumed


def charging_and_raking(study: Study, place: int) -> tuple[int, int] | None:
    """Of this set and its baseline, the place of the one with a seat fee and that of the one with a rake."""
    baseline = study.variants[place].against
    if baseline is None:
        return None
    for charging, raking in ((place, baseline), (baseline, place)):
        if study.variants[charging].plan.terms.seat_fee and study.variants[raking].plan.terms.rake_basis_points:
            return charging, raking
    return None


def added_up(study: Study, by_set: Sequence[Sequence[Summary]]) -> Totals:
    plans = [variant.plan for variant in study.variants]
    columns = [table_columns(sessions, plan.terms) for sessions, plan in zip(by_set, plans, strict=True)]
    seen = [observations(*each) for each in zip(by_set, columns, map(_styles_of, plans), strict=True)]
    sets = [_of_a_set(*each) for each in zip(by_set, columns, seen, strict=True)]
    for place, variant in enumerate(study.variants):
        if variant.against is not None:
            ours, theirs = seen[place], seen[variant.against]
            shared = [key for key in ours if key in theirs and key.position is None]
            sets[place].against_baseline = {key: Sums.of(ours[key] + theirs[key]) for key in shared}
        if (pair := charging_and_raking(study, place)) is not None:
            sets[place].break_even = _break_even(columns[pair[0]], columns[pair[1]])
    return Totals(sets, len(by_set[0]))


def _styles_of(plan: Plan) -> list[str]:
    seated = [name for name, weight in plan.settings.mix.items() if weight]
    return [name for name in STYLES if name in seated] + sorted(set(seated) - set(STYLES))


def _of_a_set(sessions: Sequence[Summary], columns: Columns, seen: dict[Key, list[Sequence[int]]]) -> SetTotals:
    rows = [each.session for each in sessions]
    notable = {}
    for name, (column, sign) in _NOTABLE.items():
        scores = [sign * value for value in columns[column]]
        notable[name] = max(scores), rows[scores.index(max(scores))].id
    return SetTotals(
        sums={key: Sums.of(pair) for key, pair in seen.items()},
        events=sum(row.version for row in rows),
        endings=Counter(str(row.end_reason) for row in rows),
        minutes=Counter(row.clock // 60_000 for row in rows),
        notable=notable,
    )


def _break_even(charging: Columns, raking: Columns) -> Sums:
    """Unless players mind the price, a fee changes no hand, so the take under any other fee is known exactly."""
    takes = zip(raking["take"], charging["take"], charging["seat_fees"], strict=True)
    owed = [2 * (theirs - (ours - fees)) for theirs, ours, fees in takes]
    halves = [2 * full + half for full, half in zip(charging["full_fees"], charging["half_fees"], strict=True)]
    return Sums.of([owed, halves])
