"""The route behind the desk's table: notes and an order go in, and notes and a table come out. Nothing is stored."""

from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from tallador.events.limits import MAX_SEATS
from tallador.pages.desk_table import NoTable, NotedTable, first_notes
from tallador.rules.commands import Act
from tallador.text.words import Lang
from tallador.web.calls import STAFF, Asked, answer
from tallador.web.entries import command_for
from tallador.web.room_rulebook import split_upload
from tallador.web.wire import bodies

router = APIRouter(include_in_schema=False)


class Seated(bodies.Body):
    name: bodies.Name
    chips: bodies.Chips


class Lineup(bodies.Body):
    rulebook: bodies.RulebookName
    small_blind: bodies.Chips
    big_blind: bodies.Chips
    players: Annotated[list[Seated], Field(min_length=2, max_length=MAX_SEATS)]
    button: Annotated[int, Field(ge=1, le=MAX_SEATS)]


class Tap(bodies.Body):
    notes: str
    rulebook: bodies.RulebookName | None = None
    room_rulebook: str = ""
    order: Annotated[bodies.ActOrder | bodies.Entry, Field(discriminator="do")] | None = None


@router.post("/api/desk/lineup")
async def write_lineup(lineup: Lineup, call: Asked) -> Response:
    call.require(*STAFF)
    blinds, stacks = (lineup.small_blind, lineup.big_blind), [(each.name, each.chips) for each in lineup.players]
    return answer({"notes": first_notes(lineup.rulebook, blinds, stacks, min(lineup.button, len(stacks)), call.lang)})


@router.post("/api/desk/table")
async def show_table(tap: Tap, call: Asked) -> Response:
    call.require(*STAFF)
    return answer(await call.slowly(_table, tap, call.lang))


def _table(tap: Tap, lang: Lang) -> dict[str, Any]:
    room = tap.room_rulebook.encode(errors="replace")
    try:
        noted = NotedTable(tap.notes, split_upload(room, len(room), tap.rulebook)[0])
    except NoTable as error:  # Half-typed notes are no fault of the request.
        return {"notes": tap.notes, "problem": error.say(lang)}
    if isinstance(tap.order, bodies.ActOrder):
        noted = noted.after(Act(tap.order.seat or 0, tap.order.move, tap.order.to), lang)
    elif tap.order is not None:
        noted = noted.after(command_for(tap.order, noted.table), lang)
    return {"notes": noted.notes, "view": noted.view(lang)}
