"""All the sessions that one server process holds, and the work that no request asks for."""

import asyncio
import re
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Final, TypeVar

from tallador.db.errors import Unavailable
from tallador.db.log.store import Store
from tallador.db.service import tables
from tallador.db.service.tokens import Token, Tokens
from tallador.live.croupier import Croupier
from tallador.simulator.session.from_seed import load
from tallador.text.errors import TalladorError
from tallador.text.words import Text
from tallador.web import limits
from tallador.web.background.alarms import Alarms
from tallador.web.served_session import ServedSession
from tallador.web.wire.problems import LOG, Problem, log_failure

_T = TypeVar("_T")

_HELD: Final = 256
_BEAT_SECONDS: Final = 0.1
_ROUND_SECONDS: Final = 3  # How often to look for tables that deal by themselves, opened by any server.
_QUIET_SECONDS: Final = 30

_NO_SESSION = Text("There is no session {name}.", "No hay ninguna sesión {name}.")
_BUSY = Text(
    "The server is busy with other audits and exports. Try again in a moment.",
    "El servidor está ocupado con otras auditorías y exportaciones. Probá de nuevo en un momento.",
)
_MANY_FEEDS = Text(
    "A token may follow {mine} feeds at once, and the server {all} in all.",
    "Un token puede seguir {mine} transmisiones a la vez, y el servidor {all} en total.",
)


@dataclass(eq=False)
class Listener:
    token: str
    version: int
    wake: asyncio.Event = field(default_factory=asyncio.Event)


class OpenSessions:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.tokens = Tokens(store.database)
        self.closing = False
        self._held: OrderedDict[str, ServedSession] = OrderedDict()
        self._holding = threading.Lock()
        self._alarms = Alarms()
        self._listeners: dict[str, set[Listener]] = {}
        self._quick = ThreadPoolExecutor(12, "table")
        self._slow = ThreadPoolExecutor(2, "audit")  # Apart, so that the tables never queue behind an audit.
        self._slow_jobs = 0
        self._complained_at = float("-inf")

    def close(self) -> None:
        for threads in (self._quick, self._slow):
            threads.shutdown(cancel_futures=True)
        self.store.close()

    async def quickly(self, work: Callable[..., _T], *arguments: Any) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._quick, work, *arguments)

    async def slowly(self, work: Callable[..., _T], *arguments: Any) -> _T:
        if self._slow_jobs >= limits.SLOW_JOBS:
            raise Problem("too_many", _BUSY.of())
        self._slow_jobs += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._slow, work, *arguments)
        finally:
            self._slow_jobs -= 1

    async def token(self, digest: str) -> Token | None:
        """Looked up for every request, so that a revocation holds at once on every server."""
        if self.store.database.is_sqlite:  # Its readers wait for no writer, and a thread costs more than the read.
            return self.tokens.find(digest)
        return await self.quickly(self.tokens.find, digest)

    def note_trouble(self, error: TalladorError) -> None:
        """Tells the operator why callers get 503, without a line for each of them."""
        if isinstance(error, Unavailable) and time.monotonic() > self._complained_at + _QUIET_SECONDS:
            self._complained_at = time.monotonic()
            LOG.warning("%s", error)

    # Sessions

    def check_exists(self, session: str) -> None:
        if not re.fullmatch(r"[0-9a-f]{16}", session) or self.store.end_of(session)[0] == 0:
            raise Problem("not_found", _NO_SESSION.of(name=session[:40]))

    def if_held(self, session: str) -> ServedSession | None:
        with self._holding:
            return self._held.get(session)

    def served(self, session: str) -> ServedSession:
        with self._holding:
            if session in self._held:
                self._held.move_to_end(session)
                return self._held[session]
        self.check_exists(session)
        croupier = Croupier(self.store, session)
        croupier.load(load(self.store, session))
        return self.hold(ServedSession(croupier, tables.opening_of(self.store.database, session)))

    def hold(self, served: ServedSession) -> ServedSession:
        """Letting go of one that is in use does no harm: two copies behave as two servers do."""
        with self._holding:
            served = self._held.setdefault(served.croupier.id, served)
            if len(self._held) > _HELD:
                self._held.popitem(last=False)
            return served

    # Feeds. These run on the event loop.

    def check_room_for_a_feed(self, token: str) -> None:
        everyone = [listener.token for listeners in self._listeners.values() for listener in listeners]
        if len(everyone) >= limits.FEEDS or everyone.count(token) >= limits.FEEDS_FOR_A_TOKEN:
            raise Problem("too_many", _MANY_FEEDS.of(mine=limits.FEEDS_FOR_A_TOKEN, all=limits.FEEDS))

    @contextmanager
    def listening(self, session: str, listener: Listener) -> Iterator[None]:
        self.check_room_for_a_feed(listener.token)
        listeners = self._listeners.setdefault(session, set())
        listeners.add(listener)
        try:
            yield
        finally:
            listeners.remove(listener)
            if not listeners:
                del self._listeners[session]

    def announce(self, session: str, version: int) -> None:
        for listener in self._listeners.get(session, ()):
            if listener.version < version:
                listener.wake.set()

    def end_feeds(self) -> None:
        self.closing = True
        for listeners in self._listeners.values():
            for listener in listeners:
                listener.wake.set()

    # Unasked

    async def keep_time(self) -> None:
        """Runs as long as the server does. Feeds hear of other servers' commits here, by each session's version."""
        next_round = 0.0
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            whole_round = time.monotonic() >= next_round
            if whole_round:
                next_round = time.monotonic() + _ROUND_SECONDS
            versions = await self.quickly(self._beat, list(self._listeners), whole_round)
            for session, version in versions.items():
                self.announce(session, version)

    def _beat(self, followed: list[str], whole_round: bool) -> dict[str, int]:
        with self.unattended():
            stored = tables.dealing_by_themselves(self.store.database) if whole_round else {}
            with self._holding:
                held = {
                    session: served.croupier.chain.version
                    for session, served in self._held.items()
                    if served.opening is not None and not served.over
                }
            alarms = self._alarms
            if whole_round:
                alarms.forget_silent(but=stored | held)
            # Those in memory come first, since reading the others may push them out.
            for session in dict.fromkeys([*alarms.outdated(held), *alarms.ringing(), *alarms.outdated(stored)]):
                with self.unattended(but=Unavailable):
                    self._do_what_is_due(session, stored.get(session))
            return tables.versions_of(self.store.database, followed)
        return {}

    def _do_what_is_due(self, session: str, stored_version: int | None) -> None:
        """A table that is left with no alarm is looked at again: at the next beat, if it is in memory."""
        self._alarms.cancel(session)
        served = self.served(session)
        if served.opening is not None and served.lock.acquire(blocking=False):
            try:
                if stored_version not in (None, served.croupier.chain.version):
                    served.croupier.catch_up()
                now = served.now()
                if served.due():
                    served.croupier.run(served.due, served.now)
                else:
                    self._alarms.set(served.opening, served.croupier.table, now)
            finally:
                served.lock.release()

    @contextmanager
    def unattended(self, but: type[Exception] | tuple[()] = ()) -> Iterator[None]:
        """Nobody waits for this work, and one table's trouble must not stop the others' clocks."""
        try:
            yield
        except but:
            raise
        except TalladorError as error:
            self.note_trouble(error)
        except Exception as error:
            log_failure(error)
