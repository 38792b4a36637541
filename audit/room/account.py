"""A session's closing account: what each player brought and left with, and what the house took."""

from collections import Counter
from dataclasses import asdict, dataclass
from typing import Any

from tallador.audit.disputes.corrections import balances
from tallador.db.log.integrity import Log
from tallador.events.hand import HandStarted
from tallador.projections.table import Table
from tallador.text.words import in_units


@dataclass(frozen=True)
class PlayerAccount:
    """`bought`, `played` and `corrections` add up to `left_with`. Fees and debts are settled apart from the chips."""

    hands: int
    bought: int
    played: int  # Won or lost in the hands that ended, after rake.
    corrections: int  # Settled in chips at the table.
    in_the_pot: int  # Of a hand that has not ended.
    left_with: int  # With the stack of one who is still seated.
    fees: int
    debt: int  # Above 0 it is owed to the player.

    @property
    def net(self) -> int:
        return self.played + self.corrections - self.fees + self.debt

    @property
    def unexplained(self) -> int:
        """Chips that came or went with no event to say so, as where a record's stacks jump between two hands."""
        return self.left_with + self.in_the_pot - self.bought - self.played - self.corrections


@dataclass(frozen=True)
class HouseAccount:
    rake: int  # As it was taken.
    side_deals: int  # Below 0 where the house paid out on them.
    corrections: int
    fees: int
    debt: int

    @property
    def chips(self) -> int:
        return self.rake + self.side_deals + self.corrections

    @property
    def take(self) -> int:
        return self.chips + self.fees + self.debt


@dataclass(frozen=True)
class ClosingAccount:
    log: Log
    table: Table
    players: dict[str, PlayerAccount]  # Everyone who sat, in the order in which they came.
    house: HouseAccount

    def total(self, column: str) -> int:
        return sum(getattr(each, column) for each in self.players.values())

    @property
    def difference(self) -> int:
        """The chips that went out or are still in play, less those that were sold."""
        return self.total("left_with") + self.total("in_the_pot") + self.house.chips - self.total("bought")

    @property
    def balances(self) -> bool:
        return not self.difference and not any(each.unexplained for each in self.players.values())

    @property
    def open_disputes(self) -> list[str]:
        return [each.id for each in self.log.disputes if each.resolution is None]

    def as_json(self) -> dict[str, Any]:
        """Chips in the session's own units."""
        scale = self.table.terms.scale

        def units(chips: dict[str, int]) -> dict[str, Any]:
            return {key: n if key == "hands" else in_units(n, scale) for key, n in chips.items()}

        return {
            "session": self.log.id,
            "head": self.log.head,
            "ended": self.table.clock.end_reason is not None,
            "players": [
                {"player": player} | units(asdict(each) | {"net": each.net, "unexplained": each.unexplained})
                for player, each in self.players.items()
            ],
            "house": units(asdict(self.house) | {"take": self.house.take}),
            "balances": self.balances,
            "difference": in_units(self.difference, scale),
            "open_disputes": self.open_disputes,
        }


def closing_account(log: Log) -> ClosingAccount:
    """`log` has its disputes. For a session that has not ended, it is the account so far."""
    table = Table(log.events)
    ledger, seats = table.ledger, table.seats
    *rows, of_the_house = balances(table, log.disputes)
    stacks = Counter({seats.player(seat): seats.stack(seat) for seat in seats.occupied})
    staked = _in_the_pot(table)
    players = {
        player: PlayerAccount(
            hands=account.hands,
            bought=account.bought,
            played=account.won - row.at_table,
            corrections=row.at_table,
            in_the_pot=staked[player],
            left_with=account.taken_away + stacks[player],
            fees=account.fees,
            debt=row.debt,
        )
        for (player, account), row in zip(ledger.accounts.items(), rows, strict=True)
    }
    corrections = of_the_house.at_table
    house = HouseAccount(ledger.rake - corrections, -ledger.cash_outs, corrections, ledger.fees, of_the_house.debt)
    return ClosingAccount(log, table, players, house)


def _in_the_pot(table: Table) -> Counter[str]:
    if not table.turn.in_hand:
        return Counter()
    started = next(
        event for event in reversed(table.log) if type(event) is HandStarted and event.number == table.clock.hand
    )
    seats = table.seats
    return Counter(
        {seats.player(n): stack - seats.stack(n) for n, stack in zip(started.seats, started.stacks, strict=False)}
    )
