"""Simulated players, sessions, studies and batches."""
