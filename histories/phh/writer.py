"""Writes hands as a `.phhs` file. Fields that start with `_` carry what PHH has no place for."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Any

import msgspec

from tallador.events import hand as h
from tallador.events.cards import UNKNOWN
from tallador.histories.extra_fields import details_of, names_of, start_time, stated_terms
from tallador.histories.session_hands import SessionHand
from tallador.text.words import in_units


def write_phh(hands: Iterable[SessionHand]) -> Iterator[str]:
    for hand in hands:
        yield f"[{hand.started.number}]\n"
        yield from (f"{key} = {_toml(value)}\n" for key, value in _fields(hand).items())
        yield "\n"


def _toml(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(each)}' for key, each in value.items())} }}"
    return f"{value:f}" if isinstance(value, Decimal) else json.dumps(value, ensure_ascii=False)


def _fields(hand: SessionHand) -> dict[str, Any]:
    terms, players = hand.terms, hand.players
    seats = [player.seat for player in players]

    def units(amounts: Iterable[int]) -> list[int | Decimal]:
        return [in_units(amount, terms.scale) for amount in amounts]

    antes, blinds = _forced_bets(hand)
    names = names_of(hand)
    order = seats[::-1] if len(seats) == 2 else seats  # Heads-up, PHH lists the button's blind first.
    fields: dict[str, Any] = {
        "variant": "NT",
        "ante_trimming_status": not any(
            isinstance(event, h.TableAntePosted | h.DeadBlindPosted) for event in hand.events
        ),
        "antes": units(antes.get(seat, 0) for seat in order),
        "blinds_or_straddles": units(blinds.get(seat, 0) for seat in order),
        "min_bet": in_units(max(terms.big_blind, terms.min_bet), terms.scale),
        "starting_stacks": units(player.stack for player in players),
        "actions": list(_actions(hand, seats)),
        "hand": hand.started.number,
        "seats": seats,
        "seat_count": terms.seats,
        "players": [names[seat] for seat in seats],
    }
    if hand.opened is not None:
        start = start_time(hand)
        fields |= {"day": start.day, "month": start.month, "year": start.year}
    if hand.ended is not None:
        stacks = dict(zip(hand.started.seats, hand.ended.stacks, strict=False))
        fields["finishing_stacks"] = units(stacks.get(seat, 0) for seat in seats)
        fields["_rake"] = in_units(hand.rake, terms.scale)  # Even when nought, or a short payout would pass for rake.
    side_deals = hand.by_seat(h.CashedOut)
    extras = {
        "_runs": hand.runs > 1 and hand.runs,
        "_more_boards": ["".join(e.cards) for e in hand.events if isinstance(e, h.BoardDealt) and e.run > 1],
        "_cash_outs": side_deals and units(side_deals[seat] for seat in seats),
        "_bought": any(player.bought for player in players) and units(player.bought for player in players),
        "_waiting": [[player.seat, player.name, in_units(player.stack, terms.scale)] for player in hand.waiting],
        "_after_gap": hand.after_gap,
        "_floor": hand.remarks,
        "_details": msgspec.to_builtins(details_of(hand)),
        "_fees": [list(each) for each in zip(hand.fees, units(hand.fees.values()), strict=True)],
    }
    session = {
        "_session": hand.session,
        "_rulebook": terms.rulebook,
        "_at": hand.started.at,
        "_button": hand.button.seat,
    }
    return fields | session | {key: value for key, value in extras.items() if value} | {"_terms": stated_terms(terms)}


def _forced_bets(hand: SessionHand) -> tuple[dict[int, int], dict[int, int]]:
    """By seat, at their full amounts even where a stack fell short. A post out of turn is negative."""
    terms = hand.terms
    antes: dict[int, int] = {}
    blinds = {hand.button.big: terms.big_blind}
    if hand.button.small is not None:
        blinds[hand.button.small] = terms.small_blind
    full_ante = max([event.amount for event in hand.events if isinstance(event, h.AntePosted)], default=0)
    for event in hand.events:
        if isinstance(event, h.BlindPosted):
            blinds[event.seat] = blinds.get(event.seat, event.amount) if event.all_in else event.amount
        elif isinstance(event, h.StraddlePosted):
            blinds[event.seat] = event.to
        elif isinstance(event, h.LiveBlindPosted):
            blinds[event.seat] = -event.amount
        elif isinstance(event, h.Posted):
            antes[event.seat] = antes.get(event.seat, 0) + (full_ante if event.counts_as == "ante" else event.amount)
    return antes, blinds


def _actions(hand: SessionHand, seats: list[int]) -> Iterator[str]:
    player = {seat: f"p{place}" for place, seat in enumerate(seats, 1)}
    yield from (f"d dh {player[seat]} {''.join(hand.holes[seat])}" for seat in seats if seat in hand.holes)
    live = set(seats)
    for event in hand.events:
        if isinstance(event, h.BoardDealt):
            if event.run == 1:
                yield f"d db {''.join(event.cards)}"
        elif getattr(event, "seat", None) not in player:
            continue
        elif isinstance(event, h.Folded | h.CardsMucked):
            live.discard(event.seat)
            yield f"{player[event.seat]} {'f' if isinstance(event, h.Folded) else 'sm'}"
        elif isinstance(event, h.Checked | h.Called):
            yield f"{player[event.seat]} cc"
        elif isinstance(event, h.Wager):
            yield f"{player[event.seat]} cbr {_toml(in_units(event.to, hand.terms.scale))}"
        elif isinstance(event, h.CardsShown) and event.seat in live and len(live) > 1:
            yield f"{player[event.seat]} sm {''.join(event.cards) if event.cards != (UNKNOWN, UNKNOWN) else '????'}"
