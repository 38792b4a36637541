"""Writes the books of each table once it has ended, so that a month's audits do not wait for its inspector."""

import asyncio
from typing import Final

from tallador.audit.room.catch_up import at_rest, catch_up, sessions_behind
from tallador.web.open_sessions import OpenSessions

ROUND_SECONDS: Final = 60
_PAUSE_SECONDS: Final = 0.2  # Between sessions, which leaves most of the time to the tables.


async def keep_books(open_sessions: OpenSessions) -> None:
    """Runs as long as the server does. A session that cannot be read is left for a report to name."""
    store = open_sessions.store
    unreadable: set[str] = set()
    while True:
        await asyncio.sleep(ROUND_SECONDS)
        with open_sessions.unattended():
            for session in await open_sessions.slowly(sessions_behind, store, at_rest()):
                if session not in unreadable:
                    unreadable.add(session)  # Until it proves otherwise, whatever goes wrong.
                    if not await open_sessions.slowly(catch_up, store, [session]):
                        unreadable.remove(session)
                    await asyncio.sleep(_PAUSE_SECONDS)
