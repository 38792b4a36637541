"""Who sees what. Every card that leaves the service has passed through a `CardVisibility`."""

from tallador.db.service.tokens import Token
from tallador.events.base import Event
from tallador.events.hand import HandEnded, HandStarted
from tallador.events.session import SessionOpened
from tallador.events.visibility import as_seen, hidden_fields, holder_of
from tallador.live.croupier import Croupier


class CardVisibility:
    """What one token may see of one session, as it stands when this is made."""

    def __init__(self, caller: Token, croupier: Croupier) -> None:
        table = croupier.table
        self._caller = caller
        self._tags = croupier.tags
        self.over = table.clock.end_reason is not None or croupier.origin in ("simulated", "imported")
        self.open_until = 0  # Up to this version nothing is hidden: cards, salts and deck secrets alike.
        if caller.role == "auditor":
            self.open_until = table.version if self.over else _before_the_unfinished_hand(table.log)
        elif caller.role == "manager" and self.over:
            self.open_until = table.version
        self._own = range(0)  # The versions at which a card dealt to the token's seat was its player's.
        stays = croupier.stays.get(caller.seat or 0, [])
        if caller.session == croupier.id and caller.stay in stays and caller.since is not None:
            later = [stay for stay in stays if stay > (caller.stay or 0)]
            self._own = range(caller.since + 1, later[0] if later else table.version + 1)

    def sees(self, version: int, event: Event) -> bool:
        if isinstance(event, SessionOpened):  # Its origin may hold a seed, and with it every deck.
            return self.open_until > 0
        if not hidden_fields(type(event)) or version <= self.open_until:
            return True
        if version in self._own and holder_of(event) == self._caller.seat:
            return True
        return self._tags.get(version) == self._caller.id

    def event(self, version: int, event: Event) -> Event:
        return event if self.sees(version, event) else as_seen(event, None)

    def log(self, events: list[Event]) -> list[Event]:
        return [self.event(version, event) for version, event in enumerate(events, 1)]


def _before_the_unfinished_hand(log: list[Event]) -> int:
    """A start that was taken back counts: the cards entered under it may be those that the players still hold."""
    last = len(log)
    for version in range(len(log), 0, -1):
        if isinstance(log[version - 1], HandEnded):
            break
        if isinstance(log[version - 1], HandStarted):
            last = version - 1
    return last
