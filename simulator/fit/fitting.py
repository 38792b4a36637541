"""Fits a study to half of a room's hands, and measures its errors on the other half."""

from math import sqrt
from typing import Any, Final, NamedTuple

from tallador.simulator.fit.groups import groups_in
from tallador.simulator.fit.observed import LEAST_PLAYERS, Observed, Play
from tallador.simulator.fit.room_terms import Stakes
from tallador.simulator.fit.tuning import Draft
from tallador.simulator.session.prices import expected_price
from tallador.simulator.study.intervals import student_t
from tallador.text.errors import BadInput
from tallador.text.words import Lang, Text

LEAST_HANDS: Final = 200
CLOSE_ENOUGH: Final = 15  # Percent.
HANDS_TO_CHECK = 8000
_SEED_TO_CHECK: Final = 1000  # None that the tuning used.
_SESSIONS: Final = 200
_ASSUMED_SENSITIVITY: Final = 0.5
_SHARES: Final = {"vpip": ("played", "dealt"), "preflop_raise": ("raised", "dealt"), "showdown": ("showdowns", "flops")}

_TOO_FEW = Text(
    "A fit needs at least {least:count} whole hands of {players:count} or more players, and there {hands:is #|are #}.",
    "Para un ajuste hacen falta al menos {least:count} manos enteras de {players:count} o más jugadores, y hay "
    "{hands:count}.",
)
_TITLE = Text("Our room, fitted to its hands", "Nuestra sala, ajustada a sus manos")
_AS_IT_IS = Text("As it is", "Como está")


class Error(NamedTuple):
    """Shares are percentages, and the pot is in big blinds."""

    measure: str
    real: float  # In the half that the fit never saw.
    simulated: float
    error: float | None  # As a percentage of `real`, as is the next. None where that is zero.
    chance: float | None  # How far `real` may itself be off, 19 times in 20, for being so few hands.

    @property
    def close(self) -> bool:
        return self.simulated == 0 if self.error is None else abs(self.error) <= CLOSE_ENOUGH


class Fit(NamedTuple):
    room: Observed
    study: dict[str, Any]  # As a study file holds it.
    errors: list[Error]
    stakes: Stakes | None  # Where they are not the hands' own.


def room_to_fit() -> Observed:
    return Observed(parts=2)


def fit(room: Observed, lang: Lang, stakes: Stakes | None = None) -> Fit:
    """`lang` is for the names in the study."""
    if room.hands < LEAST_HANDS:
        raise BadInput(_TOO_FEW.of(least=LEAST_HANDS, players=LEAST_PLAYERS, hands=room.hands))
    seen, unseen = room.parts
    draft = Draft(room, {"-".join(word.say(lang) for word in each.words): each for each in groups_in(seen)}, stakes)
    draft.tune()
    real, simulated = figures_of(unseen), figures_of(draft.play(HANDS_TO_CHECK, _SEED_TO_CHECK).parts[0])
    return Fit(room, _study(draft, lang), [_error(name, *real[name], simulated[name][0]) for name in real], stakes)


def figures_of(play: Play) -> dict[str, tuple[float, float]]:
    """Each with half the width of its 95% interval."""
    habits, figures, t = play.habits, {}, student_t(play.hands)
    for name, (top, bottom) in _SHARES.items():
        trials = max(1, habits[bottom])
        share = habits[top] / trials
        apart = min(trials, play.hands) if top == "showdowns" else trials  # Players reach a showdown together.
        figures[name] = 100 * share, 100 * t * sqrt(max(0.0, share * (1 - share)) / apart)
    pot = play.pots / play.hands
    return figures | {"pot": (pot, t * sqrt(max(0.0, play.squared_pots / play.hands - pot * pot) / play.hands))}


def _error(measure: str, real: float, margin: float, simulated: float) -> Error:
    if not real:
        return Error(measure, 0.0, round(simulated, 2), None, None)
    error, chance = 100 * (simulated / real - 1), 100 * margin / real
    return Error(measure, round(real, 2), round(simulated, 2), round(error, 1), round(chance, 1))


def _study(draft: Draft, lang: Lang) -> dict[str, Any]:
    """The room's price is the usual one, so the sensitivity moves nobody until other charges are tried."""
    plan, settings = draft.plan(1), draft.settings
    if (price := round(expected_price(plan.terms, plan.settings), 2)) and not plan.settings.steady:
        settings |= {"usual_price": min(price, 1000.0), "price_sensitivity": _ASSUMED_SENSITIVITY}
    return {
        "title": _TITLE.say(lang),
        "sessions": _SESSIONS,
        "keep": "summary",
        "terms": draft.game,
        "settings": settings,
        "mix": draft.mix,
        "styles": draft.styles,
        "compare": [{"name": _AS_IT_IS.say(lang), **draft.charges}],
    }
