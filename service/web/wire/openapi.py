"""What FastAPI cannot tell from the routes: the token, the language, the problems and the events."""

from typing import Any, Final, Union

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from tallador.events.codec import EVENT_TYPES
from tallador.web import limits
from tallador.web.wire import shapes
from tallador.web.wire.problems import KINDS, MEDIA_TYPE

_REF: Final = "#/components/schemas/{}"
_ABOUT: Final = f"""Run and record no-limit Texas Hold'em tables under the CABA and PBA casino rulebooks.

Everything under `/api` needs `Authorization: Bearer TOKEN`. A failure is `application/problem+json`; a rule's refusal
adds `rule`, `authority` and `numbers`. Texts are in Spanish or English, by `?lang=` or `Accept-Language`.

Limits: {limits.BODY_BYTES} bytes of JSON nested {limits.NESTING} deep, uploads of {limits.UPLOAD_BYTES} bytes, and by
default {limits.RATE} requests a second for each token."""
_LANG: Final = {
    "name": "lang",
    "in": "query",
    "description": "`es` or `en`. Left out, Accept-Language decides.",
    "schema": {"type": "string", "examples": ["es"]},
}

_MESSAGES: Final = {"message": {"$ref": _REF.format("Entry")}, "state": {"$ref": _REF.format("State")}, "end": {}}
_FEED: Final = {
    "description": "One message of the stream.",
    "oneOf": [
        {
            "type": "object",
            "required": ["data"],
            "properties": {
                "event": {"const": name},
                "id": {"type": "string"},
                "data": {"type": "string", "contentMediaType": "application/json", "contentSchema": content},
            },
        }
        for name, content in _MESSAGES.items()
    ],
}


def describe(app: FastAPI) -> None:
    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            app.openapi_schema = _completed(
                get_openapi(title=app.title, version=app.version, description=_ABOUT, routes=app.routes)
            )
        return app.openapi_schema

    app.openapi = openapi  # type: ignore[method-assign]


def _completed(document: dict[str, Any]) -> dict[str, Any]:
    components = document["components"]
    schemas = components["schemas"]
    for unused in ("HTTPValidationError", "ValidationError"):
        schemas.pop(unused, None)
    events: Any = Union[EVENT_TYPES]  # noqa: UP007
    (any_event,), of_events = msgspec.json.schema_components([events], ref_template=_REF.format("{name}"))
    schemas.update(of_events, Event=any_event, Problem=shapes.Problem.model_json_schema())
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in document["paths"].items():
        for operation in operations.values():
            guarded = path.startswith("/api/")
            operation["responses"].update(_problems(guarded, "requestBody" in operation))
            if guarded:
                operation["security"] = [{"token": []}]
                operation.setdefault("parameters", []).append(_LANG)
    document["paths"]["/api/sessions/{session}/feed"]["get"]["responses"]["200"]["content"] = {
        "text/event-stream": {"schema": _FEED}
    }
    return document


def _problems(guarded: bool, has_body: bool) -> dict[str, Any]:
    statuses = (401, 403, 404, 409, 422, 429, 503, *((400, 408, 413) if has_body else ())) if guarded else (503,)
    return {
        str(status): {
            "description": "; ".join(f"`{code}`: {title.en}" for code, (n, title) in KINDS.items() if n == status),
            "content": {MEDIA_TYPE: {"schema": {"$ref": _REF.format("Problem")}}},
        }
        for status in sorted(statuses)
    }
