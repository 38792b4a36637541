"""What FastAPI and pydantic object to, said in both languages."""

from typing import Any

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from tallador.text.words import Phrase, Text
from tallador.web.wire.problems import Problem

_NO_ROUTE = Text(
    "There is nothing here. /openapi.json lists the routes.", "Acá no hay nada. /openapi.json lista las rutas."
)
_WRONG_METHOD = Text("This route does not take that method.", "Esta ruta no acepta ese método.")
_NOT_JSON = Text(
    "The body must be a JSON object, sent with Content-Type: application/json.",
    "El cuerpo debe ser un objeto JSON, enviado con Content-Type: application/json.",
)
_MISSING = Text("{key} is missing.", "Falta {key}.")
_UNKNOWN_KEY = Text("There is no field called {key}.", "No hay ningún campo llamado {key}.")
_MUST_BE = Text("{key} must be {what}.", "{key} debe ser {what}.")
_WHOLE = Text("a whole number", "un número entero")
_TRUTH = Text("true or false", "true o false")
_OBJECT = Text("an object", "un objeto")
_EXPECTED = {
    "greater_than_equal": Text("at least {ge:count}", "al menos {ge:count}"),
    "less_than_equal": Text("at most {le:count}", "como máximo {le:count}"),
    "int_type": _WHOLE,
    "int_parsing": _WHOLE,
    "float_type": Text("a number", "un número"),
    "bool_type": _TRUTH,
    "bool_parsing": _TRUTH,
    "dict_type": _OBJECT,
    "model_attributes_type": _OBJECT,
    "list_type": Text("a list", "una lista"),
    "string_type": Text("text", "un texto"),
    "string_too_short": Text(
        "text of at least {min_length:# character|# characters}",
        "un texto de al menos {min_length:# carácter|# caracteres}",
    ),
    "string_too_long": Text(
        "text of at most {max_length:count} characters", "un texto de hasta {max_length:count} caracteres"
    ),
    "string_pattern_mismatch": Text("text that matches {pattern}", "un texto que cumpla con {pattern}"),
    "too_short": Text("a list of at least {min_length}", "una lista de al menos {min_length}"),
    "too_long": Text("a list of at most {max_length}", "una lista de hasta {max_length}"),
    "literal_error": Text("one of {expected}", "uno de {expected}"),
    "union_tag_invalid": Text("one of {expected_tags}", "uno de {expected_tags}"),
    "value_error": Text("text with no control characters", "un texto sin caracteres de control"),
}
_TECHNICAL = {"pattern", "expected", "expected_tags"}
_IT_MUST_BE = Text("It must be {what}.", "Debe ser {what}.")
_NOT_ACCEPTED = Text("Something is missing or not valid.", "Falta un dato, o hay uno que no es válido.")
_BAD_ADDRESS = Text(
    "Something in the link, or in what was asked for, is not valid. Check that it is whole and well written.",
    "Hay algo que no es válido en el enlace o en lo que se pidió. Revisá que esté completo y bien escrito.",
)
_OTHER = Text("a valid value", "un valor válido")


def problem_with(error: RequestValidationError | HTTPException) -> Problem:
    if isinstance(error, HTTPException):
        code, text = {404: ("not_found", _NO_ROUTE), 405: ("method", _WRONG_METHOD)}.get(
            error.status_code, ("malformed", _NOT_JSON)
        )
        return Problem(code, text.of()).in_plain_words(_BAD_ADDRESS.of())
    first = error.errors()[0]
    if first["type"] == "json_invalid" or (first["loc"] == ("body",) and not isinstance(error.body, dict)):
        return Problem("malformed", _NOT_JSON.of())
    complaint = _complaint(first, error.body)
    problem = Problem("invalid", complaint, complaint.values["key"])
    return problem.in_plain_words(_plainly(complaint, first["loc"][0]))


def _plainly(complaint: Phrase, part: str) -> Phrase:
    """With no field named. A page's form puts the field's label before it."""
    if part != "body":
        return _BAD_ADDRESS.of()
    what = complaint.values.get("what")
    return _NOT_ACCEPTED.of() if what is None or what.values.keys() & _TECHNICAL else _IT_MUST_BE.of(what=what)


def _complaint(fault: dict[str, Any], body: Any) -> Phrase:
    """It names the field, and never repeats the value."""
    kind, place = fault["type"], [str(part)[:80] for part in fault["loc"][1:]]
    if isinstance(body, dict) and len(place) > 1 and place[0] == body.get("do"):
        del place[0]
    if place[:1] == ["incident"]:
        del place[1:2]  # Its kind, which pydantic puts in the path as it does `do`.
    if kind.startswith("union_tag"):
        place.append(fault["ctx"]["discriminator"].strip("'"))
    key = ".".join(part for part in place if part != "[key]")
    if kind in ("missing", "union_tag_not_found"):
        return _MISSING.of(key=key)
    if kind == "extra_forbidden":
        return _UNKNOWN_KEY.of(key=key)
    bounds = {
        name: value if isinstance(value, int | float) else str(value).replace(" or ", ", ")
        for name, value in fault.get("ctx", {}).items()
    }
    return _MUST_BE.of(key=key, what=_EXPECTED.get(kind, _OTHER).of(**bounds))
