"""Two players in league. They signal their cards to each other, and play their usual game against everyone else."""

from typing import Final, Literal

from tallador.projections.table import Table
from tallador.projections.this_hand.cards import FULL_BOARD
from tallador.rules.hand.ranking import rank_of
from tallador.simulator.chance import PersonalDraws, one_of
from tallador.simulator.spot import Choice, Spot, Strategy

Part = Literal["gives", "takes", "spares"]

_HANDS_SPARED: Final = 0.9
_OPENING_BLINDS: Final = 3
_BOARD_AT_THE_END: Final = (3, 4, FULL_BOARD, FULL_BOARD)
_POT_PERCENTS: Final = (35, 50, 70)


class Accomplice:
    def __init__(self, table: Table, part: Part, partner: str, usual: Strategy, shared_key: int, dumps: float) -> None:
        self._table = table
        self._part = part
        self._partner = partner
        self._usual = usual
        self._signals = PersonalDraws(shared_key)  # Both draw the same, which is how they agree on a hand.
        self._share_of_hands = _HANDS_SPARED if part == "spares" else dumps
        self._agreed = False
        self._board_at_the_end = FULL_BOARD
        self._pot_percent = 0

    def start_hand(self, luck: int) -> None:
        self._signals.start_hand(luck)
        self._agreed = self._signals.draw() < self._share_of_hands
        self._board_at_the_end = one_of(_BOARD_AT_THE_END, self._signals.draw())
        self._pot_percent = one_of(_POT_PERCENTS, self._signals.draw())

    def choose(self, spot: Spot) -> Choice:
        seats = [seat for seat in self._table.turn.live if self._table.seats.player(seat) == self._partner]
        if not self._agreed or not seats:
            return self._usual(spot)
        if self._part == "spares":
            return self._go_easy(spot) if spot.opponents == 1 else self._usual(spot)
        if not spot.board:
            return self._drive_the_others_out(spot, seats[0])
        return self._pass_chips(spot, seats[0]) if spot.opponents == 1 else self._usual(spot)

    def _go_easy(self, spot: Spot) -> Choice:
        if not spot.to_call:
            return "check"
        return "fold" if self._usual(spot) == "fold" else "call"

    def _drive_the_others_out(self, spot: Spot, partner: int) -> Choice:
        """One raises and the other raises again, whatever they hold."""
        if self._table.turn.aggressor not in (None, partner):
            return self._usual(spot)
        if spot.bet > _OPENING_BLINDS * spot.big_blind:
            return self._stay_in(spot)
        return self._put_in(spot, partner, _OPENING_BLINDS * max(spot.bet, spot.big_blind))

    def _pass_chips(self, spot: Spot, partner: int) -> Choice:
        """They build the pot, and then the giver folds, or pays off if sure to lose."""
        if self._part == "gives" and len(spot.board) >= self._board_at_the_end:
            if not spot.to_call:
                return "check"
            return "call" if len(spot.board) == FULL_BOARD and self._is_beaten(spot, partner) else "fold"
        if spot.to_call:
            return self._stay_in(spot)
        return self._put_in(spot, partner, max(spot.big_blind, spot.pot * self._pot_percent // 100))

    def _is_beaten(self, spot: Spot, partner: int) -> bool:
        return (rank_of(spot.cards, spot.board) or 0) > (rank_of(self._table.cards.hole(partner), spot.board) or 0)

    def _put_in(self, spot: Spot, partner: int, to: int) -> Choice:
        """Neither goes all-in, which would leave the pot to the cards."""
        to = min(to, min(spot.stack, self._table.seats.stack(partner)) * 2 // 3)
        to -= to % spot.chip
        least, most = spot.min_raise_to, spot.max_raise_to
        if least is None or most is None or not least <= to <= most:
            return self._stay_in(spot)
        return spot.moves[2], to

    def _stay_in(self, spot: Spot) -> Choice:
        return "call" if spot.to_call else "check"
