"""Routes for those who check: audits, reports, exports, deck secrets and refused attempts."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from itertools import islice, takewhile
from typing import Annotated, Any, Final, Literal, NamedTuple

import msgspec
from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from tallador.audit.disputes.cases import find_dispute, load_with_disputes
from tallador.audit.evidence.verification import check_stored
from tallador.audit.hands.findings import HandAudit
from tallador.audit.hands.log_audit import audit_log
from tallador.audit.hands.record_audit import audit_records
from tallador.db.log.integrity import Log
from tallador.db.service import tables
from tallador.events.deck import commitment_to
from tallador.events.dispute import dispute_id
from tallador.events.opening.rulebooks import Rulebook
from tallador.histories.detect import read_stream
from tallador.histories.formats import EXPORTS
from tallador.projections.hands import hands_in
from tallador.reports.audit import Report
from tallador.text.errors import Tampered
from tallador.text.words import Text, printable
from tallador.views.exporting import export_of
from tallador.web import limits
from tallador.web.calls import STAFF, Asked, Call, SessionId, answer, page
from tallador.web.card_visibility import CardVisibility
from tallador.web.room_rulebook import RulebookBytes, split_upload
from tallador.web.routes.sessions import After, Limit
from tallador.web.wire import bodies, results
from tallador.web.wire.problems import Problem

router = APIRouter(tags=["audits"])

FILE: Final = {
    "requestBody": {
        "required": True,
        "description": "The file itself, in any format that `tallador audit` reads.",
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}
_EXPORTED: Final[dict[int | str, dict[str, Any]]] = {
    200: {"content": {each.media_type: {} for each in EXPORTS.values()}}
}

_NO_HAND = Text("There is no hand {hand} in {name}.", "No hay ninguna mano {hand} en {name}.")
_TOO_MANY_HANDS = Text(
    "A report made here covers at most {most:count} rulings. Choose one hand, or split the file.",
    "Un informe hecho acá abarca hasta {most:count} dictámenes. Elegí una mano, o dividí el archivo.",
)
_NOT_YET = Text(
    "This holds hidden cards, so a manager gets it once the session is over. An auditor gets each finished hand.",
    "Esto contiene cartas ocultas: un encargado lo recibe al terminar la sesión. Un auditor recibe cada mano "
    "terminada.",
)

Hand = Annotated[str | None, Query(max_length=40, description="Only this hand, by its number or its label.")]
FileName = Annotated[str, Query(max_length=200, description="Only names the file in the answer. Nothing is opened.")]


class _Hearing(NamedTuple):
    log: Log  # Without the cards that the caller may not see.
    audits: Iterator[HandAudit]


@router.post("/api/audits", response_model=results.Audits, openapi_extra=FILE)
async def audit_upload(
    request: Request,
    call: Asked,
    name: FileName = "upload",
    rulebook: bodies.RulebookName | None = None,
    hand: Hand = None,
    rulebook_bytes: RulebookBytes = 0,
) -> Response:
    """For staff. Judges each hand of a file, and stores nothing."""
    call.require(*STAFF)
    book, content = await call.slowly(split_upload, await request.body(), rulebook_bytes, rulebook)
    audits = _of_file(content, name, book, hand)
    return await call.slowly(_as_json, call, audits)


@router.post("/api/reports", response_class=HTMLResponse, openapi_extra=FILE)
async def report_upload(
    request: Request,
    call: Asked,
    name: FileName = "upload",
    rulebook: bodies.RulebookName | None = None,
    hand: Hand = None,
    rulebook_bytes: RulebookBytes = 0,
) -> Response:
    """For staff. The same rulings, as a page to print and sign."""
    call.require(*STAFF)
    book, content = await call.slowly(split_upload, await request.body(), rulebook_bytes, rulebook)
    audits, digests = _of_file(content, name, book, hand), {printable(name): sha256(content).hexdigest()}
    return await call.slowly(lambda: page(_filled(Report(call.lang), audits).html(digests)))


@router.get("/api/sessions/{session}/audit", response_model=results.Audits)
async def audit_session(
    session: SessionId, call: Asked, rulebook: bodies.RulebookName | None = None, hand: Hand = None
) -> Response:
    """For staff. Checks the stored chain and judges every event again, by the cards that the caller may see."""
    call.require(*STAFF)
    return await call.slowly(lambda: _as_json(call, _hear(call, session, rulebook, hand).audits))


@router.get("/api/sessions/{session}/report", response_class=HTMLResponse)
async def report_session(
    session: SessionId, call: Asked, rulebook: bodies.RulebookName | None = None, hand: Hand = None
) -> Response:
    """For staff. The same rulings and the session's disputes, as a page to print and sign."""
    call.require(*STAFF)

    def write() -> Response:
        log, audits = _hear(call, session, rulebook, hand)
        return page(_filled(Report(call.lang, [log]), audits).html())

    return await call.slowly(write)


@router.get("/api/sessions/{session}/dispute-sheet/{number}", include_in_schema=False)
async def report_dispute(session: SessionId, number: int, call: Asked) -> Response:
    """One dispute's printed record, for the pages."""
    call.require(*STAFF)

    def write() -> Response:
        _, dispute = find_dispute(call.store, dispute_id(call.reached(session), number))
        log, audits = _hear(call, session, None, str(dispute.hand))
        return page(_filled(Report(call.lang, [log], dispute.id), audits).html())

    return await call.slowly(write)


@router.get("/api/sessions/{session}/verify", response_model=results.Verified)
async def verify_session(session: SessionId, call: Asked) -> Response:
    """For staff. Whether the stored hash chain holds, and where it breaks."""
    call.require(*STAFF)
    check = await call.slowly(lambda: next(check_stored(call.store, call.reached(session))))
    return answer(check.as_json(call.lang))


@router.get("/api/sessions/{session}/export", response_class=Response, responses=_EXPORTED)
async def export_session(
    session: SessionId,
    call: Asked,
    form: Annotated[Literal[tuple(EXPORTS)], Query(alias="format")] = "jsonl",  # type: ignore[valid-type]
) -> Response:
    """With every card. An auditor gets all but the hand in play; a manager, all of it once it is over."""
    call.require("manager", "auditor")

    def write() -> tuple[str, str]:
        written = export_of(_open_part(call, session), form, call.lang)
        return "".join(written.text), written.file_name

    text, name = await call.slowly(write)
    kind = EXPORTS[form].media_type
    return Response(text, headers={"Content-Disposition": f'attachment; filename="{name}"'}, media_type=kind)


@router.get("/api/sessions/{session}/decks", response_model=results.Decks)
async def list_decks(session: SessionId, call: Asked) -> Response:
    """The secret behind each finished hand's commitment. For an auditor, or a manager once the session is over."""
    call.require("manager", "auditor")

    def decks() -> list[dict[str, Any]]:
        log = _open_part(call, session)
        return [
            {"hand": hand, "commitment": commitment_to(secret), "secret": secret}
            for hand, secret in sorted(_secrets(call, log, len(log.events)).items())
        ]

    return answer({"decks": await call.slowly(decks)})


@router.get("/api/sessions/{session}/refusals", response_model=results.Refusals)
async def list_refusals(session: SessionId, call: Asked, after: After = 0, limit: Limit = 200) -> Response:
    """For an auditor or a manager. What was tried at a live table and refused, by a rule or for want of the right."""
    call.require("manager", "auditor")
    return answer(await call.slowly(_refusals, call, session, after, limit))


def _of_file(content: bytes, name: str, rulebook: Rulebook | None, hand: str | None) -> Iterator[HandAudit]:
    try:
        yield from _only(hand, audit_records(read_stream(printable(name), BytesIO(content)), rulebook), name)
    except Tampered as error:  # The upload is broken, not the store.
        raise Problem("invalid", error.cause) from None


def _only(hand: str | None, audits: Iterable[HandAudit], source: str) -> Iterator[HandAudit]:
    found = hand is None
    for audit in audits:
        if hand in (None, str(audit.hand), audit.label) or (audit.hand is None and audit.unread):
            found = True
            yield audit
    if not found:
        raise Problem("not_found", _NO_HAND.of(hand=hand, name=source))


def _as_json(call: Call, audits: Iterator[HandAudit]) -> Response:
    hands = [audit.as_json(call.lang) for audit in islice(audits, limits.UPLOAD_HANDS)]
    return answer({"hands": hands, "truncated": next(audits, None) is not None})


def _filled(report: Report, audits: Iterator[HandAudit]) -> Report:
    for audit in islice(audits, limits.UPLOAD_HANDS):
        report.add(audit)
    if next(audits, None) is not None:
        raise Problem("too_large", _TOO_MANY_HANDS.of(most=limits.UPLOAD_HANDS))
    return report


def _stored(call: Call, session: str) -> tuple[Log, CardVisibility]:
    """Read afresh, since an audit is of the store and not of this server's memory."""
    log = load_with_disputes(call.store, call.reached(session))
    with call.served(session).seen_by(call.caller) as visibility:
        return log, visibility


def _hear(call: Call, session: str, rulebook: str | None, hand: str | None) -> _Hearing:
    log, visibility = _stored(call, session)
    seen = Log(log.id, visibility.log(log.events), log.commits, disputes=log.disputes)
    audits = audit_log(log.id, seen.events, rulebook, _secrets(call, log, visibility.open_until))
    return _Hearing(seen, _only(hand, audits, session))


def _secrets(call: Call, log: Log, open_until: int) -> dict[int, str]:
    finished = {hand.number for hand in hands_in(log.events[:open_until]) if hand.last_version is not None}
    return {hand: secret for hand, secret in call.store.deck_secrets(log.id).items() if hand in finished}


def _open_part(call: Call, session: str) -> Log:
    """The commits of which the caller may see everything, salts included."""
    log, visibility = _stored(call, session)
    commits = [commit for commit in log.commits if commit.last <= visibility.open_until]
    if not commits:
        raise Problem("forbidden", _NOT_YET.of())
    last = commits[-1].last
    disputes = takewhile(lambda dispute: dispute.opened.anchor_version <= last, log.disputes)
    return Log(log.id, log.events[:last], commits, log.summary, tuple(disputes))


def _refusals(call: Call, session: str, after: int, limit: int) -> dict[str, Any]:
    served = call.served(session)
    rows = tables.refusals_at(call.store.database, session, after, limit + 1)
    with served.seen_by(call.caller) as visibility:
        # Cards sent between hands may be those of the next, so they wait for its end too.
        ends = [hand.last_version or 0 for hand in hands_in(served.croupier.table.log[: visibility.open_until])]
        opens_at = visibility.open_until if visibility.over else max(ends, default=0)
    shown = [_refusal(call, number, version, body, version < opens_at) for number, version, body in rows[:limit]]
    return {"refusals": shown, "next": rows[limit - 1][0] if len(rows) > limit else None}


def _refusal(call: Call, number: int, version: int, stored: str, may_see_cards: bool) -> dict[str, Any]:
    body = msgspec.json.decode(stored)
    command, problem = body["command"], body[call.lang]
    sealed = "cards" in command and not may_see_cards
    if sealed:
        command, problem = {"do": command["do"]}, {key: problem.get(key) for key in ("code", "rule", "authority")}
    facts = {key: body[key] for key in ("at", "hand", "caller")}
    return {"number": number, "version": version, **facts, "sealed": sealed, "command": command, **problem}
