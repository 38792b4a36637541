"""The cards of this hand: hole cards, burns, the board, and who has shown."""

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.hand import BoardDealt, CardBurned, CardsShown, HandStarted, HoleCardDealt, RunsAgreed
from tallador.projections.ring import SLOTS

FULL_BOARD = 5


class Cards:
    def __init__(self) -> None:
        self.first: list[str] = [""] * SLOTS  # Each seat's two hole cards.
        self.second: list[str] = [""] * SLOTS
        self.burns: list[str] = []
        self.boards: list[list[str]] = [[]]  # One for each run-out.
        self.shown: list[int] = []

    def apply(self, event: Event) -> None:
        if type(event) is HoleCardDealt:
            seat = event.seat
            if self.first[seat]:
                self.second[seat] = event.card
            else:
                self.first[seat] = event.card
        elif type(event) is CardBurned:
            self.burns.append(event.card)
        elif type(event) is BoardDealt:
            self.boards[min(event.run, len(self.boards)) - 1].extend(event.cards)
        elif type(event) is CardsShown:
            self.first[event.seat], self.second[event.seat] = self.with_shown(event.seat, event.cards)
            if event.seat not in self.shown:
                self.shown.append(event.seat)
        elif type(event) is HandStarted:
            self.first = [""] * SLOTS
            self.second = [""] * SLOTS
            self.burns = []
            self.boards = [[]]
            self.shown = []
        elif type(event) is RunsAgreed:
            self.boards = [self.boards[0].copy() for _ in range(event.runs)]

    def hole(self, seat: int) -> tuple[str, str]:
        return self.first[seat] or UNKNOWN, self.second[seat] or UNKNOWN

    def with_shown(self, seat: int, shown: tuple[str, str]) -> tuple[str, str]:
        """A seat's cards once it turns these over. One left unknown is still the card that was dealt."""
        if UNKNOWN not in shown:
            return shown
        known = [card for card in dict.fromkeys((*shown, *self.hole(seat))) if card != UNKNOWN]
        known += [UNKNOWN, UNKNOWN]
        return known[0], known[1]

    def seen(self, card: str) -> bool:
        """Whether this card is already out of the deck."""
        if card in self.first or card in self.second or card in self.burns:
            return card != UNKNOWN
        for board in self.boards:
            if card in board:
                return card != UNKNOWN
        return False

    def all_known(self, seats: list[int]) -> bool:
        """Whether these hands can be ranked: full boards, and no card unknown or doubled."""
        holes = [card for seat in seats for card in self.hole(seat)]
        for board in self.boards:
            cards = {*holes, *board}
            if len(board) != FULL_BOARD or UNKNOWN in cards or len(cards) != len(holes) + FULL_BOARD:
                return False
        return True

    def run_to_deal(self) -> int | None:
        """The first run-out whose board is short, counted from 1."""
        for index, board in enumerate(self.boards):
            if len(board) < FULL_BOARD:
                return index + 1
        return None
