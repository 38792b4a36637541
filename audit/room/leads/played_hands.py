"""A log cut into hands, each with just what bears on collusion: who put in what, holding what, and who won."""

from collections.abc import Iterator, Sequence
from typing import Any, Final, Literal, NamedTuple

from tallador.events import hand as h
from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import CardExposed, CardReplaced, TakenBack
from tallador.events.session import PlayerSeated, Retracted
from tallador.projections.retraction import standing
from tallador.projections.this_hand.cards import Cards
from tallador.projections.this_hand.pot import Pot

Hole = tuple[str, str]
MoveKind = Literal["fold", "check", "call", "bet"]

_KINDS: Final[dict[type[Event], MoveKind]] = {
    h.Folded: "fold",
    h.Checked: "check",
    h.Called: "call",
    h.Bet: "bet",
    h.Raised: "bet",
}
_HOLE_CARDS: Final = frozenset([h.HoleCardDealt, h.CardsShown, CardReplaced, CardExposed])
_MARKS: Final = frozenset([PlayerSeated, h.HandStarted])


class Move(NamedTuple):
    seat: int
    kind: MoveKind
    added: int
    board: tuple[str, ...]
    live: tuple[int, ...]
    price: int  # What a call would cost.
    pot: int  # As much of it as this seat could win.
    bettor: int  # The last to bet or raise in the hand, or 0.


class PlayedHand:
    def __init__(self, started: h.HandStarted, names: dict[int, str], big_blind: int, events: Sequence[Event]) -> None:
        self.number = started.number
        self.big_blind = big_blind
        self.stacks = dict(zip(started.seats, started.stacks, strict=False))
        self.names = {seat: names.get(seat) or str(seat) for seat in self.stacks}
        self.moves: list[Move] = []  # Without the folds of those who never entered the pot.
        self.net: dict[int, int] = {}  # By seat. Empty if the record stops before the pot is won.
        self._card_events: list[Any] = [event for event in events if type(event) in _HOLE_CARDS]
        self._cards: Cards | None = None
        self._dealt = frozenset([event.card for event in self._card_events if type(event) is h.HoleCardDealt])
        self.all_cards_known = bool(self._dealt) and UNKNOWN not in self._dealt
        self._follow(started, [event for event in events if type(event) not in _HOLE_CARDS])

    def _follow(self, started: h.HandStarted, events: Sequence[Any]) -> None:
        pot, awards, bettor = Pot(), dict.fromkeys(self.stacks, 0), 0
        board: tuple[str, ...] = ()
        pot.apply(started)
        for event in events:
            what = type(event)
            if what in _KINDS and event.seat in awards:
                kind, seat = _KINDS[what], event.seat
                if board or kind != "fold" or pot.put(seat) > self.big_blind:
                    added = event.added if kind in ("call", "bet") else 0
                    price, winnable = self._at_stake(pot, seat) if kind in ("fold", "call") else (0, pot.total)
                    self.moves.append(Move(seat, kind, added, board, pot.unfolded, price, winnable, bettor))
                    bettor = seat if kind == "bet" else bettor
            elif what is h.BoardDealt and event.run == 1:
                board += event.cards
            elif what is h.PotAwarded and event.seat in awards:
                awards[event.seat] += event.amount
            elif what is h.HandEnded:
                break
            pot.apply(event)
        if len(pot.unfolded) == 1 and not any(awards.values()):  # Notes often stop at the last fold.
            awards[pot.unfolded[0]] = pot.total
        if any(awards.values()) or len(pot.unfolded) == 1:  # A big blind whom nobody challenges may win nothing.
            self.net = {seat: won - pot.put(seat) for seat, won in awards.items()}

    def _at_stake(self, pot: Pot, seat: int) -> tuple[int, int]:
        put = pot.put(seat)
        price, left = pot.most_in_front - pot.in_front(seat), self.stacks[seat] - put
        if price <= left:
            return price, pot.total
        return left, pot.dead + sum(min(pot.put(other), put + left) for other in self.stacks)

    def hole(self, seat: int) -> Hole | None:
        """None unless both cards are known, from the deal or from the showdown."""
        if self._cards is None:
            self._cards = Cards()
            for event in self._card_events:
                self._cards.apply(event)
        hole = self._cards.hole(seat)
        return None if UNKNOWN in hole else hole

    @property
    def winner(self) -> int | None:
        """Whoever won the most."""
        return max(self.net, key=self.net.__getitem__) if self.net and max(self.net.values()) > 0 else None

    def lost_to_the_winner(self, seat: int) -> int:
        """Where several gained, each is taken to have had a part of every loss."""
        gains = [chips for chips in self.net.values() if chips > 0]
        return max(0, -self.net[seat]) * max(gains) // sum(gains) if gains else 0

    def fingerprint(self) -> int:
        """The same for a copy of the hand in another file or session, whatever its seats are numbered."""
        players = frozenset(zip(self.names.values(), self.stacks.values(), strict=True))
        moves = tuple([(self.names[move.seat], move.added, move.board) for move in self.moves])
        return hash((players, moves, self._dealt))


def hands_played(log: Sequence[Event], big_blind: int) -> Iterator[PlayedHand]:
    """Without the slips and the play that were taken back."""
    if any(issubclass(kind, Retracted | TakenBack) for kind in set(map(type, log))):
        log = standing(log)
    names: dict[int, str] = {}
    marks = [place for place, event in enumerate(log) if type(event) in _MARKS]
    starts = [place for place in marks if type(log[place]) is h.HandStarted]
    ends = dict(zip(starts, [*starts[1:], len(log)], strict=False))
    for place in marks:
        event = log[place]
        if isinstance(event, PlayerSeated):
            names[event.seat] = event.player
        elif isinstance(event, h.HandStarted):
            yield PlayedHand(event, names, max(1, big_blind), log[place + 1 : ends[place]])
