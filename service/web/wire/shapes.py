"""What the service answers. Amounts are in the session's own units, and times in milliseconds since it opened."""

from datetime import datetime
from typing import Any, Final, Literal

from pydantic import BaseModel, Field

from tallador.db.service.tokens import Role
from tallador.events.cards import Street
from tallador.events.floor import RemedyKind
from tallador.events.opening.rulebooks import Authority
from tallador.events.session import EndReason
from tallador.projections.clock import ExtraHand
from tallador.rules.commands import Move
from tallador.rules.procedure import Awaited
from tallador.web.calls import MAX_KEY
from tallador.web.wire.bodies import Card
from tallador.web.wire.problems import KINDS

Amount = int | float
OriginKind = Literal["dealt", "recorded", "simulated", "imported"]

KEYED: Final = {
    "parameters": [
        {
            "name": "Idempotency-Key",
            "in": "header",
            "description": "Sent again by the same token, it counts once. With another body, the answer is 409.",
            "schema": {"type": "string", "maxLength": MAX_KEY, "pattern": "^[ -~]*$"},
        }
    ]
}


class Event(BaseModel):
    """Holds the place of the events' own schema, which msgspec writes."""


class Terms(BaseModel):
    """As `Event` does."""


class Health(BaseModel):
    status: Literal["ok"]


class Problem(BaseModel):
    type: str
    title: str
    status: int
    code: str = Field(json_schema_extra={"enum": list(KINDS)})
    detail: str = Field(description="The cause, ready to show.")
    plain: str | None = Field(None, description="The same for a page's reader, where `detail` names a field or a flag.")
    field: str | None = Field(None, description="For `invalid`, the field at fault.")
    rule: str | None = None
    authority: Authority | None = None
    source: str | None = Field(None, description="The rule and its authority, in words.")
    numbers: dict[str, Any] | None = None
    version: int | None = Field(None, description="For `stale`, where the table is.")


class TokenInfo(BaseModel):
    id: str
    role: Role
    label: str | None
    session: str | None
    seat: int | None
    player: str | None
    issued_by: str | None = Field(description="A token's id. Null if it was made at the command line.")
    issued_at: datetime
    revoked_at: datetime | None
    link_opened: bool | None = Field(description="Whether anyone has signed in with it. Null if that is not known.")


class Invitation(TokenInfo):
    token: str
    link: str = Field(description="Relative to this server. It opens once.")


class SignedIn(BaseModel):
    token: str
    me: TokenInfo


class TokenList(BaseModel):
    tokens: list[TokenInfo]


class Rulebook(BaseModel):
    name: str
    source: str
    min_players: int
    max_players: int
    terms: Terms


class Rulebooks(BaseModel):
    rulebooks: list[Rulebook]
    styles: list[str]


class RoomsCitation(BaseModel):
    room: str
    text: str


class Reason(BaseModel):
    rule: str
    authority: Authority
    room_citation: RoomsCitation | None = Field(None, description="Only under a room's own rulebook. Unchecked.")
    text: str
    numbers: dict[str, Any]


class Remedy(BaseModel):
    kind: RemedyKind
    text: str
    authority: Literal["house"]
    source: str | None
    player: str | None
    seat: int | None
    to: Amount | None
    returned: Amount
    added: Amount
    choices: list["Remedy"]


class Ruling(Reason):
    by: Literal["player", "dealer"] = Field(description="Whose fault it is.")
    remedy: Remedy


class SidePot(BaseModel):
    amount: Amount
    eligible: list[int]


class Pot(BaseModel):
    total: Amount
    pots: list[SidePot]


class Turn(BaseModel):
    to_act: int | None
    street: Street | None
    still_to_act: list[int]
    bet: Amount


class Reopen(BaseModel):
    seat: int
    status: str
    open: bool
    growth: Amount | None
    full_raise: Amount


class Clock(BaseModel):
    now: int = Field(description="The time of the latest event.")
    time_left: int | None
    extra_hand: ExtraHand
    end_reason: EndReason | None


class Button(BaseModel):
    seat: int | None
    small: int | None
    big: int | None


class SeatState(BaseModel):
    seat: int
    player: str
    stack: Amount
    bet: Amount
    cards: list[Card]
    status: Literal["waiting", "in", "all_in", "folded", "mucked"]
    on_break: bool


class Account(BaseModel):
    player: str
    hands: int
    bought: Amount
    fees: Amount
    won: Amount
    taken_away: Amount
    net: Amount


class Options(BaseModel):
    to_act: int | None
    to_call: Amount
    moves: list[Move]
    min_raise_to: Amount | None
    max_raise_to: Amount | None


class Ask(Options):
    pots: list[SidePot]
    reopen: list[Reopen]
    reasons: list[Reason]
    rulebook: str
    waiting_for: Awaited
    remedy: Remedy | None = Field(description="What the floor has to apply. The turn and the pots are those after it.")


class LiveTable(BaseModel):
    name: str | None
    dealer: str | None
    now: int = Field(description="The server's session clock.")
    clock_speed: int
    auto_deal: int | None
    simulated: dict[str, str] = Field(description="Styles, by seat.")
    your_seat: int | None
    undo_to: int | None
    to_show: int | None
    board_cards_due: int | None
    burn_is_out: bool = Field(description="The next street takes no new burn.")
    ruling: Ruling | None = Field(description="The floor's, while play waits for it to be applied.")
    may: list[str] = Field(description="The values of `do` that the caller may send here.")


class State(BaseModel):
    id: str
    version: int
    origin: OriginKind
    terms: Terms
    pot: Pot
    turn: Turn
    reopen: list[Reopen]
    clock: Clock
    hand: int | None
    button: Button
    boards: list[list[Card]]
    seats: list[SeatState]
    ledger: list[Account]
    ask: Ask
    table: LiveTable | None = Field(description="Only for the present of a table that this service opened.")


class Done(BaseModel):
    first_version: int
    version: int = Field(description="Of the last event that this command caused.")
    repeated: bool = Field(description="It had been carried out before, and nothing was added now.")
    state: State = Field(description="The present, which for a repeated command may be later than `version`.")
    invite: Invitation | None


class Entry(BaseModel):
    version: int
    event: Event
    text: str


class EventPage(BaseModel):
    events: list[Entry]
    version: int
    next: int | None = Field(description="The next page's `after`.")


class FollowedEvent(BaseModel):
    position: str
    session: str
    version: int
    event: Event


class FollowedEvents(BaseModel):
    events: list[FollowedEvent]
    position: str | None = Field(description="The next request's `after`.")
    more: bool = Field(description="Whether more are stored already.")


class SessionInfo(BaseModel):
    id: str
    name: str | None
    live: bool = Field(description="This service opened it.")
    rulebook: str
    origin: OriginKind
    scale: int = Field(description="Decimal places. `rake` and `fees` are in the smallest unit.")
    version: int
    head: str
    hands: int
    clock: int
    end_reason: EndReason | None
    rake: int
    fees: int
    kept: Literal["events", "summary"]
    opened: str | None = Field(description="ISO 8601, with only the parts that are known.")
    table: str | None
    dealers: list[str]
    players: list[str]
    simulated: bool = Field(description="A batch's session, a table with a simulated player, or a fast clock.")


class SessionList(BaseModel):
    sessions: list[SessionInfo]
    next: int | None


class HandInfo(BaseModel):
    number: int
    first_version: int
    last_version: int | None
    started_at: int
    players: int
    pot: int
    rake: int


class HandList(BaseModel):
    hands: list[HandInfo]
