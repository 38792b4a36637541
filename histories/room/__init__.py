"""A room's own rulebook, as its manager writes it."""
