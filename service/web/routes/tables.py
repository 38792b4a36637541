"""Routes that open a table and give it commands."""

import hmac
import secrets
from datetime import datetime
from typing import Annotated, Any

import sqlalchemy as sa
from fastapi import APIRouter, Body, Request, Response

from tallador.db import schema
from tallador.db.log.store import CommandKey
from tallador.db.service import tables
from tallador.db.service.tokens import hash_of, new_secret, token_for, wall_clock
from tallador.events.codec import to_json
from tallador.events.commit import Commit
from tallador.events.session import Origin, PlayerSeated
from tallador.live.croupier import Croupier
from tallador.rules.citation import Refused
from tallador.rules.commands import ChangeDealer, OpenSession
from tallador.rules.session.validation import terms_from
from tallador.text.dates import stored_moment
from tallador.text.errors import TalladorError
from tallador.text.words import Text
from tallador.web.calls import Asked, Call, SessionId, answer
from tallador.web.card_visibility import CardVisibility
from tallador.web.orders import commands_for, only_dealt
from tallador.web.room_rulebook import rulebook_to_open
from tallador.web.routes.tokens import invitation
from tallador.web.served_session import ServedSession
from tallador.web.wire import bodies, shapes
from tallador.web.wire.incidents import cards_named
from tallador.web.wire.problems import Problem, code_of, particulars

router = APIRouter(tags=["tables"])

_NEEDS_A_CLOCK = Text(
    "auto_deal needs terms.minutes, or the table would never stop.",
    "auto_deal necesita terms.minutes; si no, la mesa no pararía nunca.",
)
_GIVE_A_LENGTH = Text(
    "A table that starts its own hands needs a length. Give one, or leave the pause blank.",
    "Una mesa que empieza sola cada mano necesita una duración. Indicala, o dejá la pausa en blanco.",
)
_NOT_LIVE = Text(
    "Session {session} was not opened by this service, so it takes no commands.",
    "La sesión {session} no se abrió desde este servicio, así que no acepta comandos.",
)


@router.post("/api/sessions/{session}/commands", response_model=shapes.Done, openapi_extra=shapes.KEYED)
async def give_command(
    session: SessionId, order: Annotated[bodies.AnyOrder, Body(discriminator="do")], request: Request
) -> Response:
    """One command and the dealer's steps after it, stored together before the answer is sent.

    A manager or a dealer runs the table. At a dealt table only a seat's own token acts for it; at a recorded table
    the dealer enters everything. `table.may` in the state lists what the caller may send.
    """
    call = Call(request)  # On the busiest route, without a dependency's cost.
    done = await call.quickly(_carry_out, call, session, order, call.key(order))
    call.open_sessions.announce(session, done["version"])
    return answer(done)


@router.post("/api/sessions", status_code=201, response_model=shapes.State, openapi_extra=shapes.KEYED)
async def open_table(table: bodies.NewTable, call: Asked) -> Response:
    """For a manager or a dealer. The session's clock starts now."""
    call.require("manager", "dealer")
    call.require_the_whole_room()
    state = await call.quickly(_open, call, table, call.key(table))
    response = answer(state, 201)
    response.headers["Location"] = f"/api/sessions/{state['id']}"
    return response


def _open(call: Call, table: bodies.NewTable, key: CommandKey | None) -> dict[str, Any]:
    terms = terms_from(rulebook_to_open(call, table), table.terms.model_dump(exclude_unset=True))
    if table.kind == "recorded" and (table.auto_deal or table.clock_speed != 1):
        raise only_dealt("auto_deal" if table.auto_deal else "clock_speed")
    if table.auto_deal and terms.minutes is None:
        raise Problem("invalid", _NEEDS_A_CLOCK.of(), "terms.minutes").in_plain_words(_GIVE_A_LENGTH.of())
    # A clock that ran fast must show in the chained record itself.
    origin = Origin(table.kind, None if table.clock_speed == 1 else {"clock_speed": table.clock_speed})
    opening = tables.Opening(secrets.token_hex(8), table.name, wall_clock(), table.clock_speed, table.auto_deal)
    croupier = Croupier(call.store, opening.session)

    def list_it(connection: sa.Connection, commit: Commit) -> None:
        call.store.database.insert(connection, schema.live_tables, [opening])

    dealer = table.dealer or (call.caller.label if call.caller.role == "dealer" else None)
    opened = stored_moment(datetime.fromtimestamp(opening.opened_at // 1000).astimezone())
    given = [OpenSession(terms, origin, opened, table.name), *([ChangeDealer(dealer)] if dealer else [])]
    receipt = croupier.run(lambda: given, lambda: 0, key, also=list_it)
    if not receipt.repeated:
        call.open_sessions.hold(ServedSession(croupier, opening))
    return call.state(receipt.stream)


def _carry_out(call: Call, session: str, order: bodies.AnyOrder, key: CommandKey | None) -> dict[str, Any]:
    served, caller = call.served(session), call.caller
    if served.opening is None:
        raise Problem("conflict", _NOT_LIVE.of(session=session))
    croupier = served.croupier
    invite = _Invite(call, croupier, key) if isinstance(order, bodies.SeatOrder) and order.style is None else None
    with served.lock:
        try:
            receipt = croupier.run(
                lambda: commands_for(order, caller, croupier),
                served.now,
                key,
                order.expected_version,
                tag=caller.id,
                also=None if invite is None else invite.issue,
            )
        except (Refused, Problem) as refusal:
            _keep(call, served, order, refusal)
            raise
        state = served.state(caller, CardVisibility(caller, croupier), call.lang)
    return {
        "first_version": receipt.first,
        "version": receipt.last,
        "repeated": receipt.repeated,
        "state": state,
        "invite": None if invite is None else invite.as_json(),
    }


class _Invite:
    """A seat's token, stored in the transaction that seats its player."""

    def __init__(self, call: Call, croupier: Croupier, key: CommandKey | None) -> None:
        self._call = call
        self._croupier = croupier
        # Only its hash is stored, so a command that may be sent again must be able to work it out again.
        seed = None if key is None else f"seat\n{croupier.id}\n{key.id}".encode()
        self._secret = new_secret() if seed is None else hmac.new(call.secret.encode(), seed, "sha256").hexdigest()

    def issue(self, connection: sa.Connection, commit: Commit) -> None:
        for version, event in enumerate(self._croupier.table.log[commit.first - 1 :], commit.first):
            if type(event) is PlayerSeated and self._croupier.origin == "dealt":
                token = token_for(self._secret, "seat", self._call.caller.id)._replace(
                    session=self._croupier.id, seat=event.seat, player=event.player, stay=version, since=version
                )
                self._call.open_sessions.tokens.add(token, connection)

    def as_json(self) -> dict[str, Any] | None:
        """None once the player has signed in with it."""
        token = self._call.open_sessions.tokens.find(hash_of(self._secret))
        return None if token is None else invitation(token, self._secret)


def _keep(call: Call, served: ServedSession, order: bodies.AnyOrder, refusal: TalladorError) -> None:
    """For the auditor. Bad input and a lost race are no attempts on the game."""
    if code_of(refusal) in ("refused", "forbidden") and not served.over:
        caller, table = call.caller, served.croupier.table
        command = order.model_dump(exclude_none=True)
        if isinstance(order, bodies.FloorOrder) and (cards := cards_named(order.incident)):
            command["cards"] = cards  # That key seals it until the hand is over.
        body = {
            "at": served.now(),
            "hand": table.clock.hand if table.turn.in_hand else None,
            "caller": {"id": caller.id, "role": caller.role, "label": caller.label, "seat": caller.seat},
            "command": command,
            "en": particulars(refusal, "en"),
            "es": particulars(refusal, "es"),
        }
        tables.keep_refusal(call.store.database, served.croupier.id, table.version, to_json(body).decode())
