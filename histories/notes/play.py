"""The moves, the cards and the payout in one hand of notes."""

import re
from decimal import Decimal
from typing import Any, Final

from tallador.events.cards import UNKNOWN
from tallador.events.limits import MAX_RUNS
from tallador.histories.notes.seats import Seating
from tallador.histories.notes.settings import Settings
from tallador.histories.notes.statements import Statement
from tallador.histories.notes.vocabulary import EVERYONE, folded
from tallador.histories.record import POSTS, HandRecord, Step, Unreadable
from tallador.histories.record_builder import UNIT
from tallador.text.words import Text

_BY_OR_TO = Text(
    'This raise could be by {amount:count} or to {amount:count}. Write "{name} raises by {amount:count}" if it adds '
    "that much to the "
    'bet, or "{name} raises to {amount:count}" if that is the total.',
    'Esta subida puede ser de {amount:count} más o hasta {amount:count}. Escribí "{name} sube {amount:count} más" si '
    "le agrega eso a la "
    'apuesta, o "{name} sube a {amount:count}" si ese es el total.',
)
_BARE_AMOUNT = Text(
    '"{name} {amount:count}" could be a bet, a call or a raise. Write the move: "{name} bets {amount:count}".',
    '"{name} {amount:count}" puede ser una apuesta, un pago o una subida. Escribí la jugada: "{name} apuesta '
    '{amount:count}".',
)
_FOLDS_OR_LEAVES = Text(
    'This could mean that {name} folds or leaves the table. Write "{name} folds" or "{name} leaves".',
    'Puede querer decir que {name} se retira de la mano o que deja la mesa. Escribí "{name} se tira" o "{name} se '
    'levanta".',
)
_TWO_CARDS = Text(
    "A player holds two cards, and this gives {count}.", "Un jugador tiene dos cartas, y acá hay {count}."
)
_ONE_BURN = Text(
    "Notes take one burned card before each street.", "Las notas admiten una sola carta quemada antes de cada calle."
)
_OTHER_BOARD = Text(
    "This board does not go on from the cards given before, {cards:cards}.",
    "Estas comunitarias no siguen a las cartas indicadas antes, {cards:cards}.",
)
_STREET_OUT_OF_PLACE = Text(
    "The {street} does not come next. Note the flop, the turn and the river once each, with or without their cards.",
    "Acá no sigue el {street}. Anotá el flop, el turn y el river una vez cada uno, con sus cartas o sin ellas.",
)
_RUNS = Text(
    'Say how many run-outs, from 2 to {most}: "runs 2".', 'Indicá cuántas tiradas, de 2 a {most}: "tiradas 2".'
)
_EVERY_STACK = Text(
    "Finishing stacks are needed for every player, or else who was paid. {names:and}: missing.",
    "Hacen falta las fichas finales de todos, o si no a quién se le pagó. Faltan las de {names:and}.",
)
_TOO_LATE = Text(
    'This belongs before the first move of a hand. To start the next one, write "hand 2".',
    'Esto va antes de la primera jugada de una mano. Para empezar la siguiente, escribí "mano 2".',
)

_MOVES: Final = frozenset(("fold", "check", "call", "bet", "open", "raise", "all_in"))
_DEALT_BEFORE: Final = {"flop": 0, "turn": 3, "river": 4}
_TIMES: Final = {"twice": 2, "dos veces": 2, "three times": 3, "tres veces": 3}


def _in_units(amount: int | None) -> Decimal:
    return Decimal(amount or 0) / UNIT


class NotedPlay:
    def __init__(self, hand: HandRecord, seating: Seating, settings: Settings) -> None:
        self._hand = hand
        self._seating = seating
        self._settings = settings
        self._boards: list[Step] = []
        self._begun = False  # Betting has.
        self._ended = False  # Nothing follows but what happens between hands.
        self._several_runs = False
        self._leaving: list[int] = []

    def take(self, said: Statement) -> None:
        hand, kind = self._hand, said.kind
        if kind in _DEALT_BEFORE or kind == "board":
            self._board(said)
        elif kind in ("burn", "no_burn"):
            if len(said.cards) > 1 or (hand.steps and hand.steps[-1].kind in ("burn", "no_burn")):
                raise Unreadable(_ONE_BURN.of())
            self._add(said, kind, 0, cards=said.cards)
        elif kind == "runs":
            self._runs(said)
        elif kind == "rake" and not said.text:
            hand.rake = (hand.rake or 0) + (said.amount or 0)
        elif kind == "pot":
            hand.afterwards.append(Step("pot", 0, said.amount, line=said.line))
        elif kind == "end":
            self._ended = True
        for who in said.who:
            everyone = folded(who) in EVERYONE and kind in ("fold", "check", "call")
            self._by_player(said, 0 if everyone else self._seating.seat_of(who))

    def finish(self) -> None:
        hand = self._hand
        if hand.finishing_stacks is not None:
            missing = [player.name for player in hand.players if player.seat not in hand.finishing_stacks]
            if missing and hand.awards is None and not hand.winners:
                raise Unreadable(_EVERY_STACK.of(names=missing), hand.end_line)
        if hand.awards is not None and hand.rake is None and not self._settings.rake_basis_points:
            hand.rake = 0
        for seat in self._leaving:
            self._seating.leave(seat)

    def _add(self, said: Statement, kind: Any, seat: int, amount: int | None = None, **more: Any) -> Step:
        step = Step(kind, seat, amount, line=said.line, **more)
        (self._hand.afterwards if self._ended else self._hand.steps).append(step)
        return step

    def _by_player(self, said: Statement, seat: int) -> None:
        kind, name = said.kind, said.who[0]
        if kind in _MOVES:
            self._move(said, seat)
        elif kind in POSTS:
            step = self._add(said, kind, seat, said.amount)
            if not self._begun:  # Cards that were noted first still came after the blinds.
                self._hand.steps.sort(key=lambda each: each.kind == "hole" and step.kind != "hole")
        elif kind in ("hole", "show", "muck"):
            self._cards(said, seat)
        elif kind in ("win", "final", "cash_out"):
            self._payout(said, seat)
        elif kind in ("return", "buy"):
            self._add(said, kind, seat, said.amount)
        elif kind == "leave":
            self._leaving.append(seat)
            if not self._ended:
                self._add(said, kind, seat)
        elif kind == "gone":
            raise Unreadable(_FOLDS_OR_LEAVES.of(name=name))
        elif kind in ("stack", "puts"):
            raise Unreadable(_BARE_AMOUNT.of(name=name, amount=_in_units(said.amount)))
        else:
            raise Unreadable(_TOO_LATE.of())

    def _move(self, said: Statement, seat: int) -> None:
        kind, amount, way = said.kind, said.amount, said.way
        self._begun = True
        if kind == "raise" and not way and not said.all_in:
            raise Unreadable(_BY_OR_TO.of(name=said.who[0], amount=_in_units(amount)))
        if kind == "raise" and not way:
            kind = "all_in"
        step = self._add(said, "bet_or_raise" if kind == "open" else kind, seat, amount)
        step.all_in = kind == "all_in" or (
            said.all_in and kind != "call"
        )  # "Calls the all-in" says nothing of its stack.
        if way == "by" and kind == "raise":
            step.amount, step.over = None, amount
        elif way == "by":
            step.amount, step.added = None, amount
        elif not way and kind in ("call", "all_in"):
            step.added = amount

    def _cards(self, said: Statement, seat: int) -> None:
        if len(said.cards) > 2:
            raise Unreadable(_TWO_CARDS.of(count=len(said.cards)))
        steps = self._hand.steps
        if said.kind == "show":
            self._add(said, "show", seat, cards=said.cards)
            return
        known = {card for step in steps if step.kind == "hole" and step.seat == seat for card in step.cards}
        if said.cards and (not self._begun or not known.issuperset(said.cards)):
            # Whenever the notes get round to a player's cards, they were dealt before the first move.
            place = next(
                (n for n, step in enumerate(steps) if step.kind not in POSTS and step.kind != "hole"), len(steps)
            )
            steps.insert(place, Step("hole", seat, cards=said.cards, line=said.line))
        if said.kind == "muck":
            self._add(said, "muck", seat)

    def _payout(self, said: Statement, seat: int) -> None:
        hand, amount = self._hand, said.amount
        hand.end_line = hand.end_line or said.line
        if amount is None:
            hand.winners.append(seat)
        elif said.kind == "final":
            hand.finishing_stacks = {**(hand.finishing_stacks or {}), seat: amount}
        elif said.kind == "cash_out":
            hand.cash_outs = {**(hand.cash_outs or {}), seat: amount}
        else:
            hand.awards = {**(hand.awards or {}), seat: (hand.awards or {}).get(seat, 0) + amount}

    def _runs(self, said: Statement) -> None:
        count = re.fullmatch(r"([0-9])(?: veces| times)?", said.text)
        runs = int(count[1]) if count else _TIMES.get(said.text, 0)
        if not 2 <= runs <= MAX_RUNS:
            raise Unreadable(_RUNS.of(most=MAX_RUNS))
        self._several_runs = True
        self._add(said, "runs", 0, runs)

    def _board(self, said: Statement) -> None:
        """A street may repeat the cards before it, and a whole board may fill in streets that were noted without."""
        cards, self._begun = said.cards, True
        dealt = [card for step in self._boards for card in step.cards]
        if said.kind == "board" and not self._several_runs:
            if not all(old in (UNKNOWN, new) for old, new in zip(dealt, cards, strict=False)):
                raise Unreadable(_OTHER_BOARD.of(cards=dealt))
            for step in self._boards:
                size = len(step.cards)
                step.cards, cards = cards[:size] + step.cards[len(cards[:size]) :], cards[size:]
            while cards:
                size = 1 if self._boards else 3
                self._boards.append(self._add(said, "board", 0, cards=cards[:size]))
                cards = cards[size:]
            return
        before = _DEALT_BEFORE.get(said.kind, 0)
        in_turn = len(dealt) == before or len(self._boards) == before - 2
        if before and not in_turn and not self._several_runs:
            raise Unreadable(_STREET_OUT_OF_PLACE.of(street=said.kind))
        if before and len(cards) == before + 1 and list(cards[:before]) == dealt:
            cards = cards[before:]
        self._boards.append(self._add(said, "board", 0, cards=cards or (UNKNOWN,) * (1 if before else 3)))
