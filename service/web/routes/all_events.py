"""The route by which a program follows every session."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from tallador.db.log.following import events_after
from tallador.db.log.integrity import checked
from tallador.live.croupier import Croupier
from tallador.web import limits
from tallador.web.calls import Asked, Call, answer
from tallador.web.card_visibility import CardVisibility
from tallador.web.routes.sessions import Limit
from tallador.web.wire import shapes

router = APIRouter(tags=["sessions"])


@router.get("/api/events", response_model=shapes.FollowedEvents)
async def follow_events(
    call: Asked,
    after: Annotated[str | None, Query(max_length=40, description="A saved `position`.")] = None,
    limit: Limit = limits.PAGE,
) -> Response:
    """Every session's events, each once, in the order in which they were stored. For a token of the whole room.

    Save `position`, and give it back as `after`. Cards that the caller may not see at that moment are `??`.
    """
    call.require_the_whole_room()
    return answer(await call.slowly(_page, call, after or None, limit))


def _page(call: Call, after: str | None, limit: int) -> dict[str, Any]:
    found = list(islice(events_after(call.store, after), limit + 1))
    page = found[:limit]
    seen = {session: _visibility(call, session) for session in {each.session for each in page}}
    return {
        "events": [each._asdict() | {"event": seen[each.session].event(each.version, each.event)} for each in page],
        "position": page[-1].position if page else after,
        "more": len(found) > limit,
    }


def _visibility(call: Call, session: str) -> CardVisibility:
    """A session that the server does not hold is read aside: a year of them would push the live tables out."""
    if (served := call.open_sessions.if_held(session)) is not None:
        with served.seen_by(call.caller) as visibility:
            return visibility
    croupier = Croupier(call.store, session)
    croupier.load(checked(call.store.read(session)))
    return CardVisibility(call.caller, croupier)
