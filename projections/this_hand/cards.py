"""The cards of this hand: hole cards, burns, the board, and who has shown."""

from collections.abc import Iterable
from typing import Final

from tallador.events.base import Event
from tallador.events.cards import UNKNOWN
from tallador.events.floor import CardExposed, CardReplaced
from tallador.events.hand import BoardDealt, CardBurned, CardsShown, HandStarted, HoleCardDealt, RunsAgreed
from tallador.projections.seat_order import SLOTS, including

FULL_BOARD: Final = 5


class Cards:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.burns: tuple[str, ...] = ()
        self.burn_lying: str | None = None  # The next street's, if it is out already.
        self.boards: tuple[tuple[str, ...], ...] = ((),)  # One for each run-out.
        self.shown: tuple[int, ...] = ()
        self._held: list[tuple[str, ...]] = [()] * SLOTS
        self._out: list[str] = []  # Of the deck.

    def apply(self, event: Event) -> None:
        match event:
            case HandStarted():
                self._clear()
            case HoleCardDealt() | CardReplaced():
                self._held[event.seat] += (event.card,)
                self._out.append(event.card)
            case CardBurned():
                self._burn(event.card)
            case BoardDealt():
                self._turn_up(event.cards, event.run)
            case RunsAgreed():
                self.boards = (self.board,) * event.runs
            case CardsShown():
                first, second = self.with_shown(event.seat, event.cards)
                self._held[event.seat] = (first, second)
                self._out += event.cards
                self.shown = including(self.shown, event.seat)
            case CardExposed():
                self._burn(self._take_from(event.seat, event.nth, event.card))

    def _burn(self, card: str) -> None:
        self.burns += (card,)
        self.burn_lying = card
        self._out.append(card)

    def _take_from(self, seat: int, nth: int, card: str) -> str:
        """Out of that seat's hand: this card, or an unknown one that it turns out to be, or else the nth."""
        held = list(self._held[seat])
        if card != UNKNOWN and (card in held or UNKNOWN in held):
            held.remove(card if card in held else UNKNOWN)
        elif nth <= len(held):
            card = held.pop(nth - 1)
        self._held[seat] = tuple(held)
        return card

    def _turn_up(self, cards: tuple[str, ...], run: int) -> None:
        boards = list(self.boards)
        boards[min(run, len(boards)) - 1] += cards
        self.boards = tuple(boards)
        self.burn_lying = None
        self._out += cards

    @property
    def board(self) -> tuple[str, ...]:
        """The first run-out."""
        return self.boards[0]

    @property
    def run_to_deal(self) -> int | None:
        """The first run-out whose board is short, counted from 1."""
        for index, board in enumerate(self.boards):
            if len(board) < FULL_BOARD:
                return index + 1
        return None

    def dealt_to(self, seat: int) -> tuple[str, ...]:
        """As many as it has had so far."""
        return self._held[seat]

    def hole(self, seat: int) -> tuple[str, str]:
        held = self._held[seat]
        first = held[0] if held else UNKNOWN
        second = held[-1] if len(held) > 1 else UNKNOWN
        return first, second

    def with_shown(self, seat: int, shown: tuple[str, str]) -> tuple[str, str]:
        """A seat's cards once it turns these over. One left unknown is still the card that was dealt."""
        if UNKNOWN not in shown:
            return shown
        known = [card for card in dict.fromkeys((*shown, *self.hole(seat))) if card != UNKNOWN]
        known += [UNKNOWN, UNKNOWN]
        return known[0], known[1]

    def seen(self, card: str) -> bool:
        """Whether this card is already out of the deck."""
        return card in self._out and card != UNKNOWN

    def repeats(self, cards: tuple[str, ...]) -> list[str]:
        """Those of these cards that are out of the deck already, or come twice among them."""
        out, repeated = self._out.copy(), []
        for card in cards:
            if card == UNKNOWN:
                continue
            if card in out:
                repeated.append(card)
            else:
                out.append(card)
        return repeated

    def all_known(self, seats: Iterable[int]) -> bool:
        """Whether these hands can be ranked: the boards are full and no card is unknown."""
        if self.run_to_deal is not None or any(UNKNOWN in board for board in self.boards):
            return False
        return not any(UNKNOWN in self.hole(seat) for seat in seats)
