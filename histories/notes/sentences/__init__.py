"""Reads sentences: their mood, their subject, and what is left over."""
