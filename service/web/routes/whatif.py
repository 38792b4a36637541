"""Routes that play a hand on another way. They store nothing."""

from io import BytesIO
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from tallador.audit.hands.record_audit import audit_records
from tallador.events.limits import MAX_SEATS
from tallador.histories.detect import read_stream
from tallador.text.errors import Tampered
from tallador.text.words import printable
from tallador.web import limits
from tallador.web.calls import STAFF, Asked, SessionId, answer
from tallador.web.room_rulebook import RulebookBytes, split_upload
from tallador.web.routes.audits import FILE, FileName, Hand
from tallador.web.wire import bodies
from tallador.web.wire.problems import Problem
from tallador.web.wire.whatif import WhatIf
from tallador.whatif import question as q
from tallador.whatif.answer import what_if

router = APIRouter(tags=["what if"])


async def _question(
    at: Annotated[str | None, Query(max_length=20, description="A version, or a time such as 1:05:00.")] = None,
    move: Annotated[
        list[str] | None, Query(max_length=q.MOST_MOVES, description="Such as `fold`, `raise to 6000` or `all-in`.")
    ] = None,
    other_rulebook: Annotated[bool, Query(description="Play on under the other rulebook as well.")] = False,
    seat: Annotated[int | None, Query(ge=1, le=MAX_SEATS, description="Only what this seat had seen.")] = None,
    style: bodies.StyleName | None = None,
    samples: Annotated[int, Query(ge=q.LEAST_SAMPLES, le=q.MOST_SAMPLES)] = q.SAMPLES,
    seed: Annotated[int, Query(ge=0, le=q.MOST_SEED)] = 0,
) -> q.Question:
    return q.Question(
        at=at, moves=move or (), other_rulebook=other_rulebook, seat=seat, style=style, samples=samples, seed=seed
    )


Question = Annotated[q.Question, Depends(_question)]


@router.get("/api/sessions/{session}/whatif", response_model=WhatIf)
async def what_if_session(
    session: SessionId,
    call: Asked,
    question: Question,
    hand: Annotated[int | None, Query(ge=1, le=bodies.MAX_VERSION)] = None,
    rulebook: bodies.RulebookName | None = None,
) -> Response:
    """Each player's expected chips had a hand gone on another way, by the cards that the caller may see."""

    def work() -> dict[str, Any]:
        limit = q.TimeLimit(limits.WHAT_IF_SECONDS)
        chosen = q.stored_hand(session, call.seen_log(session), hand, question.at, rulebook)
        return what_if(chosen, question, call.lang, limit)

    return answer(await call.slowly(work))


@router.post("/api/whatif", response_model=WhatIf, openapi_extra=FILE)
async def what_if_upload(
    request: Request,
    call: Asked,
    question: Question,
    name: FileName = "upload",
    hand: Hand = None,
    rulebook: bodies.RulebookName | None = None,
    rulebook_bytes: RulebookBytes = 0,
) -> Response:
    """For staff. The same, for one hand of a file or of typed notes."""
    call.require(*STAFF)
    body, source = await request.body(), printable(name)

    def work() -> dict[str, Any]:
        limit = q.TimeLimit(limits.WHAT_IF_SECONDS)
        book, content = split_upload(body, rulebook_bytes, rulebook)
        audits = limit.watching(audit_records(read_stream(source, BytesIO(content)), book))
        named = (audit for audit in audits if hand in (None, str(audit.hand), audit.label))
        return what_if(q.typed_hand(q.rulings_on_one_hand(source, named)), question, call.lang, limit)

    try:
        return answer(await call.slowly(work))
    except Tampered as error:  # The upload is broken, not the store.
        raise Problem("invalid", error.cause) from None
