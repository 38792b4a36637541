"""Seats the players of a hand whose notes list them all, here or in the hand before."""

from typing import Any

from tallador.histories.notes import questions as ask
from tallador.histories.notes.hand.doubts import at_its_line
from tallador.histories.notes.hand.noted_table import NotedTable
from tallador.histories.notes.language.statement import Statement
from tallador.histories.record import POSTS, HandRecord, Player, Step, Unreadable
from tallador.histories.values import seated
from tallador.text.words import Text

_TWO_BUTTONS = Text(
    "The button is given twice, for different seats.", "El botón se indica dos veces, en asientos distintos."
)


class ListedTable:
    def __init__(self, table: NotedTable, hand: HandRecord, head: list[Statement]) -> None:
        self._table, self._hand, self._head = table, hand, head

    def seat(self) -> None:
        self._seat_players()
        for said in self._head:
            with at_its_line(said):
                self._before_the_cards(said)

    def _seat_players(self) -> None:
        hand, seating = self._hand, self._table.seating
        changes = [said for said in self._head if said.kind in ("leave", "gone", "join")]
        roster = [
            said
            for said in self._head
            if said.who and (said.kind in ("stack", "empty", "name") or (said.kind == "wait" and said.amount))
        ]
        if not any(said.kind == "roster" for said in self._head) and not any(said.who[0].group for said in roster):
            roster = [said for said in roster if said.kind != "name"]
        if any(said.kind in ("stack", "name") for said in roster):
            hand.players, follows = seating.relist(roster)
            self._table.sessions += not follows
        else:
            changes += roster
            hand.players = [Player(seat, name, 0, carried=True) for seat, name in seating.names.items()]
        for said in changes:
            with at_its_line(said):
                self._change_seats(said, restated=not all(player.carried for player in hand.players))
        if not hand.players:
            raise Unreadable(ask.NO_PLAYERS.of())
        seated(hand.players)
        hand.empty_seats = seating.empty

    def _change_seats(self, said: Statement, restated: bool) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind in ("join", "wait"):
            listed = [
                player
                for player in hand.players
                if not player.carried and player.name == (said.who[0].name or said.who[0].text)
            ]
            if listed:
                listed[0].bought = said.amount or 0
            else:
                hand.players.append(seating.join(said))
            return
        for who in said.who:
            seat = seating.seat_of(who, or_empty=True)
            if not (restated and seat in seating.listed):
                seating.leave(seat)
                hand.players = [player for player in hand.players if player.seat != seat]

    def _before_the_cards(self, said: Statement) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind == "role" and said.text == "button":
            seat = seating.seat_of(said.who[0], or_empty=True)
            if hand.button not in (None, seat):
                raise Unreadable(_TWO_BUTTONS.of())
            hand.button = seat
        elif said.kind in ("small", "big") or (said.kind == "role" and said.text in ("small", "big")):
            blind: Any = said.text or said.kind
            seat = seating.seat_of(said.who[0])
            hand.steps[:] = [step for step in hand.steps if (step.kind, step.seat, step.amount) != (blind, seat, None)]
            if said.amount is not None or not any((step.kind, step.seat) == (blind, seat) for step in hand.steps):
                hand.steps.append(Step(blind, seat, said.amount, line=said.line))
        elif said.kind in POSTS:
            hand.steps += [Step(said.kind, seating.seat_of(who), said.amount, line=said.line) for who in said.who]  # type: ignore[arg-type]
        elif said.kind in ("buy", "wait", "fee"):
            for seat in map(seating.seat_of, said.who):
                player = next(player for player in hand.players + hand.waiting if player.seat == seat)
                if said.kind == "buy":
                    player.bought += said.amount or 0
                elif said.kind == "fee":
                    hand.fees[seat] = said.amount or 0
                elif player in hand.players:
                    hand.players.remove(player)
                    hand.waiting.append(player)

    def check_no_stray_player(self) -> None:
        """A line such as "round 3" reads like a player with 3 chips."""
        roster = [said for said in self._head if said.kind == "stack"]
        lines = [said.line for said in roster]
        acting = {self._hand.button, *(step.seat for step in self._hand.steps if not step.inferred)}
        if max(map(lines.count, lines), default=0) < 3:
            return
        for said in roster:
            seat = next((seat for seat, name in self._table.seating.names.items() if name == said.who[0].name), None)
            if lines.count(said.line) == 1 and seat is not None and seat not in acting and len(said.who[0].name) > 1:
                raise Unreadable(ask.STRAY_PLAYER.of(name=said.who[0].name), said.line)
