"""The play of one hand, from its statements."""
