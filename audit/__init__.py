"""Rulings on hands, disputes over them, and the proof that a log is unchanged."""
