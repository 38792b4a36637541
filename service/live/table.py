"""The table that the Python API hands out."""

import time
from collections.abc import Callable
from hashlib import sha256
from random import Random, SystemRandom
from types import TracebackType
from typing import Any, Self

import msgspec

from tallador.db.log.store import CommandKey, Store
from tallador.events.visibility import as_seen
from tallador.live.croupier import Croupier
from tallador.live.in_memory import TableInMemory
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.commands import Command, Move
from tallador.text.errors import BadInput
from tallador.text.words import Text
from tallador.views.answer import Answer
from tallador.views.for_programs import Event, events_of
from tallador.views.playback import seen_from
from tallador.views.snapshot import snapshot

_BAD_ARGUMENT = Text(
    "That is not a command a table takes ({detail}).", "Ese no es un comando que la mesa acepte ({detail})."
)


class LiveTable:
    """Made by `open_table` or `resume_table`. A command that the rules forbid raises `Refused` and changes nothing."""

    def __init__(self, store: Store | None, session: str, seed: int | None, clock: Callable[[], int] | None) -> None:
        """With no store, it lives in memory."""
        self.id = session
        chance = SystemRandom() if seed is None else Random(seed)
        self._croupier = TableInMemory(session, chance) if store is None else Croupier(store, session, chance)
        self._store = store
        self._views: dict[int, Table] = {}  # By seat, each as far as it was last asked for.
        self._viewed = self._croupier.table
        self._clock = clock
        self._since = time.monotonic()
        self._clock_then = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the database. The session stays as it is, and can be resumed."""
        if self._store is not None:
            self._store.close()

    @property
    def version(self) -> int:
        return self._croupier.table.version

    def ask(self) -> Answer:
        return Answer(self._croupier.table)

    def state(self, seat: int | None = None) -> dict[str, Any]:
        """With every card, or with those that one seat sees."""
        return snapshot(self._croupier.table if seat is None else self._view_from(seat))

    def events(self, seat: int | None = None, *, after: int = 0) -> list[Event]:
        """Those after a version, with every card or with those that one seat sees."""
        table = self._croupier.table if seat is None else self._view_from(seat)
        return events_of(self.id, table.log, after)

    def _view_from(self, seat: int) -> Table:
        table = self._croupier.table
        if table is not self._viewed:  # It was read afresh, and may be another log.
            self._views, self._viewed = {}, table
        if seat not in self._views:
            self._views[seat] = Table(seen_from(table.log, seat))
        view = self._views[seat]
        view.extend([as_seen(event, seat) for event in table.log[view.version :]])
        return view

    def seat(self, player: str, chips: int = 0, *, seat: int | None = None) -> int:
        """Draws a seat, unless `seat` gives the one drawn at a real table. Returns it."""
        drawn = self._croupier.draw_seat() if seat is None else seat
        self._run(commands.SeatPlayer(drawn, player, chips))
        return drawn

    def change_dealer(self, dealer: str) -> None:
        """Between hands."""
        self._run(commands.ChangeDealer(dealer))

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
        assert isinstance(self._croupier, Croupier)
        self._croupier.catch_up()
        self._croupier.require_a_live_table()
        self._since, self._clock_then = time.monotonic(), max(self._croupier.table.clock.now, self._now())

    def _now(self) -> int:
        running = self._clock_then + int((time.monotonic() - self._since) * 1000)
        return running if self._clock is None else int(self._clock())

    def _run(self, command: Command, command_id: str | None = None, expected_version: int | None = None) -> None:
        body = _checked_body(command)
        key = None if command_id is None else CommandKey(f"table/{self.id}", command_id, sha256(body).hexdigest())
        # The caller chose this command by the table as this object last saw it.
        expected = self.version if expected_version is None else expected_version
        self._croupier.run(lambda: [command], self._now, key, expected)


def _checked_body(command: Command) -> bytes:
    """Structs check nothing when they are built, and these values come from a caller."""
    try:
        body = msgspec.json.encode(command)
        msgspec.json.decode(body, type=type(command))
    except (msgspec.MsgspecError, TypeError, UnicodeError) as error:
        raise BadInput(_BAD_ARGUMENT.of(detail=str(error))) from None
    return body
