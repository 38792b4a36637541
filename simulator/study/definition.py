"""A study: one or more sets of terms, all played with the same seed and so on the same seats and decks."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from pathlib import Path
from typing import Annotated, Any, Final, NamedTuple

import pydantic
from msgspec.structs import replace

from tallador.db.log.read_models import Kept
from tallador.events.opening.rulebooks import RULEBOOKS, Rulebook, names_a_file
from tallador.events.opening.terms import Terms
from tallador.histories.room.reader import chosen_rulebook
from tallador.rules.citation import Refused
from tallador.rules.session.terms import TERMS_OF_RULE
from tallador.rules.session.validation import BadKey, complaint, key_at_fault, unknown_key
from tallador.simulator.session.prices import heeds_price
from tallador.simulator.session.settings import MOST_SENSITIVE, Settings
from tallador.simulator.study.measures import HEADLINES, MEASURES
from tallador.simulator.study.own_styles import MAX_STYLES
from tallador.simulator.study.plan import MAX_SEED, MAX_SESSIONS, USUAL_MINUTES, Plan, plan_batch
from tallador.simulator.study.price_dependence import CHARGES, OF_PRICES
from tallador.text.errors import BadInput
from tallador.text.words import Phrase, Text, printable

MAX_SETS: Final = 64
SESSIONS_FOR_A_PRECISION: Final = 100_000  # The most that are played, unless `sessions` says otherwise.

_TERMS: Final = [key for key in Terms.__struct_fields__ if key not in ("rules_version", "room")]
_SETTINGS: Final = list(Settings.__struct_fields__)
KEYS_OF_A_SET: Final = ("name", *_TERMS, *_SETTINGS)
_SHARED: Final = ("scale",)  # Chips of two sizes could not be set against each other.
_USUAL: Final = Settings()

_NO_RULEBOOK = Text(
    'A rulebook is missing. Give --rulebook, or write rulebook = "caba" or "pba" in the study.',
    'Falta el reglamento. Indicá --rulebook, o escribí rulebook = "caba" o "pba" en el estudio.',
)
_NOT_AMONG = Text("{key} must be {names:or}, not {value}.", "{key} debe ser {names:or}, no {value}.")
_BELONGS = Text("{key} belongs under [{section}].", "{key} va en la sección [{section}].")
_AT_THE_TOP = Text("{key} belongs at the top, before any [section].", "{key} va al principio, antes de toda [sección].")
_SAME_FOR_ALL = Text(
    "{key} must be the same in every set. Put it under [terms].",
    "{key} debe ser igual en todas las variantes. Ponelo en [terms].",
)
_NO_VALUES = Text("{key} lists no values.", "{key} no tiene ningún valor.")
_SWEPT_AND_SET = Text(
    "{key} is also under [sweep]. Keep one of the two.", "{key} también está en [sweep]. Dejá uno de los dos."
)
_GIVEN_TWICE = Text("{key} repeats {other}. Keep one of the two.", "{key} repite {other}. Dejá uno de los dos.")
_TOO_MANY_SETS = Text(
    "The study makes {sets:count} sets of terms, and the most is {most:count}.",
    "El estudio forma {sets:count} variantes, y el máximo es {most:count}.",
)
_TOO_MANY_STYLES = Text("{key} has more than {most:count} styles.", "{key} tiene más de {most:count} estilos.")
_TOO_LARGE = Text(
    "The study comes to {sessions:count} sessions of the usual length, and the most is {most:count}.",
    "El estudio equivale a {sessions:count} sesiones de duración habitual, y el máximo es {most:count}.",
)
_SAME_NAME = Text(
    "Two sets are both called {name!r}. Make them differ, or name one.",
    "Hay dos variantes llamadas {name!r}. Hacé que difieran, o ponele nombre a una.",
)
_BAD_NAME = Text("{key} must be text of 1 to 80 characters.", "{key} debe ser un texto de 1 a 80 caracteres.")
_NONE_UNDER = Text(
    "The study has no set under {rulebook}, and --rulebook only picks among its sets. Change a set's rulebook in the "
    "study, or give new sets with compare --terms.",
    "El estudio no tiene ninguna variante con {rulebook}, y --rulebook solo elige entre las que tiene. Cambiá el "
    "rulebook de una variante en el estudio, o indicá otras con compare --terms.",
)
_KEYED = Text("{key}: {cause}", "{key}: {cause}")


class StudyFile(pydantic.BaseModel):
    """A study as it is written. `sweep` and `compare` take the keys of `terms` and of `settings`."""

    model_config = pydantic.ConfigDict(extra="forbid", strict=True)

    title: Annotated[str, pydantic.Field(max_length=200)] = ""
    rulebook: str | None = None
    sessions: Annotated[int, pydantic.Field(ge=1, le=MAX_SESSIONS)] = 1
    precision: Annotated[float, pydantic.Field(ge=0.01, le=100)] | None = None
    seed: Annotated[int, pydantic.Field(ge=0, le=MAX_SEED)] = 0
    keep: Kept | None = None
    show: Annotated[list[str], pydantic.Field(min_length=1, max_length=len(MEASURES))] = list(HEADLINES)
    terms: dict[str, Any] = {}
    settings: dict[str, Any] = {}
    mix: dict[str, Any] | None = None
    styles: dict[str, Any] | None = None
    sweep: dict[str, Annotated[list[Any], pydantic.Field(min_length=1, max_length=MAX_SETS)]] = {}
    compare: Annotated[list[dict[str, Any]], pydantic.Field(max_length=MAX_SETS)] = []


class Variant(NamedTuple):
    name: str
    plan: Plan
    against: int | None = None  # The place of the variant that it is compared with.
    is_a_check: bool = False  # Played only to see how far the answer rests on the sensitivity to price.


class Study(NamedTuple):
    title: str
    variants: tuple[Variant, ...]
    keep: Kept | None = None
    show: tuple[str, ...] = HEADLINES  # The measures that lead the results.
    precision: float | None = None  # Play stops once the first of them is known to within this percentage.

    def of_size(self, sessions: int) -> "Study":
        variants = (each._replace(plan=replace(each.plan, sessions=sessions)) for each in self.variants)
        return self._replace(variants=tuple(variants))

    @property
    def sessions(self) -> int:
        """Under each variant."""
        return self.variants[0].plan.sessions

    @property
    def total(self) -> int:
        return self.sessions * len(self.variants)

    @property
    def weight(self) -> float:
        """About how many sessions of the usual length and pace would be as much work."""
        return self.sessions * sum(_weight(variant.plan) for variant in self.variants)


def _weight(plan: Plan) -> float:
    usual, ours = (each.deal_seconds + 15 + 15 * each.move_seconds for each in (_USUAL, plan.settings))
    return max(1.0, (plan.terms.minutes or 0) / USUAL_MINUTES * usual / ours)


class _Value(NamedTuple):
    value: Any
    key: str  # Where it was written.


_Values = dict[str, _Value]


def study_from(
    values: Mapping[str, Any],
    *,
    most_sessions: int = MAX_SESSIONS,
    own_players: bool = False,
    folder: Path | None = None,
    overrides: Mapping[str, Any] | None = None,
) -> Study:
    """Raises `BadInput` naming the key. Only with `own_players` may it name, and so import, Python code.

    Only with a `folder` may it name a room's rulebook, and so open a file.
    `overrides` are terms and settings that win over the study's.
    """
    written = _written(values)
    forced = {key: _Value(value, key) for key, value in (overrides or {}).items()}
    sweep = _keyed({key: each for key, each in written.sweep.items() if key not in forced}, "sweep")
    sets = [_set(each, place, sweep, forced) for place, each in enumerate(written.compare, 1)] or [("", {})]
    count = _count(sweep) * sum(_count(own) for _, own in sets)
    if count > MAX_SETS:
        raise BadInput(_TOO_MANY_SETS.of(sets=count, most=MAX_SETS))
    shared = _shared(written)
    if folder is not None:
        for each in (shared, sweep, *(own for _, own in sets)):
            _open_rulebooks(each, folder)
    variants: list[Variant] = []
    for point in _choices(sweep):
        alternatives = [
            (_name(name, own, chosen, point, shared | forced), shared | chosen | point)
            for name, own in sets
            for chosen in _choices(own)
        ]
        alternatives = _overridden(alternatives, forced)
        # Sets are compared at each point of the sweep. With one set, the points are compared with the first.
        baseline = len(variants) if len(alternatives) > 1 else 0
        for name, values in alternatives:
            if name in [variant.name for variant in variants]:
                raise BadInput(_SAME_NAME.of(name=name))
            plan = _plan(written, values, name if count > 1 else "", own_players)
            variants.append(Variant(name, plan, None if len(variants) == baseline else baseline))
    of_prices = len({tuple(getattr(each.plan.terms, key) for key in CHARGES) for each in variants}) > 1
    leading = OF_PRICES if of_prices and "show" not in written.model_fields_set else ()
    show = tuple(dict.fromkeys([*leading, *written.show]))
    variants += _checks_of(variants) if of_prices else []
    study = Study(printable(written.title), tuple(variants), written.keep, show, written.precision)
    if written.precision is not None and "sessions" not in written.model_fields_set:
        study = study.of_size(min(SESSIONS_FOR_A_PRECISION, max(1, int(most_sessions / study.weight))))
    if study.weight > most_sessions:
        raise BadKey("sessions", _TOO_LARGE.of(sessions=round(study.weight), most=most_sessions))
    return study


def _checks_of(variants: list[Variant]) -> list[Variant]:
    """Every set again with no sensitivity to price and with twice as much, unless the study tries several itself."""
    assumed = {each.plan.settings.price_sensitivity for each in variants}
    if len(assumed) > 1 or not all(heeds_price(each.plan.settings) for each in variants):
        return []
    checks: list[Variant] = []
    for sensitivity in sorted({0.0, min(2 * max(assumed), MOST_SENSITIVE)} - assumed):
        first = len(variants) + len(checks)
        for name, plan, against, _ in variants:
            other = replace(plan, settings=replace(plan.settings, price_sensitivity=sensitivity))
            baseline = None if against is None else first + against
            checks.append(Variant(f"{name} price_sensitivity={sensitivity:g}", other, baseline, is_a_check=True))
    return checks


def _written(values: Mapping[str, Any]) -> StudyFile:
    try:
        written = StudyFile.model_validate(dict(values))
    except pydantic.ValidationError as error:
        key = key_at_fault(error)
        stray = key not in StudyFile.model_fields and key in _TERMS + _SETTINGS
        raise BadKey(key, _misplaced(key) if stray else complaint(error, list(StudyFile.model_fields))) from None
    for name in written.show:
        if name not in MEASURES:
            raise BadKey("show", _NOT_AMONG.of(key="show", names=list(MEASURES), value=repr(name)[:80]))
    return written


def _misplaced(key: str) -> Phrase:
    name = key.rpartition(".")[2]
    if name in _TERMS + _SETTINGS:
        return _BELONGS.of(key=key, section="terms" if name in _TERMS else "settings")
    return _AT_THE_TOP.of(key=key) if name in StudyFile.model_fields else unknown_key(key, _TERMS + _SETTINGS)


def _keyed(values: Mapping[str, Any], section: str, known: list[str] | None = None) -> _Values:
    for key in values:
        if known is None and key in _SHARED:
            raise BadKey(f"{section}.{key}", _SAME_FOR_ALL.of(key=f"{section}.{key}"))
        if key not in (known or _TERMS + _SETTINGS):
            raise BadKey(f"{section}.{key}", _misplaced(f"{section}.{key}"))
    return {key: _Value(value, f"{section}.{key}") for key, value in values.items()}


def _shared(written: StudyFile) -> _Values:
    shared = _keyed(written.terms, "terms", _TERMS) | _keyed(written.settings, "settings", _SETTINGS)
    for key, value in (("rulebook", written.rulebook), ("mix", written.mix), ("styles", written.styles)):
        if value is not None:
            if key in shared:
                raise BadKey(shared[key].key, _GIVEN_TWICE.of(key=shared[key].key, other=key))
            shared[key] = _Value(value, key)
    return shared


def _set(values: Mapping[str, Any], place: int, sweep: _Values, forced: _Values) -> tuple[str, _Values]:
    name, key = values.get("name", ""), f"compare.{place}.name"
    if "name" in values and not (isinstance(name, str) and name.strip() and len(name) <= 80):
        raise BadKey(key, _BAD_NAME.of(key=key))
    own = _keyed({key: value for key, value in values.items() if key != "name"}, f"compare.{place}")
    for key, each in own.items():
        if each.value == [] or key in sweep:
            raise BadKey(each.key, (_SWEPT_AND_SET if key in sweep else _NO_VALUES).of(key=each.key))
    # As a list, an overridden value shows in the set's name, which may speak of the old one.
    overridden = {key: _Value([forced[key].value], key) for key in own if key in forced and key != "rulebook"}
    return printable(name.strip()), own | overridden


def _open_rulebooks(values: _Values, folder: Path) -> None:
    """Puts each room's rulebook in the place of its file's name."""
    if "rulebook" not in values:
        return
    written, key = values["rulebook"]
    try:
        books = [
            chosen_rulebook(folder / name) if isinstance(name, str) and names_a_file(name) else name
            for name in _listed(written)
        ]
    except BadInput as fault:
        raise BadKey(key, _KEYED.of(key=key, cause=fault.cause)) from None
    values["rulebook"] = _Value(books if isinstance(written, list) else books[0], key)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _count(values: _Values) -> int:
    return prod(len(_listed(each.value)) for each in values.values())


def _choices(values: _Values) -> Iterator[_Values]:
    for choice in product(*(_listed(each.value) for each in values.values())):
        yield {key: _Value(value, each.key) for (key, each), value in zip(values.items(), choice, strict=True)}


def _name(given: str, own: _Values, chosen: _Values, point: _Values, shared: _Values) -> str:
    """The given name or the rulebook, then whatever else tells the set apart."""
    told = {key: each for key, each in chosen.items() if not given or isinstance(own[key].value, list)} | point
    book = (shared | chosen | point).get("rulebook", _Value("", "")).value
    title = book.title if isinstance(book, Rulebook) else str(book).upper()
    words = [given or title, *([title] if given and "rulebook" in told else [])]
    words += [f"{key}={_said(each.value)}" for key, each in told.items() if key != "rulebook"]
    return printable(" ".join(words)[:200])


def _said(value: Any) -> str:
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        return "+".join(f"{style}.{key}:{each}" for style, traits in value.items() for key, each in traits.items())
    if isinstance(value, dict):
        return "+".join(f"{weight}*{style}" for style, weight in value.items())
    return str(value).lower()


def _overridden(alternatives: list[tuple[str, _Values]], forced: _Values) -> list[tuple[str, _Values]]:
    """A rulebook picks out the sets that name it. A rake or a fee goes to the sets whose rulebook has one."""
    if "rulebook" in forced:
        book = forced["rulebook"]
        own = {name: values["rulebook"] for name, values in alternatives if "rulebook" in values}
        picked = (_book(book), RULEBOOKS[_book(book).name])  # A room's rulebook also picks the sets under its base.
        others = [name for name, each in own.items() if each.key.startswith("compare.") and _book(each) not in picked]
        alternatives = [(name, values | {"rulebook": book}) for name, values in alternatives if name not in others]
        if not alternatives:
            raise BadInput(_NONE_UNDER.of(rulebook=_book(book).name))
    books = [_book(values.get("rulebook")) for _, values in alternatives]
    takers = {
        "rake_basis_points": [bool(book.max_rake_basis_points) for book in books],
        "seat_fee": [book.seat_fee for book in books],
    }
    for key, value in forced.items():
        takes = takers.get(key, [])
        for place, (_, values) in enumerate(alternatives):
            if not any(takes) or takes[place]:
                values[key] = value
    return alternatives


def _book(written: _Value | None) -> Rulebook:
    if written is None:
        raise BadInput(_NO_RULEBOOK.of())
    if isinstance(written.value, Rulebook):
        return written.value
    name = written.value.strip().lower() if isinstance(written.value, str) else ""
    if name not in RULEBOOKS:
        value = repr(written.value)[:80]
        raise BadKey(written.key, _NOT_AMONG.of(key=written.key, names=list(RULEBOOKS), value=value))
    return RULEBOOKS[name]


def _plan(written: StudyFile, values: _Values, name: str, own_players: bool) -> Plan:
    terms = {key: each.value for key, each in values.items() if key in _TERMS and key != "rulebook"}
    settings = {key: each.value for key, each in values.items() if key in _SETTINGS}
    if isinstance(settings.get("mix"), dict) and len(settings["mix"]) > MAX_STYLES:
        raise BadKey(values["mix"].key, _TOO_MANY_STYLES.of(key=values["mix"].key, most=MAX_STYLES))
    book = _book(values.get("rulebook"))
    try:
        return plan_batch(book, written.sessions, written.seed, terms, settings, own_players=own_players)
    except BadKey as fault:
        field, dot, rest = fault.key.partition(".")
        key = (values[field].key if field in values else field) + dot + rest
        named = fault.cause.text.of(**{**fault.cause.values, "key": key[:120]})
        raise BadKey(key, named if "key" in fault.cause.values else _KEYED.of(key=key[:120], cause=named)) from None
    except Refused as refusal:
        ruled = TERMS_OF_RULE.get(refusal.rule, ())
        keys = [each.key for key, each in values.items() if key in ruled and "." in each.key]
        if not keys and not name:
            raise
        cited = Text(*(refusal.say(lang).replace("{", "{{").replace("}", "}}") for lang in ("en", "es")))
        place = " ".join(filter(None, [", ".join(keys), name and f"({name})"]))
        raise BadKey(keys[0] if keys else "", _KEYED.of(key=place, cause=cited)) from None
