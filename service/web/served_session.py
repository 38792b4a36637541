"""One session that the server holds in memory: its clock, and how it looks to each caller."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tallador.db.service.tables import Opening
from tallador.db.service.tokens import Token, wall_clock
from tallador.events.cards import UNKNOWN
from tallador.events.floor import CardReplaced
from tallador.events.hand import HoleCardDealt
from tallador.events.visibility import as_seen
from tallador.live.croupier import Croupier
from tallador.live.rulings import ruling_json
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.decide import judge
from tallador.rules.floor.so_far import this_hand
from tallador.rules.hand.dealing import cards_on, next_street
from tallador.rules.hand.showdown import next_to_show
from tallador.rules.procedure import waiting_for
from tallador.rules.session.clock import time_is_up
from tallador.text.words import Lang
from tallador.views.answer import Answer
from tallador.views.narration import tell
from tallador.views.playback import span
from tallador.views.snapshot import snapshot
from tallador.web.card_visibility import CardVisibility
from tallador.web.orders import open_to, seat_of


class SessionClock:
    """The time since the table opened. If the system's clock is set back, this one runs on from where it was."""

    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self._reading, self._read_at = 0, time.monotonic()

    def now(self, latest_event: int) -> int:
        speed, moment = self._opening.clock_speed, time.monotonic()
        running = self._reading + int((moment - self._read_at) * 1000 * speed)
        known = max(latest_event, (wall_clock() - self._opening.opened_at) * speed)
        if known > running:
            self._reading, self._read_at = known, moment
        return max(known, running)


class Narrator:
    """Calls each event once in one language: as the rail hears it, and as whoever sees its card does."""

    def __init__(self, lang: Lang) -> None:
        self._lang: Lang = lang
        self._rail = Table()
        self._calls: list[tuple[str, str]] = []

    def call(self, table: Table, version: int, seen: bool) -> str:
        while len(self._calls) < version:
            event = table.log[len(self._calls)]
            masked = as_seen(event, None)
            public = tell(masked, self._rail, self._lang)
            self._calls.append((public, public if masked is event else tell(event, self._rail, self._lang)))
            self._rail.apply(masked)
        return self._calls[version - 1][seen]


class ServedSession:
    """Whoever reads or writes it holds `lock`, so that nobody sees an event before it is stored."""

    def __init__(self, croupier: Croupier, opening: Opening | None) -> None:
        self.croupier = croupier
        self.opening = opening  # None: this service did not open it, and takes no commands for it.
        self.lock = threading.Lock()
        self._clock = None if opening is None else SessionClock(opening)
        self._narrators: dict[Lang, Narrator] = {}
        self._told: Table | None = None

    @property
    def over(self) -> bool:
        return self.croupier.table.clock.end_reason is not None

    @contextmanager
    def seen_by(self, caller: Token) -> Iterator[CardVisibility]:
        """Locked, and up to date with other servers."""
        with self.lock:
            if not self.over and self.croupier.origin != "simulated":
                self.croupier.catch_up()
            yield CardVisibility(caller, self.croupier)

    def now(self) -> int:
        latest = self.croupier.table.clock.now
        return latest if self._clock is None or self.over else self._clock.now(latest)

    def due(self) -> list[commands.Command]:
        """What the clock alone calls for: time running out, or the next hand."""
        table, opening = self.croupier.table, self.opening
        if opening is None or self.over:
            return []
        now = self.now()
        if time_is_up(table, now) and not table.clock.time_up:
            return [commands.Tick()]
        if opening.auto_deal is None or not table.clock.hand or waiting_for(table) != "start":
            return []
        rested = now >= table.clock.now + 1000 * opening.auto_deal
        anyone_here = len(table.seats.on_break) < len(table.seats.occupied)
        start = commands.StartHand()
        return [start] if rested and anyone_here and not judge(table, start, now) else []

    def entries(self, visibility: CardVisibility, after: int, limit: int, lang: Lang) -> list[dict[str, Any]]:
        table = self.croupier.table
        if table is not self._told:  # It was read afresh, and may be another log.
            self._narrators, self._told = {}, table
        narrator = self._narrators.get(lang) or self._narrators.setdefault(lang, Narrator(lang))
        return [
            {
                "version": n,
                "event": visibility.event(n, event),
                "text": narrator.call(table, n, visibility.sees(n, event)),
            }
            for n, event in enumerate(table.log[after : after + limit], after + 1)
        ]

    def state(self, caller: Token, visibility: CardVisibility, lang: Lang) -> dict[str, Any]:
        """The present. Its cost does not grow with the log."""
        table = self.croupier.table
        state = self._state_of(table, lang)
        mine = _hands_seen(table, visibility)
        for seat in state["seats"]:
            if seat["cards"] and seat["seat"] not in table.cards.shown and seat["seat"] not in mine:
                seat["cards"] = [UNKNOWN, UNKNOWN]
            elif seat["cards"] and self.opening is None:  # A record may show one card of two.
                return self.state_at(visibility, table.version, lang)
        if self.opening is not None:
            state["table"] = self._live(caller, self.opening, state["ask"]["waiting_for"], lang)
        return state

    def state_at(self, visibility: CardVisibility, moment: int | str, lang: Lang) -> dict[str, Any]:
        log = self.croupier.table.log
        return self._state_of(Table(visibility.log(log[: span(log, None, moment).stop - 1])), lang)

    def _state_of(self, table: Table, lang: Lang) -> dict[str, Any]:
        return {
            "id": self.croupier.id,
            "version": table.version,
            "origin": self.croupier.origin,
            "terms": table.terms,
            **snapshot(table),
            "ask": Answer(table).as_json(lang),
            "table": None,
        }

    def _live(self, caller: Token, opening: Opening, awaited: str, lang: Lang) -> dict[str, Any]:
        croupier, table = self.croupier, self.croupier.table
        recorded = croupier.origin == "recorded"
        return {
            "name": opening.name,
            "dealer": table.dealers.current,
            "now": self.now(),
            "clock_speed": opening.clock_speed,
            "auto_deal": opening.auto_deal,
            "simulated": {seat: style for seat in table.seats.occupied if (style := croupier.style_at(seat))},
            "your_seat": seat_of(caller, croupier),
            "undo_to": croupier.undo_to if recorded else None,
            "to_show": next_to_show(table) if awaited == "show" else None,
            "board_cards_due": cards_on(next_street(table)) if awaited == "board" else None,
            "burn_is_out": table.turn.in_hand and table.cards.burn_lying is not None,
            "ruling": ruling_json(table, lang),
            "may": () if self.over else open_to(caller, croupier),
        }


def _hands_seen(table: Table, visibility: CardVisibility) -> set[int]:
    """The seats of which the caller sees every card that stands, a replacement included."""
    hidden = {
        event.seat
        for version, event in this_hand(table).items()
        if isinstance(event, HoleCardDealt | CardReplaced)
        and event.card != UNKNOWN
        and not visibility.sees(version, event)
    }
    return set(table.turn.dealt_in) - hidden if table.turn.in_hand else set()
