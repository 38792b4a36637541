"""What the readers share in turning a hand's lines into a record.

A reader cannot know a hand's smallest unit until it has seen every amount. So it builds the record in millionths,
and `in_chips` brings it to scale.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from math import gcd
from typing import Any, Final

from msgspec.structs import replace

from tallador.events.incidents import ChipsAndWords, HiddenChip
from tallador.events.limits import MAX_CHIPS, MAX_RUNS, MAX_SCALE, MAX_SEATS
from tallador.histories.record import POSTS, HandRecord, Step, Unreadable, Unsupported
from tallador.histories.source import MAX_STEPS, too_long
from tallador.histories.values import OTHER_GAME, bad_amount
from tallador.projections.seat_order import clockwise, in_order
from tallador.text.amounts import BadAmount, read_number
from tallador.text.words import Text, in_units

UNIT: Final = 10**MAX_SCALE

# A site's own ways, where they differ from site to site: the button, odd chips, and the raise after a straddle.
SITE_TERMS: Final[dict[str, Any]] = {
    "site_history": True,
    "seats": MAX_SEATS,
    "button": "as_recorded",
    "odd_chips": "as_recorded",
    "straddle_sets_raise": False,
}

NO_BLINDS = Text("a hand with no blinds", "una mano sin ciegas")

_TOO_MANY_RUNS = Text("A board is run {most} times at most.", "Las comunitarias se tiran {most} veces como máximo.")

_AMOUNT_TERMS: Final = ("small_blind", "big_blind", "min_buy_in", "min_rebuy", "max_buy_in", "seat_fee", "cap", "chip")


def millionths(digits: str) -> int:
    try:
        return read_number(digits, MAX_SCALE)
    except BadAmount as error:
        raise Unreadable(error.cause) from None


def instant(text: str) -> int | None:
    """Milliseconds, from an ISO date and time."""
    try:
        moment = datetime.fromisoformat(text.strip())
        return round((moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp() * 1000)
    except (ValueError, OverflowError):
        return None


def in_chips(hand: HandRecord, least_scale: int, exact: bool = False) -> HandRecord:
    """Money has cents even where no bet shows them, unless the scale is known to be `exact`."""
    if len(hand.steps) > MAX_STEPS:
        raise too_long()
    amounts: list[int] = []

    def collect(amount: int) -> int:
        amounts.append(amount)
        return amount

    _convert(hand, collect)
    common = gcd(*amounts)
    scale = next(n for n in range(least_scale, MAX_SCALE + 1) if common % 10 ** (MAX_SCALE - n) == 0)
    scale = 2 if scale == 1 and not exact else scale
    chip: int = 10 ** (MAX_SCALE - scale)
    largest = max(map(abs, amounts))
    if largest > MAX_CHIPS * chip:
        raise bad_amount(in_units(largest // chip, scale), scale)
    _convert(hand, lambda amount: amount // chip)
    hand.terms["scale"] = scale
    return hand


def _convert(hand: HandRecord, change: Callable[[int], int]) -> None:
    def maybe(amount: int | None) -> int | None:
        return None if amount is None else change(amount)

    for step in hand.steps + hand.afterwards:
        if step.kind != "runs":
            step.amount, step.added, step.over = maybe(step.amount), maybe(step.added), maybe(step.over)
        if isinstance(act := step.incident, ChipsAndWords):
            step.incident = replace(
                act, said_to=maybe(act.said_to), pushed=change(act.pushed), more=change(act.more),
                chips=tuple(map(change, act.chips)),
            )  # fmt: skip
        elif isinstance(hidden := step.incident, HiddenChip):
            step.incident = replace(hidden, amount=change(hidden.amount))
    for player in hand.players + hand.waiting:
        player.stack, player.bought = change(player.stack), change(player.bought)
    hand.terms.update({key: change(hand.terms[key]) for key in _AMOUNT_TERMS if hand.terms.get(key) is not None})
    hand.rake, hand.house_chips = maybe(hand.rake), change(hand.house_chips)
    for by_seat in (hand.awards, hand.cash_outs, hand.fees, hand.finishing_stacks):
        if by_seat:
            by_seat.update({seat: change(amount) for seat, amount in by_seat.items()})


def place_blinds(hand: HandRecord) -> None:
    """Sites word a returning player's posts like the blinds. The blinds are the ones nearest the button's left."""
    seats = in_order(player.seat for player in hand.players)
    smalls, bigs = ([step.seat for step in hand.steps if step.kind == kind] for kind in ("small", "big"))
    if not smalls and not bigs and not hand.terms.get("big_blind"):
        raise Unsupported(OTHER_GAME.of(game=NO_BLINDS))
    if hand.big is not None and not {hand.big, hand.small} <= {None, *seats}:
        hand.small = hand.big = None
    if hand.big is None:
        button = hand.button or 0
        order = clockwise(seats, button - 1 if len(seats) == 2 and button in smalls else button)
        alone = [seat for seat in order if seat in smalls and seat not in bigs]
        after = order[order.index(alone[0]) + 1 :] if alone and alone[0] == order[0] else order
        # Whoever the ante put all-in posts no blind, and still holds its place.
        vacant = order[1] if not smalls or order[0] in smalls else clockwise(seats, smalls[0])[0]
        hand.big = next((seat for seat in after if seat in bigs), vacant)
        before = [seat for seat in order[: order.index(hand.big)] if seat in smalls]
        hand.small = before[0] if before else None
    sort_posts(hand)


def sort_posts(hand: HandRecord) -> None:
    """Any small blind but the real one is dead, any other big blind is live, and a lone ante is the table's."""
    owed = {("small", hand.small), ("big", hand.big)}
    antes = [step for step in hand.steps if step.kind == "ante"]
    if len(antes) == 1:
        antes[0].kind = "table_ante"
    for step in hand.steps:
        if (step.kind, step.seat) in owed:
            owed.remove((step.kind, step.seat))
        elif step.kind in ("small", "big"):
            step.kind = "dead" if step.kind == "small" else "live"


def add_runs(steps: list[Step], later: dict[int, list[Step]]) -> None:
    """Puts the boards of each later run-out after the first one's, and the agreement before the cards they replace."""
    if not later:
        return
    if max(later) > MAX_RUNS:
        raise Unreadable(_TOO_MANY_RUNS.of(most=MAX_RUNS), later[max(later)][0].line)
    boards = [place for place, step in enumerate(steps) if step.kind == "board"] or [len(steps)]
    second = later[min(later)]
    start = boards[0] if len(second[0].cards) == 3 else boards[max(0, len(boards) - len(second))]
    steps[boards[-1] + 1 : boards[-1] + 1] = [step for run in sorted(later) for step in later[run]]
    steps.insert(start, Step("runs", amount=max(later), line=second[0].line, inferred=True))


def number_steps(steps: list[Step]) -> None:
    """As in PHH, forced bets are not counted."""
    for index, step in enumerate(step for step in steps if not step.inferred and step.kind not in POSTS):
        step.index = index
