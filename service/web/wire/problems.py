"""Every failure as `application/problem+json`, in the caller's language."""

import logging
import traceback
from collections.abc import Mapping
from typing import Any, Final
from urllib.parse import parse_qs

from starlette.responses import Response
from starlette.types import Scope

from tallador.audit.disputes.cases import NoDispute
from tallador.db.errors import Stale, Unavailable
from tallador.events.codec import to_json
from tallador.rules.citation import Refused
from tallador.text.errors import BadInput, Conflict, TalladorError, Tampered
from tallador.text.words import Lang, Phrase, Text

LOG: Final = logging.getLogger("tallador")
MEDIA_TYPE: Final = "application/problem+json"

# Each `code` has one status and one title.
KINDS: Final[dict[str, tuple[int, Text]]] = {
    "malformed": (400, Text("Unreadable request", "Pedido ilegible")),
    "unauthorized": (401, Text("Not signed in", "Sin identificar")),
    "forbidden": (403, Text("Not allowed", "No permitido")),
    "not_found": (404, Text("Not found", "No encontrado")),
    "method": (405, Text("Wrong method", "Método incorrecto")),
    "too_slow": (408, Text("Too slow", "Demasiado lento")),
    "stale": (409, Text("The table has moved on", "La mesa ya avanzó")),
    "conflict": (409, Text("Conflict", "Conflicto")),
    "tampered": (409, Text("The record is broken", "El registro está roto")),
    "too_large": (413, Text("Too large", "Demasiado grande")),
    "refused": (422, Text("Refused by a rule", "Rechazado por una regla")),
    "invalid": (422, Text("Invalid request", "Pedido inválido")),
    "too_many": (429, Text("Too many requests", "Demasiados pedidos")),
    "failed": (500, Text("Server failure", "Falla del servidor")),
    "unavailable": (503, Text("Database unavailable", "Base de datos no disponible")),
}
_HEADERS: Final = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "1"}}

# The store's own words name its file or its host, which are the operator's business.
_UNAVAILABLE = Text(
    "The database cannot be reached just now. Send this again with the same Idempotency-Key, and it will count once.",
    "No se puede acceder a la base de datos por ahora. Reenviá esto con la misma Idempotency-Key: contará una sola "
    "vez.",
)
_TRY_AGAIN = Text(
    "The database cannot be reached just now. Try again in a moment.",
    "No se puede acceder a la base de datos por ahora. Probá de nuevo en un momento.",
)
FAILED = Text(
    "Tallador failed unexpectedly. The server's log says where.",
    "Tallador falló de forma inesperada. El registro del servidor indica dónde.",
)


class Problem(TalladorError):
    def __init__(self, code: str, cause: Phrase, field: str | None = None) -> None:
        super().__init__(cause)
        self.code = code
        self.field = field  # Of the request, where one is at fault.


def header(scope: Scope, name: bytes) -> str:
    for key, value in scope["headers"]:
        if key == name:
            return str(value.decode("latin-1"))
    return ""


def language_of(scope: Scope) -> Lang:
    """`?lang=`, or else whichever of the two Accept-Language ranks higher."""
    query = scope["query_string"]
    asked = parse_qs(query.decode("latin-1")).get("lang", [""])[-1] if b"lang=" in query else ""
    best: tuple[float, Lang] = (0, "en")
    for choice in (asked or header(scope, b"accept-language")).lower().split(",")[:20]:
        name, _, weight = choice.replace(" ", "").partition(";q=")
        language = name.partition("-")[0]
        rank = float(weight) if weight.replace(".", "", 1).isdecimal() else 1
        if language in ("es", "en") and rank > best[0]:
            best = (rank, "es" if language == "es" else "en")
    return best[1]


def code_of(error: TalladorError) -> str:
    if isinstance(error, Problem):
        return error.code
    for kind, code in (
        (Refused, "refused"),
        (NoDispute, "not_found"),
        (BadInput, "invalid"),
        (Stale, "stale"),
        (Conflict, "conflict"),
        (Tampered, "tampered"),
        (Unavailable, "unavailable"),
    ):
        if isinstance(error, kind):
            return code
    return "conflict"  # Such as a session that only another Tallador can open.


def particulars(error: TalladorError, lang: Lang) -> dict[str, Any]:
    code = code_of(error)
    if isinstance(error, Refused):
        cited = {"rule": error.rule, "authority": error.authority, "source": error.citation.source(lang)}
        return {"code": code, "detail": error.citation.text(lang), **cited, "numbers": error.numbers}
    if code == "unavailable":
        return {"code": code, "detail": _UNAVAILABLE.say(lang), "plain": _TRY_AGAIN.say(lang)}
    more = {
        "version": error.actual if isinstance(error, Stale) else None,
        "plain": None if error.plain is None else error.plain.say(lang),
        "field": error.field if isinstance(error, Problem) else None,
    }
    return {"code": code, "detail": error.say(lang)} | {key: value for key, value in more.items() if value is not None}


def response_for(error: TalladorError, scope: Scope, headers: Mapping[str, str] | None = None) -> Response:
    lang = language_of(scope)
    fields = particulars(error, lang)
    status, title = KINDS[fields["code"]]
    body = {"type": f"urn:tallador:{fields['code']}", "title": title.say(lang), "status": status, **fields}
    sent = {"Content-Language": lang, **_HEADERS.get(status, {}), **(headers or {})}
    return Response(to_json(body), status, sent, MEDIA_TYPE)


def log_failure(error: BaseException) -> None:
    """Says where, and not what: an exception's own text may hold a card."""
    LOG.error("%s at\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
