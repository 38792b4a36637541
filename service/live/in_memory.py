"""A table in play that no database keeps."""

from collections.abc import Callable, Sequence
from random import Random

from tallador.db import errors
from tallador.db.log.store import CommandKey
from tallador.live.table_in_play import TableInPlay
from tallador.rules.commands import Command
from tallador.text.errors import Conflict


class TableInMemory(TableInPlay):
    def __init__(self, session: str, chance: Random) -> None:
        super().__init__(session, chance)
        self._decks: dict[int, str] = {}
        self._done: dict[str, CommandKey] = {}

    def run(
        self, order: Callable[[], Sequence[Command]], clock: Callable[[], int], key: CommandKey | None, expected: int
    ) -> None:
        """As `Croupier.run`: all or none, and once for each key."""
        if key is not None and key.id in self._done:
            if self._done[key.id] != key:
                raise Conflict(errors.ID_REUSED.of(id=key.id))
            return
        before = self.chain.version
        if expected != before:
            raise errors.Stale(self.id, expected, before)
        try:
            at = max(self.table.clock.now, clock()) if before else 0
            played = self._play(order(), at, None, self._decks.__getitem__)
        except BaseException:
            self._forget_what_was_not_stored()
            raise
        if played is not None:
            self._decks.update(played.new_decks)
            self._mark(played.commit)
            if key is not None:
                self._done[key.id] = key
