"""Routes that open, list and resolve disputes."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from tallador.audit import disputes
from tallador.audit.corrections import balances
from tallador.events.dispute import MAX_DISPUTES, Dispute, dispute_id
from tallador.events.limits import MAX_NAME
from tallador.projections.table import Table
from tallador.web import bodies, records, shapes
from tallador.web.calls import STAFF, Asked, Call, SessionId, answer

router = APIRouter(tags=["disputes"])


@router.get("/api/sessions/{session}/disputes", response_model=records.Disputes)
async def list_disputes(session: SessionId, call: Asked) -> Response:
    """For staff. The session's disputes, and the ledger with their corrections."""
    call.require(*STAFF)

    def read() -> dict[str, Any]:
        log = disputes.load_with_disputes(call.store, call.reached(session))
        table = Table(log.events)
        return {
            "disputes": [disputes.dispute_json(each, table.terms.scale) for each in log.disputes],
            "ledger": [line.as_json(table.terms.scale) for line in balances(table, log.disputes)],
        }

    return answer(await call.slowly(read))


@router.post(
    "/api/sessions/{session}/disputes", status_code=201, response_model=records.Dispute, openapi_extra=shapes.KEYED
)
async def open_dispute(session: SessionId, complaint: bodies.NewDispute, call: Asked) -> Response:
    """For staff and the table's players, on any hand that has begun. Play goes on."""
    call.require(*STAFF, "seat")
    by, key = _signature(call, complaint.by), call.key(complaint)

    def write() -> dict[str, Any]:
        opened = disputes.open_dispute(
            call.store, call.reached(session), complaint.hand, by=by, why=complaint.why, key=key
        )
        # A player who sends it again must not read the resolution, in which an auditor may name cards.
        return _json(call, opened._replace(resolution=None) if call.caller.role == "seat" else opened)

    return answer(await call.slowly(write), 201)


@router.post(
    "/api/sessions/{session}/disputes/{number}/resolution", response_model=records.Dispute, openapi_extra=shapes.KEYED
)
async def resolve_dispute(
    session: SessionId, number: Annotated[int, Path(ge=1, le=MAX_DISPUTES)], ruling: bodies.NewResolution, call: Asked
) -> Response:
    """For a manager or an auditor. A correction moves chips until the next hand begins; after that it is a debt."""
    call.require("manager", "auditor")
    payout = None if ruling.payout is None else {int(seat): chips for seat, chips in ruling.payout.items()}
    by, key = _signature(call, ruling.by), call.key(ruling)

    def write() -> dict[str, Any]:
        name = dispute_id(call.reached(session), number)
        resolved = disputes.resolve_dispute(
            call.store, name, ruling.outcome, by=by, why=ruling.why, payout=payout, as_debt=ruling.as_debt, key=key
        )
        return _json(call, resolved)

    return answer(await call.slowly(write))


def _signature(call: Call, named: str | None) -> str:
    """A name can be made up, so the token goes beside it."""
    caller = call.caller
    token = f"({caller.role} {caller.id})"
    name = caller.player or named or caller.label or ""
    return f"{name[: MAX_NAME - len(token) - 1]} {token}"


def _json(call: Call, dispute: Dispute) -> dict[str, Any]:
    hosted = call.hosted(dispute.session)
    with hosted.seen_by(call.caller):
        return disputes.dispute_json(dispute, hosted.croupier.table.terms.scale)
