"""Hands as floor staff type them, in text or in a spreadsheet."""
