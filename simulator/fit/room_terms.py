"""The terms and settings that can be read straight off a room's hands, with no simulating."""

from statistics import median
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from tallador.events.opening.rake_caps import caps_in, caps_text
from tallador.events.opening.room import IN_CHIPS
from tallador.events.opening.terms import NO_TERMS, Terms
from tallador.simulator.fit.observed import Observed, Traffic
from tallador.simulator.session.guests import HOUR
from tallador.simulator.session.settings import MAX_STACK
from tallador.simulator.study.price_dependence import CHARGES

LEAST_TIMED_HANDS: Final = 50
LEAST_BUSTS: Final = 10
MOST_PER_HOUR: Final = 30.0
_OF_THE_GAME: Final = ("scale", "chip", "ante", "big_blind_ante")
_MOST_BUY_INS: Final = 10


class Stakes(NamedTuple):
    """In whole chips, whatever the hands were counted in."""

    small_blind: int
    big_blind: int
    chip: int


def has_times(traffic: Traffic) -> bool:
    return traffic.timed_hands >= LEAST_TIMED_HANDS


def _usual_table(observed: Observed, stakes: Stakes | None) -> tuple[Terms, bool]:
    """The commonest terms, and whether their hands were imported."""
    terms, imported = observed.tables.most_common(1)[0][0]
    return (terms if stakes is None else _at_stakes(terms, stakes)), imported


def _at_stakes(terms: Terms, stakes: Stakes) -> Terms:
    """Every amount keeps its size in big blinds, to the nearest chip."""

    def moved(amount: int) -> int:
        return stakes.chip * max(1, round(amount * stakes.big_blind / terms.big_blind / stakes.chip))

    amounts: dict[str, Any] = {
        key: moved(value) for key in IN_CHIPS if (value := getattr(terms, key)) and value != getattr(NO_TERMS, key)
    }
    if terms.rake_caps is not None:
        amounts["rake_caps"] = caps_text({players: cap and moved(cap) for players, cap in caps_in(terms.rake_caps)})
    return replace(terms, **amounts | stakes._asdict(), scale=0)


def game_of(observed: Observed, stakes: Stakes | None) -> dict[str, Any]:
    """These stakes or else the commonest, at a table as large as the largest seen."""
    terms, _ = _usual_table(observed, stakes)
    chosen = {key: getattr(terms, key) for key in _OF_THE_GAME if getattr(terms, key) != getattr(NO_TERMS, key)}
    return {
        "small_blind": terms.small_blind,
        "big_blind": terms.big_blind,
        "seats": max(observed.traffic.sizes),
    } | chosen


def charges_of(observed: Observed, stakes: Stakes | None) -> dict[str, Any]:
    """With their rulebook. A file does not say how its rake was worked out, so there it is the share that was taken."""
    terms, imported = _usual_table(observed, stakes)
    charges = {key: getattr(terms, key) for key in CHARGES if getattr(terms, key) != getattr(NO_TERMS, key)}
    if imported:
        rake, pots = (sum(getattr(part, key) for part in observed.parts) for key in ("rake", "pots"))
        rate = min(10_000, max(0, round(10_000 * rake / (pots or 1))))
        fees = {key: charges[key] for key in ("seat_fee", "time_charge") if key in charges}
        charges = fees | ({"rake_basis_points": rate} if rate else {})
    return {"rulebook": "standard" if imported or terms.room else terms.rulebook, **charges}


def settings_of(observed: Observed, game: dict[str, Any]) -> dict[str, Any]:
    traffic, chip = observed.traffic, game.get("chip", 1)
    stack = min(MAX_STACK, round(median(traffic.first_stacks.values()) * game["big_blind"]))
    settings: dict[str, Any] = {"stack": max(chip, stack - stack % chip)}
    if not has_times(traffic):
        return settings | {"players": _mean(traffic.sizes), "steady": True}
    if traffic.busts >= LEAST_BUSTS:  # With budgets from 1 to n purchases, one in n has only the first.
        settings["most_buy_ins"] = min(_MOST_BUY_INS, round(traffic.busts / max(1, traffic.busts - traffic.rebuys)))
    with_a_free_seat = traffic.time - traffic.time_at_size[game["seats"]]
    return settings | {
        "players": _mean(traffic.sizes),
        "arrivals_per_hour": min(MOST_PER_HOUR, HOUR * traffic.arrivals / (with_a_free_seat or traffic.time)),
        "departures_per_hour": min(MOST_PER_HOUR, HOUR * traffic.departures / traffic.player_time),
        "quiet_nights": 0.0,  # The room's are in those two rates already.
    }


def _mean(counts: dict[int, int]) -> int:
    return round(sum(value * times for value, times in counts.items()) / sum(counts.values()))
