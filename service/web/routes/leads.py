"""The route that looks for collusion."""

from dataclasses import replace
from typing import Annotated, Final

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from tallador.audit.room.leads.lead import Kind
from tallador.audit.room.leads.stored import review_stored
from tallador.web.calls import Asked, answer
from tallador.web.filters import Filtered
from tallador.web.wire.shapes import Amount

router = APIRouter(tags=["leads"])

MOST_HANDS: Final = 120_000  # Over two months of a busy room. Memory grows with them.


class LeadHand(BaseModel):
    session: str | None
    source: str | None
    hand: int | str
    opened: str | None
    table: str | None
    chips: Amount
    text: str


class Lead(BaseModel):
    kind: Kind
    players: list[str] = Field(description="Whoever gives chips comes first.")
    chips: Amount
    hands: list[LeadHand]
    one_in: int | None = Field(description="Honest play gives such a lead at most once in this many reviews.")
    title: str
    text: str


class Leads(BaseModel):
    leads: list[Lead] = Field(description="Strongest first.")
    simulated: bool
    hands: int
    broken: list[str] = Field(description="Sessions that were left out because their chain does not hold.")
    summary: str
    notes: list[str]
    losses: list[str] = Field(description="A caution, and then the pairs in which one lost most to the other.")


@router.get("/api/leads", response_model=Leads)
async def list_leads(
    call: Asked,
    filters: Filtered,
    simulated: Annotated[bool | None, Query(description="By default, real play if there is any.")] = None,
) -> Response:
    """For managers and auditors. Pairs who may be dumping chips or playing soft: reasons to look, never violations."""
    call.require("manager", "auditor")
    call.require_the_whole_room()
    chosen = replace(filters, simulated=simulated)
    return await call.slowly(lambda: answer(review_stored(call.store, chosen, MOST_HANDS).as_json(call.lang)))
