"""The cards of this hand: hole cards, burns, the board, and who has shown."""

from typing import Final

from tallador.events.base import Event
from tallador.events.cards import CARD_NUMBER, UNKNOWN
from tallador.events.hand import BoardDealt, CardBurned, CardsShown, HandStarted, HoleCardDealt, RunsAgreed
from tallador.projections.seat_order import SLOTS

FULL_BOARD: Final = 5
_NO_CARDS: Final[tuple[str, ...]] = ()
_NO_HOLE_CARDS: Final = [""] * SLOTS
_BIT: Final = {card: 1 << number for card, number in CARD_NUMBER.items()} | {UNKNOWN: 0}


class Cards:
    def __init__(self) -> None:
        self.first: list[str] = [""] * SLOTS  # Each seat's two hole cards.
        self.second: list[str] = [""] * SLOTS
        self.burns: list[str] = []
        self.boards: list[list[str]] = [[]]  # One for each run-out.
        self.shown: list[int] = []
        self.board: tuple[str, ...] = ()  # The first run-out.
        self.run_to_deal: int | None = 1  # The first run-out whose board is short, counted from 1.
        self._out = 0  # A bit for each card that has left the deck.

    def apply(self, event: Event) -> None:
        if type(event) is HoleCardDealt:
            self.deal(event.seat, event.card)
        elif type(event) is CardBurned:
            self.burn(event.card)
        elif type(event) is BoardDealt:
            self.turn_up(event.run, event.cards)
        elif type(event) is CardsShown:
            self.show(event.seat, event.cards)
        elif type(event) is HandStarted:
            self.new_hand()
        elif type(event) is RunsAgreed:
            self.boards = [self.boards[0].copy() for _ in range(event.runs)]
            self._find_short_board()

    def new_hand(self) -> None:
        self.first = _NO_HOLE_CARDS.copy()
        self.second = _NO_HOLE_CARDS.copy()
        self.burns = []
        self.boards = [[]]
        self.shown = []
        self.board = ()
        self.run_to_deal = 1
        self._out = 0

    def deal(self, seat: int, card: str) -> None:
        self._out |= _BIT[card]
        if self.first[seat]:
            self.second[seat] = card
        else:
            self.first[seat] = card

    def burn(self, card: str) -> None:
        self._out |= _BIT[card]
        self.burns.append(card)

    def turn_up(self, run: int, cards: tuple[str, ...]) -> None:
        board = self.boards[run - 1 if run <= len(self.boards) else -1]
        for card in cards:
            board.append(card)
            self._out |= _BIT[card]
        self.board = tuple(self.boards[0])
        if len(board) >= FULL_BOARD:
            self._find_short_board()

    def show(self, seat: int, cards: tuple[str, str]) -> None:
        self.first[seat], self.second[seat] = self.with_shown(seat, cards)
        self._out |= _BIT[cards[0]] | _BIT[cards[1]]
        if seat not in self.shown:
            self.shown.append(seat)

    def _find_short_board(self) -> None:
        short = [run for run, board in enumerate(self.boards, 1) if len(board) < FULL_BOARD]
        self.run_to_deal = short[0] if short else None

    def hole(self, seat: int) -> tuple[str, str]:
        return self.first[seat] or UNKNOWN, self.second[seat] or UNKNOWN

    def with_shown(self, seat: int, shown: tuple[str, str]) -> tuple[str, str]:
        """A seat's cards once it turns these over. One left unknown is still the card that was dealt."""
        if shown[0] != UNKNOWN and shown[1] != UNKNOWN:
            return shown
        known = [card for card in dict.fromkeys((*shown, *self.hole(seat))) if card != UNKNOWN]
        known += [UNKNOWN, UNKNOWN]
        return known[0], known[1]

    def seen(self, card: str) -> bool:
        """Whether this card is already out of the deck."""
        return self._out & _BIT[card] != 0

    def repeats(self, cards: tuple[str, ...]) -> tuple[str, ...]:
        """Those of these cards that are out of the deck already, or come twice among them."""
        out, again = self._out, _NO_CARDS
        for card in cards:
            bit = _BIT[card]
            if out & bit:
                again = (*again, card)
            out |= bit
        return again

    def all_known(self, seats: list[int]) -> bool:
        """Whether these hands can be ranked: the boards are full and no card is unknown."""
        if self.run_to_deal is not None or any(UNKNOWN in board for board in self.boards):
            return False
        return not any(UNKNOWN in self.hole(seat) for seat in seats)
