"""Routes that feed the pages. Their shapes follow the pages, and are no part of the public API."""

import gzip
from io import BytesIO
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response

from tallador.audit.disputes.cases import load_with_disputes
from tallador.audit.disputes.from_file import store_hand
from tallador.db.log.disputes import disputes_of
from tallador.events.codec import to_json
from tallador.events.limits import MAX_SCALE
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.histories.detect import read_stream
from tallador.pages.console import console_view
from tallador.pages.desk import desk_view
from tallador.pages.dispute_sheet import dispute_sheet
from tallador.pages.replay import Replay
from tallador.text.amounts import BadAmount, read_amount, read_percent
from tallador.text.errors import Tampered
from tallador.text.numbers import chips_text, percent_text
from tallador.text.words import Text, printable
from tallador.web.calls import STAFF, Asked, Call, SessionId, answer
from tallador.web.room_rulebook import RulebookBytes, room_card, split_upload
from tallador.web.wire import bodies
from tallador.web.wire.problems import Problem

router = APIRouter(include_in_schema=False)

Number = Annotated[int | None, Query(ge=0, le=bodies.MAX_VERSION)]

_MOST_IN_A_BROWSER = 2**53  # Past this, JavaScript rounds.
_TOO_LARGE = Text("{text!r} is too large.", "{text!r} es demasiado grande.")


@router.get("/api/opening")
async def show_opening(call: Asked) -> Response:
    """Which charges the form that opens a table should offer under each rulebook."""
    return answer(
        {name: {"rake": book.max_rake_basis_points > 0, "seat_fee": book.seat_fee} for name, book in RULEBOOKS.items()}
    )


@router.post("/api/room-rulebook")
async def show_room_rulebook(
    call: Asked, request: Request, name: Annotated[str, Query(max_length=300)] = "-"
) -> Response:
    """Checks a room's file, and stores nothing."""
    call.require(*STAFF)
    return answer(await call.slowly(room_card, name, await request.body(), call.lang))


@router.get("/api/amount")
async def show_amount(
    call: Asked, typed: str = "", scale: Annotated[int, Query(ge=0, le=MAX_SCALE)] = 0, percent: bool = False
) -> Response:
    """What a field's text is understood as. Half-typed text is no fault of the request, so it gets a 200 too."""
    try:
        value = read_percent(typed) if percent else read_amount(typed, scale)
    except BadAmount as error:
        return answer({"problem": error.say(call.lang)})
    if value > _MOST_IN_A_BROWSER:
        return answer({"problem": _TOO_LARGE.say(call.lang, text=typed)})
    text = percent_text(value, call.lang) if percent else chips_text(value, scale, call.lang)
    return answer({"value": value, "text": text})


@router.get("/api/sessions/{session}/console")
async def show_console(session: SessionId, call: Asked) -> Response:
    return answer(await call.quickly(_console, call, session))


def _console(call: Call, session: str) -> dict[str, Any]:
    served = call.served(session)
    with served.seen_by(call.caller) as visibility:
        log, state = visibility.log(served.croupier.table.log), served.state(call.caller, visibility, call.lang)
        now = served.now()
    view = console_view(log, call.lang, now)
    return {"session": session, "origin": state["origin"], "table": state["table"], **view}


@router.get("/api/sessions/{session}/reel")
async def show_replay_frames(session: SessionId, call: Asked, request: Request, hand: Number = None) -> Response:
    packed = "gzip" in request.headers.get("accept-encoding", "")
    content = await call.slowly(_replay_frames, call, session, hand, packed)
    return Response(content, media_type="application/json", headers={"Content-Encoding": "gzip"} if packed else None)


def _replay_frames(call: Call, session: str, hand: int | None, packed: bool) -> bytes:
    log = call.seen_log(session)
    disputes = disputes_of(call.store, session)

    content = to_json(Replay(session, log, hand, disputes).as_json(call.lang, reasons=call.caller.role in STAFF))
    return gzip.compress(content, 3) if packed else content


@router.get("/api/sessions/{session}/dispute-sheet")
async def show_dispute_sheet(session: SessionId, call: Asked) -> Response:
    call.require(*STAFF)

    def read() -> dict[str, Any]:
        return dispute_sheet(load_with_disputes(call.store, call.reached(session)), call.lang)

    return answer(await call.slowly(read))


@router.post("/api/desk")
async def show_desk(
    call: Asked,
    request: Request,
    name: Annotated[str, Query(max_length=300)] = "-",
    place: Number = None,
    rulebook: bodies.RulebookName | None = None,
    rulebook_bytes: RulebookBytes = 0,
) -> Response:
    call.require(*STAFF)
    book, content = await call.slowly(split_upload, await request.body(), rulebook_bytes, rulebook)
    try:
        return answer(await call.slowly(desk_view, name, content, place, call.lang, book))
    except Tampered as error:  # The upload is broken, not the store.
        raise Problem("invalid", error.cause) from None


@router.post("/api/desk/store")
async def store_from_desk(
    call: Asked,
    request: Request,
    place: Annotated[int, Query(ge=0)],
    name: Annotated[str, Query(max_length=300)] = "-",
    rulebook: bodies.RulebookName | None = None,
    rulebook_bytes: RulebookBytes = 0,
) -> Response:
    call.require(*STAFF)
    call.require_the_whole_room()
    book, content = await call.slowly(split_upload, await request.body(), rulebook_bytes, rulebook)
    try:
        session, hand = await call.slowly(
            lambda: store_hand(call.store, read_stream(printable(name), BytesIO(content)), place, book)
        )
    except Tampered as error:
        raise Problem("invalid", error.cause) from None
    return answer({"session": session, "hand": hand})
