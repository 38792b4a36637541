"""What a route knows of its caller, and how it answers."""

from collections.abc import Callable
from hashlib import sha256
from typing import Annotated, Any, Final, TypeVar

from fastapi import Depends, Path, Request, Response
from pydantic import BaseModel

from tallador.db.log.store import CommandKey
from tallador.db.service.tokens import Role, Token
from tallador.events.base import Event
from tallador.events.codec import to_json
from tallador.text.words import Text
from tallador.web.open_sessions import OpenSessions
from tallador.web.served_session import ServedSession
from tallador.web.wire.problems import Problem, header, language_of

_T = TypeVar("_T")

MAX_KEY: Final = 200
STAFF: Final = ("manager", "dealer", "auditor")

_ROLES: dict[str, Text] = {
    "manager": Text("a manager", "un encargado"),
    "dealer": Text("a dealer", "un tallador"),
    "auditor": Text("an auditor", "un auditor"),
    "seat": Text("a player", "un jugador"),
    "spectator": Text("a spectator", "un espectador"),
}

_NOT_YOUR_ROLE = Text("Only {roles:or} may do this.", "Esto solo puede hacerlo {roles:or}.")
_ONE_SESSION = Text("This token reaches only session {session}.", "Este token solo sirve para la sesión {session}.")
_BAD_KEY = Text(
    "Idempotency-Key may have at most {most} characters, all of them printable ASCII.",
    "Idempotency-Key puede tener hasta {most} caracteres, todos ASCII imprimibles.",
)

SessionId = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$", description="The session's full id.")]


def require(caller: Token, *roles: Role) -> None:
    if caller.role not in roles:
        raise Problem("forbidden", _NOT_YOUR_ROLE.of(roles=[_ROLES[role] for role in roles]))


class Call:
    def __init__(self, request: Request) -> None:
        self._scope = request.scope
        self.caller: Token = request.scope["caller"]
        self.secret: str = request.scope["secret"]
        self.open_sessions: OpenSessions = request.app.state.open_sessions
        self.store = self.open_sessions.store
        self.lang = language_of(request.scope)

    def require(self, *roles: Role) -> None:
        require(self.caller, *roles)

    def require_the_whole_room(self) -> None:
        if self.caller.session is not None:
            raise Problem("forbidden", _ONE_SESSION.of(session=self.caller.session))

    def key(self, body: BaseModel) -> CommandKey | None:
        """The same key with another path or body is another command."""
        name = header(self._scope, b"idempotency-key")
        if not name:
            return None
        if len(name) > MAX_KEY or not (name.isascii() and name.isprintable()):
            raise Problem("invalid", _BAD_KEY.of(most=MAX_KEY))
        digest = sha256(f"{self._scope['path']}\n{body.model_dump_json()}".encode()).hexdigest()
        return CommandKey(self.caller.id, name, digest)

    async def quickly(self, work: Callable[..., _T], *arguments: Any) -> _T:
        return await self.open_sessions.quickly(work, *arguments)

    async def slowly(self, work: Callable[..., _T], *arguments: Any) -> _T:
        """For work that grows with a session or a file."""
        return await self.open_sessions.slowly(work, *arguments)

    # These may wait for the database, so they run in a thread.

    def reached(self, session: str) -> str:
        """The same id, if it names a session that the token reaches."""
        self._check_reach(session)
        self.open_sessions.check_exists(session)
        return session

    def served(self, session: str) -> ServedSession:
        self._check_reach(session)
        return self.open_sessions.served(session)

    def _check_reach(self, session: str) -> None:
        if self.caller.session not in (None, session):
            raise Problem("forbidden", _ONE_SESSION.of(session=self.caller.session))

    def seen_log(self, session: str) -> list[Event]:
        """With every card that the caller may not see unknown."""
        served = self.served(session)
        with served.seen_by(self.caller) as visibility:
            return visibility.log(served.croupier.table.log)

    def state(self, session: str, moment: str | None = None) -> dict[str, Any]:
        served = self.served(session)
        with served.seen_by(self.caller) as visibility:
            if moment is None:
                return served.state(self.caller, visibility, self.lang)
            return served.state_at(visibility, moment, self.lang)


async def _call(request: Request) -> Call:
    return Call(request)


Asked = Annotated[Call, Depends(_call)]


def answer(value: Any, status: int = 200) -> Response:
    """Routes declare pydantic models, and a test holds these answers to them. Building them would double the cost."""
    return Response(to_json(value), status, media_type="application/json")


def page(html: str) -> Response:
    """A report: one inline style sheet, and no script."""
    policy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; frame-ancestors 'none'"
    return Response(html, headers={"Content-Security-Policy": policy}, media_type="text/html")
