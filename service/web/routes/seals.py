"""Routes of the seals page. The browser signs, so the room's private key never reaches the server."""

from io import BytesIO
from itertools import islice
from typing import Annotated, Any, Final

from fastapi import APIRouter, Query, Request, Response

from tallador.audit.evidence import verification
from tallador.audit.evidence.room_seals import RoomSeal, room_seal_to_sign
from tallador.audit.evidence.seals import Seal, statement_of
from tallador.audit.evidence.verification import Check
from tallador.text.words import Lang
from tallador.views.wording.seal_words import room_seal_told, session_seal_told
from tallador.web.calls import Asked, Call, answer
from tallador.web.wire import bodies

router = APIRouter(include_in_schema=False)

_AT_ONCE: Final = 25  # So that a year's sessions neither outlast a request nor hold up other audits.

Key = Annotated[str, Query(pattern=r"^[0-9a-f]{64}$")]


def _require_a_reader(call: Call) -> None:
    call.require("manager", "auditor")
    call.require_the_whole_room()


def _failures(checks: list[Check], lang: Lang) -> list[dict[str, str]]:
    shown = [check.as_json(lang) for check in verification.once_each(checks) if not check.ok]
    return [{"id": each["id"], "text": each["breaks"]["text"]} for each in shown]


@router.post("/api/room/statement")
async def state_the_room(call: Asked, key: Key) -> Response:
    """The room's seal for that public key, as the bytes to sign."""
    call.require("manager")
    seal = await call.slowly(room_seal_to_sign, call.store, key)
    return Response(statement_of(seal), media_type="application/json")


@router.get("/api/room/checks")
async def check_some(
    call: Asked, after: Annotated[int | None, Query(ge=-bodies.MAX_VERSION, le=2**63 - 1)] = None
) -> Response:
    """A few sessions. The last answer, whose `next` is null, has the room's own checks too."""
    _require_a_reader(call)

    def check() -> dict[str, Any]:
        some = list(islice(call.store.places_after(after), _AT_ONCE))
        checks = list(verification.check_sessions(call.store, [session for _, session in some]))
        summaries, following = sum(each.summary_only for each in checks), None
        if len(some) == _AT_ONCE:
            following = some[-1][0]
        else:
            checks += verification.check_the_rest(call.store)
        failures = _failures(checks, call.lang)
        return {"checked": len(some), "summaries": summaries, "failures": failures, "next": following}

    return answer(await call.slowly(check))


@router.post("/api/room/seal-checks")
async def check_a_seal(
    call: Asked, request: Request, key: Key | None = None, name: Annotated[str, Query(max_length=300)] = "-"
) -> Response:
    """Holds the database to the seal in the body. For a room's seal, the sessions are then still to be checked."""
    _require_a_reader(call)
    upload = BytesIO(await request.body())

    def check() -> dict[str, Any]:
        seal = verification.seal_in(name, key, upload)
        if isinstance(seal, RoomSeal):
            checks = verification.check_room_against(call.store, seal, key)
        else:
            checks = [verification.check_session_against(call.store, seal, key) if isinstance(seal, Seal) else seal]
        told = [*room_seal_told(checks[-1], call.lang), *session_seal_told(checks[-1], call.lang)]
        return {"of_the_room": isinstance(seal, RoomSeal), "told": told, "failures": _failures(checks, call.lang)}

    return answer(await call.slowly(check))
