"""The live feed. It only ever sends the versions after the last one sent, so it can neither skip nor repeat."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Final, NamedTuple

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import StreamingResponse

from tallador.events.codec import to_json
from tallador.text.errors import TalladorError
from tallador.text.words import Text
from tallador.web.calls import Asked, Call, SessionId, answer
from tallador.web.open_sessions import Listener
from tallador.web.wire import bodies
from tallador.web.wire.problems import Problem

router = APIRouter(tags=["sessions"])

_BURST: Final = 500
_HEARTBEAT_SECONDS: Final = 15
_LONGEST_WAIT: Final = 1000  # Milliseconds.

_AHEAD = Text(
    "The session is at version {version}, so there is no event {after} to resume from.",
    "La sesión está en la versión {version}: no hay un evento {after} desde el cual seguir.",
)
_REVOKED = Text("This token no longer works.", "Este token ya no sirve.")


class _EventStream(StreamingResponse):
    media_type = "text/event-stream"


class _Burst(NamedTuple):
    text: bytes
    version: int
    more: bool
    over: bool


@router.get("/api/sessions/{session}/feed", response_class=_EventStream, status_code=200)
async def follow_feed(
    session: SessionId,
    call: Asked,
    after: Annotated[int, Query(ge=0, le=bodies.MAX_VERSION, description="Start after this version.")] = 0,
    last_event_id: Annotated[int | None, Header(ge=0, le=bodies.MAX_VERSION, description="Overrides `after`.")] = None,
) -> Response:
    """Server-sent events. Each plain message is an `Entry`, and its `id` is the event's version.

    After each run of them comes a message `state`, holding a `State`. When the session is over comes `end`, and the
    stream closes. It also closes, with no `end`, if the token is revoked or the database fails: connect again.
    """
    call.open_sessions.check_room_for_a_feed(call.caller.id)
    first = await call.quickly(_burst, call, session, after if last_event_id is None else last_event_id, True)
    return _EventStream(_stream(call, session, first), headers={"X-Accel-Buffering": "no"})


async def _stream(call: Call, session: str, burst: _Burst) -> AsyncIterator[bytes]:
    listener = Listener(call.caller.id, burst.version)
    with suppress(TalladorError), call.open_sessions.listening(session, listener):
        while True:
            listener.version = burst.version
            yield burst.text
            if not (burst.over or burst.more or call.open_sessions.closing):
                with suppress(TimeoutError):
                    await asyncio.wait_for(listener.wake.wait(), _HEARTBEAT_SECONDS)
            if burst.over or call.open_sessions.closing:
                return
            listener.wake.clear()
            burst = await call.quickly(_burst, call, session, burst.version, False)


def _burst(call: Call, session: str, after: int, first: bool) -> _Burst:
    served = call.served(session)
    with served.seen_by(call.caller) as visibility:
        version = served.croupier.table.version
        if after > version:
            raise Problem("invalid", _AHEAD.of(version=version, after=after))
        entries = served.entries(visibility, after, _BURST, call.lang)
        messages = [b"id: %d\ndata: %s\n\n" % (entry["version"], to_json(entry)) for entry in entries]
        more = after + len(entries) < version
        if (entries or first) and not more:
            messages.append(b"event: state\ndata: %s\n\n" % to_json(served.state(call.caller, visibility, call.lang)))
        over = served.over and not more
    # Asked after the events were read, so that nothing dealt after a revocation can get out.
    if not first and call.open_sessions.tokens.find(call.caller.hash) is None:
        raise Problem("unauthorized", _REVOKED.of())
    if over:
        messages.append(b"event: end\ndata: {}\n\n")
    return _Burst(b"".join(messages) or b": waiting\n\n", after + len(entries), more, over)


@router.get("/api/sessions/{session}/pulse", include_in_schema=False)
async def show_pulse(
    session: SessionId,
    call: Asked,
    after: Annotated[int, Query(ge=0, le=bodies.MAX_VERSION)] = 0,
    wait: Annotated[int, Query(ge=0, le=_LONGEST_WAIT)] = 0,
) -> Response:
    """The version, once it is not `after` or the wait is over. For the pages: a browser can hold only six feeds."""
    version = await call.quickly(_version, call, session)
    if version == after and wait:
        listener = Listener(call.caller.id, after)
        with call.open_sessions.listening(session, listener), suppress(TimeoutError):
            await asyncio.wait_for(listener.wake.wait(), wait / 1000)
            version = await call.quickly(_version, call, session)
    return answer({"version": version})


def _version(call: Call, session: str) -> int:
    served = call.served(session)
    with served.seen_by(call.caller):
        return served.croupier.table.version
