"""A player of your own: raises with a pair in hand, and otherwise goes on only when it is cheap."""

from tallador import Spot


def play(spot: Spot) -> str | tuple[str, int]:
    first, second = (card[0] for card in spot.cards)
    paired = first == second or any(card[0] in (first, second) for card in spot.board)
    if paired and spot.min_raise_to is not None and spot.bet <= spot.big_blind and spot.random() < 0.8:
        return ("raise" if "raise" in spot.moves else "bet"), spot.min_raise_to
    if not spot.to_call:
        return "check"
    return "call" if paired and 2 * spot.to_call <= spot.pot + spot.big_blind else "fold"
