"""Paying the pot: uncalled bets, rake, side pots and odd chips."""
