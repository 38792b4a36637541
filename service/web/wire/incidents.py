"""An incident as a caller tells it. The models are made from the events' own, so each field is declared once."""

from functools import cache
from types import GenericAlias, UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from pydantic import BaseModel, ConfigDict, Field, create_model

from tallador.events.cards import UNKNOWN
from tallador.events.incidents import Incident


def _for_json(hint: Any) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        inner, meta = parts
        bounds = Field(ge=meta.ge, le=meta.le, min_length=meta.min_length, max_length=meta.max_length)
        return Annotated[_for_json(inner), bounds]
    if origin in (Union, UnionType):
        return Union[tuple(map(_for_json, parts))]  # noqa: UP007
    if origin is tuple:
        return GenericAlias(list, _for_json(parts[0]))
    return _model(hint) if isinstance(hint, type) and issubclass(hint, msgspec.Struct) else hint


@cache
def _model(struct: type[msgspec.Struct]) -> type[BaseModel]:
    kind = struct.__struct_config__.tag
    fields: dict[str, Any] = {} if kind is None else {"kind": (Literal[kind], ...)}
    for field in msgspec.structs.fields(struct):
        default = ... if field.required else [] if field.default == () else field.default
        fields[field.name] = (_for_json(field.type), default)
    config = ConfigDict(extra="forbid", strict=True)
    return create_model(f"Told{struct.__name__}", __config__=config, __doc__=struct.__doc__, **fields)


if TYPE_CHECKING:
    Told = BaseModel
else:
    Told = Annotated[_for_json(Incident), Field(discriminator="kind")]


def incident_of(told: Told) -> Incident:
    incident: Incident = msgspec.convert(told.model_dump(), Incident)
    return incident


def cards_named(told: Told) -> list[str]:
    return [card for card in (getattr(told, "card", UNKNOWN), *getattr(told, "cards", ())) if card != UNKNOWN]
