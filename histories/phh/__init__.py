"""Poker Hand History."""
