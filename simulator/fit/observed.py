"""Measures play from its events, in the same way whether it was real or simulated."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Final

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.opening.terms import Terms
from tallador.events.session import PlayerSeated, SessionOpened
from tallador.projections.retraction import standing

LEAST_PLAYERS: Final = 4  # Fewer play another game, and neither Argentine rulebook deals to them.
_LONGEST_HAND: Final = 15 * 60_000  # A longer wait for the next is a pause, or a gap in the record.


@dataclass
class SeenHand:
    at: int
    stacks: dict[str, int]  # As it began, by player.
    after: dict[str, int] = field(default_factory=dict)
    habits: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # Who did each.
    pot: int = 0
    rake: int = 0


def hands_seen(log: Sequence[Event]) -> Iterator[SeenHand]:
    """Those that were played to the end."""
    names: dict[int, str] = {}
    seats: Sequence[int] = ()
    hand, live = SeenHand(0, {}), set[str]()
    for event in standing(log):
        match event:
            case PlayerSeated():
                names[event.seat] = event.player
            case h.HandStarted():
                seats = event.seats
                hand = SeenHand(event.at, _by_name(names, seats, event.stacks))
                live = set(hand.stacks)
            case h.Folded():
                live.discard(names.get(event.seat, ""))
            case h.Wager() if "flops" not in hand.habits:
                hand.habits["played"].add(names.get(event.seat, ""))
                if not isinstance(event, h.Called):
                    hand.habits["raised"].add(names.get(event.seat, ""))
            case h.BoardDealt() if "flops" not in hand.habits:
                hand.habits["flops"] = live.copy()
            case h.PotAwarded():
                hand.pot += event.amount
            case h.RakeTaken():
                hand.pot += event.amount
                hand.rake += event.amount
            case h.HandEnded():
                if len(live) > 1 and "flops" in hand.habits:
                    hand.habits["showdowns"] = live
                hand.after = _by_name(names, seats, event.stacks)
                yield hand


def _by_name(names: dict[int, str], seats: Sequence[int], stacks: Sequence[int]) -> dict[str, int]:
    return {names.get(seat, ""): stack for seat, stack in zip(seats, stacks, strict=False)}


class Play:
    """How some hands were played. Pots are in big blinds."""

    def __init__(self) -> None:
        self.hands = 0
        self.players: defaultdict[str, Counter[str]] = defaultdict(Counter)  # Their hands `dealt`, and each habit.
        self.pots = self.squared_pots = self.rake = 0.0

    def add(self, hand: SeenHand, big_blind: int) -> None:
        self.hands += 1
        self.pots += hand.pot / big_blind
        self.squared_pots += (hand.pot / big_blind) ** 2
        self.rake += hand.rake / big_blind
        for habit, players in (("dealt", hand.stacks), *hand.habits.items()):
            for player in players:
                self.players[player][habit] += 1

    @property
    def habits(self) -> Counter[str]:
        together: Counter[str] = Counter()
        for counts in self.players.values():
            together.update(counts)
        return together


class Traffic:
    """Who came and went, with how much, and how fast the hands were. Times are in milliseconds."""

    def __init__(self) -> None:
        self.first_stacks: dict[str, float] = {}  # In big blinds, when each player was first seen.
        self.sizes: Counter[int] = Counter()  # Hands, by the number dealt in.
        self.timed_hands = self.time = self.player_time = 0
        self.time_at_size: Counter[int] = Counter()
        self.arrivals = self.departures = self.busts = self.rebuys = 0

    def add(self, hands: list[SeenHand], big_blind: int) -> None:
        """One session's. Whoever misses some hands and comes back was only taking a break."""
        last_seen = {player: place for place, hand in enumerate(hands) for player in hand.stacks}
        came = set(hands[0].stacks)
        for place, hand in enumerate(hands):
            self.sizes[len(hand.stacks)] += 1
            for player, stack in hand.stacks.items():
                self.first_stacks.setdefault(player, stack / big_blind)
            if place + 1 < len(hands):
                following, gone = hands[place + 1], {player for player in hand.stacks if last_seen[player] == place}
                self._between(hand, following, following.stacks.keys() - came, gone)
                came.update(following.stacks)

    def _between(self, hand: SeenHand, following: SeenHand, new: set[str], gone: set[str]) -> None:
        bust = {player for player, stack in hand.after.items() if stack <= 0}
        self.busts += len(bust)
        self.rebuys += len(bust - gone)
        if 0 < (elapsed := following.at - hand.at) <= _LONGEST_HAND:
            self.timed_hands += 1
            self.time += elapsed
            self.player_time += elapsed * len(hand.stacks)
            self.time_at_size[len(hand.stacks)] += elapsed
            self.arrivals += len(new)
            self.departures += len(gone - bust)


class Observed:
    """Hands go by turns to one part and the next, so that each part has the same nights and the same people."""

    def __init__(self, parts: int = 1) -> None:
        self.parts = [Play() for _ in range(parts)]
        self.traffic = Traffic()
        self.tables: Counter[tuple[Terms, bool]] = Counter()  # Hands, by their terms and whether they were imported.
        self.hands = self.short_handed = self.unfinished = 0

    def add(self, log: Sequence[Event]) -> None:
        opening = log[0]
        assert isinstance(opening, SessionOpened)
        finished, big_blind = list(hands_seen(log)), max(1, opening.terms.big_blind)
        hands = [hand for hand in finished if len(hand.stacks) >= LEAST_PLAYERS]
        self.unfinished += sum(type(event) is h.HandStarted for event in standing(log)) - len(finished)
        self.short_handed += len(finished) - len(hands)
        if hands:
            self.tables[opening.terms, opening.origin.kind == "imported"] += len(hands)
            self.traffic.add(hands, big_blind)
        for hand in hands:
            self.parts[self.hands % len(self.parts)].add(hand, big_blind)
            self.hands += 1
