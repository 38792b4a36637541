"""What the house takes from each pot."""

from tallador.events.opening.rake_caps import caps_in
from tallador.events.opening.terms import Terms
from tallador.projections.table import Table
from tallador.projections.this_hand.pot import Pile
from tallador.rules.pot.chips import rounded_down


def rake_due(table: Table, pots: list[Pile]) -> list[int]:
    return rake_in_chips(table, pots, table.terms.chip)


def rake_in_chips(table: Table, pots: list[Pile], chip: int) -> list[int]:
    """Rounded down for each pot, so it never passes the rate. A cap fills from the main pot up."""
    terms = table.terms
    if not terms.rake_basis_points or (terms.no_flop_no_rake and not table.cards.board):
        return [0] * len(pots)
    due = [at_the_rate(terms, pot.amount, chip) for pot in pots]
    cap = cap_for(terms, len(table.turn.dealt_in))
    return due if cap is None else fill(rounded_down(cap, chip), due)


def at_the_rate(terms: Terms, pot: int, chip: int) -> int:
    return rounded_down(rounded_down(pot, terms.rake_step) * terms.rake_basis_points // 10_000, chip)


def cap_for(terms: Terms, players: int) -> int | None:
    """The most rake in a hand that is dealt to so many."""
    if terms.rake_caps is not None:
        for most_players, cap in caps_in(terms.rake_caps):
            if players <= most_players:
                return cap if terms.rake_cap is None else min(cap, terms.rake_cap)
    return terms.rake_cap


def rake_allowed(table: Table, pots: list[Pile]) -> list[int]:
    return [pot.amount for pot in pots] if table.rulebook.any_rake else rake_due(table, pots)


def fill(chips: int, room: list[int]) -> list[int]:
    """Pours chips into each place in turn, as far as they go."""
    poured = []
    for space in room:
        poured.append(max(0, min(space, chips)))
        chips -= poured[-1]
    return poured


def spread(rake: int, amounts: list[int]) -> list[int]:
    """In proportion to the pots, with what rounding leaves taken from the main pot up."""
    total = sum(amounts)
    if rake >= total:
        return amounts.copy()
    even = [amount * rake // total for amount in amounts]
    rest = fill(rake - sum(even), [amount - taken for amount, taken in zip(amounts, even, strict=True)])
    return [taken + more for taken, more in zip(even, rest, strict=True)]
