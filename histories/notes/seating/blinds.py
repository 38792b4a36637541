"""Where the button was, and who posted the blinds."""

from typing import Any, Final

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import Unclear
from tallador.histories.notes.hand.noted_table import NotedTable
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import HandRecord, Step
from tallador.histories.values import seated
from tallador.projections.seat_order import in_order, left_of, right_of

_USUAL_BLINDS: Final = (500, 1000, 2000)


def place_blinds(hand: HandRecord, table: NotedTable, head: list[Statement]) -> None:
    """Blinds that the notes do not mention are taken as posted."""
    settings = table.settings
    seats = in_order(player.seat for player in seated(hand.players))
    small, big = (next((step for step in hand.steps if step.kind == kind), None) for kind in ("small", "big"))
    amounts = settings.amounts
    dead_small = any(said.kind == "no_small" for said in head)
    if "big_blind" not in amounts and big is not None and big.amount is not None:
        amounts["big_blind"] = big.amount
    if "small_blind" not in amounts and "big_blind" in amounts:
        amounts["small_blind"] = small.amount if small and small.amount else amounts["big_blind"] // 2
    if "big_blind" not in amounts:
        likely = tuple(ask.BLINDS.of(small=small, big=2 * small) for small in _USUAL_BLINDS)
        raise Unclear(ask.NO_BLINDS.of(), before=likely)
    if hand.button is None:
        hand.button = _button_by_name(hand, table, seats, small)
    if small or big or dead_small:
        after = small.seat if small else hand.button
        if after is None and big is None:
            raise _no_button(hand)
        hand.big = big.seat if big else left_of(seats, after or 0)
        beside = right_of(seats, hand.big)
        unposted = dead_small or (beside == hand.button and len(seats) > 2)
        hand.small = small.seat if small else None if unposted else beside
    implied = [Step("ante", seat, settings.ante, inferred=True) for seat in seats if settings.ante]
    for kind, step in (("small", small), ("big", big)):
        stake: Any = kind
        if step is None:
            implied.append(Step(stake, 0, amounts[f"{kind}_blind"], inferred=True))
        elif step.amount is None:
            step.amount, step.inferred = amounts[f"{kind}_blind"], True
    for step in implied:
        step.line = hand.line
    antes = next((n for n, step in enumerate(hand.steps) if step.kind != "ante"), len(hand.steps))
    hand.steps[antes:antes] = implied


def _button_by_name(hand: HandRecord, table: NotedTable, seats: tuple[int, ...], small: Step | None) -> int | None:
    named = [player.seat for player in hand.players if player.name.lower() in ("btn", "bu", "button", "botón", "boton")]
    if named:
        return named[0]
    if table.begun and any(player.carried for player in hand.players):
        return None
    if small is not None:
        return small.seat if len(seats) == 2 else right_of(seats, small.seat)
    if not table.begun:
        raise _no_button(hand)
    return None


def _no_button(hand: HandRecord) -> Unclear:
    return Unclear(ask.NO_BUTTON.of(), before=tuple(ask.BUTTON.of(name=each.name) for each in hand.players))
