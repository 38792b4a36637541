"""Counts where the other Argentine rulebook would have ruled differently on the same seats, chips and turn."""

from msgspec.structs import replace

from tallador.events.opening.rulebooks import CABA, PBA
from tallador.events.opening.terms import Terms
from tallador.events.session import Origin, SessionOpened
from tallador.projections.table import Table
from tallador.rules.commands import Lineup
from tallador.rules.hand.options import Options
from tallador.rules.session.button import next_lineup


def rival_terms(terms: Terms) -> Terms:
    """The same table with the other rulebook's raises and button."""
    book = PBA if terms.rulebook == CABA.name else CABA
    return replace(terms, rulebook=book.name, full_raise=book.full_raise, button=book.button, room=None)


class OtherRulebook:
    """It is consulted only where the two can part, which is seldom."""

    def __init__(self, table: Table, terms: Terms) -> None:
        self.other_minimum = 0
        self.other_right_to_raise = 0
        self.raises_refused = 0
        self.other_lineup = 0
        self.hands_that_differ = 0
        self._table = table
        # It shares all of the table but the terms and the reopen status.
        self._rival = Table([SessionOpened(0, rival_terms(terms), Origin("simulated"))])
        self._rival.seats, self._rival.button = table.seats, table.button
        self._rival.pot, self._rival.turn = table.pot, table.turn
        self._followed = 0  # The place in the log of the last event that its reopen status has seen, or can skip.
        self._lineup: Lineup | None = None
        self._lineups_may_part = False
        self._raises_may_part = False
        self._hand_differs = False

    def someone_came_or_went(self) -> None:
        """Once both rulebooks have placed everyone alike, they go on doing so until then."""
        self._lineups_may_part = True

    def before_a_hand(self) -> None:
        self._hand_differs = False
        self._lineup = next_lineup(self._rival) if self._lineups_may_part else None

    def hole_cards_dealt(self) -> None:
        self.new_round(self._table.hand_began)
        theirs, button = self._lineup, self._table.button
        if theirs is None:
            return
        same_places = (theirs.button, theirs.small, theirs.big) == (button.seat, button.small, button.big)
        self._lineups_may_part = not same_places or theirs.seats != self._table.turn.dealt_in
        if self._lineups_may_part:
            self.other_lineup += 1
            self._note_a_difference()

    def new_round(self, opened_at: int) -> None:
        """`opened_at` is the place in the log of the event that opened it."""
        self._followed = opened_at - 1
        self._raises_may_part = bool(self._table.pot.all_in)

    def all_in_or_large_raise(self) -> None:
        """Only after one of these can the rulebooks part on what a seat may do."""
        self._raises_may_part = True

    def compare(self, ours: Options, raised_to: int | None) -> None:
        """Before a move."""
        if not self._raises_may_part:
            return
        log = self._table.log
        for event in log[self._followed :]:
            self._rival.reopen.apply(event)
        self._followed = len(log)
        theirs = Options(self._rival, ours.seat)
        if theirs.may_raise != ours.may_raise:
            self.other_right_to_raise += 1
        elif ours.may_raise and ours.least != theirs.least:
            self.other_minimum += 1
        else:
            return
        self._note_a_difference()
        if raised_to is not None and (raised_to < theirs.least or not theirs.may_raise):
            self.raises_refused += 1

    def _note_a_difference(self) -> None:
        if not self._hand_differs:
            self._hand_differs = True
            self.hands_that_differ += 1
