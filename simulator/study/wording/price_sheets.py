"""What a comparison of charges says beside its answer, about the players' sensitivity to price."""

from tallador.simulator.session.settings import USUAL_PRICE
from tallador.simulator.study.price_dependence import OF_PRICES, charges_differ, sensitivity_of
from tallador.simulator.study.wording.sheets import SET, Json, Sheet, number, places_for, said
from tallador.text.words import Lang, Phrase, Text

_OFF = Text(
    "The sensitivity to price is off: nobody who can pay stays away or leaves sooner because a table is dear. That "
    "favours the dearest terms.",
    "La sensibilidad al precio está apagada: nadie que pueda pagar deja de venir ni se va antes porque la mesa sea "
    "cara. Eso favorece a la variante más cara.",
)
_ASSUMED = Text(
    "It is assumed, not measured, that an hour 10% dearer than {usual} big blinds drives away {lost}% of the players "
    "(a sensitivity to price of {sensitivity}).",
    "Es un supuesto, y no una medición, que una hora un 10% más cara que {usual} ciegas grandes aleja al {lost}% de "
    "los jugadores (sensibilidad al precio de {sensitivity}).",
)
_HOLDS = Text(
    "{names:or} takes the most at every sensitivity to price that was tried: {tried}.",
    "{names:or} es la que más recauda con todas las sensibilidades al precio que se probaron: {tried}.",
)
_DEPENDS = Text(
    "Which takes the most depends on the sensitivity to price: {cases}.",
    "Cuál recauda más depende de la sensibilidad al precio: {cases}.",
)
_UNDECIDED = Text(
    "These sessions do not show which takes the most at every sensitivity to price: {cases}.",
    "Estas sesiones no alcanzan para decir cuál recauda más con cada sensibilidad al precio: {cases}.",
)
_NEVER_APART = Text(
    "These sessions do not show whether {names:or} takes the most, at any sensitivity to price tried: {tried}.",
    "Estas sesiones no alcanzan para decir si recauda más {names:or}, con ninguna de las sensibilidades al precio que "
    "se probaron: {tried}.",
)
_LEADS = Text("at {sensitivity}, {names:or}", "con {sensitivity}, {names:or}")
_TITLE = Text("If players minded the price less, or more", "Si a los jugadores les importara menos el precio, o más")
_SENSITIVITY = Text("Sensitivity", "Sensibilidad")
_SHORT_LABELS = {
    "house_take": Text("House take", "Recaudación"),
    "cost_per_hour": Text("Cost per hour", "Costo por hora"),
    "hours_played": Text("Hours played", "Horas jugadas"),
}


def price_lines(results: Json, lang: Lang) -> list[str]:
    """They belong beside the answer. There are none unless the sets charge differently."""
    sets = results["sets"]
    if not charges_differ(sets):
        return []
    lines = [_verdict(each["at"], lang) for each in results.get("price_dependence", [])]
    assumed = {(sensitivity_of(each), each["settings"].get("usual_price", USUAL_PRICE)) for each in sets}
    if not any(sensitivity for sensitivity, _ in assumed):
        lines.append(_OFF.of())
    elif len(assumed) == 1:
        ((sensitivity, usual),) = assumed
        figures = {"usual": usual, "lost": 10 * sensitivity, "sensitivity": sensitivity}
        lines.append(_ASSUMED.of(**{key: _plain(value, lang) for key, value in figures.items()}))
    return [line.say(lang) for line in lines]


def _verdict(outcomes: list[Json], lang: Lang) -> Phrase:
    leaders = {_plain(each["price_sensitivity"], lang): each["takes_most"] for each in outcomes}
    always = set.intersection(*map(set, leaders.values()))
    if all(set(names) == always for names in leaders.values()):
        words = _HOLDS if len(always) == 1 else _NEVER_APART
        return words.of(names=[f"“{each}”" for each in sorted(always)], tried="; ".join(leaders))
    cases = [_LEADS.say(lang, sensitivity=at, names=[f"“{each}”" for each in names]) for at, names in leaders.items()]
    return (_UNDECIDED if always else _DEPENDS).of(cases="; ".join(cases))


def dependence_sheets(results: Json, lang: Lang) -> list[Sheet]:
    return [_sheet(each["at"], lang) for each in results.get("price_dependence", [])]


def _sheet(outcomes: list[Json], lang: Lang) -> Sheet:
    every_set = [each["figures"] for outcome in outcomes for each in outcome["sets"]]
    places = [places_for(column) for column in zip(*every_set, strict=True)]
    rows = [
        [
            "" if place else _plain(outcome["price_sensitivity"], lang),
            each["name"],
            *(said(figure, decimals, lang)[0] for figure, decimals in zip(each["figures"], places, strict=True)),
        ]
        for outcome in outcomes
        for place, each in enumerate(outcome["sets"])
    ]
    headings = [_SENSITIVITY, SET, *(_SHORT_LABELS[name] for name in OF_PRICES)]
    return Sheet(_TITLE.say(lang), [each.say(lang) for each in headings], rows, 2)


def _plain(value: float, lang: Lang) -> str:
    return number(value, 4, lang).rstrip("0").rstrip(".,")
