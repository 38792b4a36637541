"""One simulated session from its opening to its end: who comes, rebuys and goes. Each hand is one commit."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from tallador.events.chain import Chain, derived_salts
from tallador.events.commit import Commit
from tallador.rules import commands
from tallador.rules.session.clock import end_due
from tallador.simulator.chance import key_from, one_of, stream
from tallador.simulator.players.styles import STYLES, Style, styles_defined
from tallador.simulator.session.budget import can_pay_for_more_time, purchase_after_charges, usual_purchase
from tallador.simulator.session.dealer import Dealer
from tallador.simulator.session.guests import HOUR, Guest
from tallador.simulator.session.prices import keenness
from tallador.simulator.session.settings import ID_LENGTH, Recipe

_MINUTE: Final = 60_000


class _Caller(NamedTuple):
    number: int
    keys: tuple[int, int]


class SimulatedSession:
    def __init__(self, recipe: Recipe, styles: Mapping[str, Style] = STYLES, forgets: bool = False) -> None:
        """A session that `forgets` keeps only its first and latest commits, so it reuses memory that is cached."""
        fingerprint = recipe.fingerprint
        self.recipe = recipe
        self.session_id = fingerprint[:ID_LENGTH]
        self._dealer = Dealer(recipe)
        self.table = self._dealer.table
        self.commits: list[Commit] = []
        self.guests: list[Guest] = []  # All who sat down.
        self.tally = self._dealer.tally
        self._styles = {**styles, **styles_defined(recipe.settings.styles or {})}
        self._forgets = forgets
        self._settings = recipe.settings
        self._salts = derived_salts(fingerprint)
        self._chain = Chain(self.session_id)
        self._door = stream(recipe.seed, recipe.index, "arrivals")
        self._people = stream(recipe.seed, recipe.index, "people")
        self._quiet = self._door() < recipe.settings.quiet_nights
        self._keenness = keenness(recipe.terms, recipe.settings)
        self._doubts = stream(recipe.seed, recipe.index, "price") if self._keenness < 1 else None
        self._on_a_budget = recipe.settings.charges_from_budget and not recipe.settings.steady
        self._callers = 0  # All who came, also those who found the table full.
        self._minutes_watched = 0

    def play(self) -> None:
        self._dealer.give(commands.OpenSession(self.recipe.terms, self.recipe.origin))
        self._commit()
        callers = [self._next_caller() for _ in range(self._settings.players)]
        willing = [caller for caller in callers if self._takes_the_price(caller)]
        if len(willing) >= self.table.rulebook.min_players:  # Otherwise the table does not open, and nobody pays.
            for caller in willing:
                self._welcome(caller)
        if len(self.table.seats.occupied) >= self.table.rulebook.min_players:
            self._play_hands()
        self._dealer.give(commands.EndSession())
        self._commit()

    def _play_hands(self) -> None:
        table = self.table
        self._dealer.give(commands.DrawButton(one_of(table.seats.occupied, self._door())))
        while end_due(table) is None and len(table.seats.occupied) > 1:
            began = self._dealer.at
            self._dealer.play_hand()
            self._commit()
            self._between_hands(self._dealer.at - began)

    def _commit(self) -> None:
        unsaved = self.table.version - self._chain.version
        self.commits.append(self._chain.commit(self.table.log[len(self.table.log) - unsaved :], next(self._salts)))
        if self._forgets:
            self.table.forget()
            del self.commits[1:-1]

    def _between_hands(self, elapsed: int) -> None:
        table, settings = self.table, self._settings
        if table.clock.extra_hand == "played":
            return
        hours = elapsed / HOUR
        if not settings.steady and not self._quiet:
            self._watch_the_door()
        for seat in table.seats.without_chips():
            self._rebuy_or_leave(seat)
        if not settings.steady:
            going_on = end_due(table) is None
            for seat in table.seats.occupied:
                if going_on and not self._stays(seat, hours):
                    self._see_off(seat)
                    going_on = end_due(table) is None

    def _watch_the_door(self) -> None:
        """One draw a minute, so that under other terms the same people come at the same times."""
        while self._minutes_watched < self._dealer.at // _MINUTE:
            self._minutes_watched += 1
            if self._door() * 60 < self._settings.arrivals_per_hour * max(1.0, self._keenness):
                caller = self._next_caller()
                if self._takes_the_price(caller):
                    self._welcome(caller)

    def _next_caller(self) -> _Caller:
        self._callers += 1
        return _Caller(self._callers, (key_from(self._people()), key_from(self._people())))

    def _takes_the_price(self, caller: _Caller) -> bool:
        """Each caller has one draw, so whoever stays away at one price stays away at any higher one."""
        if self._doubts is not None and self._doubts() >= self._keenness:
            return False
        if not self._on_a_budget or self._is_full():
            return True
        return self._purchase(self._guest(caller), self.table.terms.min_buy_in) > 0

    def _is_full(self) -> bool:
        return len(self.table.seats.occupied) >= self.table.terms.seats

    def _guest(self, caller: _Caller) -> Guest:
        return Guest(self.table, self._settings, self._styles, caller.number, caller.keys)

    def _welcome(self, caller: _Caller) -> None:
        if self._is_full():
            return
        guest = self._guest(caller)
        chips = self._purchase(guest, self.table.terms.min_buy_in)
        if chips or not self._on_a_budget:
            self._dealer.give(commands.SeatPlayer(guest.seat, guest.name, chips))
            self.guests.append(guest)
            self._dealer.show_in(guest)

    def _see_off(self, seat: int) -> None:
        self._dealer.give(commands.Leave(seat))
        self.tally.left()

    def _purchase(self, guest: Guest, least: int) -> int:
        guest.buy_ins_left -= 1
        if self._on_a_budget:
            return purchase_after_charges(self.table, guest, least, self._dealer.at)
        return usual_purchase(self.table, guest, least)

    def _rebuy_or_leave(self, seat: int) -> None:
        guest = self._dealer.guest_at(seat)
        willing = guest.buy_ins_left > 0 or self._settings.steady
        amount = self._purchase(guest, self.table.terms.min_rebuy) if willing else 0
        if amount:
            self._dealer.give(commands.BuyChips(seat, amount))
        else:
            self._see_off(seat)

    def _stays(self, seat: int, hours: float) -> bool:
        """One who stays may start or end a break."""
        seats, settings, guest = self.table.seats, self._settings, self._dealer.guest_at(seat)
        mood = guest.mood()
        urge = guest.restlessness(seats.stack(seat), len(seats.occupied)) * (2 if self._quiet else 1)
        if self._on_a_budget and not can_pay_for_more_time(self.table, guest, self._dealer.at):
            return False
        if guest.hands_away:
            guest.hands_away -= 1
            if not guest.hands_away:
                self._dealer.give(commands.EndBreak(seat))
        elif mood * self._keenness < settings.departures_per_hour * urge * hours:
            return False
        elif 1 - mood < settings.breaks_per_hour * hours:
            guest.hands_away = 2 + int(mood * 1_000_000) % 4  # A second draw would shift every later one.
            self._dealer.give(commands.TakeBreak(seat))
        return True
