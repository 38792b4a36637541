"""What an hour at a table is expected to cost, and how keen that leaves people to play."""

from typing import Final

from tallador.events.opening.terms import Terms
from tallador.rules.pot.rake import at_the_rate, cap_for
from tallador.simulator.session.settings import Settings

# Ten pots that stand for those of the default mix, in tenths of a big blind.
_POTS_WITH_NO_FLOP: Final = (35, 40)
_POTS_WITH_A_FLOP: Final = (35, 70, 95, 125, 190, 305, 580, 1580)
_MOVES_EACH: Final = 1.3  # In a hand, counting a fold as half.
_DEALERS_SECONDS: Final = 15  # For the board, the showdown and the payment.
_USUAL_STAY: Final = 120  # The minutes over which a player spreads the seat fee.
_KEENEST: Final = 2.0


def expected_price(terms: Terms, settings: Settings) -> float:
    """In big blinds for each player and hour. It comes from the terms, since people decide before they play."""
    seconds = settings.deal_seconds + _DEALERS_SECONDS + _MOVES_EACH * settings.players * settings.move_seconds
    rake = _rake_per_hand(terms, settings.players) * 3600 / seconds / settings.players
    fee = terms.seat_fee * 60 / min(terms.minutes or _USUAL_STAY, _USUAL_STAY)
    return (rake + fee + 2 * terms.time_charge) / terms.big_blind


def _rake_per_hand(terms: Terms, players: int) -> float:
    raked = _POTS_WITH_A_FLOP if terms.no_flop_no_rake else _POTS_WITH_A_FLOP + _POTS_WITH_NO_FLOP
    rakes = [at_the_rate(terms, tenths * terms.big_blind // 10, terms.chip) for tenths in raked]
    cap = cap_for(terms, players)
    return sum(rake if cap is None else min(rake, cap) for rake in rakes) / len(_POTS_WITH_A_FLOP + _POTS_WITH_NO_FLOP)


def heeds_price(settings: Settings) -> bool:
    return settings.price_sensitivity > 0 and not settings.steady


def keenness(terms: Terms, settings: Settings) -> float:
    """How many come for each who would at the usual price. They also stay that many times as long.

    It falls in a straight line, so that some price is always too high.
    """
    if not heeds_price(settings):
        return 1.0
    dearer = expected_price(terms, settings) / settings.usual_price - 1
    return max(0.0, min(_KEENEST, 1 - settings.price_sensitivity * dearer))
