"""Routes that open, list and resolve disputes."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Response

from tallador.audit.disputes import cases
from tallador.audit.disputes.corrections import balances
from tallador.events.dispute import MAX_DISPUTES, Dispute, dispute_id
from tallador.projections.table import Table
from tallador.views.wording.signatures import signature
from tallador.web.calls import STAFF, Asked, Call, SessionId, answer
from tallador.web.wire import bodies, results, shapes

router = APIRouter(tags=["disputes"])


@router.get("/api/sessions/{session}/disputes", response_model=results.Disputes)
async def list_disputes(session: SessionId, call: Asked) -> Response:
    """For staff. The session's disputes, and the ledger with their corrections."""
    call.require(*STAFF)

    def read() -> dict[str, Any]:
        log = cases.load_with_disputes(call.store, call.reached(session))
        table = Table(log.events)
        return {
            "disputes": [cases.dispute_json(each, table.terms.scale) for each in log.disputes],
            "ledger": [line.as_json(table.terms.scale) for line in balances(table, log.disputes)],
        }

    return answer(await call.slowly(read))


@router.post(
    "/api/sessions/{session}/disputes", status_code=201, response_model=results.Dispute, openapi_extra=shapes.KEYED
)
async def open_dispute(session: SessionId, complaint: bodies.NewDispute, call: Asked) -> Response:
    """For staff and the table's players, on any hand that has begun. Play goes on."""
    call.require(*STAFF, "seat")
    by, key = signature(call.caller, complaint.by), call.key(complaint)

    def write() -> dict[str, Any]:
        opened = cases.open_dispute(
            call.store, call.reached(session), complaint.hand, by=by, why=complaint.why, key=key
        )
        # A player who sends it again must not read the resolution, in which an auditor may name cards.
        return _json(call, opened._replace(resolution=None) if call.caller.role == "seat" else opened)

    return answer(await call.slowly(write), 201)


@router.post(
    "/api/sessions/{session}/disputes/{number}/resolution", response_model=results.Dispute, openapi_extra=shapes.KEYED
)
async def resolve_dispute(
    session: SessionId, number: Annotated[int, Path(ge=1, le=MAX_DISPUTES)], ruling: bodies.NewResolution, call: Asked
) -> Response:
    """For a manager or an auditor. A correction moves chips until the next hand begins; after that it is a debt."""
    call.require("manager", "auditor")
    payout = None if ruling.payout is None else {int(seat): chips for seat, chips in ruling.payout.items()}
    by, key = signature(call.caller, ruling.by), call.key(ruling)

    def write() -> dict[str, Any]:
        name = dispute_id(call.reached(session), number)
        resolved = cases.resolve_dispute(
            call.store, name, ruling.outcome, by=by, why=ruling.why, payout=payout, as_debt=ruling.as_debt, key=key
        )
        return _json(call, resolved)

    return answer(await call.slowly(write))


def _json(call: Call, dispute: Dispute) -> dict[str, Any]:
    served = call.served(dispute.session)
    with served.seen_by(call.caller):
        return cases.dispute_json(dispute, served.croupier.table.terms.scale)
