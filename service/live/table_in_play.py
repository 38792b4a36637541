"""A table in play, wherever it is kept. Each command is one commit: the command, and what the dealer then does."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import Any, Final, NamedTuple

from tallador.events.base import Event
from tallador.events.cards import Street
from tallador.events.chain import Chain
from tallador.events.commit import Commit
from tallador.events.deck import SECRET_BITS, cards_off_the_deck, commitment_to, deck_of
from tallador.events.floor import FloorRuled
from tallador.events.hand import CardBurned
from tallador.events.limits import MAX_CHIPS
from tallador.events.session import PlayerSeated, Retracted, SessionOpened, TimeUp
from tallador.events.visibility import as_seen, hidden_fields
from tallador.projections.retraction import standing_versions
from tallador.projections.table import Table
from tallador.rules import commands
from tallador.rules.citation import Refused
from tallador.rules.commands import Command
from tallador.rules.decide import decide, judge
from tallador.rules.hand.dealing import cards_on
from tallador.rules.hand.options import Options
from tallador.rules.procedure import dealers_command, waiting_for
from tallador.rules.ruling import Ruling
from tallador.rules.session.retraction import earliest_version
from tallador.rules.session.seating import free_seats
from tallador.rules.session.start import has_button
from tallador.simulator.chance import PersonalDraws, key_from
from tallador.simulator.players.styles import STYLES
from tallador.simulator.spot import Spot, offer

_USUAL_BLINDS: Final = 100  # A usual purchase, in big blinds.

SecretOf = Callable[[int], str]  # Of a hand's deck, for a hand that this object did not start.


class Played(NamedTuple):
    commit: Commit
    tagged: list[int]  # The versions that take the caller's tag.
    new_decks: list[tuple[int, str]]  # Each hand that was started, with its secret.


class _CommittedDeck:
    """Cards come off its top, in order."""

    def __init__(self, draw: Callable[[int], list[str]]) -> None:
        self._draw = draw

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(self._draw(len(seats)))

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        return tuple(self._draw(1 + cards_on(street)))


class TableInPlay:
    """Does what a dealer does unasked. One thread at a time."""

    def __init__(self, session: str, chance: Random) -> None:
        self.id = session
        self._chance = chance
        self._clear()

    def _clear(self) -> None:
        self.table = Table()
        self.chain = Chain(self.id)
        self.tags: dict[int, str] = {}  # By version: who entered a hidden card.
        self.stays: dict[int, list[int]] = {}  # For each seat, the versions at which someone sat down in it.
        self._marks: list[int] = []  # The version before each command that still stands.
        self._secret = (0, "")  # Of the latest hand's deck.

    @property
    def opening(self) -> SessionOpened:
        opening = self.table.log[0]
        assert isinstance(opening, SessionOpened)
        return opening

    @property
    def origin(self) -> str:
        return self.opening.origin.kind

    @property
    def undo_to(self) -> int | None:
        """The version before the last command, if that can still be taken back."""
        if self.table.clock.end_reason is not None or self._marks[-1] < earliest_version(self.table):
            return None
        return self._marks[-1]

    def stay_at(self, seat: int) -> int | None:
        """The version at which this seat's player sat down. It tells them from whoever sits there next."""
        return self.stays[seat][-1] if seat in self.table.seats.occupied else None

    def style_at(self, seat: int) -> str | None:
        stay = self.stay_at(seat)
        seated = None if stay is None else self.table.log[stay - 1]
        if stay is None or not isinstance(seated, PlayerSeated):
            return None
        in_the_first_release = self.opening.opened is None  # It kept the style as a tag.
        return seated.style or (self.tags.get(stay) if in_the_first_release else None)

    def draw_seat(self) -> int:
        return self._chance.choice(free_seats(self.table) or [1])

    def usual_purchase(self, player: str, style: str | None, least: int) -> int:
        """For a player who names no amount: within the table's limits, if those leave room."""
        terms = self.table.terms
        usual = _USUAL_BLINDS * terms.big_blind * (100 if style is None else STYLES[style].stack_percent) // 100
        return max(least, min(usual, (terms.max_buy_in or MAX_CHIPS) - self.table.ledger.bought_by(player)))

    def entered_by(self) -> set[str]:
        """The tags of the hidden cards that stand in this hand."""
        log, versions = self.table.log, standing_versions(self.table.log, self.table.hand_began)
        return {self.tags[n] for n in versions if n in self.tags and type(log[n - 1]) is not PlayerSeated}

    def _mark(self, commit: Commit) -> None:
        self.chain = Chain(self.id, commit.last, commit.hash)
        events = self.table.log[commit.first - 1 : commit.last]
        if any(type(event) is not TimeUp for event in events):
            self._marks.append(commit.first - 1)
        for version, event in enumerate(events, commit.first):
            if type(event) is PlayerSeated:
                self.stays.setdefault(event.seat, []).append(version)
            elif type(event) is Retracted:
                while self._marks and self._marks[-1] >= event.to_version:
                    self._marks.pop()
                self.stays = {seat: [n for n in each if n <= event.to_version] for seat, each in self.stays.items()}

    def _forget_what_was_not_stored(self) -> None:
        version = self.chain.version
        if self.table.version > version:
            self.table = Table(self.table.log[:version])
            self.tags = {each: tag for each, tag in self.tags.items() if each <= version}
            self._secret = (0, "")

    def _play(self, given: Sequence[Command], at: int, tag: str | None, secret_of: SecretOf) -> Played | None:
        """Applies the commands and the dealer's steps to the table. `_mark` the commit once it is kept."""
        table, before = self.table, self.chain.version
        new_decks: list[tuple[int, str]] = []
        for command in given:
            self._give_with_draws(command, at, new_decks)
        if table.version == before:
            return None
        added = table.log[before:]
        by_ruling = any(type(event) is FloorRuled for event in added)
        tagged = [n for n, event in enumerate(added, before + 1) if tag and _takes_a_tag(event, by_ruling)]
        self.tags.update(dict.fromkeys(tagged, tag or ""))
        while (unasked := self._unasked(at, secret_of)) is not None:
            self._give(unasked, at)
        commit = Chain(self.id, before, self.chain.head).commit(table.log[before:], secrets.token_hex(16))
        return Played(commit, tagged, new_decks)

    def _give_with_draws(self, command: Command, at: int, new_decks: list[tuple[int, str]]) -> None:
        table = self.table
        starts = type(command) is commands.StartHand
        if starts and table.seats.occupied and not has_button(table):
            self._give(commands.DrawButton(self._chance.choice(table.seats.occupied)), at)
        self._give(command, at)
        if starts and self.origin != "recorded":
            secret = f"{self._chance.getrandbits(SECRET_BITS):064x}"
            self._give(commands.CommitDeck(commitment_to(secret)), at)
            self._secret = (table.clock.hand, secret)
            new_decks.append(self._secret)

    def _give(self, command: Command, at: int) -> None:
        outcome = decide(self.table, command, at)
        if isinstance(outcome, Ruling):
            raise Refused(outcome, command.terms if isinstance(command, commands.OpenSession) else self.table.terms)
        self.table.extend(outcome)

    def _unasked(self, at: int, secret_of: SecretOf) -> Command | None:
        """What the dealer or a simulated player does next, if anything."""
        table, recorded = self.table, self.origin == "recorded"
        command = dealers_command(table, None if recorded else _CommittedDeck(partial(self._draw, secret_of)))
        if command is not None:
            return command
        if table.turn.to_act is not None:
            return self._simulated_move(table.turn.to_act)
        return self._simulated_rebuy(at) if waiting_for(table) == "rebuy" and not recorded else None

    def _simulated_move(self, seat: int) -> Command | None:
        table, style = self.table, self.style_at(seat)
        if style is None:
            return None
        spot = offer(Spot(table, seat, PersonalDraws(key_from(self._chance.random()))), table, Options(table, seat))
        choice: Any = STYLES[style].strategy(spot)
        return commands.Act(seat, *choice) if isinstance(choice, tuple) else commands.Act(seat, choice)

    def _simulated_rebuy(self, at: int) -> Command | None:
        for seat in self.table.seats.without_chips():
            style = self.style_at(seat)
            if style is not None:
                purchase = commands.BuyChips(
                    seat, self.usual_purchase(self.table.seats.player(seat), style, self.table.terms.min_rebuy)
                )
                return commands.Leave(seat) if judge(self.table, purchase, at) else purchase
        return None

    def _draw(self, secret_of: SecretOf, count: int) -> list[str]:
        table, hand = self.table, self.table.clock.hand
        if self._secret[0] != hand:
            self._secret = (hand, secret_of(hand))
        gone = len(list(cards_off_the_deck(table.log, table.hand_began, table.version)))
        return deck_of(self._secret[1])[gone : gone + count]


def _takes_a_tag(event: Event, by_ruling: bool) -> bool:
    if by_ruling and isinstance(event, CardBurned):  # It lay face up, so it is nobody's secret.
        return False
    return bool(hidden_fields(type(event))) and as_seen(event, None) != event
