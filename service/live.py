"""A table in play, dealt by Tallador. Each call is one commit: the command, and the dealer's steps after it."""

import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from random import Random, SystemRandom
from types import TracebackType
from typing import Any, Self

import msgspec

from tallador.audit.asking import Answer
from tallador.db import errors
from tallador.db.integrity import checked
from tallador.db.store import CommandKey, Store
from tallador.events.cards import DECK
from tallador.events.chain import Chain
from tallador.events.errors import BadInput, Conflict
from tallador.events.words import Text
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.blinds import post_owed
from tallador.rules.citation import Refused
from tallador.rules.commands import Command, Move
from tallador.rules.dealing import cards_on, next_street
from tallador.rules.decide import decide
from tallador.rules.procedure import next_step
from tallador.rules.ruling import Ruling
from tallador.rules.seating import free_seats
from tallador.rules.showdown import next_to_show
from tallador.rules.start import has_button
from tallador.snapshot import snapshot

_BAD_ARGUMENT = Text(
    "That is not a command a table takes ({detail}).", "Ese no es un comando que la mesa acepte ({detail})."
)


class LiveTable:
    """Made by `open_table` or `resume_table`. A command that the rules forbid raises `Refused` and changes nothing."""

    def __init__(self, store: Store, session: str, seed: int | None, clock: Callable[[], int] | None) -> None:
        self.id = session
        self._store = store
        self._chance = SystemRandom() if seed is None else Random(seed)
        self._table = Table()
        self._chain = Chain(session)
        self._clock = clock
        self._since = time.monotonic()
        self._clock_then = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the database. The session stays as it is, and can be resumed."""
        self._store.close()

    @property
    def version(self) -> int:
        return self._table.version

    def ask(self) -> Answer:
        return Answer(self._table)

    def state(self) -> dict[str, Any]:
        return snapshot(self._table)

    def seat(self, player: str, chips: int = 0, *, seat: int | None = None) -> int:
        """Draws a seat, unless `seat` gives the one drawn at a real table. Returns it."""
        drawn = self._chance.choice(free_seats(self._table) or [1]) if seat is None else seat
        self._run(commands.SeatPlayer(drawn, player, chips))
        return drawn

    def buy(self, seat: int, chips: int) -> None:
        self._run(commands.BuyChips(seat, chips))

    def take_break(self, seat: int) -> None:
        self._run(commands.TakeBreak(seat))

    def come_back(self, seat: int) -> None:
        self._run(commands.EndBreak(seat))

    def leave(self, seat: int) -> None:
        self._run(commands.Leave(seat))

    def start_hand(self) -> None:
        """Moves the button, posts the blinds and deals."""
        self._run(commands.StartHand())

    def act(
        self,
        seat: int,
        move: Move,
        to: int | None = None,
        *,
        command_id: str | None = None,
        expected_version: int | None = None,
    ) -> None:
        """`to` is a bet's or raise's total for the round. Sent again with its `command_id`, a move counts once."""
        self._run(commands.Act(seat, move, to), command_id, expected_version)

    def end(self) -> None:
        """For a table with no clock. Under CABA and PBA the session ends by itself."""
        self._run(commands.EndSession())

    def _catch_up(self) -> None:
        log = checked(self._store.read(self.id))
        self._table = Table(log.events)
        self._chain = Chain(self.id, len(log.events), log.head)
        self._since, self._clock_then = time.monotonic(), self._now()

    def _now(self) -> int:
        running = self._clock_then + int((time.monotonic() - self._since) * 1000)
        return max(self._table.clock.now, running if self._clock is None else int(self._clock()))

    def _run(self, command: Command, command_id: str | None = None, expected_version: int | None = None) -> None:
        body = _checked_body(command)
        key = None if command_id is None else CommandKey(f"table/{self.id}", command_id, sha256(body).hexdigest())
        if key is not None and self._store.receipt(key) is not None:
            self._catch_up()
            return
        before = self.version
        if expected_version not in (None, before):
            raise Conflict(errors.STALE.of(stream=self.id, expected=expected_version, actual=before))
        try:
            self._play(command, self._now() if before else 0)
            receipt = self._store.append(self._chain, self._table.log[before:], secrets.token_hex(16), self._table, key)
        except BaseException as failure:
            if self.version > before:
                self._table = Table(self._table.log[:before])
            if isinstance(failure, Conflict):
                self._catch_up()
            raise
        if receipt.repeated:
            self._catch_up()

    def _play(self, command: Command, at: int) -> None:
        table = self._table
        if type(command) is commands.StartHand and table.seats.occupied and not has_button(table):
            self._give(commands.DrawButton(self._chance.choice(table.seats.occupied)), at)
        self._give(command, at)
        while (step := self._dealers_step()) is not None:
            self._give(step, at)

    def _give(self, command: Command, at: int) -> None:
        outcome = decide(self._table, command, at)
        if isinstance(outcome, Ruling):
            raise Refused(outcome, command.terms if isinstance(command, commands.OpenSession) else self._table.terms)
        for event in outcome:
            self._table.apply(event)

    def _dealers_step(self) -> Command | None:
        """What a dealer does next without being asked, if anything."""
        table = self._table
        match next_step(table):
            case "post":
                return post_owed(table)
            case "deal":
                return commands.DealHoleCards(tuple(self._draw(table.turn.undealt)))
            case "board":
                burn, *cards = self._draw(1 + cards_on(next_street(table)))
                return commands.DealBoard(tuple(cards), burn)
            case "return":
                return commands.ReturnBet(*table.pot.unmatched())
            case "show":
                return commands.Show(next_to_show(table) or 0)
            case "pay":
                return commands.PayPot()
            case "let_go":
                return commands.Leave(table.seats.leaving[0])
            case "end":
                return commands.EndSession()
            case "move" if table.turn.queue[0] in (*table.seats.leaving, *table.seats.on_break):
                answer = self.ask()
                return commands.Act(table.turn.queue[0], "check" if "check" in answer.moves else "fold")
        return None

    def _draw(self, count: int) -> list[str]:
        return self._chance.sample([card for card in DECK if not self._table.cards.seen(card)], count)


def _checked_body(command: Command) -> bytes:
    """Structs check nothing when they are built, and these values come from a caller."""
    try:
        body = msgspec.json.encode(command)
        msgspec.json.decode(body, type=type(command))
    except (msgspec.MsgspecError, TypeError, UnicodeError) as error:
        raise BadInput(_BAD_ARGUMENT.of(detail=str(error))) from None
    return body
