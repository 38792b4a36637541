"""What the routes for audits, disputes and batches answer."""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from tallador.audit.hands.findings import Severity, Verdict
from tallador.db.service import batch_queue
from tallador.db.service.tokens import Role
from tallador.events.dispute import Settlement, Status
from tallador.events.floor import RemedyKind
from tallador.events.opening.rulebooks import Authority
from tallador.histories.reading import AssumedKind
from tallador.web.wire.shapes import Amount, Options, Reason, Remedy


class Applied(BaseModel):
    kind: RemedyKind
    right: bool
    by: str
    why: str


class Assumption(BaseModel):
    kind: AssumedKind
    line: int | None
    text: str


class Passage(BaseModel):
    line: int
    text: str


class Answer(BaseModel):
    label: str = Field(description="What is new in the line.")
    text: str = Field(description="A whole line of notes.")
    line: int
    replaces: bool = Field(description="Whether it takes the place of that line, or goes in before it.")


class Question(BaseModel):
    line: int | None
    text: str
    answers: list[Answer]


class Finding(Reason):
    severity: Severity
    seat: int | None
    step: int | None = Field(description="For PHH the index into `actions`; for a stored session, the version.")
    line: int | None
    options: Options | None
    at_stake: Amount
    by: Literal["player", "dealer"]
    remedy: Remedy | None
    applied: Applied | None = Field(description="What the floor did, where the record says.")
    assumed: list[Assumption] = Field(description="What it rests on that the notes do not say.")


class Owed(BaseModel):
    seat: int
    player: str
    paid: Amount
    due: Amount
    difference: Amount


class OtherRuling(BaseModel):
    rulebook: str
    verdict: Verdict
    findings: list[Finding]


class HandAudit(BaseModel):
    source: str
    hand: int | str | None
    rulebook: str | None
    room: str | None = Field(None, description="Only under a room's own rulebook: its name.")
    verdict: Verdict
    findings: list[Finding]
    finishing_stacks: list[Amount | None] | None
    line: int | None
    label: str | None
    seats: list[int]
    players: list[str]
    payout: list[Owed]
    unchecked: list[str]
    other_rulebook: OtherRuling | None
    error: str | None
    read_as: str | None = Field(description="For notes: the hand as it was understood, in canonical notes.")
    assumed: list[Assumption]
    ignored: list[Passage]
    questions: list[Question]


class Audits(BaseModel):
    hands: list[HandAudit]
    truncated: bool = Field(description="There are more hands than one answer holds.")


class Break(BaseModel):
    dispute: str | None
    first_version: int | None
    last_version: int | None
    text: str


class Verified(BaseModel):
    id: str
    ok: bool
    events: int | None
    head: str | None
    disputes: int | None
    breaks: Break | None


class Deck(BaseModel):
    hand: int
    commitment: str
    secret: str


class Decks(BaseModel):
    decks: list[Deck]


class Attempter(BaseModel):
    id: str
    role: Role
    label: str | None
    seat: int | None


class Refusal(BaseModel):
    number: int
    version: int = Field(description="Where the table was, and stayed.")
    at: int
    hand: int | None
    caller: Attempter
    sealed: bool = Field(description="It names cards that the reader may not see yet, so its details are left out.")
    command: dict[str, Any]
    code: str
    rule: str | None = None
    authority: Authority | None = None
    detail: str | None = None
    source: str | None = None
    numbers: dict[str, Any] | None = None


class Refusals(BaseModel):
    refusals: list[Refusal]
    next: int | None


class DisputeStep(BaseModel):
    by: str
    when: datetime
    why: str


class Dispute(BaseModel):
    id: str = Field(description="The session's id, a dash, and the dispute's number.")
    session: str
    hand: int
    status: Status
    opened: DisputeStep
    resolved: DisputeStep | None
    changes: list[Owed]
    settlement: Settlement | None
    anchor: str
    head: str


class Balance(BaseModel):
    player: str | None = Field(description="Null for the house.")
    played: Amount
    at_table: Amount
    debt: Amount
    net: Amount


class Disputes(BaseModel):
    disputes: list[Dispute]
    ledger: list[Balance]


class Batch(BaseModel):
    id: str
    title: str
    status: batch_queue.Status
    done: int
    total: int
    asked_by: str
    asked_at: datetime
    study: dict[str, Any]
    terms: str = Field(description="Its blinds and sets, in words.")
    error: str | None


class BatchList(BaseModel):
    batches: list[Batch]


class BatchResults(BaseModel):
    model_config = ConfigDict(extra="allow")

    sessions: int
    hands: int
    events: int
    digest: str
    title: str
    seed: int
    first: str
    last: str
    end_reasons: dict[str, int]
    sets: list[dict[str, Any]] = Field(description="For each set of terms: its figures, and its notable sessions.")
    differences: list[dict[str, Any]]
    break_even_fees: list[dict[str, Any]]
