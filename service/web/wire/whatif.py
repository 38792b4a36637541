"""What the "what if" routes answer. Amounts are in the hand's own units."""

from pydantic import BaseModel, Field

from tallador.web.wire.shapes import Options
from tallador.whatif.branches import Kind


class Expected(BaseModel):
    """A mean with its 95% interval. Where it is exact, the three are equal."""

    value: float
    low: float
    high: float


class ExpectedChips(BaseModel):
    seat: int
    player: str
    chips: Expected | None = Field(description="At the end of the hand. Null where the notes give no stack.")
    net: Expected = Field(description="Won or lost over the whole hand.")
    difference: Expected | None = Field(description="Against the first branch.")


class BranchHeading(BaseModel):
    kind: Kind
    rulebook: str
    text: str


class PlayedBranch(BranchHeading):
    exact: bool
    boards: int | None = Field(description="How many were counted, where it is exact.")
    method: str
    players: list[ExpectedChips]
    rake: Expected
    headings: list[str]
    rows: list[list[str]] = Field(description="The same figures, written out.")


class RefusedBranch(BranchHeading):
    why: str


class WhatIfTurn(Options):
    player: str
    ways: list[str]


class WhatIf(BaseModel):
    source: str
    hand: int | str | None
    at: int = Field(description="The version that play went on from.")
    turn: WhatIfTurn | None = Field(description="Whom another move would be for.")
    estimate: bool = Field(description="False only if every branch is exact.")
    assumes_players: bool
    samples: int = Field(description="Fewer than were asked for, if time ran out.")
    seed: int
    title: str
    moment: str
    caution: str
    branches: list[PlayedBranch]
    refused: list[RefusedBranch]
    rests_on: list[str]
    citation: str = Field(description="A paragraph to put in a dispute's reason.")
