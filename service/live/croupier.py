"""A table in play that is kept in the store."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random, SystemRandom

import sqlalchemy as sa

from tallador.db import schema
from tallador.db.errors import Stale
from tallador.db.log.integrity import Log, checked
from tallador.db.log.store import CommandKey, Receipt, Repeated, Store
from tallador.events.chain import Chain
from tallador.events.commit import BrokenChain, Commit
from tallador.live.table_in_play import TableInPlay
from tallador.projections.table import Table
from tallador.rules.commands import Command
from tallador.text.errors import BadInput, Conflict
from tallador.text.words import Text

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


class Croupier(TableInPlay):
    """Keeps one session in step with the store. One thread at a time."""

    def __init__(self, store: Store, session: str, chance: Random | None = None) -> None:
        super().__init__(session, chance or SystemRandom())
        self.store = store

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
                commit = self._play_and_store(
                    connection, order(), max(self.table.clock.now, clock()) if before else 0, key, tag
                )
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

    def _play_and_store(
        self, connection: sa.Connection, given: Sequence[Command], at: int, key: CommandKey | None, tag: str | None
    ) -> Commit | None:
        played = self._play(given, at, tag, partial(self._stored_secret, connection))
        if played is None:
            return None
        database = self.store.database
        self.store.append(connection, self.chain, played.commit, key, table=self.table)
        database.insert(connection, schema.deck_secrets, [(self.id, *deck) for deck in played.new_decks])
        database.insert(connection, schema.event_tags, [(self.id, version, tag) for version in played.tagged])
        return played.commit

    def _stored_secret(self, connection: sa.Connection, hand: int) -> str:
        secret = self.store.deck_secrets(self.id, hand, connection).get(hand)
        if secret is None:
            raise BadInput(_NO_DECK.of(hand=hand))
        return secret
