"""A table in play. Each command is one commit: the command, and what the dealer then does unasked."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from random import Random, SystemRandom
from typing import Any, Final

import sqlalchemy as sa

from tallador.db import schema
from tallador.db.errors import Stale
from tallador.db.log.integrity import Log, checked
from tallador.db.log.store import CommandKey, Receipt, Repeated, Store
from tallador.events.base import Event
from tallador.events.cards import Street
from tallador.events.chain import Chain
from tallador.events.commit import BrokenChain, Commit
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
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import Text

_USUAL_BLINDS: Final = 100  # A usual purchase, in big blinds.

_NO_DECK = Text(
    "Hand {hand} cannot go on here: this database does not hold the secret of its deck.",
    "La mano {hand} no puede seguir acá: esta base de datos no tiene el secreto de su mazo.",
)
_TAKES_NO_COMMANDS = {
    "imported": Text(
        "Session {session} was imported from a file, so it takes no commands. To add hands, import the file again.",
        "La sesión {session} se importó de un archivo, así que no acepta comandos. Para agregar manos, volvé a "
        "importarlo.",
    ),
    "simulated": Text(
        "Session {session} was simulated, so it takes no commands.",
        "La sesión {session} es simulada, así que no acepta comandos.",
    ),
}


class _CommittedDeck:
    """Cards come off its top, in order."""

    def __init__(self, draw: Callable[[int], list[str]]) -> None:
        self._draw = draw

    def hole_cards(self, seats: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(self._draw(len(seats)))

    def burn_and_board(self, street: Street) -> tuple[str, ...]:
        return tuple(self._draw(1 + cards_on(street)))


class Croupier:
    """Keeps one session in step with the store, and does what a dealer does unasked. One thread at a time."""

    def __init__(self, store: Store, session: str, chance: Random | None = None) -> None:
        self.store = store
        self.id = session
        self._chance = chance or SystemRandom()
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

    # Reading

    def load(self, log: Log, connection: sa.Connection | None = None) -> None:
        tags = self.store.tags_after(self.id, 0, connection)
        self._clear()
        self.table, self.tags = Table(log.events), tags
        for commit in log.commits:
            self._mark(commit)

    def catch_up(self, connection: sa.Connection | None = None) -> None:
        """Takes in what other writers have added."""
        store, version = self.store, self.chain.version
        if store.end_of(self.id, connection) == (version, self.chain.head):
            return
        commits = store.commits_after(self.id, version, connection) if version else []
        ahead = Chain(self.id, version, self.chain.head)
        try:
            events = [event for commit in commits for event in ahead.follow(commit)]
        except BrokenChain:
            events = []
        if not events:  # Not read yet, or no longer the log that was read, as after a restore.
            self.load(checked(store.read(self.id, connection)), connection)
            return
        self.tags.update(store.tags_after(self.id, version, connection))
        self.table.extend(events)
        for commit in commits:
            self._mark(commit)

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

    # Writing

    def require_a_live_table(self) -> None:
        if self.origin in _TAKES_NO_COMMANDS:
            raise Conflict(_TAKES_NO_COMMANDS[self.origin].of(session=self.id))

    def run(
        self,
        order: Callable[[], Sequence[Command]],
        clock: Callable[[], int],
        key: CommandKey | None = None,
        expected: int | None = None,
        tag: str | None = None,
        also: Callable[[sa.Connection, Commit], None] | None = None,
    ) -> Receipt:
        """Gives the commands that `order` returns once the table is locked and up to date, all or none.

        `tag` is kept with any hidden cards that they hold. `also` writes in the same transaction.
        """
        store = self.store
        try:
            with store.database.writing() as connection:
                store.database.lock(connection, self.id)
                if not store.nothing_new(connection, self.chain, key):
                    self.catch_up(connection)
                    if key is not None and (earlier := store.receipt(key, connection)) is not None:
                        return earlier
                before = self.chain.version
                if before:
                    self.require_a_live_table()
                if expected is not None and expected != before:
                    raise Stale(self.id, expected, before)
                commit = self._play(connection, order(), max(self.table.clock.now, clock()) if before else 0, key, tag)
                if commit is not None and also is not None:
                    also(connection, commit)
        except BaseException as failure:
            self._forget_what_was_not_stored()
            if isinstance(failure, Repeated):  # The same command id raced us at another table.
                return failure.receipt
            raise
        if commit is not None:
            self._mark(commit)
        return Receipt(self.id, before + 1, self.chain.version)

    def _forget_what_was_not_stored(self) -> None:
        version = self.chain.version
        if self.table.version > version:
            self.table = Table(self.table.log[:version])
            self.tags = {each: tag for each, tag in self.tags.items() if each <= version}
            self._secret = (0, "")

    def _play(
        self, connection: sa.Connection, given: Sequence[Command], at: int, key: CommandKey | None, tag: str | None
    ) -> Commit | None:
        table, before = self.table, self.chain.version
        for command in given:
            self._give_with_draws(connection, command, at)
        if table.version == before:
            return None
        added = table.log[before:]
        by_ruling = any(type(event) is FloorRuled for event in added)
        tagged = [n for n, event in enumerate(added, before + 1) if tag and _takes_a_tag(event, by_ruling)]
        self.tags.update(dict.fromkeys(tagged, tag or ""))
        while (unasked := self._unasked(connection, at)) is not None:
            self._give(unasked, at)
        commit = Chain(self.id, before, self.chain.head).commit(table.log[before:], secrets.token_hex(16))
        self.store.append(connection, self.chain, commit, key, table=table)
        self.store.database.insert(connection, schema.event_tags, [(self.id, version, tag) for version in tagged])
        return commit

    def _give_with_draws(self, connection: sa.Connection, command: Command, at: int) -> None:
        table = self.table
        starts = type(command) is commands.StartHand
        if starts and table.seats.occupied and not has_button(table):
            self._give(commands.DrawButton(self._chance.choice(table.seats.occupied)), at)
        self._give(command, at)
        if starts and self.origin != "recorded":
            secret = f"{self._chance.getrandbits(SECRET_BITS):064x}"
            self._give(commands.CommitDeck(commitment_to(secret)), at)
            self._secret = (table.clock.hand, secret)
            self.store.database.insert(connection, schema.deck_secrets, [(self.id, *self._secret)])

    def _give(self, command: Command, at: int) -> None:
        outcome = decide(self.table, command, at)
        if isinstance(outcome, Ruling):
            raise Refused(outcome, command.terms if isinstance(command, commands.OpenSession) else self.table.terms)
        self.table.extend(outcome)

    def _unasked(self, connection: sa.Connection, at: int) -> Command | None:
        """What the dealer or a simulated player does next, if anything."""
        table, recorded = self.table, self.origin == "recorded"
        command = dealers_command(table, None if recorded else _CommittedDeck(partial(self._draw, connection)))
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

    def _draw(self, connection: sa.Connection, count: int) -> list[str]:
        table, hand = self.table, self.table.clock.hand
        if self._secret[0] != hand:
            secret = self.store.deck_secrets(self.id, hand, connection).get(hand)
            if secret is None:
                raise BadInput(_NO_DECK.of(hand=hand))
            self._secret = (hand, secret)
        gone = len(list(cards_off_the_deck(table.log, table.hand_began, table.version)))
        return deck_of(self._secret[1])[gone : gone + count]


def _takes_a_tag(event: Event, by_ruling: bool) -> bool:
    if by_ruling and isinstance(event, CardBurned):  # It lay face up, so it is nobody's secret.
        return False
    return bool(hidden_fields(type(event))) and as_seen(event, None) != event
