"""Each player's money over the session, and the house's. A hand counts once it has ended."""

from tallador.events.base import Event
from tallador.events.hand import CashedOut, HandEnded, HandStarted, RakeTaken
from tallador.events.session import ChipsBought, FeePaid, PlayerLeft, PlayerSeated, StacksCorrected
from tallador.projections.seat_order import SLOTS


class Account:
    def __init__(self, player: str) -> None:
        self.player = player
        self.hands = 0
        self.bought = 0
        self.fees = 0
        self.won = 0  # After rake; negative for a loss.
        self.taken_away = 0

    @property
    def net(self) -> int:
        return self.won - self.fees


class Ledger:
    def __init__(self) -> None:
        self.accounts: dict[str, Account] = {}  # By player, so that one who comes back keeps the same account.
        self.rake = 0
        self.fees = 0
        self.cash_outs = 0  # What the house has paid on side deals.
        # A forged log can move chips at an empty seat. It must still replay, so that the audit can say so.
        self._at_seat = [Account("")] * SLOTS
        self._dealt_in: tuple[int, ...] = ()
        self._stacks: tuple[int, ...] = ()

    def apply(self, event: Event) -> None:
        if type(event) is HandStarted:
            self.new_hand(event.seats, event.stacks)
        elif type(event) is HandEnded:
            self.end_hand(event.stacks)
        elif type(event) is RakeTaken:
            self.rake += event.amount
        elif type(event) is PlayerSeated:
            self.sit(event.seat, event.player)
        elif type(event) is ChipsBought:
            self.buy(event.seat, event.amount)
        elif type(event) is FeePaid:
            self._at_seat[event.seat].fees += event.amount
            self.fees += event.amount
        elif type(event) is PlayerLeft:
            self._at_seat[event.seat].taken_away += event.chips
            self._at_seat[event.seat] = self._at_seat[0]
        elif type(event) is StacksCorrected:
            for seat, chips in zip(event.seats, event.amounts, strict=False):
                self._at_seat[seat].won += chips
                self.rake -= chips
        elif type(event) is CashedOut:
            self.cash_outs += event.amount

    def sit(self, seat: int, player: str) -> None:
        self._at_seat[seat] = self.accounts.setdefault(player, Account(player))

    def buy(self, seat: int, chips: int) -> None:
        self._at_seat[seat].bought += chips

    def new_hand(self, seats: tuple[int, ...], stacks: tuple[int, ...]) -> None:
        self._dealt_in = seats
        self._stacks = stacks

    def end_hand(self, stacks: tuple[int, ...]) -> None:
        for seat, before, after in zip(self._dealt_in, self._stacks, stacks):  # noqa: B905 - a forged log must replay
            account = self._at_seat[seat]
            account.hands += 1
            account.won += after - before

    def bought_by(self, player: str) -> int:
        account = self.accounts.get(player)
        return 0 if account is None else account.bought
