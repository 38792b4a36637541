"""The commands that run a room and keep its record."""
