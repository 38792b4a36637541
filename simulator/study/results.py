"""Adds sessions up as they come, in a memory that does not grow with their number."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from math import inf
from typing import Any, Final

import msgspec

from tallador.db.log.read_models import Summary
from tallador.simulator.players.styles import STYLES
from tallador.simulator.study.definition import Study, Variant
from tallador.simulator.study.intervals import Estimate, Sums
from tallador.simulator.study.measures import MEASURES, Columns, Key, observations, table_columns
from tallador.simulator.study.plan import Plan

Json = dict[str, Any]

_CURVE_STEPS: Final = 24
_NOTABLE: Final = {
    "shortest": ("milliseconds", -1),
    "highest_take": ("take", 1),
    "most_differences": ("hands_that_differ", 1),
}


@dataclass(frozen=True)
class Batch:
    """The sessions of one set of terms."""

    sessions: int
    hands: int
    events: int
    digest: str  # Of every session's head, in order, and so of every event.
    rulebook: str
    seed: int
    rake: int
    fees: int
    end_reasons: dict[str, int]
    first: str
    last: str
    figures: list[Json]  # Each has `measure`, `style`, `position`, `value`, `low` and `high`.
    still_playing: list[Json]  # The percentage of tables, by `minute`.
    notable: dict[str, str]  # Sessions worth opening.


@dataclass(frozen=True)
class Results:
    study: Study
    batches: list[Batch]  # One for each of the study's variants.
    differences: list[Json]
    break_even_fees: list[Json]
    resumed: int  # Sessions that were stored already.

    def as_json(self) -> Json:
        batches = self.batches
        digests = "".join(f"{batch.digest}\n" for batch in batches)
        rulebooks = {batch.rulebook for batch in batches}
        endings = sum((Counter(batch.end_reasons) for batch in batches), Counter[str]())
        return {
            **{key: sum(getattr(batch, key) for batch in batches) for key in ("sessions", "hands", "events")},
            "digest": batches[0].digest if len(batches) == 1 else sha256(digests.encode()).hexdigest(),
            "title": self.study.title,
            "show": list(self.study.show),
            "rulebook": rulebooks.pop() if len(rulebooks) == 1 else None,
            "seed": batches[0].seed,
            "rake": sum(batch.rake for batch in batches),
            "fees": sum(batch.fees for batch in batches),
            "end_reasons": dict(sorted(endings.items())),
            "first": batches[0].first,
            "last": batches[-1].last,
            "sets": [_set_json(each, batch) for each, batch in zip(self.study.variants, batches, strict=True)],
            "differences": self.differences,
            "break_even_fees": self.break_even_fees,
        }


def _set_json(variant: Variant, batch: Batch) -> Json:
    terms, settings = msgspec.to_builtins([variant.plan.terms, variant.plan.settings])
    return {"name": variant.name, "terms": terms, "settings": settings, **asdict(batch)}


class Totals:
    def __init__(self, study: Study) -> None:
        self.resumed = 0
        self._study = study
        self._sets = [_SetTotals(variant.plan) for variant in study.variants]
        self._pairs = [
            _Pair(variant, self._sets[place], study.variants[variant.against], self._sets[variant.against])
            for place, variant in enumerate(study.variants)
            if variant.against is not None
        ]

    def add(self, sessions: Sequence[Summary]) -> None:
        """The next few indexes, each under every variant in turn."""
        for place, totals in enumerate(self._sets):
            totals.add(sessions[place :: len(self._sets)])
        for pair in self._pairs:
            pair.add_latest()

    def results(self) -> Results:
        fees = [fee for pair in self._pairs if (fee := pair.break_even_fee()) is not None]
        batches = [totals.batch() for totals in self._sets]
        return Results(self._study, batches, [pair.differences() for pair in self._pairs], fees, self.resumed)


class _SetTotals:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.columns: Columns = {}  # These two hold the latest sessions only.
        self.latest: dict[Key, list[Sequence[int]]] = {}
        seated = [name for name, weight in plan.settings.mix.items() if weight]
        self._styles = [name for name in STYLES if name in seated] + sorted(set(seated) - set(STYLES))
        self._sums: dict[Key, Sums] = {}
        self._digest = sha256()
        self._events = 0
        self._endings: Counter[str] = Counter()
        self._minutes: Counter[int] = Counter()
        self._notable: dict[str, tuple[int, str]] = {}

    def add(self, sessions: Sequence[Summary]) -> None:
        self.columns = table_columns(sessions, self.plan.terms)
        self.latest = observations(sessions, self.columns, self._styles)
        self._sums = self._sums or {key: Sums(2) for key in self.latest}
        for key, columns in self.latest.items():
            self._sums[key].add(columns)
        for row in (each.session for each in sessions):
            self._digest.update(f"{row.head}\n".encode())
            self._events += row.version
            self._endings[str(row.end_reason)] += 1
            self._minutes[row.clock // 60_000] += 1
        for name, (column, sign) in _NOTABLE.items():
            scores = [sign * value for value in self.columns[column]]
            if name not in self._notable or max(scores) > self._notable[name][0]:
                self._notable[name] = max(scores), sessions[scores.index(max(scores))].session.id

    def batch(self) -> Batch:
        plan = self.plan
        return Batch(
            sessions=plan.sessions,
            hands=self._sums[Key("hands")].totals[0],
            events=self._events,
            digest=self._digest.hexdigest(),
            rulebook=plan.terms.rulebook,
            seed=plan.seed,
            rake=self._sums[Key("rake")].totals[0],
            fees=self._sums[Key("seat_fees")].totals[0],
            end_reasons=dict(sorted(self._endings.items())),
            first=plan.recipe(1).session_id,
            last=plan.recipe(plan.sessions).session_id,
            figures=[key._asdict() | self._estimate(key)._asdict() for key in self._sums],
            still_playing=self._still_playing(),
            notable={name: session for name, (_, session) in self._notable.items()},
        )

    def _estimate(self, key: Key) -> Estimate:
        measure, sums = MEASURES[key.measure], self._sums[key]
        factor = float(measure.factor(self.plan.terms))
        if measure.unit == "big_blinds_per_100":
            return sums.ratio().times(factor)
        if measure.unit == "percent":
            return (
                (sums.share_of_sessions() if measure.is_share_of_sessions else sums.rate()).within(0, 1).times(factor)
            )
        return (sums.ratio() if measure.unit == "chips" else sums.rate()).within(0, inf).times(factor)

    def _still_playing(self) -> list[Json]:
        length, curve = self.plan.terms.minutes or 0, []
        for minute in sorted({length * step // _CURVE_STEPS for step in range(_CURVE_STEPS + 1)}):
            sums = Sums(1)
            sums.rows = self.plan.sessions
            sums.totals[0] = sum(count for lasted, count in self._minutes.items() if lasted >= minute)
            curve.append({"minute": minute, **sums.share_of_sessions().times(100)._asdict()})
        return curve


class _Pair:
    """A set of terms against its baseline, session by session."""

    def __init__(self, variant: Variant, ours: _SetTotals, baseline: Variant, theirs: _SetTotals) -> None:
        self._names = {"set": variant.name, "against": baseline.name}
        self._ours, self._theirs = ours, theirs
        self._sums: dict[Key, Sums] = {}
        # A fee is paid apart from the stack and changes no hand, so the take under any other fee is known exactly.
        self._fee = Sums(2)
        self._charging: tuple[_SetTotals, _SetTotals, Json] | None = None
        if ours.plan.terms.seat_fee and theirs.plan.terms.rake_basis_points:
            self._charging = ours, theirs, {"set": variant.name, "matches": baseline.name}
        elif theirs.plan.terms.seat_fee and ours.plan.terms.rake_basis_points:
            self._charging = theirs, ours, {"set": baseline.name, "matches": variant.name}

    def add_latest(self) -> None:
        ours, theirs = self._ours.latest, self._theirs.latest
        self._sums = self._sums or {key: Sums(4) for key in ours if key in theirs and key.position is None}
        for key, sums in self._sums.items():
            sums.add(ours[key] + theirs[key])
        if self._charging is not None:
            charging, raking = self._charging[0].columns, self._charging[1].columns
            owed = [2 * (take - rake) for take, rake in zip(raking["take"], charging["rake"], strict=True)]
            halves = [2 * full + half for full, half in zip(charging["full_fees"], charging["half_fees"], strict=True)]
            self._fee.add([owed, halves])

    def differences(self) -> Json:
        figures = []
        for key, sums in self._sums.items():
            measure = MEASURES[key.measure]
            if measure.is_share_of_sessions:
                estimate = sums.difference_of_shares().times(100)
            else:
                estimate = sums.difference(*(measure.factor(each.plan.terms) for each in (self._ours, self._theirs)))
            figures.append(key._asdict() | estimate.times(1)._asdict())
        return self._names | {"figures": figures}

    def break_even_fee(self) -> Json | None:
        if self._charging is None:
            return None
        charging, _, names = self._charging
        return names | self._fee.ratio().times(float(MEASURES["seat_fees"].factor(charging.plan.terms)))._asdict()
