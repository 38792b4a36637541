"""What every request passes before a route sees it: the token, the rate, the body's size and its nesting."""

import asyncio
import re
import time
from collections import OrderedDict
from typing import Final

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tallador.db.service.tokens import Token, hash_of
from tallador.text.errors import TalladorError
from tallador.text.words import Text
from tallador.web import limits
from tallador.web.calls import STAFF, require
from tallador.web.open_sessions import OpenSessions
from tallador.web.wire.problems import FAILED, Problem, header, log_failure, response_for

# Their body is a file.
UPLOADS: Final = ("/api/audits", "/api/reports", "/api/desk", "/api/desk/store", "/api/whatif", "/api/room/seal-checks")

_BEARER: Final = re.compile(r"bearer +([0-9a-f]{64}) *", re.IGNORECASE)
_STRINGS: Final = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_REMEMBERED: Final = 10_000
_SAFETY: Final = (
    (b"content-security-policy", b"default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
)

_NO_TOKEN = Text(
    "This needs a valid token, sent as `Authorization: Bearer TOKEN`. A link opens only once; a manager can make "
    "another, and so can `tallador token`.",
    "Hace falta un token válido, enviado como `Authorization: Bearer TOKEN`. Un enlace se abre una sola vez; un "
    "encargado puede crear otro, y también `tallador token`.",
)
_ENDED = Text(
    "This access no longer works: it was withdrawn, or its link had already been opened. Ask for a new link.",
    "Este acceso ya no sirve: fue retirado, o su enlace ya se había abierto. Pedí un enlace nuevo.",
)
_TOO_FAST = Text(
    "The limit is {rate} requests a second. Wait a moment.",
    "El límite es de {rate} pedidos por segundo. Esperá un momento.",
)
_TOO_LARGE = Text(
    "The body may have at most {most:count} bytes.", "El cuerpo puede tener {most:count} bytes como máximo."
)
_TOO_DEEP = Text(
    "The JSON may nest at most {most:count} levels.", "El JSON puede anidar {most:count} niveles como máximo."
)
_TOO_SLOW = Text(
    "The body did not arrive within {most:count} seconds.", "El cuerpo no llegó dentro de los {most:count} segundos."
)
_NOT_UTF8 = Text("JSON must be sent as UTF-8.", "El JSON debe enviarse en UTF-8.")


class Allowances:
    """A bucket for each name, which fills at `rate` a second up to two seconds' worth."""

    def __init__(self, rate: int) -> None:
        self.rate = rate
        self._left: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def __contains__(self, name: str) -> bool:
        return name in self._left

    def spend(self, name: str, cost: int = 1) -> None:
        now, full = time.monotonic(), 2.0 * self.rate
        left, then = self._left.pop(name, (full, now))
        left = min(full, left + (now - then) * self.rate)
        self._left[name] = (left if left < 1 else left - cost, now)
        if len(self._left) > _REMEMBERED:
            self._left.popitem(last=False)
        if left < 1:
            raise Problem("too_many", _TOO_FAST.of(rate=self.rate))


class Gate:
    def __init__(self, app: ASGIApp, open_sessions: OpenSessions, rate: int) -> None:
        self._app = app
        self._open_sessions = open_sessions
        self._tokens = Allowances(rate)
        self._strangers = Allowances(limits.BAD_TOKEN_RATE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def send_safely(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                given = {name for name, _ in message["headers"]}
                message["headers"] = [*message["headers"], *(each for each in _SAFETY if each[0] not in given)]
            await send(message)

        try:
            if scope["path"] == "/api" or scope["path"].startswith("/api/"):
                scope["caller"], scope["secret"] = await self._caller(scope)
            if scope["method"] not in ("GET", "HEAD"):
                receive = _replaying(await _body(scope, receive), receive)
            await self._app(scope, receive, send_safely)
        except Exception as error:
            known = error if isinstance(error, TalladorError) else Problem("failed", FAILED.of())
            if known is not error:
                log_failure(error)
            self._open_sessions.note_trouble(known)
            if not started:
                await response_for(known, scope)(scope, receive, send_safely)
        return None

    async def _caller(self, scope: Scope) -> tuple[Token, str]:
        bearer = _BEARER.fullmatch(header(scope, b"authorization"))
        if bearer is None:
            raise Problem("unauthorized", _NO_TOKEN.of()).in_plain_words(_ENDED.of())
        digest, address = hash_of(bearer[1]), (scope.get("client") or ("",))[0]
        known = digest in self._tokens
        # Someone's guesses must not lock out those who are signed in behind the same proxy.
        if known:
            self._tokens.spend(digest)
        else:
            self._strangers.spend(address, 0)
        token = await self._open_sessions.token(digest)
        if token is None:
            self._strangers.spend(address)
            raise Problem("unauthorized", _ENDED.of())
        if not known:
            self._tokens.spend(digest)
        return token, bearer[1]


async def _body(scope: Scope, receive: Receive) -> bytes:
    is_file = scope["path"] in UPLOADS
    if is_file:  # Before ten megabytes are read for nothing.
        require(scope["caller"], *STAFF)
    most = limits.UPLOAD_BYTES if is_file else limits.BODY_BYTES
    declared = header(scope, b"content-length")
    if declared.isdecimal() and int(declared[:20]) > most:
        raise Problem("too_large", _TOO_LARGE.of(most=most))
    body, more = bytearray(), True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more:
                message = await receive()
                if message["type"] != "http.request":  # The caller hung up, and half a body is no command.
                    raise TimeoutError
                body += message.get("body", b"")
                more = message.get("more_body", False)
                if len(body) > most:
                    raise Problem("too_large", _TOO_LARGE.of(most=most))
    except TimeoutError:
        raise Problem("too_slow", _TOO_SLOW.of(most=limits.BODY_SECONDS)) from None
    if not is_file and "caller" in scope:  # Outside the API, a body is a room's rulebook and no JSON.
        _check_nesting(body)
    return bytes(body)


def _check_nesting(body: bytearray) -> None:
    if 0 in body:  # Python would read it as UTF-16, in which the count below means nothing.
        raise Problem("malformed", _NOT_UTF8.of())
    if body.count(b"[") + body.count(b"{") <= limits.NESTING:
        return
    depth = 0
    for byte in _STRINGS.sub(b"", body):
        depth += (byte in b"[{") - (byte in b"]}")
        if depth > limits.NESTING:
            raise Problem("too_large", _TOO_DEEP.of(most=limits.NESTING))


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread = [body]

    async def again() -> Message:
        return {"type": "http.request", "body": unread.pop()} if unread else await receive()

    return again
