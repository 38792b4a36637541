"""Across sessions: what a period of play shows that no single hand does."""
