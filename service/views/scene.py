"""One moment of a table, in the words and figures that a page shows. The page adds only the drawing."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Final

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.opening.rulebooks import rulebook_of
from tallador.events.opening.terms import Terms
from tallador.projections.retraction import standing
from tallador.projections.table import Table
from tallador.rules.citation import Citation
from tallador.rules.floor.calls import floor_awaited
from tallador.rules.hand.options import Options
from tallador.rules.hand.reasons import ways_on
from tallador.rules.procedure import waiting_for
from tallador.text.words import Lang, Text, chips_text, printable
from tallador.views.answer import Answer
from tallador.views.chances import Chances, chances
from tallador.views.floor_narration import FLOOR_CALLS
from tallador.views.floor_state import DEAD_HAND, dead_seats, held_moves
from tallador.views.narration import ENDINGS, WAITING, pot_title

Json = dict[str, Any]
Names = Mapping[int, str] | None

_STATES: Final = {
    "waiting": Text("waiting", "espera"),
    "on_break": Text("on a break", "en pausa"),
    "leaving": Text("leaving", "se va"),
    "folded": Text("folded", "se retiró"),
    "mucked": Text("mucked", "descartó"),
    "dead": DEAD_HAND,
    "all_in": Text("all-in", "all-in"),
}
_MOVES: Final[dict[type[Event], Text]] = {
    h.Checked: Text("checked", "pasó"),
    h.Called: Text("called", "igualó"),
    h.Bet: Text("bet", "apostó"),
    h.Raised: Text("raised", "subió"),
}
_REOPEN: Final = {
    "not_acted": Text("not yet acted in this round", "sin jugada todavía en esta ronda"),
    "reopened": Text("a full bet or raise since acting", "hubo una apuesta o subida completa desde su jugada"),
    "added_up": Text(
        "short all-ins add up to {growth:chips}, and a full raise is {full:chips} (house convention)",
        "los all-in cortos suman {growth:chips} y una subida completa es {full:chips} (convención de la casa)",
    ),
    "closed": Text(
        "the bet has grown by {growth:chips} since acting, and a full raise is {full:chips}",
        "la apuesta creció {growth:chips} desde su jugada, y una subida completa es {full:chips}",
    ),
    "not_added_up": Text(
        "only short all-ins since acting, and here they do not add up (house convention)",
        "desde su jugada solo hubo all-in cortos, y acá no se suman (convención de la casa)",
    ),
    "level": Text("the bet has not grown since acting", "la apuesta no creció desde su jugada"),
}
_EXTRA: Final = {
    "not_due": Text("One extra hand when time is up", "Una mano extra al cumplirse el tiempo"),
    "owed": Text("Time is up: the extra hand is owed", "Tiempo cumplido: falta la mano extra"),
    "in_play": Text("The extra hand is in play", "Se juega la mano extra"),
    "played": Text("The extra hand was played", "Ya se jugó la mano extra"),
}
_ENDED = Text("Ended: {why}", "Terminó: {why}")
_MUST_BUY = Text("{player} must buy chips or leave.", "{player} debe comprar fichas o irse.")
_NO_LIMIT = Text("No time limit", "Sin límite de tiempo")
_WINS = Text("wins {chips:chips}", "gana {chips:chips}")


@lru_cache(maxsize=8192)
def chips(amount: int, scale: int, lang: Lang) -> str:
    return chips_text(amount, scale, lang)


def cited(citation: Citation, lang: Lang) -> Json:
    return {"text": citation.text(lang), "authority": citation.authority, "source": citation.source(lang)}


def terms_card(terms: Terms, lang: Lang) -> Json:
    return {
        "rulebook": terms.rulebook,
        "room": None if terms.room is None else terms.room.name,
        "source": rulebook_of(terms).source.say(lang),
        "blinds": f"{chips(terms.small_blind, terms.scale, lang)}/{chips(terms.big_blind, terms.scale, lang)}",
        "seats": terms.seats,
        "scale": terms.scale,
        "limit": terms.time_limit,
    }


def scene(table: Table, lang: Lang, names: Names = None) -> Json:
    """Each seat has a key of its own, so that a replay stores only the seats that an event changed."""
    return {
        **felt(table, lang),
        "turn": decision(table, lang, names),
        "waiting": None if table.turn.queue and not floor_awaited(table) else _waiting(table, lang),
        "reopen": _reopen(table, lang, names or {}),
        "at": table.clock.now,
        "clock": _clock(table, lang),
        "hand": table.clock.hand,
    }


def _waiting(table: Table, lang: Lang) -> str:
    awaited = waiting_for(table)
    if awaited == "rebuy":
        return _MUST_BUY.say(lang, player=table.seats.player(table.seats.without_chips()[0]))
    return WAITING[awaited].say(lang)


def felt(table: Table, lang: Lang) -> Json:
    """What lies on the table. It gives away neither the turn nor the legal moves."""
    scale, in_hand, button, pots = table.terms.scale, table.turn.in_hand, table.button, table.pot.pots()
    odds, captions = chances(table), _latest_moves(table, lang)
    seats: Json = {f"seat{seat}": None for seat in range(1, table.terms.seats + 1)}
    dead, held = dead_seats(table), held_moves(table, lang)
    for seat in table.seats.occupied:
        state = "dead" if seat in dead else _state(table, seat)
        seats[f"seat{seat}"] = _seat(table, seat, state, lang, captions.get(seat, ""), odds) | {"held": held.get(seat)}
    return seats | {
        "button": {"seat": button.seat or button.drawn, "small": button.small, "big": button.big},
        "boards": [list(board) for board in table.cards.boards] if in_hand else [[]],
        "burns": list(table.cards.burns) if in_hand else [],
        "total": chips(table.pot.total, scale, lang) if in_hand else None,
        "pots": [
            {
                "name": pot_title(n, len(pots), lang),
                "amount": chips(pot.amount, scale, lang),
                "seats": list(pot.eligible),
            }
            for n, pot in enumerate(pots if len(pots) > 1 else [])
        ],
    }


def decision(table: Table, lang: Lang, names: Names = None) -> Json | None:
    answer = None if floor_awaited(table) else Answer(table, names)
    if answer is None or answer.options is None:
        return None
    return {
        "rulebook": table.terms.rulebook,
        "seat": answer.options.seat,
        "ways": ways(answer.options, table.terms.scale, lang),
        "reasons": [cited(reason, lang) for reason in answer.reasons if reason.rule != "turn.order"],
    }


def ways(options: Options, scale: int, lang: Lang) -> list[str]:
    return [way.say(lang, scale) for way in ways_on(options)]


def hole_cards(table: Table, seat: int) -> list[str]:
    """As many as have been dealt."""
    return list(table.cards.dealt_to(seat)) if seat in table.turn.dealt_in else []


def _seat(table: Table, seat: int, state: str, lang: Lang, note: str, odds: Chances | None) -> Json:
    scale, bet = table.terms.scale, table.pot.in_front(seat)
    note = "" if state == "dead" else note
    return {
        "name": printable(table.seats.player(seat)),
        "stack": chips(table.seats.stack(seat), scale, lang),
        "bet": chips(bet, scale, lang) if bet and not _gathered(table) else None,
        "cards": hole_cards(table, seat),
        "state": state,
        "note": note if note and (state == "in" or _gathered(table) or not table.turn.in_hand) else _said(state, lang),
        "chance": None if odds is None or seat not in odds.shares else _percent(odds.shares[seat], odds.exact, lang),
    }


def _gathered(table: Table) -> bool:
    """Whether the dealer has pulled in the last bets, to show the hands or to pay."""
    return bool(table.cards.shown) or isinstance(table.log[-1], h.RakeTaken | h.PotAwarded)


def _said(state: str, lang: Lang) -> str:
    return _STATES[state].say(lang) if state in _STATES else ""


def _state(table: Table, seat: int) -> str:
    turn, seats = table.turn, table.seats
    if seat in turn.dealt_in and seat not in turn.live:
        return "mucked" if seat in table.pot.mucked else "folded"
    if seat in turn.live and seat not in turn.with_chips:
        return "all_in"
    if seat in seats.leaving or seat in seats.on_break:
        return "leaving" if seat in seats.leaving else "on_break"
    return "waiting" if turn.in_hand and seat not in turn.dealt_in else "in"


def _latest_moves(table: Table, lang: Lang) -> dict[int, str]:
    """What each seat last did in this round, or what it has just won."""
    moves: dict[int, str] = {}
    won: dict[int, int] = {}
    for event in reversed(standing(table.log, table.hand_began)) if table.hand_began else ():
        if isinstance(event, h.PotAwarded):
            won[event.seat] = won.get(event.seat, 0) + event.amount
        elif isinstance(event, h.Checked | h.Wager) and not won:
            moves.setdefault(event.seat, _MOVES[type(event)].say(lang))
        elif not isinstance(event, h.Folded | h.RakeTaken | h.HandEnded) and type(event) not in FLOOR_CALLS:
            break
    return moves | {seat: _WINS.say(lang, table.terms.scale, chips=amount) for seat, amount in won.items()}


def _percent(share: float, exact: bool, lang: Lang) -> str:
    if not exact:
        return f"≈{min(99, max(1, round(100 * share)))}%"
    return f"{chips(round(1000 * share), 1, lang)}%"


def _reopen(table: Table, lang: Lang, names: Mapping[int, str]) -> list[Json]:
    """The seats that can still bet, grouped by why the betting is open or closed to them."""
    reopen = table.reopen
    groups: dict[tuple[str, int], list[int]] = {}
    for seat in table.turn.with_chips if table.turn.queue else ():
        why: str = reopen.status(seat)
        growth = (reopen.growth_since_acting(seat) or 0) if why in ("closed", "added_up") else 0
        if why == "closed" and not 0 < growth < reopen.full_raise:
            why = "not_added_up" if growth else "level"
        groups.setdefault((why, growth), []).append(seat)
    return [
        {
            "seats": seats,
            "names": [printable(names.get(seat, str(seat))) for seat in seats],
            "held_back": why in ("closed", "not_added_up"),  # It must answer a short all-in, and may not raise.
            "open": reopen.status(seats[0]) != "closed",
            "why": _REOPEN[why].say(lang, table.terms.scale, growth=growth, full=reopen.full_raise),
        }
        for (why, growth), seats in groups.items()
    ]


def _clock(table: Table, lang: Lang) -> Json:
    clock = table.clock
    if clock.end_reason is not None:
        return {"running": False, "urgent": False, "text": _ENDED.say(lang, why=ENDINGS[clock.end_reason])}
    words = _NO_LIMIT if clock.limit is None else _EXTRA[clock.extra_hand]
    return {"running": True, "urgent": clock.time_up, "text": words.say(lang)}
