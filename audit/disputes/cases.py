"""Opening and resolving disputes. Each step says who, when and why, and nothing is ever edited."""

import re
import secrets
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from msgspec.structs import replace

from tallador.audit.disputes.corrections import corrected, disputed_hand, voided
from tallador.db.log.deck_secrets import with_deck_secrets
from tallador.db.log.disputes import KIND, count_disputes, disputed_sessions, disputes_of, with_disputes
from tallador.db.log.integrity import Log
from tallador.db.log.read_models import whole_session
from tallador.db.log.store import CommandKey, Repeated, Store
from tallador.events.base import Event
from tallador.events.chain import Chain
from tallador.events.dispute import (
    MAX_DISPUTES,
    MAX_REASON,
    Correction,
    Dispute,
    DisputeEvent,
    DisputeOpened,
    HandUpheld,
    HandVoided,
    Outcome,
    PayoutCorrected,
    Resolution,
    chips_moved,
    commit_event,
    dispute_id,
    session_of,
)
from tallador.events.limits import MAX_NAME
from tallador.events.opening.terms import Terms
from tallador.projections.hands import hands_in
from tallador.projections.table import Table
from tallador.rules.commands import CorrectStacks
from tallador.rules.decide import decide
from tallador.rules.ruling import Ruling
from tallador.simulator.session.from_seed import load
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import Text, in_units, printable

_WHO = Text(
    "Say who does this, in 1 to {most:count} printable characters.",
    "Indicá quién lo hace, con 1 a {most:count} caracteres imprimibles.",
)
_WHY = Text(
    "Say why, in 1 to {most:count} printable characters.",
    "Indicá el motivo, con 1 a {most:count} caracteres imprimibles.",
)
_TOO_MANY = Text(
    "Session {session} already has {most:count} disputes, which is the limit.",
    "La sesión {session} ya tiene {most:count} disputas, que es el límite.",
)
_NO_DISPUTE = Text(
    "There is no dispute {name}. `tallador dispute list` shows their ids.",
    "No hay ninguna disputa {name}. `tallador dispute list` muestra sus ids.",
)
_RESOLVED = Text(
    "Dispute {dispute} was already resolved by {by}. To change the outcome, open another dispute on hand {hand}.",
    "La disputa {dispute} ya fue resuelta por {by}. Para cambiar el resultado, abrí otra disputa sobre la mano {hand}.",
)
_IN_PLAY = Text(
    "Hand {hand} is still in play. Finish it first, and then correct it or void it.",
    "La mano {hand} todavía está en juego. Terminala primero, y después corregila o anulala.",
)
_ONLY_TO_CORRECT = Text("Only a correction takes a payout.", "Solo una corrección lleva un pago.")
_NO_OUTCOME = Text("The outcome must be uphold, correct or void.", "El resultado debe ser uphold, correct o void.")
_MOVED_ON = Text(
    "Session {session} changed while this was being resolved. Nothing was recorded; try again.",
    "La sesión {session} cambió mientras se resolvía esto. No se registró nada; probá de nuevo.",
)


class NoDispute(BadInput):
    """Nothing goes by that name."""


def load_with_disputes(store: Store, session: str) -> Log:
    """All that an export holds, by id, prefix or `last`. Raises `BrokenChain` if any has been tampered with."""
    return with_deck_secrets(store, with_disputes(store, load(store, session)))


def disputed_logs(store: Store, session: str | None = None) -> Iterator[Log]:
    """The session named, or every session that has a dispute."""
    for name in disputed_sessions(store) if session is None else [session]:
        yield load_with_disputes(store, name)


def find_dispute(store: Store, name: str) -> tuple[Log, Dispute]:
    """`name` is a session's id, prefix or `last`, a dash, and the dispute's number."""
    parts = re.fullmatch(r"(\w+)-([0-9]{1,9})", name)
    log = None if parts is None else load_with_disputes(store, parts[1])
    if parts is None or log is None or not 1 <= int(parts[2]) <= len(log.disputes):
        raise NoDispute(_NO_DISPUTE.of(name=name[:40]))
    return log, log.disputes[int(parts[2]) - 1]


def open_dispute(store: Store, session: str, hand: int, *, by: str, why: str, key: CommandKey | None = None) -> Dispute:
    """On any hand that has begun. With a `key`, the same call made again returns the dispute that it opened."""
    signed = _signed(by, why)
    log = load_with_disputes(store, session)
    disputed_hand(log, hand)
    last = next(entry.last_version for entry in hands_in(log.events) if entry.number == hand) or len(log.events)
    anchor = next(commit for commit in log.commits if commit.last >= last)
    if log.summary is not None:  # A disputed hand must not depend on a simulator that may change.
        store.add([whole_session(log.id, Table(log.events), log.commits)])
    with store.database.writing() as connection:
        store.database.lock(connection, log.id)
        count = count_disputes(connection, log.id)
        if count >= MAX_DISPUTES:
            raise BadInput(_TOO_MANY.of(session=log.id, most=MAX_DISPUTES))
        opening = DisputeOpened(*signed, hand, anchor.last, anchor.hash)
        return _append(store, connection, Chain(dispute_id(log.id, count + 1)), opening, key)


def resolve_dispute(
    store: Store,
    name: str,
    outcome: Outcome,
    *,
    by: str,
    why: str,
    payout: Mapping[int, int] | None = None,
    as_debt: bool = False,
    key: CommandKey | None = None,
) -> Dispute:
    """`payout` is in chips by seat. Raises `Conflict` if the dispute is resolved already.

    The stacks change if they still can, unless `as_debt`. Otherwise the session is untouched, and it is a debt.
    """
    signed = _signed(by, why)
    if key is not None and (receipt := store.receipt(key)) is not None:
        return find_dispute(store, receipt.stream)[1]
    log, dispute = find_dispute(store, name)
    if dispute.resolution is not None:
        raise Conflict(_RESOLVED.of(dispute=dispute.id, by=dispute.resolution.by, hand=dispute.hand))
    resolution = _resolution(log, dispute, outcome, signed, payout)
    table, moves = Table(log.events), []
    if isinstance(resolution, Correction) and not as_debt:
        moves = _at_the_table(log, table, dispute, resolution)
        resolution = replace(resolution, settlement="table" if moves else "debt")
    with store.database.writing() as connection:
        # The changes were worked out from the other resolutions, so those must be as they were.
        store.database.lock(connection, log.id)
        if key is not None and (receipt := store.receipt(key, connection)) is not None:
            return _read_back(store, connection, receipt.stream)
        now = disputes_of(store, log.id, connection)
        if _resolved_heads(now, dispute) != _resolved_heads(list(log.disputes), dispute):
            raise Conflict(_MOVED_ON.of(session=log.id))
        resolved = _append(store, connection, Chain(dispute.id, 1, dispute.head), resolution, key)
        if moves:  # Raises `Conflict`, and takes the resolution with it, if the table has moved since.
            commit = Chain(log.id, len(log.events), log.head).commit(moves, secrets.token_hex(16))
            table.extend(moves)
            store.append(connection, Chain(log.id, len(log.events), log.head), commit, table=table)
        return resolved


def _at_the_table(log: Log, table: Table, dispute: Dispute, correction: Correction) -> list[Event]:
    """The events that move the chips, or none where it is too late for that."""
    seats, amounts = chips_moved(correction.changes)
    owed_already = any(each.hand == dispute.hand and each.settlement == "debt" for each in log.disputes)
    if not seats or owed_already or not log.is_live or table.clock.hand != dispute.hand:
        return []
    outcome = decide(table, CorrectStacks(dispute.id, seats, amounts), table.clock.now)
    return [] if isinstance(outcome, Ruling) else outcome


def _resolved_heads(disputes: list[Dispute], but: Dispute) -> list[str]:
    return [each.head for each in disputes if each.changes and each.hand == but.hand and each.id != but.id]


def _resolution(
    log: Log, dispute: Dispute, outcome: str, signed: tuple[str, str, str], payout: Mapping[int, int] | None
) -> Resolution:
    if outcome not in ("uphold", "correct", "void"):
        raise BadInput(_NO_OUTCOME.of())
    if payout is not None and outcome != "correct":
        raise BadInput(_ONLY_TO_CORRECT.of())
    if outcome == "uphold":
        return HandUpheld(*signed)
    hand = disputed_hand(log, dispute.hand)
    if hand.ended is None and log.is_live:
        raise BadInput(_IN_PLAY.of(hand=dispute.hand))
    if outcome == "void":
        return HandVoided(*signed, voided(log, hand), "debt")
    return PayoutCorrected(*signed, corrected(log, hand, payout), "debt")


def terms_of(log: Log) -> Terms:
    return log.opening.terms


def _append(
    store: Store, connection: sa.Connection, chain: Chain, event: DisputeEvent, key: CommandKey | None
) -> Dispute:
    commit = commit_event(Chain(chain.session, chain.version, chain.head), event, secrets.token_hex(16))
    try:
        receipt = store.append(connection, chain, commit, key, kind=KIND)
    except Repeated as repeated:
        receipt = repeated.receipt
    return _read_back(store, connection, receipt.stream)


def _read_back(store: Store, connection: sa.Connection, stream: str) -> Dispute:
    return next(each for each in disputes_of(store, session_of(stream), connection) if each.id == stream)


def _signed(by: str, why: str) -> tuple[str, str, str]:
    by, why = " ".join(by.split()), " ".join(why.split())
    for words, most, problem in ((by, MAX_NAME, _WHO), (why, MAX_REASON, _WHY)):
        if not 1 <= len(words) <= most or printable(words) != words:
            raise BadInput(problem.of(most=most))
    return utc_now(), by, why


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def dispute_json(dispute: Dispute, scale: int) -> dict[str, Any]:
    """Chips in the session's own units."""
    opened, resolution = dispute.opened, dispute.resolution
    changes = [
        {"seat": change.seat, "player": change.player}
        | {name: in_units(getattr(change, name), scale) for name in ("paid", "due", "difference")}
        for change in dispute.changes
    ]
    return {
        "id": dispute.id,
        "session": dispute.session,
        "hand": dispute.hand,
        "status": dispute.status,
        "opened": _event_json(opened),
        "resolved": None if resolution is None else _event_json(resolution),
        "changes": changes,
        "settlement": dispute.settlement,
        "anchor": opened.anchor,
        "head": dispute.head,
    }


def _event_json(event: DisputeEvent) -> dict[str, str]:
    return {"by": event.by, "when": event.when, "why": event.why}
