"""Routes that read sessions: the list, a state, the events and the hands."""

from dataclasses import replace
from itertools import islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response

from tallador.db.log.search import find_sessions
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.events.opening.terms import Terms
from tallador.projections.hands import hands_in
from tallador.simulator.players.styles import STYLES
from tallador.web import limits
from tallador.web.calls import Asked, Call, SessionId, answer
from tallador.web.filters import Filtered
from tallador.web.wire import bodies, shapes

router = APIRouter(tags=["sessions"])

After = Annotated[int, Query(ge=0, le=bodies.MAX_VERSION)]
Limit = Annotated[int, Query(ge=1, le=limits.PAGE)]


@router.get("/api/rulebooks", response_model=shapes.Rulebooks)
async def list_rulebooks(call: Asked) -> Response:
    """Each rulebook with its default terms, and the styles of simulated player."""
    books = [
        {"name": book.name, "source": book.source.say(call.lang), "terms": Terms(**book.default_terms())}
        | {"min_players": book.min_players, "max_players": book.max_players}
        for book in RULEBOOKS.values()
    ]
    return answer({"rulebooks": books, "styles": list(STYLES)})


@router.get("/api/sessions", response_model=shapes.SessionList)
async def list_sessions(
    call: Asked,
    filters: Filtered,
    limit: Limit = 50,
    before: Annotated[int | None, Query(ge=0, le=bodies.MAX_VERSION, description="The last page's `next`.")] = None,
    prefix: Annotated[str | None, Query(pattern=r"^[0-9a-f]{1,16}$", description="The start of an id.")] = None,
    rulebook: bodies.RulebookName | None = None,
    origin: Literal["dealt", "recorded", "simulated", "imported"] | None = None,
    unfinished: Annotated[bool | None, Query(alias="open", description="Whether it has yet to end.")] = None,
    disputed: Annotated[bool, Query(description="Only those with an open dispute.")] = False,
    simulated: Annotated[bool | None, Query(description="Only simulated play, or only real.")] = None,
) -> Response:
    """Newest first. A token for one session gets only that one."""
    chosen = replace(
        filters,
        prefix=call.caller.session or prefix,
        rulebook=rulebook,
        origin=origin,
        unfinished=unfinished,
        disputed=disputed,
        simulated=simulated,
    )
    found = await call.quickly(
        lambda: list(islice(find_sessions(call.store, chosen, newest_first=True, after=before), limit + 1))
    )
    rows = [each.as_json() | {"name": each.table, "live": each.live} for each in found[:limit]]
    return answer({"sessions": rows, "next": found[limit - 1].position if len(found) > limit else None})


@router.get("/api/sessions/{session}", response_model=shapes.State)
async def get_state(
    session: SessionId,
    call: Asked,
    at: Annotated[str | None, Query(max_length=20, description="A version, or a time such as 1:05:00.")] = None,
) -> Response:
    """The table as the caller may see it, now or at any earlier moment: whose turn it is, what is legal, and why."""
    return answer(await (call.quickly if at is None else call.slowly)(call.state, session, at))


@router.get("/api/sessions/{session}/events", response_model=shapes.EventPage)
async def list_events(session: SessionId, call: Asked, after: After = 0, limit: Limit = 200) -> Response:
    """The events after a version, each with the dealer's call. Cards that the caller may not see are `??`."""
    return answer(await call.quickly(_events, call, session, after, limit))


def _events(call: Call, session: str, after: int, limit: int) -> dict[str, Any]:
    served = call.served(session)
    with served.seen_by(call.caller) as visibility:
        version = served.croupier.table.version
        following = after + limit if after + limit < version else None
        return {"events": served.entries(visibility, after, limit, call.lang), "version": version, "next": following}


@router.get("/api/sessions/{session}/hands", response_model=shapes.HandList)
async def list_hands(session: SessionId, call: Asked) -> Response:
    """Where each hand lies in the log, and what it paid, in the smallest unit."""
    return answer({"hands": await call.slowly(lambda: hands_in(call.seen_log(session)))})
