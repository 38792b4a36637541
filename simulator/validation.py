"""Terms and settings from outside, checked by pydantic, with errors that name the key in both languages."""

from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
import pydantic

from tallador.events.errors import BadInput
from tallador.events.terms import RULES_VERSION, Terms
from tallador.events.words import Phrase, Text
from tallador.rules.citation import Refused
from tallador.rules.terms import defaults_of, forbidden, rulebook_named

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
    "literal_error": Text("one of {choices}", "uno de {choices}"),
}
_OTHER = Text("a valid value", "un valor válido")


def _for_pydantic(hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return Annotated[parts[0], pydantic.Field(ge=parts[1].ge, le=parts[1].le)]
    if origin in (Union, UnionType):
        return Union[tuple(_for_pydantic(part) for part in parts)]  # noqa: UP007
    return origin[tuple(_for_pydantic(part) for part in parts)] if origin is dict else hint


@cache
def model_of(struct: type[msgspec.Struct]) -> type[pydantic.BaseModel]:
    """The same fields and bounds, so that each is declared once."""
    fields: dict[str, Any] = {}
    for field in msgspec.structs.fields(struct):
        default = ... if field.required else field.default
        if default is msgspec.NODEFAULT and callable(field.default_factory):
            default = field.default_factory()
        fields[field.name] = (_for_pydantic(field.type), default)
    config = pydantic.ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
    return pydantic.create_model(struct.__name__, __config__=config, **fields)


def complaint(error: pydantic.ValidationError, known: list[str], section: str = "") -> Phrase:
    first = error.errors()[0]
    key = section + ".".join(str(part) for part in first["loc"])
    if first["type"] == "extra_forbidden":
        near = get_close_matches(str(first["loc"][-1]), known, n=1)
        return _MISSPELT_KEY.of(key=key, near=near[0]) if near else _UNKNOWN_KEY.of(key=key)
    if first["type"] == "missing":
        return _MISSING.of(key=key)
    bounds = first.get("ctx", {})
    what = _EXPECTED.get(first["type"], _OTHER).of(choices=bounds.get("expected", "").replace(" or ", ", "), **bounds)
    return _MUST_BE.of(key=key, what=what, value=repr(first["input"])[:80])


def validated(struct: type[_S], values: Mapping[str, Any], section: str = "") -> _S:
    try:
        return struct(**model_of(struct)(**values).model_dump())
    except pydantic.ValidationError as error:
        raise BadInput(complaint(error, list(struct.__struct_fields__), section)) from None


def terms_from(rulebook: str, values: Mapping[str, Any], section: str = "") -> Terms:
    """The rulebook's own terms with these on top. Raises `Refused` for any that it forbids."""
    values = {**defaults_of(rulebook_named(rulebook)), **values, "rulebook": rulebook, "rules_version": RULES_VERSION}
    terms = validated(Terms, values, section)
    for fault in forbidden(terms):
        raise Refused(fault, terms)
    return terms
