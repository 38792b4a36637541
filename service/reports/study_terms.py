"""What a study's report says of its terms: the few that open it, those that set its sets apart, and the rest."""

from typing import Any, Final

import msgspec

from tallador.events.opening.rulebooks import rulebook_of
from tallador.events.opening.terms import NO_TERMS, Terms
from tallador.simulator.session.settings import Settings
from tallador.simulator.study.definition import Study
from tallador.simulator.study.price_dependence import CHARGES
from tallador.simulator.study.wording.oddities import warnings_for
from tallador.simulator.study.wording.sheets import VALUE, Json, Sheet
from tallador.simulator.study.wording.term_words import TERMS, set_name, style_name, term_text
from tallador.text.words import Lang, Phrase, Text

_TABLE: Final = ("small_blind", "big_blind", "chip", "players", "stack", "minutes")
_OF_A_RULEBOOK: Final = ("full_raise", "button")  # Its name says as much.
_NAMING_A_SET: Final = ("name", "set", "against", "matches", "takes_most")
_MOST_NAMED: Final = 3
_BLINDS = Text("Blinds {small:chips}/{big:chips}", "Ciegas {small:chips}/{big:chips}")
_EACH = Text("{sessions:# session|# sessions} a set", "{sessions:# sesión|# sesiones} por variante")
_EACH_AND_CHECKS = Text(
    "{sessions:# session|# sessions} a set and sensitivity to price",
    "{sessions:# sesión|# sesiones} por variante y sensibilidad al precio",
)
_PRECISION = Text("to within {margin:percent}", "hasta un margen del {margin:percent}")
_SETS = Text("{sets} sets", "{sets} variantes")
_ASSUMPTION = Text("Term or assumption", "Condición o supuesto")


class StudyTerms:
    def __init__(self, results: Json, lang: Lang) -> None:
        self._lang = lang
        # Stored results leave out what is at its default.
        self._sets = {
            each["name"]: (msgspec.convert(each["terms"], Terms), msgspec.convert(each["settings"], Settings))
            for each in results["sets"]
        }
        self._values = {name: _values(*each) for name, each in self._sets.items()}
        self._first = next(iter(self._values.values()))
        self._differing = [key for key in TERMS if any(each[key] != self._first[key] for each in self._values.values())]
        names = {name: set_name(name, values, lang) for name, values in self._values.items()}
        self._names = names if len(set(names.values())) == len(names) else {}

    def in_words(self, value: Any, key: str = "") -> Any:
        """The results, or a part of them, with each set and style named for the reader."""
        if isinstance(value, dict):
            return {name: self.in_words(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.in_words(each, key) for each in value]
        if key in _NAMING_A_SET:
            return self._names.get(value, value)
        return style_name(value, self._lang) if key == "style" and value else value

    def of_the_table(self) -> str:
        return self._listed([key for key in _TABLE if key not in self._differing], self._first)

    def of_each_set(self) -> list[tuple[str, str]]:
        own = [key for key in self._differing if key not in (*CHARGES, *_OF_A_RULEBOOK)]
        lines = []
        for name, values in self._values.items():
            charges = [key for key in CHARGES if values[key] != getattr(NO_TERMS, key)]
            said = (rulebook_of(self._sets[name][0]).title, self._listed([*charges, *own], values))
            lines.append((self._names.get(name, name), " · ".join(filter(None, said))))
        return lines

    def warnings(self) -> list[str]:
        return warnings_for(self._sets.values(), self._lang)

    def shared(self) -> Sheet:
        values, lang = self._first, self._lang
        unused = () if values["dumping_pairs"] else ("hands_dumped",)
        rows = [
            [_capital(term.label.say(lang)), term.written(values[key], values["scale"], lang)]
            for key, term in TERMS.items()
            if key not in (*self._differing, *CHARGES, *unused) and values[key] is not None
        ]
        return Sheet("", [_ASSUMPTION.say(lang), VALUE.say(lang)], rows, 2)

    def _listed(self, keys: list[str], values: Json) -> str:
        return " · ".join(_capital(term_text(key, values, self._lang)) for key in keys)


def terms_in_brief(study: Study, lang: Lang) -> str:
    """For a study's row in a list."""
    plans = {variant.name: variant.plan for variant in study.variants if not variant.is_a_check}
    blinds = (
        _BLINDS.say(lang, each.terms.scale, small=each.terms.small_blind, big=each.terms.big_blind)
        for each in plans.values()
    )
    names = [set_name(name, _values(plan.terms, plan.settings), lang) for name, plan in plans.items()]
    sets = names if len(names) <= _MOST_NAMED else [_SETS.say(lang, sets=len(names))]
    return " · ".join([*list(dict.fromkeys(blinds))[:_MOST_NAMED], *sets, _size(study).say(lang)])


def _size(study: Study) -> Phrase:
    checked = any(variant.is_a_check for variant in study.variants)
    if study.precision is not None:
        return _PRECISION.of(margin=round(100 * study.precision))
    return (_EACH_AND_CHECKS if checked else _EACH).of(sessions=study.sessions)


def _values(terms: Terms, settings: Settings) -> Json:
    return msgspec.structs.asdict(terms) | msgspec.structs.asdict(settings)


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
