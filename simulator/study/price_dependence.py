"""How far a comparison's answer rests on the assumed sensitivity to price."""

from collections.abc import Sequence
from typing import Any, Final

from tallador.simulator.study.measures import Key

Json = dict[str, Any]

CHARGES: Final = (
    "rake_basis_points",
    "rake_step",
    "rake_cap",
    "rake_caps",
    "no_flop_no_rake",
    "seat_fee",
    "time_charge",
)
OF_PRICES: Final = ("house_take", "cost_per_hour", "hours_played")


def sensitivity_of(one_set: Json) -> float:
    """As it took effect: at a steady table nobody comes or goes."""
    settings = one_set["settings"]
    return 0.0 if settings["steady"] else float(settings.get("price_sensitivity", 0))


def charges_differ(sets: Sequence[Json]) -> bool:
    return len({tuple(each["terms"].get(key) for key in CHARGES) for each in sets}) > 1


def dependence(sets: Sequence[Json], differences: Sequence[Json]) -> list[Json]:
    """For each comparison of charges that was played at several sensitivities, who takes the most at each."""
    baselines = {each["set"]: each["against"] for each in differences}
    plain_names: dict[str, str] = {}
    for each in sets:
        plain_names.setdefault(_apart_from_sensitivity(each), _plain_name(each["name"]))
    plain = {each["name"]: plain_names[_apart_from_sensitivity(each)] for each in sets}
    comparisons: dict[str, dict[float, list[Json]]] = {}
    for each in sets:
        by_sensitivity = comparisons.setdefault(plain[baselines.get(each["name"], each["name"])], {})
        by_sensitivity.setdefault(sensitivity_of(each), []).append(each)
    return [
        {"at": [_outcome(each, by_sensitivity[each], differences, plain) for each in sorted(by_sensitivity)]}
        for by_sensitivity in comparisons.values()
        if len(by_sensitivity) > 1 and all(map(charges_differ, by_sensitivity.values()))
    ]


def _apart_from_sensitivity(one_set: Json) -> str:
    return repr([one_set["terms"], [each for each in one_set["settings"].items() if each[0] != "price_sensitivity"]])


def _plain_name(name: str) -> str:
    return " ".join(word for word in name.split(" ") if not word.startswith("price_sensitivity="))


def _outcome(sensitivity: float, sets: list[Json], differences: Sequence[Json], plain: dict[str, str]) -> Json:
    ranked = sorted(sets, key=lambda each: -_figure(each, "house_take")["value"])
    unbeaten = [each for each in ranked if each is ranked[0] or not _surely_takes_more(ranked[0], each, differences)]
    return {
        "price_sensitivity": sensitivity,
        "takes_most": [plain[each["name"]] for each in unbeaten],  # Several, where chance could put any first.
        "sets": [{"name": plain[each["name"]], "figures": [_figure(each, key) for key in OF_PRICES]} for each in sets],
    }


def _figure(one_set: Json, measure: str) -> Json:
    key = Key(measure)._asdict()
    figures: list[Json] = one_set["figures"]
    return next(each for each in figures if key.items() <= each.items())


def _surely_takes_more(leader: Json, other: Json, differences: Sequence[Json]) -> bool:
    """By their paired difference where there is one, and otherwise only if their intervals do not meet."""
    for each in differences:
        if {each["set"], each["against"]} == {leader["name"], other["name"]}:
            gap = _figure(each, "house_take")
            return gap["low"] is not None and (gap["low"] > 0 or gap["high"] < 0)
    ours, theirs = _figure(leader, "house_take"), _figure(other, "house_take")
    return ours["low"] is not None and bool(ours["low"] > theirs["high"])
