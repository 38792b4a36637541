"""What a caller may send. Amounts are whole chips."""

from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from tallador.db.service.tokens import Role
from tallador.events.cards import DECK, UNKNOWN
from tallador.events.dispute import MAX_REASON, Outcome
from tallador.events.floor import RemedyKind
from tallador.events.limits import MAX_CHIPS, MAX_NAME, MAX_SEATS
from tallador.events.opening.rulebooks import RULEBOOKS
from tallador.events.opening.terms import Terms
from tallador.histories.room.reader import MAX_BYTES
from tallador.rules.commands import Move
from tallador.rules.session.validation import model_of
from tallador.simulator.players.styles import STYLES
from tallador.text.words import printable
from tallador.web.wire.incidents import Told

MAX_VERSION: Final = 2**31 - 1


def _printable(text: str) -> str:
    if printable(text) != text:
        raise ValueError("unprintable")
    return text


if TYPE_CHECKING:
    RulebookName = str
    StyleName = str
    Card = str
    SeenCard = str
    SeatKey = str
else:
    RulebookName = Literal[tuple(RULEBOOKS)]
    StyleName = Literal[tuple(STYLES)]  # The built-in players, and nothing that could name code.
    Card = Literal[(*DECK, UNKNOWN)]
    SeenCard = Literal[DECK]
    SeatKey = Literal[tuple(str(seat) for seat in range(1, MAX_SEATS + 1))]

Seat = Annotated[int, Field(ge=1, le=MAX_SEATS)]
OwnSeat = Annotated[Seat | None, Field(description="A seat's token may leave it out.")]
Chips = Annotated[int, Field(ge=0, le=MAX_CHIPS)]
Version = Annotated[int, Field(ge=0, le=MAX_VERSION)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME), AfterValidator(_printable)]
Reason = Annotated[str, Field(min_length=1, max_length=MAX_REASON)]
Winners = Annotated[list[Seat], Field(min_length=1, max_length=MAX_SEATS)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


def _table_terms() -> Any:
    fixed = ("rulebook", "rules_version", "scale")
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation(), Field(default_factory=lambda: None))
        for name, field in model_of(Terms).model_fields.items()
        if name not in fixed
    }
    return create_model("TableTerms", __base__=Body, __doc__="What is left out is the rulebook's own.", **fields)


if TYPE_CHECKING:
    TableTerms = Body
else:
    TableTerms = _table_terms()


class NewTable(Body):
    rulebook: RulebookName
    room_rulebook: Annotated[str, Field(max_length=MAX_BYTES)] | None = Field(
        None, description="For a manager. The text of a room's own TOML file, whose base is `rulebook`. Never a path."
    )
    kind: Literal["dealt", "recorded"] = Field("dealt", description="Dealt by the service, or recorded by a dealer.")
    name: Name | None = Field(None, description="The table's.")
    dealer: Name | None = Field(None, description="Left out, a dealer's token gives its label.")
    terms: TableTerms = Field(default_factory=TableTerms)
    auto_deal: Annotated[int, Field(ge=1, le=3600)] | None = Field(
        None,
        description="Seconds on the session's clock between hands, after the first. For dealt tables with a clock.",
    )
    clock_speed: int = Field(
        1, ge=1, le=3600, description="For training: at 60, an hour passes in a minute. Dealt only."
    )


class Order(Body):
    expected_version: Version | None = Field(None, description="Answers 409 unless the table is at this version.")


class SeatOrder(Order):
    """Seats a player. A person's seat at a dealt table comes with its token."""

    do: Literal["seat"]
    player: Name
    chips: Chips | None = Field(None, description="The first purchase. Left out, 100 big blinds or the least allowed.")
    seat: Seat | None = Field(
        None, description="At a recorded table, the seat drawn there. Left out, it is drawn here."
    )
    style: StyleName | None = Field(None, description="Makes it a simulated player. Dealt only.")


class DealerOrder(Order):
    """Names who deals from the next hand on. Between hands only."""

    do: Literal["change_dealer"]
    dealer: Name


class BuyOrder(Order):
    do: Literal["buy"]
    seat: OwnSeat = None
    chips: Chips


class PresenceOrder(Order):
    """A player on a break checks or folds. One who leaves in a hand folds, and goes when it ends."""

    do: Literal["take_break", "come_back", "leave"]
    seat: OwnSeat = None


class StartOrder(Order):
    """Moves the button and posts the blinds. A dealt table also deals."""

    do: Literal["start_hand"]
    button: Seat | None = Field(None, description="At a recorded table's first hand, the button drawn there.")


class ActOrder(Order):
    do: Literal["act"]
    seat: OwnSeat = None
    move: Move
    to: Chips | None = Field(None, description="A bet's or raise's total for the round.")


class DealOrder(Order):
    """Recorded only. The hole cards have gone out; those not given stay unknown."""

    do: Literal["deal"]
    cards: dict[SeatKey, Annotated[list[Card], Field(min_length=2, max_length=2)]] = {}


class BoardOrder(Order):
    """Recorded only."""

    do: Literal["board"]
    cards: list[Card] = Field(min_length=1, max_length=3)
    burn: Card = UNKNOWN


class ShowOrder(Order):
    """Recorded only."""

    do: Literal["show"]
    seat: Seat
    cards: Annotated[list[SeenCard], Field(min_length=2, max_length=2)] | None = Field(
        None, description="Left out, those entered at the deal."
    )


class MuckOrder(Order):
    """Recorded only."""

    do: Literal["muck"]
    seat: Seat


class PayOrder(Order):
    """Recorded only. Ends the hand, after which nothing in it can be taken back."""

    do: Literal["pay"]
    winners: Annotated[list[Winners], Field(max_length=MAX_SEATS)] | None = Field(
        None, description="Where unknown cards decide: who won each pot, from the main one up."
    )
    awards: dict[SeatKey, Chips] | None = Field(None, description="In place of `winners`: what each seat was paid.")
    rake: Chips | None = Field(None, description="Left out, what the terms say.")


class FloorOrder(Order):
    """Recorded only. Tells the floor what happened. Play then waits for `table.ruling` to be applied."""

    do: Literal["call_floor"]
    incident: Told


class RemedyOrder(Order):
    """Recorded only. Applies `table.ruling`. Where the floor decides, a manager sends it, with `kind` and `why`."""

    do: Literal["apply_remedy"]
    kind: RemedyKind | None = Field(None, description="Left out, the one that is due.")
    cards: Annotated[list[Card], Field(max_length=3)] | None = Field(
        None, description="The flop as it was made again, or the card that replaces an exposed one."
    )
    by: Name | None = Field(None, description="Who decided. Left out, the token's label. The token is named beside it.")
    why: Reason | None = None


class RetractOrder(Order):
    """Recorded only. Takes back a slip, by a new event. A hand itself can be taken back until its first card."""

    do: Literal["retract"]
    to_version: Version | None = Field(None, description="Left out, the version before the last command.")


class EndOrder(Order):
    """For a table with no clock. Under CABA and PBA a session ends by itself."""

    do: Literal["end"]


Entry = DealOrder | BoardOrder | ShowOrder | MuckOrder | PayOrder | FloorOrder | RemedyOrder
AnyOrder = SeatOrder | DealerOrder | BuyOrder | PresenceOrder | StartOrder | ActOrder | Entry | RetractOrder | EndOrder


class NewToken(Body):
    role: Role
    label: Name | None = Field(None, description="Whose it is. Disputes are signed with it.")
    session: Annotated[str, Field(pattern=r"^[0-9a-f]{16}$")] | None = Field(
        None, description="The only one it reaches."
    )
    seat: Seat | None = Field(None, description="For the role `seat`: replaces the token of whoever sits there now.")


class NewDispute(Body):
    hand: Annotated[int, Field(ge=1, le=MAX_VERSION)]
    why: Reason
    by: Name | None = Field(None, description="For staff: who complains. The token is named beside it.")


class NewResolution(Body):
    outcome: Outcome
    why: Reason
    by: Name | None = None
    payout: dict[SeatKey, Chips] | None = Field(
        None, description="For `correct`, in the smallest unit. Left out, what the rules give."
    )
    as_debt: bool = Field(False, description="Record a debt even where the chips could still be moved at the table.")
