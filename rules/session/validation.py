"""Terms and settings from outside, checked by pydantic, with errors that name the key in both languages."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
import pydantic

from tallador.events.limits import MAX_SCALE
from tallador.events.opening.rake_caps import read_caps
from tallador.events.opening.rulebooks import Book, rulebook_named
from tallador.events.opening.terms import RULES_VERSION, Terms
from tallador.rules.citation import Refused
from tallador.rules.session.terms import forbidden
from tallador.text.errors import BadInput
from tallador.text.words import Phrase, Text

_S = TypeVar("_S", bound=msgspec.Struct)

_UNKNOWN_KEY = Text("There is no setting called {key}.", "No hay ningún ajuste llamado {key}.")
_MISSPELT_KEY = Text(
    "There is no setting called {key}. Did you mean {near}?",
    "No hay ningún ajuste llamado {key}. ¿Quisiste decir {near}?",
)
_MISSING = Text("{key} is missing.", "Falta {key}.")
_MUST_BE = Text("{key} must be {what}, not {value}.", "{key} debe ser {what}, no {value}.")
_EXPECTED = {
    "greater_than_equal": Text("at least {ge}", "al menos {ge}"),
    "less_than_equal": Text("at most {le}", "como máximo {le}"),
    "int_type": Text("a whole number", "un número entero"),
    "float_type": Text("a number", "un número"),
    "finite_number": Text("a number", "un número"),
    "bool_type": Text("true or false", "true o false"),
    "string_type": Text("text", "un texto"),
    "dict_type": Text("a table of values", "una tabla de valores"),
    "list_type": Text("a list", "una lista"),
    "too_short": Text("a list of {min_length} or more", "una lista de {min_length} o más"),
    "too_long": Text("a list of at most {max_length}", "una lista de {max_length} como máximo"),
    "string_too_long": Text("at most {max_length} characters", "de {max_length} caracteres como máximo"),
    "literal_error": Text("one of {choices}", "uno de {choices}"),
}
_KEYED = Text("{key}: {cause}", "{key}: {cause}")
_OTHER = Text("a valid value", "un valor válido")


class BadKey(BadInput):
    """Carries the key at fault, so that a file's reader can find its line."""

    def __init__(self, key: str, cause: Phrase) -> None:
        super().__init__(cause)
        self.args = (key, cause)
        self.key = key


def _for_pydantic(hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return Annotated[parts[0], pydantic.Field(ge=parts[1].ge, le=parts[1].le, pattern=parts[1].pattern)]
    if origin in (Union, UnionType):
        return Union[tuple(_for_pydantic(part) for part in parts)]  # noqa: UP007
    return origin[tuple(_for_pydantic(part) for part in parts)] if origin is dict else hint


@cache
def model_of(struct: type[msgspec.Struct]) -> type[pydantic.BaseModel]:
    """The same fields and bounds, so that each is declared once."""
    fields: dict[str, Any] = {}
    for field in msgspec.structs.fields(struct):
        if field.name == "room":  # It comes with the rulebook, and is no setting.
            continue
        default = ... if field.required else field.default
        if default is msgspec.NODEFAULT and callable(field.default_factory):
            default = field.default_factory()
        fields[field.name] = (_for_pydantic(field.type), default)
    config = pydantic.ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
    return pydantic.create_model(struct.__name__, __config__=config, **fields)


def unknown_key(key: str, known: list[str]) -> Phrase:
    near = get_close_matches(key.rpartition(".")[2][:80].lower(), known, n=1)
    return _MISSPELT_KEY.of(key=key[:80], near=near[0]) if near else _UNKNOWN_KEY.of(key=key[:80])


def key_at_fault(error: pydantic.ValidationError, section: str = "") -> str:
    """Items of a list count from 1."""
    return section + ".".join(str(part + 1) if isinstance(part, int) else part for part in error.errors()[0]["loc"])


def complaint(error: pydantic.ValidationError, known: list[str], section: str = "") -> Phrase:
    first, key = error.errors()[0], key_at_fault(error, section)
    if first["type"] == "extra_forbidden":
        return unknown_key(key, known)
    if first["type"] == "missing":
        return _MISSING.of(key=key)
    bounds = first.get("ctx", {})
    what = _EXPECTED.get(first["type"], _OTHER).of(choices=bounds.get("expected", "").replace(" or ", ", "), **bounds)
    return _MUST_BE.of(key=key[:80], what=what, value=repr(first["input"])[:80])


def validated(struct: type[_S], values: Mapping[str, Any], section: str = "") -> _S:
    try:
        return struct(**model_of(struct).model_validate(dict(values)).model_dump())
    except pydantic.ValidationError as error:
        raise BadKey(
            key_at_fault(error, section), complaint(error, list(model_of(struct).model_fields), section)
        ) from None


def terms_from(rulebook: Book, values: Mapping[str, Any], section: str = "") -> Terms:
    """The rulebook's own terms with these on top. Raises `Refused` for any that it forbids."""
    book, scale = rulebook_named(rulebook), values.get("scale")
    usual = book.default_terms(scale if type(scale) is int and 0 <= scale <= MAX_SCALE else 0)
    usual.pop("room", None)
    if values.get("rake_caps") is not None:
        values = {**values, "rake_caps": _caps(values["rake_caps"], f"{section}rake_caps")}
    terms = validated(Terms, {**usual, **values, "rulebook": book.name, "rules_version": RULES_VERSION}, section)
    terms = msgspec.structs.replace(terms, room=book.room)
    for fault in forbidden(terms):
        raise Refused(fault, terms)
    return terms


def _caps(typed: object, key: str) -> str:
    try:
        return read_caps(typed)
    except BadInput as fault:
        raise BadKey(key, _KEYED.of(key=key, cause=fault.cause)) from None
