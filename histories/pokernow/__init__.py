"""PokerNow's game logs."""
