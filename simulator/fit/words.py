"""A fit as people read it: its errors, what it could not tell, and its study file."""

from typing import Any, Final

import rtoml

from tallador.simulator.fit.fitting import CLOSE_ENOUGH, Error, Fit
from tallador.simulator.fit.observed import LEAST_PLAYERS
from tallador.simulator.fit.room_terms import has_times
from tallador.simulator.study.measures import MEASURES
from tallador.simulator.study.wording.sheets import Sheet, number
from tallador.text.words import Lang, Phrase, Text, chips_text

_LABELS: Final = {name: MEASURES[name].label for name in ("vpip", "preflop_raise", "showdown")} | {
    "pot": Text("Mean pot, in big blinds", "Pozo medio, en ciegas grandes")
}
_HEADINGS: Final = (
    Text("Measure", "Medida"),
    Text("The other half", "La otra mitad"),
    Text("Simulated", "Simulado"),
    Text("Error", "Error"),
    Text("Chance alone", "Solo por azar"),
)
_FITTED = Text(
    "Fitted {styles:# style|# styles} to {seen:count} hands, and checked against the other {unseen:count}.",
    "{styles:Se ajustó # estilo|Se ajustaron # estilos} con {seen:count} manos, y se comprobó con las otras "
    "{unseen:count}.",
)
_ALL_CLOSE = Text("Every measure is within {most}%.", "Todas las medidas quedan dentro del {most}%.")
_NOT_CLOSE = Text(
    "Not within {most}%: {names}. Do not trust an answer that rests on that.",
    "No queda dentro del {most}%: {names}. No confíes en una respuesta que dependa de eso.",
)
_FEW_HANDS = Text(
    "With so few hands, chance alone can move these by more than {most}%: {names}.",
    "Con tan pocas manos, el azar solo puede mover más del {most}%: {names}.",
)
_NO_TIMES = Text(
    "The hands carry too few times to tell the pace, the arrivals or the departures. The study has the usual pace "
    "and a table where nobody comes or goes.",
    "Las manos casi no traen horas, así que no dicen el ritmo, las llegadas ni las salidas. El estudio lleva el ritmo "
    "habitual y una mesa de la que nadie entra ni sale.",
)
_TRAFFIC = Text(
    "The pace, the arrivals and the departures rest on {hours:# hour|# hours}, {arrivals:# arrival|# arrivals} and "
    "{departures:# departure|# departures}, from both halves.",
    "El ritmo, las llegadas y las salidas salen de {hours:# hora|# horas}, {arrivals:# llegada|# llegadas} y "
    "{departures:# salida|# salidas}, de las dos mitades.",
)
_SENSITIVITY = Text(
    "The sensitivity to price in the study is an assumption. The hands cannot show it.",
    "La sensibilidad al precio del estudio es un supuesto. Las manos no la muestran.",
)
_STAKES = Text(
    "The hands were played at {n:count} different stakes. The study has the commonest.",
    "Las manos se jugaron con {n:count} ciegas distintas. El estudio lleva las más comunes.",
)
_SHORT = Text(
    "Left out: {n:# hand|# hands} of fewer than {least:count} players.",
    "No se usó: {n:# mano|# manos} de menos de {least:count} jugadores.",
)
_OWN_BLINDS = Text(
    "The study's blinds are {blinds}. For others, fit again with --blinds.",
    "Las ciegas del estudio son {blinds}. Para usar otras, repetí el ajuste con --blinds.",
)
_OTHER_BLINDS = Text(
    "The study's blinds are {blinds}. Purchases and charges keep their size in big blinds, and it is assumed that "
    "people play the same at these stakes.",
    "Las ciegas del estudio son {blinds}. Las compras y los cobros mantienen su tamaño en ciegas grandes, y se supone "
    "que con estas ciegas se juega igual.",
)
_UNFINISHED = Text("Left out: {n:# hand|# hands} with no ending.", "No se usó: {n:# mano|# manos} sin final.")


def errors_sheet(fit: Fit, lang: Lang) -> Sheet:
    seen, unseen = fit.room.parts
    title = _FITTED.say(lang, styles=len(fit.study["styles"]), seen=seen.hands, unseen=unseen.hands)
    return Sheet(title, [each.say(lang) for each in _HEADINGS], [_row(each, lang) for each in fit.errors])


def _row(error: Error, lang: Lang) -> list[str]:
    unit = "" if error.measure == "pot" else "%"
    return [
        _LABELS[error.measure].say(lang),
        *(number(value, 1, lang) + unit for value in (error.real, error.simulated)),
        "-" if error.error is None else number(error.error, 1, lang, sign=True) + "%",
        "-" if error.chance is None else f"±{number(error.chance, 0, lang)}%",
    ]


def remarks(fit: Fit, lang: Lang) -> list[str]:
    """The verdict first."""
    far = "; ".join(_LABELS[each.measure].say(lang) for each in fit.errors if not each.close)
    unsure = "; ".join(_LABELS[each.measure].say(lang) for each in fit.errors if (each.chance or 0) > CLOSE_ENOUGH)
    room = fit.room
    stakes = len({(terms.big_blind, terms.scale) for terms, _ in room.tables})
    said = [
        (_NOT_CLOSE if far else _ALL_CLOSE).of(most=CLOSE_ENOUGH, names=far),
        _FEW_HANDS.of(most=CLOSE_ENOUGH, names=unsure) if unsure else None,
        _of_the_traffic(fit),
        _SENSITIVITY.of() if "price_sensitivity" in fit.study["settings"] else None,
        _STAKES.of(n=stakes) if stakes > 1 and fit.stakes is None else None,
        _of_the_blinds(fit, lang),
        _SHORT.of(n=room.short_handed, least=LEAST_PLAYERS) if room.short_handed else None,
        _UNFINISHED.of(n=room.unfinished) if room.unfinished else None,
    ]
    return [each.say(lang) for each in said if each is not None]


def _of_the_blinds(fit: Fit, lang: Lang) -> Phrase:
    terms = fit.study["terms"]
    blinds = "/".join(chips_text(terms[key], terms.get("scale", 0), lang) for key in ("small_blind", "big_blind"))
    return (_OWN_BLINDS if fit.stakes is None else _OTHER_BLINDS).of(blinds=blinds)


def _of_the_traffic(fit: Fit) -> Phrase:
    traffic = fit.room.traffic
    if not has_times(traffic):
        return _NO_TIMES.of()
    hours = max(1, round(traffic.time / 3_600_000))
    return _TRAFFIC.of(hours=hours, arrivals=traffic.arrivals, departures=traffic.departures)


def study_file(fit: Fit, lang: Lang) -> str:
    """The errors go with it, as comments."""
    sheet = errors_sheet(fit, lang)
    lines = [sheet.title, *(" | ".join(row) for row in (sheet.headings, *sheet.rows)), *remarks(fit, lang)]
    return "".join(f"# {line}\n" for line in lines) + "\n" + rtoml.dumps(fit.study)


def as_json(fit: Fit, lang: Lang) -> dict[str, Any]:
    errors = [each._asdict() | {"close": each.close} for each in fit.errors]
    return {"hands": fit.room.hands, "errors": errors, "notes": remarks(fit, lang), "study": fit.study}
