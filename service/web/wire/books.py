"""What the routes for the room's books answer. Amounts are in the sessions' own units."""

from pydantic import BaseModel, Field

from tallador.events.opening.rulebooks import Authority
from tallador.rules.floor.remedy import Fault
from tallador.web.wire.results import Dispute
from tallador.web.wire.shapes import Amount


class ListedFinding(BaseModel):
    rule: str
    title: str
    authority: Authority
    violation: bool
    floor_call: bool
    by: Fault
    player: str | None
    at_stake: Amount


class Whereabouts(BaseModel):
    session: str
    hand: int | None
    opened: str | None
    table: str | None
    dealer: str | None


class FoundHand(Whereabouts):
    rulebook: str
    simulated: bool
    verdict: str = Field(description="clean, violation, incomplete or unchecked.")
    pot: Amount
    rake: Amount
    rake_limit: Amount | None
    players: list[str]
    won: list[Amount | None] = Field(description="By each of `players`. Null unless the hand ended.")
    findings: list[ListedFinding]


class FoundHands(BaseModel):
    hands: list[FoundHand]
    next: int | None = Field(description="The next page's `offset`.")
    left_out: list[str] = Field(description="Why, for each session that cannot be read.")


class PlayerAccount(BaseModel):
    player: str
    hands: int
    bought: Amount
    played: Amount = Field(description="Won or lost, after rake.")
    corrections: Amount
    in_the_pot: Amount
    left_with: Amount
    fees: Amount
    debt: Amount = Field(description="Above 0 it is owed to the player.")
    net: Amount
    unexplained: Amount


class HouseAccount(BaseModel):
    rake: Amount
    side_deals: Amount
    corrections: Amount
    fees: Amount
    debt: Amount
    take: Amount


class Account(BaseModel):
    session: str
    head: str
    ended: bool
    players: list[PlayerAccount]
    house: HouseAccount
    balances: bool
    difference: Amount
    open_disputes: list[str]


class Counts(BaseModel):
    violations: int
    dealer_errors: int
    floor_calls: int
    violations_per_100_hands: Amount | None
    dealer_errors_per_100_hands: Amount | None
    floor_calls_per_100_hands: Amount | None


class Totals(Counts):
    sessions: int
    hands: int
    unchecked: int
    pots: Amount
    rake: Amount
    rake_percent: Amount | None
    rake_limit: Amount | None = Field(description="Null where some table has none.")
    rake_excess: Amount
    hands_over_limit: int
    fewest_players: int | None
    most_players: int | None


class SessionTotals(Totals):
    fees: Amount
    shortest: int | None = Field(description="In milliseconds, as are `mean_length` and `longest`.")
    mean_length: int | None
    longest: int | None


class ByRulebook(SessionTotals):
    rulebook: str


class ByTable(SessionTotals):
    table: str | None


class ByDealer(Totals):
    dealer: str | None


class ByRule(Counts):
    rule: str
    title: str
    authorities: list[Authority]


class PlacedFinding(Whereabouts, ListedFinding):
    pass


class Debt(BaseModel):
    dispute: str
    session: str
    hand: int
    player: str | None = Field(description="Null for the house.")
    amount: Amount


class PlayerNight(BaseModel):
    session: str
    opened: str | None
    table: str | None
    player: str
    ended: bool
    bought: Amount
    left_with: Amount
    net: Amount


class LeftOut(BaseModel):
    undated: int
    other_kind: int = Field(description="Simulated tables in a report on real play, or the other way about.")
    batches: int
    repeats: list[dict[str, str]] = Field(description="Each `session`, with the one that is `counted` in its place.")
    unreadable: list[dict[str, str]]


class Inspection(SessionTotals):
    since: str | None = Field(alias="from")
    to: str | None
    simulated: bool
    rake_returned: Amount
    by_rulebook: list[ByRulebook]
    by_dealer: list[ByDealer]
    by_table: list[ByTable]
    by_rule: list[ByRule]
    nights: list[PlayerNight] = Field(description="Of the players who were asked for, from each closing account.")
    findings: list[PlacedFinding]
    open_disputes: list[Dispute]
    debts: list[Debt]
    left_out: LeftOut
