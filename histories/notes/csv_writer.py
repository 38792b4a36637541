"""Writes hands as notes in a spreadsheet, in either language."""

import csv
import io
import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.histories.extra_fields import stated_terms
from tallador.histories.notes.language.lines import quoted
from tallador.histories.notes.writer import table_text
from tallador.histories.session_hands import SessionHand
from tallador.histories.values import written
from tallador.text.words import Lang, clock_text

Row = tuple[int | None, str, int | str | None, Iterable[str]]  # Seat, move, amount and cards.

_SPANISH = {
    "seat": "asiento", "move": "jugada", "amount": "monto", "cards": "cartas", "player": "jugador",
    "rulebook": "reglamento", "terms": "condiciones", "start": "inicio", "hand": "mano", "time": "hora", "gap": "salto",
    "stack": "fichas", "waits": "espera", "buys": "compra", "seat fee": "derecho de asiento", "button": "botón",
    "small blind": "ciega chica", "big blind": "ciega grande", "no small blind": "sin ciega chica",
    "table ante": "ante de la mesa", "live blind": "ciega viva", "dead blind": "ciega muerta",
    "folds": "se retira", "checks": "pasa", "calls": "iguala", "bets": "apuesta", "raises to": "sube a",
    "burn": "quema", "no burn": "sin quemar", "runs": "tiradas", "shows": "muestra", "mucks": "no muestra",
    "gets back": "recupera", "rake": "comisión", "wins": "cobra",
    "date": "fecha", "table": "mesa", "simulated": "simulado",
}  # fmt: skip
_WORDS: dict[type[Event], str] = {
    h.Folded: "folds",
    h.Checked: "checks",
    h.Called: "calls",
    h.Bet: "bets",
    h.Raised: "raises to",
    h.AntePosted: "ante",
    h.TableAntePosted: "table ante",
    h.StraddlePosted: "straddle",
    h.LiveBlindPosted: "live blind",
    h.DeadBlindPosted: "dead blind",
    h.BetReturned: "gets back",
    h.CardsShown: "shows",
    h.CardsMucked: "mucks",
    h.RakeTaken: "rake",
    h.PotAwarded: "wins",
    h.CashedOut: "cash out",
}


def write_csv(hands: Iterable[SessionHand], lang: Lang = "en") -> Iterator[str]:
    """In Spanish, with the semicolons and decimal commas that a Spanish spreadsheet expects."""
    words = _SPANISH if lang == "es" else {}
    # Without the byte-order mark, Excel takes UTF-8 for its own code page.
    yield "\ufeff" + _text([[words.get(name, name) for name in ("seat", "move", "amount", "cards", "player")]], lang)
    before: SessionHand | None = None
    for hand in hands:
        names = {player.seat: player.name for player in hand.players + hand.waiting}
        opening = () if before else _opening(hand)
        rows = [*opening, *_changes(hand, before), *_seating(hand), *_play(hand), *_comments(hand)]
        before = hand
        yield _text(
            [
                [
                    seat,
                    words.get(move, move),
                    _amount(amount, hand, lang),
                    " ".join(cards),
                    _inert(names.get(seat or 0, "")),
                ]
                for seat, move, amount, cards in rows
            ],
            lang,
        )


def _text(rows: list[list[Any]], lang: Lang) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=";" if lang == "es" else ",").writerows(rows)
    return text.getvalue()


def _amount(amount: int | str | None, hand: SessionHand, lang: Lang) -> str | None:
    if not isinstance(amount, int):
        return amount
    return written(amount, hand.terms.scale).replace(".", "," if lang == "es" else ".")


def _inert(name: str) -> str:
    """A spreadsheet would run a name that starts like a formula."""
    return f"'{name}" if name.lstrip().startswith(("=", "+", "-", "@", "'")) else name


def _opening(hand: SessionHand) -> Iterator[Row]:
    terms = stated_terms(hand.terms)
    yield None, "rulebook", hand.terms.rulebook, ()
    yield None, "small blind", terms.pop("small_blind"), ()
    yield None, "big blind", terms.pop("big_blind"), ()
    yield None, "terms", " ".join(f"{key} {value}".lower() for key, value in terms.items()), ()
    yield None, "start", "0:00", ()
    if hand.opened is not None:
        yield None, "date", hand.opened, ()
    if hand.table is not None:
        yield None, "table", table_text(hand.table), ()


def _changes(hand: SessionHand, before: SessionHand | None) -> Iterator[Row]:
    if hand.dealer is not None and (before is None or before.dealer != hand.dealer):
        yield None, "croupier", quoted(hand.dealer), ()
    known = {(each.seat, each.name, each.style) for each in before.players + before.waiting} if before else set()
    for player in sorted(hand.players + hand.waiting, key=lambda player: player.seat):
        if player.style and (player.seat, player.name, player.style) not in known:
            yield None, "simulated", f"{player.seat} {quoted(player.style)}", ()


def _comments(hand: SessionHand) -> Iterator[Row]:
    """Each is short enough to be a line of notes."""
    return ((None, f"# {line}", None, ()) for remark in hand.remarks for line in textwrap.wrap(remark, 160))


def _seating(hand: SessionHand) -> Iterator[Row]:
    everyone = sorted(hand.players + hand.waiting, key=lambda player: player.seat)
    yield None, "hand", str(hand.started.number), ()
    yield None, "time", f"{clock_text(hand.started.at)}.{hand.started.at % 1000:03}", ()
    if hand.after_gap:
        yield None, "gap", None, ()
    yield from ((player.seat, "stack", player.stack, ()) for player in everyone)
    yield from ((player.seat, "buys", player.bought, ()) for player in everyone if player.bought)
    yield from (
        (player.seat, "seat fee", hand.fees[player.seat], ()) for player in everyone if player.seat in hand.fees
    )
    yield from ((player.seat, "waits", None, ()) for player in hand.waiting)
    yield hand.button.seat, "button", None, ()
    if hand.button.small is None:
        yield None, "no small blind", None, ()


def _play(hand: SessionHand) -> Iterator[Row]:
    holes = {seat: cards for seat, cards in hand.holes.items() if cards != (UNKNOWN, UNKNOWN)}
    previous: Event | None = None
    for event in hand.events:
        if isinstance(event, h.BlindPosted):
            yield event.seat, f"{event.blind} blind", event.amount, ()
        elif isinstance(event, h.HoleCardDealt) and event.seat in holes:
            yield event.seat, "cards", None, holes.pop(event.seat)
        elif isinstance(event, h.CardBurned) and not event.inferred:
            yield None, "burn", None, (event.card,)
        elif isinstance(event, h.BoardDealt):
            if not isinstance(previous, h.CardBurned):
                yield None, "no burn", None, ()
            yield None, event.street, None, event.cards
        elif isinstance(event, h.RunsAgreed):
            yield None, "runs", str(event.runs), ()
        elif type(event) in _WORDS:
            chips = event.to if isinstance(event, h.Wager) else getattr(event, "amount", None)
            yield getattr(event, "seat", None), _WORDS[type(event)], chips, getattr(event, "cards", ())
        previous = event
