"""A study's figures and their intervals, worked out from its totals."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from math import inf
from typing import Any, Final

import msgspec

from tallador.events.opening.terms import Terms
from tallador.simulator.study.definition import Study, Variant
from tallador.simulator.study.intervals import Estimate, Sums
from tallador.simulator.study.measures import MEASURES, Key
from tallador.simulator.study.plan import Plan
from tallador.simulator.study.precision import precision_json
from tallador.simulator.study.price_dependence import dependence
from tallador.simulator.study.totals import SetTotals, Totals, charging_and_raking

Json = dict[str, Any]

_CURVE_STEPS: Final = 24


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

    @property
    def _asked_for(self) -> list[Batch]:
        return [batch for each, batch in zip(self.study.variants, self.batches, strict=True) if not each.is_a_check]

    @property
    def leading(self) -> list[Estimate]:
        """The measure that is shown first, under each set."""
        key = Key(self.study.show[0])._asdict()
        figures = (each for batch in self._asked_for for each in batch.figures if key.items() <= each.items())
        return [Estimate(each["value"], each["low"], each["high"]) for each in figures]

    def as_json(self) -> Json:
        batches = self.batches
        digests = "".join(f"{batch.digest}\n" for batch in batches)
        rulebooks = {batch.rulebook for batch in batches}
        endings = sum((Counter(batch.end_reasons) for batch in batches), Counter[str]())
        sets = [_set_json(each, batch) for each, batch in zip(self.study.variants, batches, strict=True)]
        shown = [each.name for each in self.study.variants if not each.is_a_check]
        by_sensitivity = dependence(sets, self.differences)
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
            "last": self._asked_for[-1].last,
            "sets": [each for each in sets if each["name"] in shown],
            "differences": [each for each in self.differences if each["set"] in shown],
            "break_even_fees": [each for each in self.break_even_fees if each["set"] in shown],
            **({"price_dependence": by_sensitivity} if by_sensitivity else {}),
            **({} if self.study.precision is None else {"precision": precision_json(self.study, self.leading)}),
        }


def _set_json(variant: Variant, batch: Batch) -> Json:
    terms, settings = msgspec.to_builtins([variant.plan.terms, variant.plan.settings])
    return {"name": variant.name, "terms": terms, "settings": settings, **asdict(batch)}


def results_of(study: Study, totals: Totals, digests: Sequence[str]) -> Results:
    plans = [variant.plan for variant in study.variants]
    batches = [_batch(*each) for each in zip(plans, totals.sets, digests, strict=True)]
    differences, fees = [], []
    for place, (variant, of_the_set) in enumerate(zip(study.variants, totals.sets, strict=True)):
        if variant.against is not None:
            differences.append(_differences(variant, study.variants[variant.against], of_the_set))
        if (pair := charging_and_raking(study, place)) is not None:
            fees.append(_break_even_fee(study.variants[pair[0]], study.variants[pair[1]], of_the_set))
    return Results(study, batches, differences, fees, totals.resumed)


def _batch(plan: Plan, totals: SetTotals, digest: str) -> Batch:
    return Batch(
        sessions=plan.sessions,
        hands=totals.sums[Key("hands")].totals[0],
        events=totals.events,
        digest=digest,
        rulebook=plan.terms.rulebook,
        seed=plan.seed,
        rake=totals.sums[Key("rake")].totals[0],
        fees=totals.sums[Key("seat_fees")].totals[0],
        end_reasons=dict(sorted(totals.endings.items())),
        first=plan.recipe(1).session_id,
        last=plan.recipe(plan.sessions).session_id,
        figures=[key._asdict() | _estimate(key, sums, plan.terms)._asdict() for key, sums in totals.sums.items()],
        still_playing=_still_playing(plan, totals.minutes),
        notable={name: session for name, (_, session) in totals.notable.items()},
    )


def _estimate(key: Key, sums: Sums, terms: Terms) -> Estimate:
    measure = MEASURES[key.measure]
    factor = float(measure.factor(terms))
    if measure.unit == "big_blinds_per_100":
        return sums.ratio().times(factor)
    if measure.unit == "percent":
        return (sums.share_of_sessions() if measure.is_share_of_sessions else sums.rate()).within(0, 1).times(factor)
    return (sums.ratio() if measure.unit == "chips" else sums.rate()).within(0, inf).times(factor)


def _still_playing(plan: Plan, lengths: Counter[int]) -> list[Json]:
    length, curve = plan.terms.minutes or 0, []
    for minute in sorted({length * step // _CURVE_STEPS for step in range(_CURVE_STEPS + 1)}):
        sums = Sums(1)
        sums.rows = plan.sessions
        sums.totals[0] = sum(count for lasted, count in lengths.items() if lasted >= minute)
        curve.append({"minute": minute, **sums.share_of_sessions().times(100)._asdict()})
    return curve


def _differences(variant: Variant, baseline: Variant, totals: SetTotals) -> Json:
    figures = []
    for key, sums in totals.against_baseline.items():
        measure = MEASURES[key.measure]
        if measure.is_share_of_sessions:
            estimate = sums.difference_of_shares().times(100)
        else:
            estimate = sums.difference(measure.factor(variant.plan.terms), measure.factor(baseline.plan.terms))
        figures.append(key._asdict() | estimate.times(1)._asdict())
    return {"set": variant.name, "against": baseline.name, "figures": figures}


def _break_even_fee(charging: Variant, raking: Variant, totals: SetTotals) -> Json:
    fee = totals.break_even.ratio().times(float(MEASURES["seat_fees"].factor(charging.plan.terms)))
    return {"set": charging.name, "matches": raking.name} | fee._asdict()
