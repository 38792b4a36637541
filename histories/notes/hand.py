"""One hand of notes, from its statements."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from tallador.events.limits import MAX_SEATS
from tallador.histories.notes import settings as notes_settings
from tallador.histories.notes.play import NotedPlay
from tallador.histories.notes.seats import Seating
from tallador.histories.notes.settings import CLOCK, Settings
from tallador.histories.notes.statements import Statement
from tallador.histories.record import HandRecord, Player, Step, Unreadable
from tallador.histories.record_builder import in_chips, number_steps
from tallador.histories.values import seated
from tallador.projections.seat_order import in_order, left_of, right_of
from tallador.text.words import Text

PLAY: Final = frozenset(
    [
        "fold",
        "check",
        "call",
        "bet",
        "open",
        "raise",
        "all_in",
        "flop",
        "turn",
        "river",
        "board",
        "burn",
        "no_burn",
        "runs",
        "show",
        "muck",
        "win",
        "return",
        "final",
    ]
)

_NO_BLINDS = Text(
    'The blinds are missing. Add a line such as "blinds 1/2".', 'Faltan las ciegas. Agregá una línea como "ciegas 1/2".'
)
_NO_BUTTON = Text(
    'The button is missing. Add a line such as "button A".', 'Falta el botón. Agregá una línea como "botón A".'
)
_TWO_BUTTONS = Text(
    "The button is given twice, for different seats.", "El botón se indica dos veces, en asientos distintos."
)
_WHICH_STACKS = Text(
    'These could be the stacks at the end of the hand or at the start of the next. Write "final stacks:" or "hand '
    '2" before them.',
    'Pueden ser las fichas al final de la mano o al empezar la siguiente. Escribí antes "fichas finales:" o "mano 2".',
)
_STRAY_PLAYER = Text(
    "{name!r} is read as a player, apart from the others, who never acts. List it with them, or start the line with #.",
    "{name!r} se lee como un jugador, aparte de los demás, que nunca juega. Anotalo con ellos o empezá la línea con #.",
)


class NotedTable:
    """What one hand of notes leaves to the next."""

    def __init__(self) -> None:
        self.settings = Settings()
        self.seating = Seating()
        self.sessions = 0
        self.begun = False
        self.number: int | None = None


@contextmanager
def _at(said: Statement) -> Iterator[None]:
    try:
        yield
    except Unreadable as problem:
        raise Unreadable(problem.cause, problem.line or said.line) from None


class NotedHand:
    def __init__(self, table: NotedTable, source: str, place: int, block: list[Statement]) -> None:
        self._table = table
        self._block = block
        first_move = next((n for n, said in enumerate(block) if said.kind in PLAY or said.kind == "end"), len(block))
        self._head, self._play = block[:first_move], block[first_move:]
        heading = next((said.text for said in block if said.kind == "hand"), "")
        numbered = re.match(r"(?:n(?:ro|o|um)?\.? ?[º°]?|#)? ?([0-9]{1,15})(?![0-9:/])", heading)
        self._numbered = numbered is not None
        self.number = int(numbered[1]) if numbered else place
        self.line = next((said.line for said in block if said.kind not in ("title", "rule", "end")), 1)
        self._hand = HandRecord(
            source=source, number=self.number, line=self.line, terms={}, players=[], steps=[],
            button=None, small=None, big=None, typed=True, shows_listed_late=True,
        )  # fmt: skip

    def record(self) -> HandRecord:
        hand, table = self._hand, self._table
        self._take_settings()
        for said in self._block:
            if said.problem is not None and (said.kind != "title" or (not self._play[1:] and not self._head[3:])):
                raise Unreadable(said.problem, said.line)
        opened = any(said.kind in PLAY or said.kind in ("hand", "button") for said in self._block)
        if table.begun and not opened and any(said.kind == "stack" for said in self._block):
            raise Unreadable(_WHICH_STACKS.of())
        self._seat_players()
        play = NotedPlay(hand, table.seating, table.settings)
        for said in self._head:
            with _at(said):
                self._before_the_cards(said, play)
        self._place_blinds()
        for said in self._play:
            with _at(said):
                play.take(said)
        play.finish()
        self._check_no_stray_player()
        number_steps(hand.steps)
        return self._with_terms()

    def _take_settings(self) -> None:
        """Even from a hand that cannot be read, since the hands after it need them."""
        hand, table, settings = self._hand, self._table, self._table.settings
        before = (settings.table, settings.rulebook, settings.opened_at)
        for said in self._block:
            with _at(said):
                if said.kind in notes_settings.KINDS and not said.who:
                    settings.take(said)
                    table.sessions += said.kind == "table" and said.text in ("", "nueva")
                elif said.kind == "rake" and said.text:
                    settings.rate(said.text)
        for said in self._head:
            clock = CLOCK.search(said.text) if said.kind == "hand" else None
            if said.kind == "time" or clock:
                with _at(said):
                    hand.at = settings.time(clock[0] if clock else said.text)
        table.sessions += before != (settings.table, settings.rulebook, settings.opened_at)
        skipped = self._numbered and table.number is not None and self.number != table.number + 1
        hand.gaps_likely = any(said.kind == "gap" for said in self._head)
        table.sessions += skipped and not hand.gaps_likely
        table.number = self.number if self._numbered else None
        hand.unchecked = ["lines" for said in self._block if said.kind == "title"]

    def _seat_players(self) -> None:
        hand, seating = self._hand, self._table.seating
        changes = [said for said in self._head if said.kind in ("leave", "gone", "join")]
        roster = [
            said
            for said in self._head
            if said.who and (said.kind in ("stack", "empty", "name") or (said.kind == "wait" and said.amount))
        ]
        if any(said.kind in ("stack", "name") for said in roster):
            hand.players, follows = seating.relist(roster)
            self._table.sessions += not follows
        else:
            changes += roster
            hand.players = [Player(seat, name, 0, carried=True) for seat, name in seating.names.items()]
        for said in changes:
            with _at(said):
                self._change_seats(said, restated=not all(player.carried for player in hand.players))
        if not hand.players:
            seating.seat_of("?")  # Says that the players are missing.
        seated(hand.players)
        hand.empty_seats = seating.empty

    def _change_seats(self, said: Statement, restated: bool) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind in ("join", "wait"):
            listed = [
                player for player in hand.players if not player.carried and player.name == (said.text or said.who[0])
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

    def _before_the_cards(self, said: Statement, play: NotedPlay) -> None:
        hand, seating = self._hand, self._table.seating
        if said.kind == "button":
            seat = seating.seat_of(said.who[0], or_empty=True)
            if hand.button not in (None, seat):
                raise Unreadable(_TWO_BUTTONS.of())
            hand.button = seat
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
        elif said.kind not in ("stack", "empty", "name", "join", "leave", "gone"):
            play.take(said)

    def _place_blinds(self) -> None:
        """Blinds that the notes do not mention are taken as posted."""
        hand, settings = self._hand, self._table.settings
        seats = in_order(player.seat for player in seated(hand.players))
        small, big = (next((step for step in hand.steps if step.kind == kind), None) for kind in ("small", "big"))
        amounts = settings.amounts
        dead_small = any(said.kind == "no_small" for said in self._head)
        if "big_blind" not in amounts and big is not None and big.amount is not None:
            amounts["big_blind"] = big.amount
        if "small_blind" not in amounts and "big_blind" in amounts:
            amounts["small_blind"] = small.amount if small and small.amount else amounts["big_blind"] // 2
        if "big_blind" not in amounts:
            raise Unreadable(_NO_BLINDS.of())
        if hand.button is None:
            hand.button = self._button_by_name(seats, small)
        if small or big or dead_small:
            after = small.seat if small else hand.button
            if after is None and big is None:
                raise Unreadable(_NO_BUTTON.of())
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
            step.line = self.line
        antes = next((n for n, step in enumerate(hand.steps) if step.kind != "ante"), len(hand.steps))
        hand.steps[antes:antes] = implied

    def _button_by_name(self, seats: tuple[int, ...], small: Step | None) -> int | None:
        hand = self._hand
        named = [
            player.seat for player in hand.players if player.name.lower() in ("btn", "bu", "button", "botón", "boton")
        ]
        if named:
            return named[0]
        if self._table.begun and any(player.carried for player in hand.players):
            return None
        if small is not None:
            return small.seat if len(seats) == 2 else right_of(seats, small.seat)
        if not self._table.begun:
            raise Unreadable(_NO_BUTTON.of())
        return None

    def _check_no_stray_player(self) -> None:
        """A line such as "round 3" reads like a player with 3 chips."""
        roster = [said for said in self._head if said.kind == "stack"]
        lines = [said.line for said in roster]
        acting = {self._hand.button, *(step.seat for step in self._hand.steps if not step.inferred)}
        if max(map(lines.count, lines), default=0) < 3:
            return
        for said in roster:
            seat = next((seat for seat, name in self._table.seating.names.items() if name == said.who[0]), None)
            if lines.count(said.line) == 1 and seat is not None and seat not in acting and len(said.who[0]) > 1:
                raise Unreadable(_STRAY_PLAYER.of(name=said.who[0]), said.line)

    def _with_terms(self) -> HandRecord:
        hand, settings = self._hand, self._table.settings
        hand.rulebook, hand.opened_at = settings.rulebook, settings.opened_at
        hand.session = str(self._table.sessions)
        if hand.fees and "seat_fee" not in settings.terms:
            settings.amounts.setdefault("seat_fee", max(hand.fees.values()))
        hand.terms = dict(settings.amounts)
        hand.rake_basis_points = settings.rake_basis_points
        in_chips(hand, settings.terms.get("scale", settings.scale), exact="scale" in settings.terms)
        settings.scale, self._table.begun = hand.terms["scale"], True
        hand.terms = {"seats": MAX_SEATS, **settings.terms, **hand.terms}
        if any(player.seat > hand.terms["seats"] for player in hand.players + hand.waiting):
            hand.terms["seats"] = MAX_SEATS
        return hand
