"""Each player's money over the session, and the house's. A hand counts once it has ended."""

from tallador.events.base import Event
from tallador.events.hand import CashedOut, HandEnded, HandStarted, RakeTaken
from tallador.events.session import ChipsBought, FeePaid, PlayerLeft, PlayerSeated, StacksCorrected
from tallador.projections.seat_order import SLOTS


class Account:
    def __init__(self, player: str = "") -> None:
        self.player = player
        self.hands = 0
        self.bought = 0
        self.fees = 0
        self.won = 0  # After rake; negative for a loss.
        self.taken_away = 0

    def copy(self) -> "Account":
        twin = Account(self.player)
        twin.hands, twin.bought, twin.fees = self.hands, self.bought, self.fees
        twin.won, twin.taken_away = self.won, self.taken_away
        return twin

    @property
    def net(self) -> int:
        return self.won - self.fees


class Ledger:
    def __init__(self) -> None:
        self.rake = 0
        self.fees = 0
        self.cash_outs = 0  # What the house has paid on side deals.
        self._accounts: dict[str, Account] = {}  # By player, so that one who comes back keeps the same account.
        # A forged log can move chips at an empty seat. It must still replay, so that the audit can say so.
        self._nobody = Account()
        self._at_seat = [self._nobody] * SLOTS
        self._dealt_in: tuple[int, ...] = ()
        self._stacks: tuple[int, ...] = ()  # Theirs, as the hand started.
        self._half_hours: dict[str, int] = {}  # The latest that each player has paid for.

    def apply(self, event: Event) -> None:
        match event:
            case PlayerSeated():
                self._at_seat[event.seat] = self._accounts.setdefault(event.player, Account(event.player))
            case FeePaid():
                self._at_seat[event.seat].fees += event.amount
                self.fees += event.amount
                if event.half_hour:
                    self._half_hours[self._at_seat[event.seat].player] = event.half_hour
            case ChipsBought():
                self._at_seat[event.seat].bought += event.amount
            case PlayerLeft():
                self._at_seat[event.seat].taken_away += event.chips
                self._at_seat[event.seat] = self._nobody
            case HandStarted():
                self._dealt_in, self._stacks = event.seats, event.stacks
            case RakeTaken():
                self.rake += event.amount
            case CashedOut():
                self.cash_outs += event.amount
            case HandEnded():
                for seat, before, after in zip(self._dealt_in, self._stacks, event.stacks, strict=False):
                    self._at_seat[seat].hands += 1
                    self._at_seat[seat].won += after - before
            case StacksCorrected():
                for seat, chips in zip(event.seats, event.amounts, strict=False):
                    self._at_seat[seat].won += chips
                    self.rake -= chips

    @property
    def accounts(self) -> dict[str, Account]:
        """Copies, by player."""
        return {player: account.copy() for player, account in self._accounts.items()}

    def bought_by(self, player: str) -> int:
        account = self._accounts.get(player)
        return 0 if account is None else account.bought

    def spent_by(self, player: str) -> int:
        """On chips and on fees."""
        account = self._accounts.get(player)
        return 0 if account is None else account.bought + account.fees

    def half_hour_paid(self, player: str) -> int:
        return self._half_hours.get(player, 0)
