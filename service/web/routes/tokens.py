"""Routes that make, list, swap and revoke tokens."""

from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Response

from tallador.db.service.tokens import Token, new_secret, token_for
from tallador.text.words import Text
from tallador.web import limits
from tallador.web.calls import Asked, Call, answer
from tallador.web.wire import bodies, shapes
from tallador.web.wire.problems import Problem

router = APIRouter(tags=["tokens"])

_USED = Text("This link has just been opened by someone else.", "Otra persona acaba de abrir este enlace.")
_NO_TOKEN = Text("There is no token {name}.", "No hay ningún token {name}.")
_LAST_MANAGER = Text(
    "This is the room's only manager, and without one nobody could give access. Give a manager's access first.",
    "Es el único encargado de la sala, y sin uno nadie podría dar accesos. Primero dá otro acceso de encargado.",
)
_HAS_A_NAME = Text(
    "That access already has a name. For another person, give a new one.",
    "Ese acceso ya tiene nombre. Para otra persona, dá uno nuevo.",
)
_SEAT_NEEDS = Text(
    "The role seat needs session and seat, and no other role takes a seat.",
    "El rol seat necesita session y seat, y ningún otro rol lleva asiento.",
)
_MANAGES_ALL = Text("A manager's token takes no session.", "El token de un encargado no lleva session.")
_NOBODY_THERE = Text(
    "No person sits in seat {seat} of a table that this service deals.",
    "No hay ninguna persona en el asiento {seat} de una mesa que reparta este servicio.",
)

TokenId = Annotated[str, Path(pattern=r"^[0-9a-f]{16}$")]


class _Label(bodies.Body):
    label: bodies.Name


def invitation(token: Token, secret: str) -> dict[str, Any]:
    return token.as_json() | {"token": secret, "link": token.link(secret)}


@router.get("/api/me", response_model=shapes.TokenInfo)
async def who_am_i(call: Asked) -> Response:
    """The caller's own token."""
    return answer(call.caller.as_json())


@router.post("/api/sign-in", response_model=shapes.SignedIn)
async def sign_in(call: Asked) -> Response:
    """Swaps the caller's secret for a new one, so that a link works once and whoever made it keeps no copy."""
    secret = new_secret()
    if not await call.quickly(call.open_sessions.tokens.swap, call.caller, secret):
        raise Problem("unauthorized", _USED.of())
    return answer({"token": secret, "me": call.caller._replace(link_opened=True).as_json()})


@router.post("/api/tokens", status_code=201, response_model=shapes.Invitation)
async def make_token(wanted: bodies.NewToken, call: Asked) -> Response:
    """A manager makes any; a dealer, those of seats and spectators. The secret is shown only here.

    A seat's new token revokes the old one, and shows no card that was dealt before it was made.
    """
    call.require("manager", *(("dealer",) if wanted.role in ("seat", "spectator") else ()))
    if wanted.session is None:
        call.require_the_whole_room()
    if (wanted.role == "seat") != (wanted.seat is not None) or (wanted.seat and wanted.session is None):
        raise Problem("invalid", _SEAT_NEEDS.of())
    if wanted.role == "manager" and wanted.session is not None:
        raise Problem("invalid", _MANAGES_ALL.of())
    return answer(await call.quickly(_issue, call, wanted), 201)


def _issue(call: Call, wanted: bodies.NewToken) -> dict[str, Any]:
    secret, seat = new_secret(), wanted.seat
    token = token_for(secret, wanted.role, call.caller.id, wanted.label)._replace(session=wanted.session)
    served = None if wanted.session is None else call.served(wanted.session)
    if served is not None and seat is not None:
        with served.seen_by(call.caller):
            croupier, table = served.croupier, served.croupier.table
            stay = croupier.stay_at(seat)
            if stay is None or croupier.style_at(seat) or served.opening is None or croupier.origin != "dealt":
                raise Problem("invalid", _NOBODY_THERE.of(seat=seat))
            token = token._replace(seat=seat, player=table.seats.player(seat), stay=stay, since=table.version)
    call.open_sessions.tokens.add(token)
    return invitation(token, secret)


@router.get("/api/tokens", response_model=shapes.TokenList)
async def list_tokens(
    call: Asked,
    session: Annotated[str | None, Query(pattern=r"^[0-9a-f]{16}$")] = None,
    skip: Annotated[int, Query(ge=0, le=bodies.MAX_VERSION)] = 0,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE)] = 200,
    staff: Annotated[bool, Query(description="Leave out the players and spectators of single tables.")] = False,
) -> Response:
    """For a manager or an auditor. Newest first, with who made each, and with no secret."""
    call.require("manager", "auditor")
    found = await call.quickly(call.open_sessions.tokens.listed, call.caller.session or session, skip, limit, staff)
    return answer({"tokens": [token.as_json() for token in found]})


@router.delete("/api/tokens/{token}", status_code=204)
async def revoke_token(token: TokenId, call: Asked) -> Response:
    """A manager revokes any token; anyone, their own or one that they made. It stops at once, on every server.

    The last manager's token is refused, with 409.
    """
    found = await call.quickly(call.open_sessions.tokens.named, token)
    if found is None or call.caller.id not in (found.id, found.issued_by):
        call.require("manager")
    if found is None:
        raise Problem("not_found", _NO_TOKEN.of(name=token))
    if not await call.quickly(call.open_sessions.tokens.revoke_unless_last_manager, token):
        raise Problem("conflict", _LAST_MANAGER.of())
    return Response(status_code=204)


@router.post("/api/tokens/{token}/label", include_in_schema=False)
async def label_token(token: TokenId, named: _Label, call: Asked) -> Response:
    """For the staff page. The first manager's token is made before anyone could be asked for a name."""
    call.require("manager")
    if await call.quickly(call.open_sessions.tokens.named, token) is None:
        raise Problem("not_found", _NO_TOKEN.of(name=token))
    if not await call.quickly(call.open_sessions.tokens.give_label, token, named.label):
        raise Problem("conflict", _HAS_A_NAME.of())
    return Response(status_code=204)
