"""The projections of the hand in play."""
