"""The answer to a study's question, which is its first measure, in a sentence or two."""

from typing import Final

from tallador.simulator.study.measures import MEASURES, Key
from tallador.simulator.study.wording.sheets import Json, by_key, places_for, said
from tallador.text.words import Lang, Phrase, Text

_ABOUT_THE_TAKE: Final = ("house_take", "house_take_per_hour", "rake", "seat_fees")
_MOST_NAMED: Final = 4

_ALONE = Text("{measure}: {value}.", "{measure}: {value}.")
_WITHIN = Text("{measure}: {value} (95% interval: {range}).", "{measure}: {value} (intervalo del 95%: {range}).")
_UNDER = Text("{value} with “{name}”", "{value} con «{name}»")
_EACH = Text("{measure}: {values:and}.", "{measure}: {values:and}.")
_FROM_TO = Text("{measure}: from {least} to {most}.", "{measure}: desde {least} hasta {most}.")
_NOTHING = Text("{measure}: there was nothing to measure.", "{measure}: no hubo nada que medir.")
_BEYOND_CHANCE = Text("The difference is more than chance.", "La diferencia no se explica por el azar.")
_MAY_BE_CHANCE = Text(
    "The difference may be chance: more sessions would tell.", "La diferencia puede ser azar: hacen falta más sesiones."
)


def asks_about_the_take(results: Json) -> bool:
    return results["show"][0] in _ABOUT_THE_TAKE


def answer(results: Json, lang: Lang) -> str:
    key = Key(results["show"][0])
    measure = MEASURES[key.measure].label
    figures = {each["name"]: by_key(each["figures"])[key] for each in results["sets"]}
    figures = {name: figure for name, figure in figures.items() if figure["value"] is not None}
    places = places_for(figures.values())

    def under(name: str) -> Phrase:
        return _UNDER.of(value=said(figures[name], places, lang)[0], name=name)

    if not figures:
        return _NOTHING.say(lang, measure=measure)
    if len(results["sets"]) == 1:
        value, interval = said(next(iter(figures.values())), places, lang)
        return (_ALONE if interval == "-" else _WITHIN).say(lang, measure=measure, value=value, range=interval)
    if len(figures) > _MOST_NAMED:
        least, *_, most = sorted(figures, key=lambda name: figures[name]["value"])
        return _FROM_TO.say(lang, measure=measure, least=under(least), most=under(most))
    return " ".join([_EACH.say(lang, measure=measure, values=list(map(under, figures))), *_chance(results, key, lang)])


def _chance(results: Json, key: Key, lang: Lang) -> list[str]:
    """Of two sets. Among more, the tables say which differences hold."""
    if len(results["sets"]) != 2:
        return []
    difference = by_key(results["differences"][0]["figures"])[key]
    if not difference["value"]:
        return []
    beyond = difference["low"] is not None and (difference["low"] > 0 or difference["high"] < 0)
    return [(_BEYOND_CHANCE if beyond else _MAY_BE_CHANCE).say(lang)]
