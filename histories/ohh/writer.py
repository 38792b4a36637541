"""Writes hands in Open Hand History. The field `tallador` carries what the format has no place for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC
from typing import Any

import msgspec

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.histories.extra_fields import extra_fields_of, hand_id, start_time
from tallador.histories.ohh.reader import EXTRA_FIELDS
from tallador.histories.session_hands import SessionHand
from tallador.text.words import in_units

_ENCODER = msgspec.json.Encoder(decimal_format="number")
_ACTIONS: dict[type[Event], str] = {
    h.Folded: "Fold",
    h.Checked: "Check",
    h.Called: "Call",
    h.Bet: "Bet",
    h.Raised: "Raise",
    h.AntePosted: "Post Ante",
    h.TableAntePosted: "Post Ante",
    h.StraddlePosted: "Straddle",
    h.DeadBlindPosted: "Post Dead",
    h.LiveBlindPosted: "Post Extra Blind",
    h.CardsShown: "Shows Cards",
    h.CardsMucked: "Mucks Cards",
}


def write_ohh(hands: Iterable[SessionHand]) -> Iterator[str]:
    for hand in hands:
        yield msgspec.json.format(_ENCODER.encode({"ohh": _fields(hand)})).decode() + "\n\n"


def _fields(hand: SessionHand) -> dict[str, Any]:
    terms, scale, start = hand.terms, hand.terms.scale, start_time(hand)
    antes = [event.amount for event in hand.events if isinstance(event, h.AntePosted | h.TableAntePosted)]
    return {
        "spec_version": "1.4.6",
        "internal_version": "1",
        "site_name": "Tallador",
        "network_name": "Tallador",
        "tournament": False,
        "game_number": str(hand_id(hand)),
        "start_date_utc": f"{start.astimezone(UTC) if start.tzinfo else start:%Y-%m-%dT%H:%M:%SZ}",
        "table_name": hand.table or hand.session,
        "table_size": terms.seats,
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL", "bet_cap": in_units(terms.cap or 0, scale)},
        "currency": "XXX",  # The code for no currency.
        "dealer_seat": hand.button.seat,
        "small_blind_amount": in_units(terms.small_blind, scale),
        "big_blind_amount": in_units(terms.big_blind, scale),
        "ante_amount": in_units(max(antes, default=0), scale),
        "flags": ["Observed"] + ["Run_It_Twice"] * (hand.runs > 1) + ["Cap"] * (terms.cap is not None),
        "players": [
            {"id": each.seat, "seat": each.seat, "name": each.name, "starting_stack": in_units(each.stack, scale)}
            for each in sorted(hand.players, key=lambda player: player.seat)
        ],
        "rounds": _rounds(hand),
        "pots": _pots(hand),
        EXTRA_FIELDS: extra_fields_of(hand),
    }


def _rounds(hand: SessionHand) -> list[dict[str, Any]]:
    """Hands that were turned over for an all-in are listed in the showdown, after the board."""
    rounds: list[dict[str, Any]] = [{"id": 0, "street": "Preflop", "actions": []}]
    holes = {seat: cards for seat, cards in hand.holes.items() if cards != (UNKNOWN, UNKNOWN)}
    last_move = max((n for n, e in enumerate(hand.events) if isinstance(e, h.Wager | h.Checked | h.Folded)), default=0)
    last_board = max((n for n, event in enumerate(hand.events) if isinstance(event, h.BoardDealt)), default=0)
    showdown: list[dict[str, Any]] = []
    for place, event in enumerate(hand.events):
        if isinstance(event, h.BoardDealt):
            rounds.append({"id": len(rounds), "street": event.street.title(), "cards": event.cards, "actions": []})
        elif isinstance(event, h.HoleCardDealt) and event.seat in holes:
            cards = holes.pop(event.seat)
            rounds[-1]["actions"].append({"player_id": event.seat, "action": "Dealt Cards", "cards": cards})
        elif (action := _action(event, hand.terms.scale)) is not None:
            late = place > last_move and (isinstance(event, h.CardsShown) or place > last_board > 0)
            (showdown if late else rounds[-1]["actions"]).append(action)
    if showdown:
        rounds.append({"id": len(rounds), "street": "Showdown", "actions": showdown})
    for number, action in enumerate((action for each in rounds for action in each["actions"]), 1):
        action["action_number"] = number
    return rounds


def _action(event: Any, scale: int) -> dict[str, Any] | None:
    blind = isinstance(event, h.BlindPosted)
    name = ("Post SB" if event.blind == "small" else "Post BB") if blind else _ACTIONS.get(type(event))
    if name is None or getattr(event, "cards", None) == (UNKNOWN, UNKNOWN):
        return None
    if isinstance(event, h.CardsShown):
        return {"player_id": event.seat, "action": name, "cards": [card for card in event.cards if card != UNKNOWN]}
    chips = event.added if isinstance(event, h.Wager) else getattr(event, "amount", 0)
    all_in = getattr(event, "all_in", False)
    return {"player_id": event.seat, "action": name, "amount": in_units(chips, scale), "is_allin": all_in}


def _pots(hand: SessionHand) -> list[dict[str, Any]]:
    scale = hand.terms.scale
    rakes: Counter[int] = Counter()
    wins: dict[int, Counter[int]] = {} if hand.ended is None else {0: Counter()}
    for event in hand.events:
        if isinstance(event, h.RakeTaken):
            rakes[event.pot] += event.amount
            wins.setdefault(event.pot, Counter())
        elif isinstance(event, h.PotAwarded) and event.amount > 0:
            wins.setdefault(event.pot, Counter())[event.seat] += event.amount
    return [
        {
            "number": number,
            "amount": in_units(paid.total() + rakes[number], scale),
            "rake": in_units(rakes[number], scale),
            "player_wins": [{"player_id": seat, "win_amount": in_units(won, scale)} for seat, won in paid.items()],
        }
        for number, paid in sorted(wins.items())
    ]
