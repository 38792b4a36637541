"""A dispute over one hand. It has a chain of its own, so that a session's head covers play alone."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Final, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from tallador.events.chain import Chain
from tallador.events.codec import FORMAT, newer_format
from tallador.events.commit import COMMIT_MISSING, NOT_EVENTS, BrokenChain, Commit
from tallador.events.limits import Chips, Count, Seat

MAX_DISPUTES: Final = 200  # In one session.
MAX_REASON: Final = 2000

Moment = Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ\Z")]
Outcome = Literal["uphold", "correct", "void"]
Settlement = Literal["table", "debt"]
Status = Literal["open", "upheld", "corrected", "voided"]


class DisputeEvent(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type"):
    status: ClassVar[Status]
    when: Moment
    by: str
    why: str


class DisputeOpened(DisputeEvent, frozen=True, tag="dispute_opened"):
    status = "open"
    hand: Count
    anchor_version: Count  # Where the commit ends that holds the hand's last event so far.
    anchor: str  # That commit's hash, which covers the hand and all before it.


class Change(Struct, frozen=True, forbid_unknown_fields=True):
    """What a player had taken from the pot, earlier corrections included, and what the resolution gives."""

    seat: Seat
    player: str
    paid: Chips
    due: Chips

    @property
    def difference(self) -> int:
        return self.due - self.paid


class HandUpheld(DisputeEvent, frozen=True, tag="hand_upheld"):
    status = "upheld"


class Correction(DisputeEvent, frozen=True):
    """What the differences add up to comes from the house."""

    changes: tuple[Change, ...]
    settlement: Settlement


class PayoutCorrected(Correction, frozen=True, tag="payout_corrected"):
    status = "corrected"


class HandVoided(Correction, frozen=True, tag="hand_voided"):
    status = "voided"


Resolution = HandUpheld | PayoutCorrected | HandVoided

_DECODER: Final = msgspec.json.Decoder(tuple[DisputeOpened | Resolution])


class Dispute(NamedTuple):
    """A dispute whose chain has been checked. Each step is one commit."""

    id: str
    opened: DisputeOpened
    resolution: Resolution | None
    commits: list[Commit]

    @property
    def session(self) -> str:
        return session_of(self.id)

    @property
    def hand(self) -> int:
        return self.opened.hand

    @property
    def head(self) -> str:
        return self.commits[-1].hash

    @property
    def status(self) -> Status:
        return (self.resolution or self.opened).status

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.resolution.changes if isinstance(self.resolution, Correction) else ()

    @property
    def settlement(self) -> Settlement | None:
        """None where no chip changes hands."""
        moved = any(change.difference for change in self.changes)
        return self.resolution.settlement if isinstance(self.resolution, Correction) and moved else None


def chips_moved(changes: Sequence[Change]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The seats whose stacks change, and by how much."""
    moved = [change for change in changes if change.difference]
    return tuple(change.seat for change in moved), tuple(change.difference for change in moved)


def dispute_id(session: str, number: int) -> str:
    return f"{session}-{number}"


def session_of(dispute: str) -> str:
    return dispute.partition("-")[0]


def commit_event(chain: Chain, event: DisputeEvent, salt: str) -> Commit:
    return chain.link(msgspec.json.encode([event]), 1, salt)


def followed_dispute(dispute: str, commits: Sequence[Commit]) -> Dispute:
    """Raises `BrokenChain` unless these are an opening and at most one resolution, each with its right hash."""
    chain = Chain(dispute)
    opened: DisputeOpened | None = None
    resolution: Resolution | None = None
    for commit in commits:
        chain.check(commit)
        event = _event_in(commit)
        if isinstance(event, DisputeOpened) and commit.last == commit.first == 1:
            opened = event
        elif isinstance(event, Resolution) and commit.last == commit.first == 2:
            resolution = event
        else:
            raise BrokenChain(dispute, commit.first, commit.first, NOT_EVENTS)
        chain.version, chain.head = commit.last, commit.hash
    if opened is None:
        raise BrokenChain(dispute, 1, 1, COMMIT_MISSING)
    return Dispute(dispute, opened, resolution, list(commits))


def _event_in(commit: Commit) -> DisputeEvent | None:
    if commit.format > FORMAT:
        raise newer_format(commit.format)
    try:
        event: DisputeEvent = _DECODER.decode(commit.payload)[0]
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None
    return event
