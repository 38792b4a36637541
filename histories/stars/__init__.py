"""The text histories of PokerStars and GGPoker."""
