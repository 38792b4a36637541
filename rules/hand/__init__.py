"""During a hand: blinds, cards, bets and the showdown."""
