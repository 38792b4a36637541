"""What some players bought and left with, session by session."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tallador.audit.disputes.cases import load_with_disputes
from tallador.audit.room.account import PlayerAccount, closing_account
from tallador.audit.room.selection import Selection
from tallador.audit.room.tellings import Telling
from tallador.db.log.search import fits_name
from tallador.db.log.store import Store
from tallador.events.commit import BrokenChain


class PlayerNight(NamedTuple):
    session: Telling
    player: str
    account: PlayerAccount
    ended: bool


def player_nights(
    store: Store, selection: Selection, sessions: Iterable[Telling], asked: list[str]
) -> Iterator[PlayerNight]:
    """Their lines of each closing account. A session that cannot be read is noted in `selection`."""
    for session in sessions:
        try:
            account = closing_account(load_with_disputes(store, session.id))
        except BrokenChain as broken:
            selection.unreadable[broken.dispute or session.id] = broken
            continue
        for player, own in account.players.items():
            if any(fits_name(player, name) for name in asked):
                yield PlayerNight(session, player, own, account.table.clock.end_reason is not None)
